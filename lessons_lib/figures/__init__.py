"""One folder a lesson: its figures, its exercises and its quiz question."""
