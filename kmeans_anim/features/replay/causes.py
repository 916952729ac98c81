"""Names the bug behind a mistake, if one fits so well that it can hardly be chance.

A bug fits when it gives what the code recorded in every iteration that is tried, and no other
bug does. It must also explain enough: another bug may well misplace the same point or two.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.kmeans import assign, update
from kmeans_anim.features.replay import bugs
from kmeans_anim.features.replay.checker import Checker, Flags, chosen
from kmeans_anim.features.replay.history import History, same

# A bug is tried on the wrong iteration, and on this many before it and after it.
NEIGHBOURS = 4
# A bug that shows only in the labels must misplace at least this many different points.
FEWEST_MISPLACED = 4
# A bug that gives whole numbers must explain at least this many different ones.
FEWEST_WHOLE_NUMBERS = 3
# Two clusters must change places this many times running to have taken the farthest center.
FEWEST_SWAPS = 3


@dataclass(frozen=True, eq=False)
class Trial:
    """One iteration to try a bug on, in the code's own order of clusters."""

    checker: Checker
    old: Floats
    # These two are None where the code did not record them.
    labels: Ints | None
    new: Floats | None
    earlier: "Trial | None"

    @cached_property
    def labellings(self) -> list[Ints]:
        """The recorded labels, or else those that a right assign gives."""
        if self.labels is not None:
            return [self.labels]
        return _tie_breaks(self.checker.distances(self.old))

    def new_in_place(self, expected: Floats) -> Floats:
        """Return the new centers, with a row of NaN for each empty cluster that was dropped."""
        assert self.new is not None
        if len(self.new) == len(expected):
            return self.new
        centers = np.full(expected.shape, np.nan)
        has_points = ~np.isnan(expected[:, 0])
        if has_points.sum() == len(self.new):
            centers[has_points] = self.new
        return centers


class Diagnosis:
    """Tries the usual bugs on the iterations around `history.iterations[wrong]`."""

    def __init__(self, checker: Checker, history: History, wrong: int) -> None:
        self._checker = checker
        self._history = history
        trials = list(_trials(checker, history, wrong + NEIGHBOURS + 1))
        self._wrong = trials[wrong]
        nearby = trials[max(0, wrong - NEIGHBOURS) :]
        others = [each for each in nearby if self._is_usable(each) and each is not self._wrong]
        # Most bugs fail on the wrong iteration, so it goes first.
        self._trials = [self._wrong, *others]

    def cause(self, step: str | None) -> str | None:
        """Return the one cause that fits. `step` is the half that is wrong, if that is known."""
        if not self._is_usable(self._wrong):
            return None
        if self._overwrites_points():
            return "view"
        if self._history.counts_from_one and self._update_fits(bugs.one_late):
            return "from-one"
        causes = set()
        if step != "update":
            causes |= {name for name, bug in bugs.ASSIGN_BUGS if self._assign_fits(bug)}
        if step != "assign":
            causes |= {name for name, bug in bugs.UPDATE_BUGS if self._update_fits(bug)}
        if causes and self._update_fits(bugs.medoids):
            # This bug is too rare for a name, but on whole numbers it passes for rounding.
            return None
        if step is None and "sum-first" in causes and self._wrong.new is None:
            # A mean without axis=0 gives the very same labels.
            return None
        return causes.pop() if len(causes) == 1 else None

    def only_swaps(self) -> bool:
        """Tell whether two clusters take the farthest center, which looks like renumbering them."""
        history = self._history
        if history.k != 2 or not self._is_usable(self._wrong):
            return False
        # That bug swaps the two for ever. Right code that shuffles them soon stops.
        if len(history.iterations) < FEWEST_SWAPS or history.extra_repeats > 0:
            return False
        return all(self._allowed_by(bugs.farthest, each) is not None for each in self._trials)

    def _is_usable(self, trial: Trial) -> bool:
        """After a NaN or a dropped cluster, there is no telling what code does."""
        return len(trial.old) == self._history.k and not np.isnan(trial.old).any()

    def _assign_fits(self, bug: bugs.AssignBug) -> bool:
        explained = np.zeros(len(self._checker.points), bool)
        for trial in self._trials:
            allowed = self._allowed_by(bug, trial)
            if allowed is None:
                return False
            # Where the bug leaves a tie with the right center, it explains nothing.
            explained |= ~(allowed & self._checker.nearest(trial.old)).any(axis=1)
        return bool(np.count_nonzero(explained) >= FEWEST_MISPLACED)

    def _allowed_by(self, bug: bugs.AssignBug, trial: Trial) -> Flags | None:
        """Return the clusters that the bug lets each point join, if the record agrees with them."""
        table = bug(self._checker, trial.old)
        allowed: Flags = np.isclose(table, table.min(axis=1, keepdims=True), atol=0)
        if trial.labels is not None:
            return allowed if chosen(allowed, trial.labels).all() else None
        for labels in _tie_breaks(table):
            means = self._checker.means(labels, len(trial.old))
            if not self._checker.wrong_centers(trial.new_in_place(means), means).any():
                return allowed
        return None

    def _update_fits(self, bug: bugs.UpdateBug) -> bool:
        if self._wrong.new is None:
            return False
        explained: set[float] = set()
        for trial in self._trials:
            values = self._explained_values(bug, trial)
            if values is None:
                return False
            explained.update(values.tolist())
        # Whole numbers and halves are few enough to agree by chance. Other numbers are not.
        has_fraction = any(value % 0.5 for value in explained)
        return has_fraction or len(explained) >= FEWEST_WHOLE_NUMBERS

    def _explained_values(self, bug: bugs.UpdateBug, trial: Trial) -> Floats | None:
        """Return the new coordinates that are not means, if the bug gives all of them."""
        if trial.new is None:
            return np.empty(0)
        k = len(trial.old)
        for labels in trial.labellings:
            centers = bug(self._checker, k, [*self._labels_before(bug, trial), labels])
            new = trial.new_in_place(centers)
            if self._agree(new, centers):
                misses = abs(new - self._checker.means(labels, k))
                return np.asarray(new[misses > self._checker.tolerance])
        return None

    def _labels_before(self, bug: bugs.UpdateBug, trial: Trial) -> list[Ints]:
        """Return the labels of the earlier assigns, if this bug remembers them."""
        if bug is not bugs.uncleared:
            return []
        labels = []
        while trial.earlier is not None:
            trial = trial.earlier
            labels.append(trial.labellings[0])
        if self._history.start_labels is not None:
            labels.append(self._history.start_labels)
        return labels[::-1]

    def _agree(self, new: Floats, expected: Floats) -> bool:
        """Compare the clusters that have points. Large sums have large rounding errors."""
        largest = abs(self._checker.points).max() or 1
        tolerance = self._checker.tolerance * (1 + abs(expected) / largest)
        return bool(((abs(new - expected) <= tolerance) | np.isnan(expected)).all())

    def _overwrites_points(self) -> bool:
        """Tell whether the centers were rows of the points' own array, and moved those points."""
        history = self._history
        if self._wrong.new is None or np.isnan(self._wrong.new).any():
            return False
        last = history.recorded_centers[-1]
        is_first_rows = len(last) > 1 and same(last, self._checker.points[: len(last)])
        if is_first_rows and (history.starts_in_points or not same(last, history.start)):
            return True
        if same(last, history.start) and not self._checker.are_points(last):
            return False
        # The points that were given are from after the run, or from before it.
        return self._fits_with_moving_rows(last) or self._fits_with_moving_rows(history.start)

    def _fits_with_moving_rows(self, centers: Floats) -> bool:
        """Tell whether the record is right, if the points nearest to `centers` move with them."""
        if len(centers) < self._history.k:
            return False
        rows = self._checker.distances(centers).argmin(axis=0)
        points = self._checker.points.copy()
        for trial in self._trials:
            if trial.new is None:
                continue
            points[rows] = trial.old
            means = update(points, assign(points, trial.old), len(rows), self._checker.weights)
            if not self._agree(trial.new_in_place(means), means):
                return False
        return True


def _trials(checker: Checker, history: History, count: int) -> Iterator[Trial]:
    closing = [history.closing] if history.closing else []
    old = history.start
    trial = None
    for iteration in [*history.iterations, *closing][:count]:
        trial = Trial(checker, old, iteration.labels, iteration.centers, trial)
        yield trial
        if iteration.centers is not None:
            old = iteration.centers
        elif iteration.labels is not None:
            old = checker.means(iteration.labels, history.k)


def _tie_breaks(table: Floats) -> list[Ints]:
    """Return the labels when a tie goes to the first center and, if other, to the last."""
    first = table.argmin(axis=1)
    last = table.shape[1] - 1 - table[:, ::-1].argmin(axis=1)
    return [first] if same(first, last) else [first, last]
