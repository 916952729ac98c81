"""Rows whose labels name a statistic, such as "Total" or "St. Dev."."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from kmeans_anim.arrays import Ints
from kmeans_anim.table.cells import Cell, is_word, name_in, number_in, words_of
from kmeans_anim.table.columns import Column
from kmeans_anim.table.table import SourceTable

# The labels of each statistic. Those after the bar are also people's names or everyday words.
_LABELS = {
    "sum": "total totals subtotal sum totale totales totaal totalt totaux summe gesamt insgesamt "
    "gesamtsumme zwischensumme gesamtergebnis somme razem ogółem celkem toplam yhteensä итого итог "
    "всего сумма разом всього σ ∑ 合计 总计 小计 总和 合計 總計 総計 小計 합계 총계 "
    "| suma soma summa all overall",
    "mean": "mean average avg mittelwert durchschnitt moyenne promedio gemiddelde średnia среднее "
    "среднийбалл 平均 平均值 平均分 均值 평균 | media média средний overall all",
    "median": "median медиана 中位数 | 50% all",
    "min": "minimum lowest smallest минимум 最小值 最低分 | min low мин worst",
    "max": "maximum highest largest максимум 最大值 最高分 | max high макс best",
    "count": "count количество | n",
    "sd": "std stdev stddev stdevp standarddeviation стандартноеотклонение 标准差 | sd",
    "variance": "variance дисперсия 方差 | var",
    "full marks": "pointspossible maxpoints maxmarks maxscore fullmarks outof максбалл "
    "максимальныйбалл 满分 |",
    "other": "| mode range sem se stderr standarderror iqr q1 q3 25% 75%",
}
_PLAIN = {word: kind for kind, words in _LABELS.items() for word in words.split("|")[0].split()}
_QUALIFIERS = re.compile(r"\b(grand|sub|class|weighted|general|général|общий|значение|value)\b")
_WORDS = {word for words in _LABELS.values() for word in words.split()}
_LETTER = r"[^\W\d_]"
FOOT_ROWS = 15


class Label(NamedTuple):
    word: str
    kinds: tuple[str, ...]
    # "Total" is whole and plain, "Max" is whole but may be a name, and "North total" is neither.
    is_whole: bool = False
    is_plain: bool = False
    # Its column may hold answers, like Poor, Average and Good.
    may_be_answer: bool = False
    is_aside: bool = False  # And it stands after the numbers.

    @property
    def is_clear(self) -> bool:
        return self.is_plain and not self.may_be_answer

    @property
    def is_namelike(self) -> bool:
        return self.is_whole and not self.is_plain


def find_labels(
    table: SourceTable, rows: Ints, start: int
) -> tuple[dict[int, Label], dict[int, Label]]:
    """Return the labels that are their rows' first words, and those behind another word.

    They go by place among `rows`. Column `start` is clustered.
    """
    worded = [one for one in table.columns if not one.is_numeric and any(map(is_word, one.sample))]
    own, behind = dict[int, Label](), dict[int, Label]()
    leading = [one for one in table.columns[:start] if one.index < 3 or one in worded]
    for column in dict.fromkeys([table.columns[0], *leading, *worded[:1]]):
        # Where the other words recur, or are hardly any, the column may hold answers.
        words = [name_in(cell) for cell in column.sample if is_word(cell)]
        others = [word for word in words if not ((label := _label(word)) and label.is_whole)]
        do_recur = not column.is_numeric and len(set(others)) < max(len(others), 3)
        for at, cell in _candidates(column, rows):
            before = table.cells[rows[at], : column.index].tolist() if column.index else []
            hints = do_recur, any(map(number_in, before))
            if label := _label(name_in(cell), hints, do_recur and column.index > start):
                (behind if any(map(is_word, before)) else own)[at] = label
    return dict(sorted(own.items())), dict(sorted(behind.items()))


def _candidates(column: Column, rows: Ints) -> Iterator[tuple[int, Cell]]:
    """Yield the cells that have a word from the lists, and those at either end."""
    yield from ((at, column.cells[rows[at]]) for at in {0, *range(len(rows))[-FOOT_ROWS:]})
    if found := _WORDS.intersection(re.findall(f"{_LETTER}+|∑", column.forms.lower())):
        search = re.compile(rf"(?<!{_LETTER})(?:{'|'.join(found)})(?!{_LETTER})", re.I).search
        cells = column.cells.tolist()
        hits = {cell for cell in set(cells) if search(str(cell))}
        yield from ((at, cells[row]) for at, row in enumerate(rows.tolist()) if cells[row] in hits)


@lru_cache(maxsize=1 << 12)
def _label(text: str, hints: tuple[bool, ...] = (), is_aside: bool = False) -> Label | None:
    """One hint that `text` is an answer is enough for an everyday word like "Average"."""
    words = words_of(re.sub(r"\s\(.*\)", "", text).lower())
    whole = _QUALIFIERS.sub("", words).replace(" ", "")
    if whole not in _WORDS:
        word = next(filter(_PLAIN.get, words.split()), "")
        return Label(word, (_PLAIN[word],), is_aside=is_aside) if word else None
    kinds = tuple(kind for kind, labels in _LABELS.items() if whole in labels.split())
    may_be_answer = sum(hints) >= (1 if kinds[0] in ("mean", "min", "max") else 2)
    return Label(whole, kinds, True, whole in _PLAIN, may_be_answer, is_aside)
