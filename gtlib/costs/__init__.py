"""What an evaluator costs: exactly, by simulation, and at the very least."""
