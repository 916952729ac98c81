"""What each column is for, judged by its name and its values."""

import re
from enum import IntEnum

import numpy as np

from kmeans_anim.table.cells import is_word, is_year, name_in, words_of
from kmeans_anim.table.columns import Column, to_float
from kmeans_anim.table.table import Table

# The later the role, the less likely that the column is meant to be clustered. Ratings are a few
# small whole numbers. Codes and serial numbers are guesses from the values alone.
Role = IntEnum("Role", "MEASUREMENT RATING CODE SERIAL IDENTIFIER CATEGORY REMARK TEXT")

# These match a name as `words_of` spells it.
LONGITUDE = re.compile(r"(.* )?(lon|long|lng|longitude|longitud|längengrad|долгота|经度)( deg.*)?")
LATITUDE = re.compile(r"(.* )?(lat|latitude|latitud|breitengrad|широта|纬度)( deg.*)?")
CLUSTER = re.compile(r"cluster( (\d+|\w|id|label|no|number))?")
_ADDED = re.compile(r"(distance|silhouette|silhouette sampled)( \d+)?")
_NAME = re.compile(r"(.* )?(name|nom|nombre|имя|фио|фамилия|название)( \d+)?|姓名|名称|名字")
_IDENTIFIER = re.compile(
    r"(.* )?(id|uid|nr|ид|code|код|zip|postcode|phone)|(id|ид|код) .*|#|.* no|no( п п)?"
    r"|(row|serial|case|roll|student|customer|order|sample|item|record|account) (num|number|#)"
    r"|(row|user|customer|student|object)id|student|customer|patient|participant|subject|respondent"
    r"|name( \d+)?|index|idx|row|row ?names?|unnamed 0|номер( .*)?|.*(编号|序号|学号|編號|番号)"
)
_CATEGORY = re.compile(
    r"(.* )?(class|label|target|category|type|group|species|variety|cultivar|sex|gender|region"
    r"|channel|segment|outcome|klasse|classe|clase|класс|метка|группа|категория|тип|пол)"
    r"|labels|.*(类别|标签|类型|分类|性别)"
)
_DATE = re.compile(r"(.* )?(date|datum|fecha|дата|timestamp)( .*)?|.*日期")
_YEAR = re.compile(r"year|yr|jahr|année|año|год|年份?")


def find_roles(table: Table) -> dict[Column, Role]:
    fullest = max(len(column.sampled_numbers) for column in table.columns)
    first = next((one for one in table.columns if any(map(name_in, one.sample))), None)
    names = [words_of(column.name) for column in table.columns]
    paired = {name for pair in ({"x", "y"}, {"yes", "no"}) if pair <= set(names) for name in pair}
    roles, is_result = {}, False
    for column, name in zip(table.columns, names, strict=True):
        is_result = bool(CLUSTER.fullmatch(name) or (is_result and _ADDED.fullmatch(name)))
        # An index has no name, and nor has the number in "Run 1" between spaces.
        is_bare = column is first or table.grid.delimiter == " "
        if not column.is_numeric:
            roles[column] = Role.TEXT
        elif name in paired and names.count(name) == 1:
            roles[column] = Role.MEASUREMENT
        elif is_result or _DATE.fullmatch(name) or len(column.sampled_numbers) < fullest / 20:
            roles[column] = Role.REMARK
        elif column.index in table.grid.categories:
            roles[column] = Role.CATEGORY
        elif (column.sampled_numbers % 1).any():
            roles[column] = Role.MEASUREMENT
        elif _IDENTIFIER.fullmatch(name) or (is_bare and not name and any(names)):
            roles[column] = Role.IDENTIFIER
        else:
            roles[column] = _by_values(column, name)

    # Two or three levels are codes, unless such columns are what the table is made of.
    ratings = [column for column, role in roles.items() if role is Role.RATING]
    if len(ratings) <= sum(role is Role.MEASUREMENT for role in roles.values()):
        roles |= {one: Role.CODE for one in ratings if np.ptp(one.sampled_numbers) <= 2}
    return roles


def _by_values(column: Column, name: str) -> Role:
    """Judge a column of whole numbers."""
    values, levels = column.sampled_numbers, np.unique(column.sampled_numbers)
    if _CATEGORY.fullmatch(name) and (len(levels) <= 0.8 * len(values) or levels[-1] < 10):
        return Role.CATEGORY
    top = [*filter(np.isfinite, map(to_float, column.cells[:50].tolist()))]
    if len(top) >= 3 and np.mean(np.diff(top) == 1) >= 0.8:
        if top[0] in (0, 1):
            return Role.IDENTIFIER if len(levels) == len(values) > 10 else Role.SERIAL
        if top[0] > 100 and not is_year(top[0]):  # Ages and years also go up in ones.
            return Role.SERIAL
    if len(levels) > 3 and levels[0] >= 1e7 and np.ptp(np.log10(levels) // 1) == 0:
        return Role.SERIAL
    if _YEAR.fullmatch(name) and all(map(is_year, levels.tolist())):
        return Role.CODE
    are_few = 2 <= len(levels) <= min(10, len(values) / 3) and np.ptp(levels) == len(levels) - 1
    return Role.RATING if are_few and levels[0] in (0, 1) else Role.MEASUREMENT


def evident_names(roles: dict[Column, Role]) -> Column | None:
    """Return a column called "name", or else one of different words, or else of identifiers."""
    found = [column for column in roles if _NAME.fullmatch(words_of(column.name))]
    for one in (column for column in roles if not column.is_numeric):
        found += [one] * (len(set(filter(is_word, one.sample))) > max(0.9 * len(one.sample), 1))
    return next(iter(found + [one for one in roles if roles[one] is Role.IDENTIFIER]), None)
