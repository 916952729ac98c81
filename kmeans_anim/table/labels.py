"""Rows whose labels name a statistic, such as "Total" or "St. Dev."."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kmeans_anim.arrays import Ints
from kmeans_anim.table.cells import is_word, name_in, words_of
from kmeans_anim.table.columns import Column
from kmeans_anim.table.grid import JOINT

# The labels of each statistic. Those after the bar are also people's names or everyday words.
_LABELS = {
    "sum": "total totals subtotal sum totale totales totaal totalt totaux summe gesamt insgesamt "
    "gesamtsumme zwischensumme gesamtergebnis somme razem ogółem celkem toplam yhteensä итого итог "
    "всего сумма разом всього σ ∑ 合计 总计 小计 总和 合計 總計 総計 小計 합계 총계 "
    "| suma soma summa all overall",
    "mean": "mean average avg mittelwert durchschnitt moyenne promedio gemiddelde średnia среднее "
    "среднийбалл 平均 平均值 平均分 均值 평균 | media média средний overall all",
    "median": "median медиана 中位数 | 50%",
    "min": "minimum lowest smallest минимум 最小值 最低分 | min low мин worst",
    "max": "maximum highest largest максимум 最大值 最高分 | max high макс best",
    "count": "count количество | n",
    "sd": "std stdev stddev stdevp standarddeviation стандартноеотклонение 标准差 | sd",
    "variance": "variance дисперсия 方差 | var",
    "full marks": "pointspossible maxpoints maxmarks maxscore fullmarks outof максбалл "
    "максимальныйбалл 满分 |",
    "other": "| mode range sem se stderr standarderror iqr q1 q3 25% 75%",
}
_PLAIN, _NAMELIKE = (
    {kind: set(words.split("|")[side].split()) for kind, words in _LABELS.items()}
    for side in (0, 1)
)
_PLAIN_WORDS = set().union(*_PLAIN.values())
_QUALIFIERS = re.compile(r"\b(grand|sub|class|general|général|общий|значение|value)\b")
_WORD = re.compile(r"[^\W\d_]+|∑")
FOOT_ROWS = 15


class Label(NamedTuple):
    text: str
    kinds: tuple[str, ...]
    # At most one holds. "Total" is plain, "Max" is like a name, and "North total" is partial.
    is_plain: bool = False
    is_namelike: bool = False
    is_partial: bool = False

    @property
    def kind(self) -> str:
        return self.kinds[0]


def find_labels(columns: list[Column], leading: int, rows: Ints) -> dict[int, Label]:
    """Return the labels of `rows` that may name a statistic, by their places among those rows.

    A label is a row's first filled cell, in the `leading` columns. A row that starts with a
    number may still say "Total" in the table's first column of words.
    """
    worded = [one for one in columns if not one.is_numeric and any(map(is_word, one.sample))]
    labels: dict[int, Label] = {}
    for column in dict.fromkeys(columns[:leading] + worded[:1]):
        found = dict(sorted(_labels_in(column, rows)))
        for before in columns[: column.index]:
            for row, cell in zip(list(found), before.cells.take(list(found)), strict=True):
                says_total = found[row].is_plain and found[row].kinds == ("sum",)
                if name_in(cell) and (is_word(cell) or not says_total):
                    del found[row]
        places = np.searchsorted(rows, list(found)).clip(max=len(rows) - 1).tolist()
        labels |= {at: found[row] for at, row in zip(places, found, strict=True) if rows[at] == row}
    return dict(sorted(labels.items()))


def _labels_in(column: Column, rows: Ints) -> Iterator[tuple[int, Label]]:
    ends = np.union1d(rows[:1], rows[-FOOT_ROWS:])
    cells = dict(zip(ends.tolist(), map(name_in, column.cells.take(ends)), strict=True))
    for start, text in column.cells.texts():
        if _has_plain_word(text):
            block = enumerate(text.split(JOINT), start)
            cells |= {row: cell.strip() for row, cell in block if _has_plain_word(cell)}
    # Where the other words recur, "Average" is likely one more rating.
    others = [cell for cell in column.sample if is_word(cell) and not _label(name_in(cell))]
    are_categories = len(set(others)) < len(others)
    for row, cell in cells.items():
        if label := _label(cell):
            is_rating = are_categories and label.kind in ("mean", "min", "max")
            yield row, label._replace(is_plain=False) if is_rating else label


def _has_plain_word(text: str) -> bool:
    return not _PLAIN_WORDS.isdisjoint(_WORD.findall(text.lower()))


@lru_cache(maxsize=1 << 12)
def _label(text: str) -> Label | None:
    words = words_of(re.sub(r"\s\(.*\)", "", text).lower())
    whole = _QUALIFIERS.sub("", words).replace(" ", "")
    for vocabulary in (_PLAIN, _NAMELIKE):
        if kinds := tuple(kind for kind, labels in vocabulary.items() if whole in labels):
            return Label(text, kinds, vocabulary is _PLAIN, vocabulary is _NAMELIKE)
    kinds = tuple(kind for kind, labels in _PLAIN.items() if labels.intersection(words.split()))
    return Label(text, kinds, is_partial=True) if kinds else None
