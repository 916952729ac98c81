"""A lecturer's own PowerPoint deck, saved again with scenes in it."""
