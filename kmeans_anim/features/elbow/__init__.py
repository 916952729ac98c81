"""Tries each k, and suggests the one with the most clusters between which the points thin out.

The verdict is built up in these steps:

1. `repeats.py` evens out repeated values, so that rounding makes no valleys.
2. `borders.py` judges the border between two clusters.
3. `valleys.py` judges all the borders of one run.
4. `choosing_k.py` makes a run for each k, and chooses among them.

`elbow.py` is the result, `advice.py` its words, and `story.py` its movie.
"""
