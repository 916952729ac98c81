"""The table beside a small run must say what NumPy says of its points."""

import re

import numpy as np
import pytest

import kmeans_anim as ka
from kmeans_anim.options import Look


def tables_of(phase, k, weighted=False):
    """Each step of that phase in a small run, with its table."""
    rng = np.random.default_rng(k)
    points = rng.integers(0, 30, (9, 2))
    weights = rng.integers(1, 5, 9).astype(float) if weighted else None
    run = ka.fit(ka.Dataset(points, weights=weights), centers=points[:k])
    beats = run.timeline(Look(explain=True)).beats[2:]
    for step, beat in zip(run.steps[1:], beats, strict=True):
        if step.phase == phase:
            yield run, step, beat.table


@pytest.mark.parametrize("k", [2, 3])
def test_each_row_has_its_squares_and_stresses_the_least(k):
    for run, step, table in tables_of("assign", k):
        squares = ((run.points[:, None] - step.centers) ** 2).sum(axis=2)
        written = [[float(cell.split("=")[-1]) for cell in row[1:-1]] for row in table.rows]
        np.testing.assert_allclose(written, squares, atol=0.01)
        for row, nearest in enumerate(squares.argmin(axis=1)):
            assert table.rows[row][-1].startswith(str(nearest))
            stressed = {column for at, column in table.stressed if at == row}
            assert stressed == {1 + nearest, 1 + k}


@pytest.mark.parametrize("weighted", [False, True])
def test_each_mean_is_what_its_sum_comes_to_and_where_the_center_goes(weighted):
    for _, step, table in tables_of("update", 3, weighted):
        rows = [row for row in table.rows if row[0] in ("x", "y")]
        for (_, quotient, mean), coordinate in zip(rows, step.centers.ravel(), strict=True):
            total, count = quotient.removesuffix(" =").split(" / ")
            terms = [term.split("×") for term in re.findall(r"[\d×]+", total)]
            worked_out = sum(np.array(term, float).prod() for term in terms) / float(count)
            assert [worked_out, float(mean)] == pytest.approx([coordinate] * 2, abs=1e-4)
