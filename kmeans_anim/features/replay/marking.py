"""Goes through a history, iteration by iteration, to its first mistake."""

from dataclasses import dataclass

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.features.replay import renumbering
from kmeans_anim.features.replay.causes import FEWEST_MISPLACED, Diagnosis
from kmeans_anim.features.replay.checker import Checker, Flags, chosen, may_be_empty
from kmeans_anim.features.replay.history import History, Iteration, same
from kmeans_anim.features.replay.mistake import HALF_OF_CAUSE, Half, Mistake

# Code may stop once no center moves by this share of the points' standard deviation.
SMALL_MOVE = 1e-3
# A wrong distance seldom labels this many points just as the right one does.
FEWEST_FOR_A_RIGHT_ASSIGN = 20


@dataclass(frozen=True, eq=False)
class Marking:
    """A history in which every cluster keeps its number, and what is wrong with it."""

    # The start first. Each has k rows, with NaN for a cluster that the code dropped.
    centers: list[Floats]
    # The labels of the assign that follows each of those.
    labels: list[Ints]
    # The groups whose means are the start, if the history has no centers to start from.
    start_labels: Ints | None
    # If not, the centers are the means of the recorded labels.
    has_centers: bool
    mistake: Mistake | None
    # Whether k-means would leave the last centers where they are.
    settled: bool


class Marker:
    """Follows one history, and keeps the centers and labels that it has been through."""

    def __init__(self, checker: Checker, history: History, may_renumber: bool) -> None:
        self.checker = checker
        self.history = history
        self.centers = [history.start]
        self.labels: list[Ints] = []
        self.may_renumber = may_renumber

    def mark(self) -> Marking:
        history = self.history
        mistake = None
        for iteration in history.iterations:
            if mistake:
                self._keep_as_recorded(iteration)
            else:
                mistake = self._check(iteration)
        # The labels that would leave the last centers where they are, if there are any.
        final = self.checker.labels_between(self.centers[-1], self.centers[-1])
        if mistake is None:
            mistake = self._check_closing_labels()
        if mistake is None and final is None and not self._has_all_but_settled():
            mistake = self._unfinished()
        if mistake and len(mistake.misplaced):
            # A right closing assign would flatter the code.
            self._keep(self.labels[-1])
            final = None
        elif len(self.labels) < len(self.centers):
            self._keep(self.checker.assign(self.centers[-1]) if final is None else final)
        start_labels = None if history.recorded_centers else history.start_labels
        return Marking(
            self.centers,
            self.labels,
            start_labels,
            has_centers=bool(history.recorded_centers),
            mistake=mistake,
            settled=final is not None,
        )

    # One iteration

    def _check(self, iteration: Iteration) -> Mistake | None:
        """Keep the iteration's labels and centers, and return its mistake if it has one."""
        old = self.centers[-1]
        labels = None
        if iteration.labels is not None:
            labels = self._right_labels(iteration.labels)
            if labels is None:
                return self._wrong_labels(iteration)
        if iteration.centers is None:
            assert labels is not None
            self._keep(labels, self.checker.means(labels, len(old)))
            return self._check_standstill(iteration)

        for new in self._orders(iteration.centers, labels):
            found = self._labels_giving(new, labels)
            if found is not None:
                self._keep(found, new)
                if np.isnan(iteration.centers).any():
                    return self._mistake(iteration, "empty")
                return self._check_standstill(iteration)

        step: Half | None = None if labels is None else "update"
        cause = self._cause(step)
        refilled = None if cause else self._refilled(iteration.centers, labels)
        if refilled:
            self._keep(*refilled)
            return None
        self._keep_as_recorded(iteration, labels)
        return self._mistake(iteration, cause, step)

    def _right_labels(self, labels: Ints) -> Ints | None:
        """Return the labels in our numbering, if a right assign could have given them."""
        old = self.centers[-1]
        nearest = self.checker.nearest(old)
        if _is_right_assign(labels, nearest):
            return labels
        if self.may_renumber:
            renumbered = renumbering.labels_in_order(labels, nearest)
            if _is_right_assign(renumbered, nearest):
                return renumbered
        # An empty cluster has come back, by a rule that labels alone do not show.
        clusters_before = np.count_nonzero(~np.isnan(old[:, 0]))
        return labels if len(np.unique(labels)) > clusters_before else None

    def _wrong_labels(self, iteration: Iteration) -> Mistake:
        # Without the code's own centers, the update before may be at fault.
        is_first = len(self.labels) == 0 and self.history.start_labels is None
        step: Half | None = "assign" if self.history.recorded_centers or is_first else None
        cause = self._cause(step)
        self._keep_as_recorded(iteration)
        return self._mistake(iteration, cause, step, wrong_labels=True)

    def _orders(self, centers: Floats, labels: Ints | None) -> list[Floats]:
        """Return the centers as they were recorded and, as code may shuffle them, put in order."""
        k = self.history.k
        orders = [renumbering.padded(centers, k)]
        may_reorder = self.may_renumber or len(centers) < k
        if may_reorder and not np.isnan(centers).any():
            if labels is None:
                labels = self.checker.assign(self.centers[-1])
            means = self.checker.means(labels, k)
            if self.checker.wrong_centers(orders[0], means).any():
                orders.append(renumbering.centers_in_order(centers, means))
        return orders

    def _labels_giving(self, new: Floats, labels: Ints | None) -> Ints | None:
        if labels is None:
            return self.checker.labels_between(self.centers[-1], new)
        return labels if self.checker.are_means(new, labels) else None

    def _refilled(self, centers: Floats, labels: Ints | None) -> tuple[Ints, Floats] | None:
        """Return the labels and the centers to keep, if an empty cluster explains the centers."""
        old = self.centers[-1]
        if np.isnan(centers).any() or not may_be_empty(self.checker.nearest(old)).any():
            return None
        for new in self._orders(centers, labels):
            found = self.checker.labels_between(old, new, refill=True)
            if found is not None:
                return found, new
        # Some code answers an empty cluster by starting again from random points.
        if labels is None:
            labels = self.checker.assign(old)
        if len(np.unique(labels)) < len(old) and self.checker.are_points(centers):
            return labels, renumbering.padded(centers, len(old))
        return None

    def _keep(self, labels: Ints, centers: Floats | None = None) -> None:
        self.labels.append(labels.astype(np.uint8))
        if centers is not None:
            self.centers.append(centers)

    def _keep_as_recorded(self, iteration: Iteration, labels: Ints | None = None) -> None:
        if labels is None:
            labels = iteration.labels
        if labels is None:
            labels = self.checker.assign(self.centers[-1])
        if iteration.centers is None:
            self._keep(labels, self.checker.means(labels, self.history.k))
        else:
            self._keep(labels, renumbering.padded(iteration.centers, self.history.k))

    # Histories that stand still

    @property
    def _never_moves(self) -> bool:
        first, *later = self.history.iterations
        if first.centers is None:
            return not later and same(first.labels, self.history.start_labels)
        return not later and same(first.centers, self.history.start)

    def _check_standstill(self, iteration: Iteration) -> Mistake | None:
        """One array that is appended again and again holds the answer, and so looks right."""
        if not (self._never_moves and self.history.aliased):
            return None
        return self._mistake(iteration, "view" if self.history.starts_in_points else "aliased")

    def _cause(self, step: Half | None) -> str | None:
        """Name the bug in the iteration that is about to be kept."""
        history = self.history
        number = len(self.labels)
        stands_still = self._never_moves and history.recorded_centers and step != "assign"
        if stands_still and self.checker.are_points(history.start):
            return "unmoved"
        if stands_still and history.aliased:
            return "aliased"
        # The record may begin where a wrong update has already come to rest.
        cause = Diagnosis(self.checker, history, number).cause(step)
        if cause:
            return cause
        if stands_still:
            return "unmoved"
        if self._never_moves and self._are_stale(history.recorded_labels[0]):
            return "stale"
        if self._shows_only_the_end():
            return "aliased"
        return None

    def _are_stale(self, labels: Ints) -> bool:
        """Tell whether labels that never change were computed only once.

        In a small set, or where few points should have switched, a wrong distance does the same.
        """
        centers = self.centers[-1]
        if not self.history.recorded_centers:
            # Centers that are rounded, or that never move, leave the labels as they were too.
            return False
        if not self.checker.are_means(centers, labels):
            return False
        if self._never_moves and self.history.length <= 2:
            # Any code that has converged ends with two equal labellings.
            return False
        first_assign_was_right = len(self.labels) > 0
        if first_assign_was_right and len(labels) >= FEWEST_FOR_A_RIGHT_ASSIGN:
            return True
        return bool(self.checker.wrong_labels(labels, centers).sum() >= FEWEST_MISPLACED)

    def _shows_only_the_end(self) -> bool:
        """Tell whether one array was appended each time, which now holds a later step's values."""
        history = self.history
        if not history.aliased:
            return False
        if len(history.iterations) == 1 and history.extra_repeats > 0:
            return True
        recorded = history.recorded_labels
        return len(recorded) > 0 and all(same(labels, recorded[0]) for labels in recorded)

    # The end

    def _check_closing_labels(self) -> Mistake | None:
        closing = self.history.closing
        if closing is None or closing.labels is None or self._closes_with_a_repeat():
            return None
        labels = self._right_labels(closing.labels)
        if labels is not None:
            self._keep(labels)
            return None
        return self._wrong_labels(closing)

    def _closes_with_a_repeat(self) -> bool:
        """Tell whether the labels of the last assign were recorded again after its update."""
        closing = self.history.closing
        if closing is None or closing.labels is None:
            return False
        return renumbering.are_same_groups(closing.labels, self.labels[len(self.centers) - 2])

    def _has_all_but_settled(self) -> bool:
        last_move = np.nanmax(abs(self.centers[-1] - self.centers[-2]), initial=0)
        return bool(last_move <= SMALL_MOVE * self.checker.points.std(axis=0).max())

    def _unfinished(self) -> Mistake:
        """Say why a history ends while its centers should still move."""
        history = self.history
        last = history.iterations[-1]
        index = max(last.centers_index, last.labels_index) + 1
        repeat = Iteration(None, self.centers[-1], index, index)
        labels_changed = len(self.labels) == len(self.centers)
        second_pair_repeats = last.centers_index == 1 and self._closes_with_a_repeat()
        went_on = history.extra_repeats > 0 or second_pair_repeats
        if len(history.iterations) == 1 and went_on and not labels_changed:
            cause = "stale" if self._are_stale(self.labels[-1]) else None
            self._keep(self.labels[-1], self.centers[-1])
            return self._mistake(repeat, cause, wrong_labels=True)
        if not labels_changed:
            self._keep(self.checker.assign(self.centers[-1]))
        if history.extra_repeats > 1 and history.recorded_centers:
            self.centers.append(self.centers[-1])
            return self._mistake(repeat, "unmoved")
        return self._mistake(last, "early")

    def _mistake(
        self,
        iteration: Iteration,
        cause: str | None,
        step: Half | None = None,
        *,
        wrong_labels: bool = False,
    ) -> Mistake:
        """Describe a mistake in the labels and centers that were kept last."""
        labels = self.labels[-1]
        old, new = self.centers[-2:]
        targets = np.full(new.shape, np.nan)
        misplaced = np.empty(0, np.intp)
        if wrong_labels:
            misplaced = np.flatnonzero(self.checker.wrong_labels(labels, old))
        else:
            means = self.checker.means(labels, len(new))
            wrong = self.checker.wrong_centers(new, means)
            targets[wrong] = means[wrong]
        cause = cause or "unknown"
        if cause in ("view", "aliased"):
            step = None
        return Mistake(
            iteration=len(self.centers) - 1,
            index=iteration.labels_index if wrong_labels else iteration.centers_index,
            step=HALF_OF_CAUSE.get(cause, step),
            cause=cause,
            targets=targets,
            misplaced=misplaced,
        )


def _is_right_assign(labels: Ints, nearest: Flags) -> bool:
    """An empty cluster may take any points, so long as it leaves no other cluster empty."""
    may_refill = may_be_empty(nearest)
    has_points = np.bincount(labels, minlength=len(may_refill)) > 0
    return bool(chosen(nearest | may_refill, labels).all() and (has_points | may_refill).all())
