"""Real games, as trees that unfold on demand."""
