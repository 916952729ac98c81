"""k-means itself, and the scores that judge its results."""
