"""Rows that sum up the others, told by their label and their numbers together."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import lru_cache

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.table.cells import Cell, Row, name_in
from kmeans_anim.table.grid import Grid
from kmeans_anim.table.scan import Scan, are_points

_TOTALS = (
    "total totals subtotal sum overall totale totales totaal totalt totaux summe gesamt insgesamt "
    "gesamtsumme zwischensumme gesamtergebnis somme suma soma summa razem ogółem celkem toplam "
    "итого итог всего сумма разом всього σ ∑ 合计 总计 小计 总和 合計 總計 総計 小計 합계 총계"
)
_MEANS = (
    "mean average avg mittelwert durchschnitt moyenne promedio gemiddelde średnia среднее средний "
    "平均 平均值 平均分 均值 평균"
)
# These are also names and everyday words, so they count only at the foot of the table.
_OTHERS = (
    "median min max minimum maximum std sd stdev deviation var variance count n all media média "
    "медиана минимум максимум мин макс 中位数 最大值 最小值 标准差"
)
_SUM_WORDS = frozenset(_TOTALS.split())
_SURE_WORDS = _SUM_WORDS | frozenset(_MEANS.split())
_ALL_WORDS = _SURE_WORDS | frozenset(_OTHERS.split())
_QUALIFIERS = frozenset(["grand", "sub", "general", "général", "общий", "значение"])

_MARKS = (
    "max maximum points possible marks score full out of "
    "максимум максимальный макс балл баллов 满分"
)
_FULL_MARKS = frozenset(_MARKS.split())

_FOOT_ROWS = 12
_SEARCHED_BLOCKS = 16
_STATISTICS: tuple[Callable[[Floats], float], ...] = (
    np.sum,
    np.mean,
    len,
    np.min,
    np.max,
    np.median,
    np.std,
    np.var,
    lambda values: float(np.std(values, ddof=1)),
    lambda values: float(np.var(values, ddof=1)),
)


# Values too large to add up are refused later, with a message.
@np.errstate(all="ignore")
def find_totals(body: Grid, scan: Scan) -> tuple[list[int], list[int]]:
    """Return the rows of `scan` that are totals, and those that are only labelled so."""
    values = scan.values
    points = _outer_points(values)
    if len(points) < 2:
        return [], []
    foot = points[-_FOOT_ROWS:].tolist()
    rows = body.starting_at(int(scan.lines[foot[0]]))
    by_line = dict(record for block in rows.blocks for record in block.records())
    foot_rows = {index: by_line[int(scan.lines[index])] for index in foot}
    labelled = _find_labels(body, scan, foot_rows)
    labels = {index: label for index, (label, _) in labelled.items()}
    # A word further along a row is a value or a side note, unless the numbers say otherwise.
    leading = {index for index, (label, row) in labelled.items() if label == _first_cell(row)}

    totals = _confirmed(values, labels, foot)
    # A bare "Total" at either end is one even if its numbers are stale or weighted.
    repeated = {label for label, indices in _grouped(labels).items() if len(indices) > 1}
    bare = {index for index, label in labels.items() if index in leading and _is_bare(label)}
    for end in (reversed(foot), points[:1].tolist()):
        for index in end:
            if index not in totals and (index not in bare or labels[index] in repeated):
                break
            totals.add(index)

    first = int(points[0])
    first_row = next((row for line, row in body.head if line == scan.lines[first]), [])
    for index, row in ((first, first_row), (foot[-1], foot_rows[foot[-1]])):
        if _names_full_marks(_first_cell(row)) and not (values > values[index]).any():
            totals.add(index)

    remaining = np.delete(values, sorted(totals), axis=0) if totals else values
    is_nameless = _lacks_label(foot_rows[foot[-1]], [record.row for record in body.head[:20]])
    unlabelled = unlabelled_totals(remaining, is_nameless and foot[-1] not in totals)
    if unlabelled:
        totals.update(np.delete(np.arange(len(values)), sorted(totals))[unlabelled].tolist())
    return sorted(totals), sorted(bare - totals)


def unlabelled_totals(values: Floats, is_nameless: bool = False) -> list[int]:
    """Return the rows at either end whose numbers alone show that they sum up the rest."""
    points = _outer_points(values)
    if len(points) < 3:
        return []
    first, before_last, last = points[[0, -2, -1]].tolist()
    above = values[:before_last]
    if _sums_up(values[before_last], above, False) and _sums_up(values[last], above, False):
        # A total and a mean differ; two equal rows are two points.
        return [] if (values[before_last] == values[last]).any() else [before_last, last]
    if _sums_up(values[last], values[:last], is_nameless):
        return [last]
    return [first] if _sums_up(values[first], values[first + 1 :], False, means=False) else []


def _outer_points(values: Floats) -> Ints:
    """Return the indices of the first point and of those at the foot."""
    is_point = are_points(values)
    # Mostly the last few hundred rows are enough, which spares an index of them all.
    start = max(len(values) - 500, 0) if is_point[-500:].sum() > _FOOT_ROWS else 0
    foot = start + np.flatnonzero(is_point[start:])[-_FOOT_ROWS:]
    first = is_point.argmax()
    return np.insert(foot, 0, first) if len(foot) and foot[0] > first else foot


def _sums_up(row: Floats, others: Floats, is_nameless: bool, means: bool = True) -> bool:
    """Tell whether `row` is the sum or mean of `others` beyond what chance would give."""
    kinds = []
    for value, column in zip(row.tolist(), others.T, strict=True):
        column = _present(column)
        if len(column) < 2:
            return False
        total, slack = float(column.sum()), _rounding(value)
        drift = 0 if value.is_integer() else slack * len(column) ** 0.5
        if _near(value, total, 0) or (_near(value, total, drift) and value > 2 * column.max() > 0):
            kinds.append("sum")
        elif means and _near(value, total / len(column), slack):
            if not (is_nameless or slack < column.std() / 100) or not np.ptp(column):
                return False
            kinds.append("mean")
        else:
            return False
    if is_nameless:
        return True
    # Small whole numbers add up by accident: (1, 1) is the sum of a square's other corners.
    terms = int(np.count_nonzero(np.nan_to_num(others), axis=0).min())
    digits = sum(len(_decimal(value).as_tuple().digits) for value in row.tolist())
    if kinds == ["mean", "mean"]:
        return terms >= 5 and digits >= 6 and bool((row % 1).any())
    stands_out = bool((np.abs(row) > np.nanmax(np.abs(others), axis=0)).any()) or digits >= 6
    return kinds == ["sum", "sum"] and terms >= 3 and terms + 3 * digits >= 12 and stands_out


def _find_labels(body: Grid, scan: Scan, foot_rows: dict[int, Row]) -> dict[int, tuple[str, Row]]:
    """Return the points that have a word like "total" in a cell, with that cell and its row."""
    top = [record.row for record in body.head[:50]]
    # A word that nearly every row has, as in "Population, total", marks none of them.
    cells = [cell for row in top for cell in row if _has_word(cell, _ALL_WORDS)]
    counts = Counter(cells)
    common = {cell for cell in counts if counts[cell] > max(len(top) / 2, 2)}
    is_large = len(body.blocks) > _SEARCHED_BLOCKS
    if is_large:
        common |= {cell for cell in counts if counts[cell] > 1 and not _has_word(cell, _SUM_WORDS)}

    def label_in(row: Row, words: frozenset[str]) -> str | None:
        found = (cell for cell in row if _has_word(cell, words) and cell not in common)
        return next(map(name_in, found), None)

    labels = {
        index: (label, row)
        for index, row in foot_rows.items()
        if (label := label_in(row, _ALL_WORDS))
    }
    words = _SURE_WORDS
    if is_large:
        # Searching a large file for every word is slow; subtotals show at its ends too.
        seen = " ".join(
            [*(label for label, _ in labels.values()), *map(name_in, set(cells) - common)]
        )
        words = _SUM_WORDS.intersection(_words(seen))
    for block in body.blocks:
        if words and block.may_hold(words):
            for line, row in block.records():
                if label := label_in(row, _SURE_WORDS):
                    index = int(np.searchsorted(scan.lines, line))
                    if not np.isnan(scan.values[index]).all():
                        labels[index] = label, row
    return labels


def _confirmed(values: Floats, labels: dict[int, str], foot: list[int]) -> set[int]:
    """Return the labelled rows whose numbers sum up the rows above, below or all around."""
    if not labels:
        return set()
    marked = sorted(labels)
    plain = np.delete(values, marked, axis=0)
    bounds = [-1, *marked, len(values)]
    agreeing = set()
    for before, index, after in zip(bounds, marked, bounds[2:], strict=False):
        is_sure = _has_word(labels[index], _SURE_WORDS)
        groups = [values[before + 1 : index], values[index + 1 : after]] if is_sure else []
        statistics = _STATISTICS[:2] if is_sure else _STATISTICS
        if index in foot or index == marked[0]:
            groups += [plain, values[:index]]
        if any(_agrees(values[index], group, statistics) for group in groups):
            agreeing.add(index)
    # A label that recurs is either a subtotal each time or a category, like the grade "Average".
    return {
        index
        for indices in _grouped(labels).values()
        if len(agreeing.intersection(indices)) > len(indices) / 2
        for index in indices
    }


def _agrees(row: Floats, group: Floats, statistics: Sequence[Callable[[Floats], float]]) -> bool:
    columns = [_present(column) for column in group.T]
    pairs = [pair for pair in zip(row.tolist(), columns, strict=True) if not np.isnan(pair[0])]
    if any(len(column) < 2 for _, column in pairs):
        return len(group) == 1 and bool((row == group[0]).all())
    # One sum is enough, as the other column may be a rate; it may be a little stale.
    if any(
        _near(value, column.sum(), abs(value) / 100) and value > 1.2 * column.max() > 0
        for value, column in pairs
    ):
        return True
    return all(
        any(_near(value, statistic(column), _rounding(value)) for statistic in statistics)
        for value, column in pairs
    )


def _first_cell(row: Row) -> str:
    return next(filter(None, map(name_in, row)), "")


def _names_full_marks(label: str) -> bool:
    """Tell whether `label` is a gradebook's "Points possible", rather than a student called Max."""
    words = set(_words(label))
    return bool(words - {"max"}) and words <= _FULL_MARKS


def _lacks_label(row: Row, top: list[Row]) -> bool:
    """Tell whether `row` leaves empty a first cell that the rows at the `top` all fill."""
    others = [other for other in top if other != row]
    return len(others) > 1 and not name_in(row[0]) and all(name_in(other[0]) for other in others)


def _grouped(labels: dict[int, str]) -> dict[str, list[int]]:
    groups = defaultdict(list)
    for index, label in labels.items():
        groups[label].append(index)
    return groups


@lru_cache(maxsize=1 << 12)
def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+|∑", text.lower()))


def _has_word(cell: Cell, words: frozenset[str]) -> bool:
    return isinstance(cell, str) and not words.isdisjoint(_words(cell))


def _is_bare(label: str) -> bool:
    """Tell whether `label` is "Total" or "Grand total (n = 20):", rather than "Total Wine"."""
    words = set(_words(re.sub(r"\(.*\)", "", label))) - _QUALIFIERS
    return bool(words) and words <= _SURE_WORDS


def _present(column: Floats) -> Floats:
    gaps = np.isnan(column)
    return column[~gaps] if gaps.any() else column


def _decimal(value: float) -> Decimal:
    return Decimal(repr(value)).normalize()


def _rounding(value: float) -> float:
    """Return half of the last decimal place of `value`."""
    return 0.5 * 10.0 ** min(int(_decimal(value).as_tuple().exponent), 0)


def _near(value: float, exact: float, slack: float) -> bool:
    return bool(abs(value - exact) <= slack * (1 + 1e-6) + 1e-12 * abs(value))
