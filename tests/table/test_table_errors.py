"""Bad input gets one short message with the cause and the fix."""

import io

import numpy as np
import pytest

from kmeans_anim.errors import InputError
from kmeans_anim.table import table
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
    "binary": (bytes(range(256)), {}, "not a table.*CSV.*xlsx"),
    "document": (b"%PDF-1.4\n%\xe2\xe3", {}, "not a table"),
    "picture": (b"\xff\xd8\xff\xe0", {}, "is a picture.*kmeans-anim photo"),
    "video": (b"\0\0\0\x18ftypmp42\0\0\0\0", {}, "not a table"),
    "utf-16 with no mark": (TABLE.encode("utf-16-le"), {}, "not a table"),
    "unknown encoding": (TABLE, {"encoding": "hex"}, "--encoding 'hex' is unknown"),
    "damaged workbook": (b"PK\x03\x04 and no more", {}, "damaged"),
    "sheet of a text": (TABLE, {"sheet": 1}, "Leave out --sheet"),
    "deep array": (npy(np.ones((2, 3, 4))), {}, r"shape \(2, 3, 4\)"),
    "sideways array": (npy(np.ones((2, 50))), {}, "sideways"),
    "sideways": ("x,2,2,8,5,7,6,1,4\ny,10,5,4,8,5,4,2,9\n", {}, "sideways"),
    "sideways and short": ("point,A,B,C\nx,2,2,8\ny,10,5,4\n", {}, "sideways"),
    "two currencies": ("a,b\n$5,3\n€7,4\n3,1\n4,2\n6,2\n", {}, "'€7'.*'\\$5'"),
    "a late currency": ("a,b\n" + "$5,3\n" * 3000 + "€7,4\n", {}, "Line 3002 has '€7'"),
    "thousands and millions": ("a,b\n$1.2M,3\n$900K,4\n", {}, "one unit"),
    "area and volume": ("a,b\n5 m2,3\n7 m3,4\n", {}, "one unit"),
    "share or percent": ("a,b\n5%,3\n7%,4\n0.5,1\n", {}, "Line 4 has '0.5'"),
    "bad JSON": ('[{"a": 1,]', {}, "not valid JSON"),
    "JSON below a comment": ('// Dots\n[{"a": 1}]', {}, "not valid JSON.*line 1"),
    "JSON with no list": ('{"a": 1}', {}, "list of records"),
    "empty ARFF": ("@relation r\n@attribute a real\n@data\n", {}, "no rows"),
    "sparse ARFF": ("@relation r\n@attribute a real\n@data\n{0 1}\n", {}, "sparse"),
    "damaged MATLAB": (b"MATLAB 7.3 MAT-file", {}, "-v7"),
    "a column twice": (TABLE, {"columns": "a,2"}, "each column once"),
    "no columns": (TABLE, {"columns": []}, "each column once"),
    "a range too long": (TABLE, {"columns": "2-9"}, "no column '2-9'"),
    "a view outside": (TABLE, {"columns": "a", "x": "b"}, "--x must be one of --columns"),
    "too many columns": (npy(np.full((3, 1001), 0.5)), {"columns": "all"}, "at most 1,000"),
    "pickled array": (npy(np.array([[1, None]])), {}, "Python objects"),
    "one column of decimals": ("a\n1,5\n2,25\n", {}, "1,5 may be one number.*--no-header"),
    "no numbers": ("n;a\nAnn;x\nBob;y\n", {}, "None of the columns holds numbers: 'n', 'a'"),
    "wrong name": (TABLE, {"x": "c\x1b"}, r"no column 'c\\x1b'.*--x.*'n', 'a', 'b'"),
    "wrong position": (TABLE, {"y": 0}, "--y a position from 1 to 3"),
    "same column": (TABLE, {"x": "a", "y": 2}, "--x and --y must name different"),
    "name used twice": ("a,a,b\n1,2,3\n", {"x": "a"}, "--x a position: 1, 2"),
    "text column": (TABLE, {"x": "n"}, "'n' holds no numbers.*'a', 'b'"),
    "no whole row": ("a,b\n1,\n,2\n", {}, "No row of data has a number in each"),
    "bad decimal": (TABLE, {"decimal": "dot"}, "--decimal must be one of point, comma"),
    "huge value": ("a,b\n1e308,1\n1e308,3\n1e308,3\n", {}, "too large"),
    "huge among codes": ("a,b\n1,1\n1,3\n2,3\n5,4\n1e308,7\n", {"x": 1, "y": 2}, "too large"),
    "bare thousands": ("a,b\n980,2\n1,234,5\n7,8\n", {}, "Line 3 has 3 cells for 2"),
    "bare decimal commas": ("a,b\n1,5,2,5\n3,1,4,2\n", {}, "Line 2 has 4 cells for 2"),
    "shifted into text": ("a,b,n\n1,2,x\n1,234,5,y\n3,4,z\n", {}, "Line 3 has 4 cells"),
    "spaced gap": ("a b c\n1 2 3\n4 6\n7 8 9\n", {}, "Line 3 has 2 cells for 3.*NA"),
    "open quote": ('n,a,b\nA,1,2\n"B,3,4\nC,5,6\n', {}, "Line 3 has a quote"),
    "mixed units": ("a,b\n1 kg,2\n2 kg,3\n800 g,4\n", {}, "Line 4 has '800 g'.*'1 kg'"),
    "doses as names": ("n,10,20,30\nA,1,5,2\nB,3,4,9\n", {}, "--header or --no-header"),
    "pandas' names": ("0,1,2\n25,14,21\n11,11,21\n", {}, "--header or --no-header"),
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
    monkeypatch.setattr(table, "MAX_POINTS", 100)
    (tmp_path / "long.csv").write_text("1,2\n" * 1000)
    with pytest.raises(InputError, match="too many rows; keep at most 100"):
        read_table(tmp_path / "long.csv")
