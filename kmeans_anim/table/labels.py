"""Rows whose labels name a statistic, such as "Total" or "St. Dev."."""

import re
from functools import lru_cache
from itertools import compress, count
from typing import NamedTuple

from kmeans_anim.arrays import Ints
from kmeans_anim.table.cells import is_word, name_in, number_in, words_of
from kmeans_anim.table.table import Table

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
_PLAIN = {word: kind for kind, words in _LABELS.items() for word in words.split("|")[0].split()}
_QUALIFIERS = re.compile(r"\b(grand|sub|class|general|général|общий|значение|value)\b")
_WORDS = {word for words in _LABELS.values() for word in words.split()}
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


def find_labels(table: Table, rows: Ints, start: int) -> dict[int, Label]:
    """Return those rows' first words that may name a statistic. Column `start` is clustered."""
    worded = [one for one in table.columns if not one.is_numeric and any(map(is_word, one.sample))]
    places = {0, *range(len(rows))[-FOOT_ROWS:]}
    for column in {table.columns[0], *worded[:1]}:
        if found := _WORDS.intersection(re.findall(r"[^\W\d_]+|∑", column.forms.lower())):
            search = re.compile("|".join(found), re.I).search
            cells = column.cells.tolist()
            places |= {at for at, row in enumerate(rows.tolist()) if search(str(cells[row]))}
    words = [name_in(cell) for one in worded[:1] for cell in one.sample if is_word(cell)]
    others = [word for word in words if not ((label := _label(word)) and label.is_whole)]
    do_recur, labels = len(set(others)) < max(len(others), 3), {}
    for at in sorted(places):
        row = table.cells[rows[at]].tolist()
        index = 0 if row[0] in _WORDS else next(compress(count(), map(is_word, row)), 0)
        if label := _label(name_in(row[index])):
            hints = do_recur, any(map(number_in, row[:index]))
            is_answer = any(hints) if label.kinds[0] in ("mean", "min", "max") else all(hints)
            is_aside = do_recur and index > start
            labels[at] = label._replace(may_be_answer=is_answer, is_aside=is_aside)
    return labels


@lru_cache(maxsize=1 << 12)
def _label(text: str) -> Label | None:
    words = words_of(re.sub(r"\s\(.*\)", "", text).lower())
    whole = _QUALIFIERS.sub("", words).replace(" ", "")
    if whole in _WORDS:
        kinds = tuple(kind for kind, labels in _LABELS.items() if whole in labels.split())
        return Label(whole, kinds, is_whole=True, is_plain=whole in _PLAIN)
    return next((Label(word, (_PLAIN[word],)) for word in words.split() if word in _PLAIN), None)
