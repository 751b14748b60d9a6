"""The `lessons` command, and what JupyterLab needs to keep a saved lesson readable."""
