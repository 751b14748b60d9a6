"""The scenery, drawings and words that several lessons use."""
