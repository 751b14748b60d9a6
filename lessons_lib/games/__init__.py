"""Games and their planners. Nothing here draws or prints."""
