"""Checks someone's own k-means from the history that it recorded, and shows it.

`replay.py` joins these steps:

1. `history.py` turns the list into iterations. `entries.py` reads each item, `label_names.py`
   numbers the clusters, `aliasing.py` finds missing copies, and `refusals.py` words the errors.
2. `readings.py` decides whether each pair's labels came before its centers or after.
3. `marking.py` goes through the iterations to the first `Mistake`. `checker.py` judges each step,
   with the help of `ties.py` and `renumbering.py`.
4. `causes.py` tries the bugs of `bugs.py` on that mistake.
5. `commentary.py` puts it into words and marks it in the movie.
"""
