"""The advice to standardize, where one column's spread would decide the clusters."""

import numpy as np

from kmeans_anim.data.dataset import Dataset
from kmeans_anim.results.report import ENGLISH
from kmeans_anim.table.cells import words_of
from kmeans_anim.table.roles import LATITUDE, LONGITUDE
from kmeans_anim.text import quoted

_DECIDING_SHARE = 0.95


def spread_note(data: Dataset) -> str | None:
    """Say so if one column's spread decides a clustering that is not standardized."""
    if len(data) < 2 or _is_map(data):
        return None
    variances = np.array([column.var() for column in data.points.T])
    if np.count_nonzero(variances) < 2 or variances.max() < _DECIDING_SHARE * variances.sum():
        return None
    share = variances.max() / variances.sum()
    return (
        f"{quoted(data.columns[variances.argmax()])} has {ENGLISH.percent(share, 1)} of the "
        "variance, so it decides the clusters almost alone; "
        "--standardize gives each column an equal say."
    )


def _is_map(data: Dataset) -> bool:
    names = [words_of(name) for name in data.columns]
    has_both = any(map(LONGITUDE.fullmatch, names)) and any(map(LATITUDE.fullmatch, names))
    return has_both and len(names) == 2
