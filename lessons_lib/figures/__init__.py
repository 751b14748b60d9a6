"""One module a lesson: what its figures draw. A figure that shows an algorithm takes it as an argument."""
