"""Checking and showing the centers that someone's own k-means code produced."""
