"""Rows whose labels name a statistic, such as "Total" or "St. Dev."."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from kmeans_anim.arrays import Ints
from kmeans_anim.table.cells import Cell, is_word, name_in, number_in, words_of
from kmeans_anim.table.columns import Column
from kmeans_anim.table.table import SourceTable

# The words for each statistic that can hardly mean anything else.
_PLAIN_WORDS = {
    "sum": "total totals subtotal sum totale totales totaal totalt totaux summe gesamt insgesamt "
    "gesamtsumme zwischensumme gesamtergebnis somme razem ogółem celkem toplam yhteensä итого итог "
    "всего сумма разом всього σ ∑ 合计 总计 小计 总和 合計 總計 総計 小計 합계 총계",
    "mean": "mean average avg mittelwert durchschnitt moyenne promedio gemiddelde średnia среднее "
    "среднийбалл 平均 平均值 平均分 均值 평균",
    "median": "median медиана 中位数",
    "min": "minimum lowest smallest минимум 最小值 最低分",
    "max": "maximum highest largest максимум 最大值 最高分",
    "count": "count количество",
    "sd": "std stdev stddev stdevp standarddeviation стандартноеотклонение 标准差",
    "variance": "variance дисперсия 方差",
    "full marks": "pointspossible maxpoints maxmarks maxscore fullmarks outof максбалл "
    "максимальныйбалл 满分",
}
# Those that are also people's names or everyday words.
_NAMELIKE_WORDS = {
    "sum": "suma soma summa all overall",
    "mean": "media média средний overall all",
    "median": "50% all",
    "min": "min low мин worst",
    "max": "max high макс best",
    "count": "n",
    "sd": "sd",
    "variance": "var",
    "other": "mode range sem se stderr standarderror iqr q1 q3 25% 75%",
}
_QUALIFIERS = re.compile(r"\b(grand|sub|class|weighted|general|général|общий|значение|value)\b")
_LETTER = r"[^\W\d_]"
# A block of summaries at the foot has at most this many rows.
FOOT_ROWS = 15
# These first columns may hold a label even among numbers, as a column of identifiers does.
_LEADING_COLUMNS = 3


def _statistics_by_word(words_by_statistic: dict[str, str]) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for statistic, words in words_by_statistic.items():
        for word in words.split():
            found[word] = (*found.get(word, ()), statistic)
    return found


_PLAIN = _statistics_by_word(_PLAIN_WORDS)
_KNOWN = _PLAIN | _statistics_by_word(_NAMELIKE_WORDS)


class SummaryLabel(NamedTuple):
    """A cell that may mark its row as a summary of other rows."""

    word: str
    # What the word can mean, the likeliest first.
    statistics: tuple[str, ...]
    # "Total" is whole and plain, "Max" is whole but may be a name, and "North total" is neither.
    is_whole: bool = False
    is_plain: bool = False
    # Its column may hold answers, like Poor, Average and Good.
    may_be_answer: bool = False
    # Its column may hold answers, and stands after the numbers.
    is_aside: bool = False

    @property
    def statistic(self) -> str:
        return self.statistics[0]

    @property
    def is_clear(self) -> bool:
        return self.is_plain and not self.may_be_answer

    @property
    def is_namelike(self) -> bool:
        return self.is_whole and not self.is_plain


def find_labels(
    table: SourceTable, rows: Ints, first_clustered: int
) -> tuple[dict[int, SummaryLabel], dict[int, SummaryLabel]]:
    """Return the labels that are their rows' first words, and those behind another word.

    They go by their place among `rows`.
    """
    leading: dict[int, SummaryLabel] = {}
    behind: dict[int, SummaryLabel] = {}
    for column in _label_columns(table, first_clustered):
        among_answers = _may_hold_answers(column)
        is_aside = among_answers and column.index > first_clustered
        for at, cell in _candidates(column, rows):
            before = table.cells[rows[at], : column.index].tolist() if column.index else []
            follows_number = any(map(number_in, before))
            label = _label(name_in(cell), among_answers, follows_number, is_aside)
            if label and any(map(is_word, before)):
                behind[at] = label
            elif label:
                leading[at] = label
    return dict(sorted(leading.items())), dict(sorted(behind.items()))


def _label_columns(table: SourceTable, first_clustered: int) -> list[Column]:
    """Return the first column, the likely ones before the numbers, and the first one of words."""
    not_numeric = [column for column in table.columns if not column.is_numeric]
    of_words = [column for column in not_numeric if any(map(is_word, column.sample))]
    before = table.columns[:first_clustered]
    likely = [column for column in before if column.index < _LEADING_COLUMNS or column in of_words]
    return list(dict.fromkeys([table.columns[0], *likely, *of_words[:1]]))


def _may_hold_answers(column: Column) -> bool:
    """Unlike names, its other words recur, or there are hardly any."""
    if column.is_numeric:
        return False
    words = [name_in(cell) for cell in column.sample if is_word(cell)]
    others = [word for word in words if not _is_whole_label(word)]
    return len(set(others)) < max(len(others), 3)


def _is_whole_label(text: str) -> bool:
    label = _label(text)
    return label is not None and label.is_whole


def _candidates(column: Column, rows: Ints) -> Iterator[tuple[int, Cell]]:
    """Yield the cells at either end, and those that have a word from the lists."""
    for at in {0, *range(len(rows))[-FOOT_ROWS:]}:
        yield at, column.cells[rows[at]]
    present = _KNOWN.keys() & re.findall(f"{_LETTER}+|∑", column.forms.lower())
    if not present:
        return
    pattern = re.compile(rf"(?<!{_LETTER})(?:{'|'.join(present)})(?!{_LETTER})", re.IGNORECASE)
    cells = column.cells.tolist()
    matching = {cell for cell in set(cells) if pattern.search(str(cell))}
    for at, row in enumerate(rows.tolist()):
        if cells[row] in matching:
            yield at, cells[row]


@lru_cache(maxsize=1 << 12)
def _label(
    text: str, among_answers: bool = False, follows_number: bool = False, is_aside: bool = False
) -> SummaryLabel | None:
    without_brackets = re.sub(r"\s\(.*\)", "", text)
    words = words_of(without_brackets.lower())
    whole = _QUALIFIERS.sub("", words).replace(" ", "")
    if whole not in _KNOWN:
        for word in words.split():
            if word in _PLAIN:
                return SummaryLabel(word, _PLAIN[word], is_aside=is_aside)
        return None
    statistics = _KNOWN[whole]
    # One sign of an answer is enough for an everyday word like "Average".
    if statistics[0] in ("mean", "min", "max"):
        may_be_answer = among_answers or follows_number
    else:
        may_be_answer = among_answers and follows_number
    return SummaryLabel(
        whole,
        statistics,
        is_whole=True,
        is_plain=whole in _PLAIN,
        may_be_answer=may_be_answer,
        is_aside=is_aside,
    )
