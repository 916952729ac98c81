"""Bad input gets one short message with the cause and the fix."""

import io

import numpy as np
import pytest

from kmeans_anim.errors import InputError
from kmeans_anim.table import grid
from kmeans_anim.table.reader import read_table

TABLE = "n,a,b\nAnn,1,2\nBob,3,5\n"


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


CASES = {
    "empty": (b"", {}, "is empty"),
    "blank": ("\n ,,\n", {}, "no rows"),
    "header only": ("a,b\n", {}, "no rows below the header"),
    "binary": (bytes(range(256)), {}, "not UTF-8 text.*--encoding"),
    "utf-16 with no mark": (TABLE.encode("utf-16-le"), {}, "not UTF-8 text.*utf-16"),
    "unknown encoding": (TABLE, {"encoding": "hex"}, "--encoding 'hex' is unknown"),
    "damaged workbook": (b"PK\x03\x04 and no more", {}, "damaged"),
    "sheet of a text": (TABLE, {"sheet": 1}, "Leave out --sheet"),
    "flat array": (npy(np.arange(4.0)), {}, r"shape \(4,\)"),
    "sideways array": (npy(np.ones((2, 50))), {}, r"shape \(2, 50\)"),
    "pickled array": (npy(np.array([[1, None]])), {}, "Python objects"),
    "one column": ("a\n1\n2\n", {}, "only one column"),
    "one column of decimals": ("a\n1,5\n2,25\n", {}, "1,5 may be one number.*--no-header"),
    "one numeric column": ("n,a\nAnn,1\nBob,2\n", {}, "only 'a' holds numbers"),
    "wrong name": (TABLE, {"x": "c\x1b"}, r"no column 'c\\x1b'.*--x.*'n', 'a', 'b'"),
    "wrong position": (TABLE, {"y": 0}, "--y a position from 1 to 3"),
    "same column": (TABLE, {"x": "a", "y": 2}, "--x and --y must name different"),
    "name used twice": ("a,a,b\n1,2,3\n", {"x": "a"}, "--x a position: 1, 2"),
    "text column": (TABLE, {"x": "n"}, "'n' holds no numbers.*'a', 'b'"),
    "no whole row": ("a,b\n1,\n,2\n", {}, "No row of data has a number in both"),
    "bad decimal": (TABLE, {"decimal": "dot"}, "--decimal must be one of point, comma"),
    "huge value": ("a,b\n1e308,1\n1e308,3\n1e308,3\n", {}, "too large"),
    "bare thousands": ("a,b\n980,2\n1,234,5\n7,8\n", {}, "Line 3 has 3 cells for 2"),
    "bare decimal commas": ("a,b\n1,5,2,5\n3,1,4,2\n", {}, "Line 2 has 4 cells for 2"),
    "shifted into text": ("a,b,n\n1,2,x\n1,234,5,y\n3,4,z\n", {}, "Line 3 has 4 cells"),
    "spaced gap": ("a b c\n1 2 3\n4 6\n7 8 9\n", {}, "Line 3 has 2 cells for 3.*NA"),
    "open quote": ('n,a,b\nA,1,2\n"B,3,4\nC,5,6\n', {}, "Line 3 has a quote"),
    "mixed units": ("a,b\n1 kg,2\n2 kg,3\n800 g,4\n", {}, "Line 4 has '800 g'.*'kg'"),
    "doses as names": ("n,10,20,30\nA,1,5,2\nB,3,4,9\n", {}, "--header or --no-header"),
    "years over years": ("n,2019,2020\nA,1950,2010\nB,1890,2050\n", {}, "--header or --no-header"),
    "second table": ("a,b\n1,2\n3,4\n\nc,d\n5,6\n", {}, "second table.*line 5"),
    "swapped columns": ("a,b\n1,2\n3,4\nb,a\n5,6\n", {}, "second table.*line 4"),
    "too many classes": (
        "a,b,k\n" + "".join(f"1.5,2,c{index}\n" for index in range(257)),
        {"truth": "k"},
        "257 different values.*--truth",
    ),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("case", CASES)
def test_message(tmp_path, case):
    content, options, expected = CASES[case]
    path = tmp_path / "table"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    with pytest.raises(InputError, match=expected):
        read_table(path, **options)


@pytest.mark.parametrize(
    ("name", "expected"),
    [("", "is a folder"), ("absent.csv", "does not exist"), ("a\0b", "cannot be read")],
)
def test_paths(tmp_path, name, expected):
    with pytest.raises(InputError, match=expected):
        read_table(tmp_path / name)


def test_too_many_rows(tmp_path, monkeypatch):
    monkeypatch.setattr(grid, "MAX_POINTS", 100)
    (tmp_path / "long.csv").write_text("1,2\n" * 1000)
    with pytest.raises(InputError, match="1,000 rows are too many; keep at most 100"):
        read_table(tmp_path / "long.csv")
