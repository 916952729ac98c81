"""What each column is for, judged by its name and its values."""

import re
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.table.cells import is_word, is_year, name_in, words_of
from kmeans_anim.table.columns import Column, to_float
from kmeans_anim.table.table import SourceTable


class Role(IntEnum):
    """The later the role, the less likely that the column is meant to be clustered."""

    MEASUREMENT = auto()
    RATING = auto()  # A few small whole numbers.
    CODE = auto()  # Two or three levels, or years.
    SERIAL = auto()  # Numbers that count up, or are as long as a phone number.
    IDENTIFIER = auto()
    CATEGORY = auto()
    REMARK = auto()  # Dates, an earlier result, or an almost empty column.
    TEXT = auto()


class Roles(NamedTuple):
    of: dict[Column, Role]
    # What `--columns all` takes: every column whose role is a measurement or only a guess.
    measurements: list[Column]


# These match a name as `words_of` spells it.
LONGITUDE = re.compile(
    r"(.* |gps)?(lon|long|lng|longitude|longitud|längengrad|долгота|.*[经經経]度|[东東西][经經経])"
    r"( deg.*| 度| [ew])?"
)
LATITUDE = re.compile(
    r"(.* |gps)?(lat|latitude|latitud|breitengrad|широта|.*[纬緯]度|[北南][纬緯])"
    r"( deg.*| 度| [ns])?"
)
_CLUSTER = re.compile(r"cluster( (\d+|\w|id|label|no|number))?")
_ADDED_BY_PROFILE = re.compile(r"(distance|silhouette|silhouette sampled)( \d+)?")
_NAME = re.compile(r"(.* )?(name|nom|nombre|имя|фио|фамилия|название)( \d+)?|姓名|名称|名字")
# What may have "id" glued to it, as in CUSTID. A list is needed, since ACID and PAID are words.
_OWNERS_OF_IDS = (
    "acc|account|acct|agent|animal|book|branch|car|card|case|cell|child|city|client|company|course"
    "|cust|customer|dept|device|doc|driver|emp|employee|event|family|farm|firm|game|gene|geo|hh"
    "|hospital|house|household|inv|invoice|item|job|loan|loc|location|mem|member|movie|obj|object"
    "|obs|ord|order|part|participant|passenger|pat|patient|pers|person|player|plot|policy|prod"
    "|product|pt|pupil|rec|record|resp|respondent|row|sale|sample|sch|school|sensor|seq|session"
    "|shop|site|staff|station|store|stu|stud|student|study|sub|subj|subject|supplier|teacher|team"
    "|ticket|trans|transaction|trip|txn|unique|unit|user|usr|usubj|vehicle|vendor|visit|worker"
)
_IDENTIFIER = re.compile(
    r"(.* )?(id|uid|nr|ид|code|код|zip|postcode|phone)|(id|ид|код) .*|#|.* no|no( п п)?"
    r"|(row|serial|case|roll|student|customer|order|sample|item|record|account) (num|number|#)"
    # "num" is often a count, as in CHILDNUM.
    r"|(acc|acct|account|cust|customer|emp|employee|inv|invoice|order|policy) ?(num|number|nbr)"
    rf"|({_OWNERS_OF_IDS})(id|no|nr| ref| reference)|.*nummer|(.* )?(sku|plz)|postleitzahl"
    r"|invoice|student|customer|patient|participant|subject|respondent"
    r"|name( \d+)?|index|idx|row|row ?names?|unnamed 0|номер( .*)?|.*(编号|序号|学号|編號|番号)"
)
_CATEGORY = re.compile(
    r"(.* )?(class|label|target|category|type|group|species|variety|cultivar|sex|gender|region"
    r"|channel|segment|outcome|klasse|classe|clase|класс|метка|группа|категория|тип|пол)"
    r"|labels|.*(类别|标签|类型|分类|性别)"
)
_DATE = re.compile(r"(.* )?(date|datum|fecha|дата|timestamp)( .*)?|.*日期")
_YEAR = re.compile(r"year|yr|jahr|année|año|год|年份?")
# Together these are measurements, whatever their values, and "no" is then no row number.
_PAIRS = ({"x", "y"}, {"yes", "no"})

# A column is almost empty with less than this share of the fullest one's numbers.
_ALMOST_EMPTY_SHARE = 0.05
# So few rows may count up by chance.
_FEW_ROWS = 10
_TOP_ROWS = 50
_MOSTLY = 0.8
_NEARLY_ALL = 0.9
_MOST_RATINGS = 10
_HIGHEST_AGE = 100
_SMALLEST_LONG_CODE = 10_000_000
# pandas writes dates so in JSON. This one is in 1973.
_SMALLEST_DATE_IN_MILLISECONDS = 1e11


def find_roles(table: SourceTable) -> Roles:
    """Judge every column of `table`."""
    evident = _evident_roles(table)
    roles = {column: evident[column] or _guessed_role(column) for column in table.columns}
    measurements = [column for column in roles if evident[column] in (None, Role.MEASUREMENT)]

    # Two or three levels are codes, unless such columns are what the table is made of.
    ratings = [column for column in roles if roles[column] is Role.RATING]
    if len(ratings) <= list(roles.values()).count(Role.MEASUREMENT):
        for column in ratings:
            if np.ptp(column.sampled_numbers) <= 2:
                roles[column] = Role.CODE
    return Roles(roles, measurements)


def _evident_roles(table: SourceTable) -> dict[Column, Role | None]:
    """Return each column's role, or None where only a guess could tell."""
    names = [words_of(column.name) for column in table.columns]
    paired = {name for pair in _PAIRS if pair <= set(names) for name in pair}
    results = _earlier_results(names)
    indexes = _unnamed_indexes(table, names)
    fullest = max(len(column.sampled_numbers) for column in table.columns)

    def role_of(column: Column, name: str) -> Role | None:
        values = column.sampled_numbers
        if not column.is_numeric:
            return Role.TEXT
        if name in paired and names.count(name) == 1:
            return Role.MEASUREMENT
        if column.index in results or _DATE.fullmatch(name):
            return Role.REMARK
        if len(values) < _ALMOST_EMPTY_SHARE * fullest:
            return Role.REMARK
        if column.index in table.grid.categories:
            return Role.CATEGORY
        if (values % 1).any():
            return Role.MEASUREMENT
        if column.index in indexes:
            return Role.IDENTIFIER
        return _role_of_whole_numbers(column, name)

    return {column: role_of(column, names[column.index]) for column in table.columns}


def earlier_clusters(table: SourceTable) -> Column | None:
    """Return the column of clusters, if the table is the CSV result of an earlier run."""
    for column in table.columns:
        if _CLUSTER.fullmatch(words_of(column.name)):
            return column if column.is_numeric else None
    return None


def _earlier_results(names: list[str]) -> set[int]:
    """Return the places of "cluster", and of what a profile wrote directly after it."""
    places: set[int] = set()
    for index, name in enumerate(names):
        if _CLUSTER.fullmatch(name) or (index - 1 in places and _ADDED_BY_PROFILE.fullmatch(name)):
            places.add(index)
    return places


def _unnamed_indexes(table: SourceTable, names: list[str]) -> set[int]:
    """An index comes first and has no name. Between spaces, nor has the number in "Run 1"."""
    if not any(names):
        return set()
    unnamed = {index for index, name in enumerate(names) if not name}
    if table.grid.delimiter == " ":
        return unnamed
    for column in table.columns:
        if any(map(name_in, column.sample)):
            return unnamed & {column.index}
    return set()


def _role_of_whole_numbers(column: Column, name: str) -> Role | None:
    if _IDENTIFIER.fullmatch(name) and not _has_units(column):
        return Role.IDENTIFIER
    values = column.sampled_numbers
    levels = np.unique(values)
    do_recur = len(levels) <= _MOSTLY * len(values)
    if _CATEGORY.fullmatch(name) and (do_recur or levels[-1] < _MOST_RATINGS):
        return Role.CATEGORY
    if _YEAR.fullmatch(name) and all(map(is_year, levels.tolist())):
        return Role.CODE
    if _counts_all_rows(column):
        return _role_of_counter(column) or _role_of_long_counter(column)
    return Role.SERIAL if _is_long_code(column, levels) else None


def _has_units(column: Column) -> bool:
    return any(number.unit for number in column.spellings)


def _top_numbers(column: Column) -> Floats:
    values = np.array([*map(to_float, column.cells[:_TOP_ROWS].tolist())], np.float64)
    return values[np.isfinite(values)]


def _counts_all_rows(column: Column) -> bool:
    """Tell whether `column` goes up by one through the whole table."""
    top = _top_numbers(column)
    if len(top) < 3 or (np.diff(top) != 1).any():
        return False
    values = column.floats()
    return bool((np.diff(values[np.isfinite(values)]) == 1).all())


def _role_of_counter(column: Column) -> Role | None:
    """Judge a column that counts up by where it starts. Ages and years also go up in ones."""
    start = float(_top_numbers(column)[0])
    values = column.sampled_numbers
    if start in (0, 1):
        is_identifier = len(np.unique(values)) == len(values) > _FEW_ROWS
        return Role.IDENTIFIER if is_identifier else Role.SERIAL
    return Role.SERIAL if start > _HIGHEST_AGE and not is_year(start) else None


def _role_of_long_counter(column: Column) -> Role | None:
    """Many rows may be numbered from anywhere, but never as 5.0, which is how points are saved."""
    is_long = len(column.sampled_numbers) > _FEW_ROWS
    return Role.SERIAL if is_long and not column.marks else None


def _is_long_code(column: Column, levels: Floats) -> bool:
    """Tell whether the numbers are long and have as many digits each, and are no amounts."""
    if len(levels) <= 3 or levels[0] < _SMALLEST_LONG_CODE:
        return False
    if len(f"{levels[0]:.0f}") != len(f"{levels[-1]:.0f}"):
        return False
    are_round_amounts = levels[0] < _SMALLEST_DATE_IN_MILLISECONDS and not (levels % 1_000).any()
    return not are_round_amounts and not _has_units(column)


def _guessed_role(column: Column) -> Role:
    """Guess at a column of whole numbers. That matters only to the pair that is taken unasked."""
    top = _top_numbers(column)
    if len(top) >= 3 and np.mean(np.diff(top) == 1) >= _MOSTLY:
        role = _role_of_counter(column)
        if role:
            return role
    return Role.RATING if _are_ratings(column.sampled_numbers) else Role.MEASUREMENT


def _are_ratings(values: Floats) -> bool:
    """Tell whether a few levels recur, which start at 0 or 1 and leave none out."""
    levels = np.unique(values)
    are_few = 2 <= len(levels) <= min(_MOST_RATINGS, len(values) / 3)
    return are_few and levels[0] in (0, 1) and np.ptp(levels) == len(levels) - 1


def evident_names(roles: dict[Column, Role]) -> Column | None:
    """Return a column called "name", or else one of different words or different identifiers."""
    for column in roles:
        if _NAME.fullmatch(words_of(column.name)):
            return column
    for column in roles:
        if not column.is_numeric and _tells_rows_apart(column):
            return column
    for column, role in roles.items():
        different = len(np.unique(column.sampled_numbers)) if role is Role.IDENTIFIER else 0
        if different > _NEARLY_ALL * len(column.sampled_numbers):
            return column
    return None


def _tells_rows_apart(column: Column) -> bool:
    different = len(set(filter(is_word, column.sample)))
    return different > max(_NEARLY_ALL * len(column.sample), 1)
