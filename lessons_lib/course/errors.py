"""The error that `lessons` reports as a message instead of a traceback."""


class CourseError(Exception):
    """Something that the person at the keyboard can put right."""
