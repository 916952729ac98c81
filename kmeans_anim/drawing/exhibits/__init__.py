"""The pictures that are not scatter plots. Each loads only when a beat shows it."""
