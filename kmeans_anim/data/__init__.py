"""Points and where they come from."""
