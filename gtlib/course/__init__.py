"""Running the course: the `gtlib` command, and homework checks and grading."""
