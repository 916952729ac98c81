"""Totals for many points in tile order, corrected for just the points that switch."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.distances import blocks
from kmeans_anim.clustering.totals import Complexes, Totals, as_complex

# The sums are taken afresh once cancellation could have cost four of their sixteen digits.
MOST_CANCELLATION = 1e4
# They are also taken afresh when more than this share of the points switch, as that is quicker.
MOST_TO_CORRECT = 0.1


class _Sums(NamedTuple):
    """Over each cluster's points: their count, their offsets from its anchor, those squared."""

    sizes: Ints
    offsets: Complexes
    squares: NDArray[Any]


class RunningTotals(Totals):
    """Gives the SSE without reading the points, and follows a step without reading most."""

    # For each cluster, every square added since the sums were taken afresh.
    _turnover: NDArray[Any]

    def sse(self, centers: Floats) -> float:
        misses = self._anchors - as_complex(centers) + self._shifts
        return float(self._scatters.sum() + np.vdot(misses, misses * self.sizes).real)

    def _follow(self, switched: Ints, before: Ints) -> None:
        if len(switched) <= MOST_TO_CORRECT * len(before):
            points = self._points[switched]
            left = self._tally(points, before[switched])
            joined = self._tally(points, self.labels[switched])
            self._keep(_Sums(*map(_corrected, self._sums, joined, left)))
            self._turnover = self._turnover + joined.squares
            if self._is_precise():
                return
        self._sum_afresh()

    def _sum_afresh(self) -> None:
        starts = _run_starts(self.labels)
        self._anchors = np.zeros(self._k, np.complex128)
        self._anchors[self.labels[starts]] = self._points[starts]
        self._sum_runs()
        if not self._is_precise():
            # Some anchor was an outlier of its cluster.
            self._anchors += self._shifts
            self._sum_runs()

    def _sum_runs(self) -> None:
        # In tile order equal labels come in long runs, and a run sums faster than its points.
        runs = []
        for block in blocks(len(self.labels), 2):
            labels = self.labels[block]
            starts = _run_starts(labels)
            lengths = np.diff(starts, append=len(labels))
            offsets = self._points[block] - self._anchors[labels[starts]].repeat(lengths)
            sums = (np.add.reduceat(values, starts) for values in (offsets, _squared(offsets)))
            runs.append((labels[starts], lengths, *sums))
        owners, lengths, offsets, squares = map(np.concatenate, zip(*runs, strict=True))
        sizes = np.bincount(owners, lengths, self._k).astype(np.intp)
        self._keep(
            _Sums(sizes, self._by_cluster(owners, offsets), np.bincount(owners, squares, self._k))
        )
        self._turnover = self._sums.squares

    def _tally(self, points: Complexes, labels: Ints) -> _Sums:
        labels = labels.astype(np.intp)
        offsets = points - self._anchors[labels]
        return _Sums(
            np.bincount(labels, minlength=self._k),
            self._by_cluster(labels, offsets),
            np.bincount(labels, _squared(offsets), self._k),
        )

    def _keep(self, sums: _Sums) -> None:
        self._sums = sums
        self._adopt(sums.sizes, sums.offsets)
        self._scatters = sums.squares - (sums.offsets * self._shifts.conj()).real

    def _is_precise(self) -> bool:
        """Whether each cluster's scatter stands out from the rounding of all that was added."""
        return not np.count_nonzero(self._turnover > MOST_CANCELLATION * self._scatters)


def _corrected(total: NDArray[Any], joined: NDArray[Any], left: NDArray[Any]) -> Any:
    return total + (joined - left)


def _run_starts(labels: Ints) -> Ints:
    return np.concatenate(([True], labels[1:] != labels[:-1])).nonzero()[0]


def _squared(values: Complexes) -> Floats:
    return (values * values.conj()).real
