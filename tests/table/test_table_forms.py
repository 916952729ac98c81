"""A table gives the same points in every form that people save it in."""

import io
import sys
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt
from scipy.io import savemat

from kmeans_anim.errors import InputError
from kmeans_anim.table.reader import read_table

POINTS = [[1.5, 20], [-2.25, 31], [4, 17.5]]
SAMPLES = Path(__file__).parents[2] / "sample_data"

NAMED = {
    "comma": "a,b\n1.5,20\n-2.25,31\n4,17.5\n",
    "semicolon": "a;b\n1.5;20\n-2.25;31\n4;17.5",
    "decimal comma": "a;b\n1,5;20\n-2,25;31\n4;17,5\n",
    "quoted decimal comma": 'a,b\n"1,5",20\n"-2,25",31\n4,"17,5"\n',
    "tabs": "a\tb\n1,5\t20\n-2,25\t31\n4\t17,5\n",
    "runs of tabs": "n\t\ta\tb\nAnn\t\t1.5\t20\nBernadette\t-2.25\t31\nCy\t\t4\t17.5\n",
    "spaces": "    a     b\n  1.5    20\n-2.25    31\n    4  17.5\n",
    "spaces and decimal comma": "a b\n1,5 20,0\n-2,25 31,0\n4,0 17,5\n",
    "aligned names": "city          a     b\nNew York    1.5    20\nRome      -2.25    31\n"
    "Oslo          4  17.5\n",
    "aligned gap": "n      a     b    c\nA    1.5    20    1\n   -2.25    31    2\n"
    "C      4  17.5    5\n",
    "numbers in aligned names": "                   a    b\nMazda RX4        1.5   20\n"
    "Datsun 710     -2.25   31\nHornet 4 Drive     4 17.5\n",
    "numbered aligned names": "Name        a     b\nRun 1     1.5    20\nRun 2   -2.25    31\n"
    "Run 4       4  17.5\n",
    "a name in two words, and a gap": "Name       a     b  c\nAl Wu    1.5    20\n"
    "Eve    -2.25    31  2\nPatty      4  17.5  5\n",
    "byte-order mark and CRLF": "\ufeffa,b\r\n1.5,20\r\n-2.25,31\r\n4,17.5\r\n",
    "mixed line ends": "a,b\r1.5,20\r\n-2.25,31\n4,17.5\r",
    "spaces after commas": 'n, a, b\n"Lee, Ann", 1.5, 20\nB, -2.25, 31\nC, 4, 17.5\n',
    "line break in a cell": 'n,a,b\n"one\n1,2",1.5,20\nB,-2.25,31\nC,4,17.5\n',
    "inch marks": 'n,a,b\n5" disk,1.5,20\n"Big" Joe,-2.25,31\nC,4,17.5\n',
    "title": "Results, class 5\n\na,b\n1.5,20\n-2.25,31\n4,17.5\n",
    "title in two parts": "Results, spring\na,b\n1.5,20\n-2.25,31\n4,17.5\n",
    "export details": "Source,Lab\nSize,3,2\nn,a,b\nA,1.5,20\nB,-2.25,31\nC,4,17.5\n",
    "comments": "# 3,2\n# by hand\na,b\n1.5,20\n-2.25,31\n4,17.5\n",
    "savetxt header": "# a b\n1.5 20\n-2.25 31\n4 17.5\n",
    "savetxt header with commas": "# a,b\n1.5,20\n-2.25,31\n4,17.5\n",
    "sep line": "sep=;\na;b\n1,5;20\n-2,25;31\n4;17,5\n",
    "units": "a,b\ncm,kg\n1.5,20\n-2.25,31\n4,17.5\n",
    "bracketed units": "n,a,b\n,[furlong],(stone)\nA,1.5,20\nB,-2.25,31\nC,4,17.5\n",
    "no units": "n,a,b\n,-,-\nA,1.5,20\nB,-2.25,31\nC,4,17.5\n",
    "group names": "Size,\na,b\n1.5,20\n-2.25,31\n4,17.5\n",
    "empty rows and columns": ",,,,\n,a,,b,\n,1.5,,20,\n\n,-2.25,,31,\n  \n,4,,17.5,\n,,,,\n",
    "separator after data only": "a,b\n1.5,20,\n-2.25,31,\n4,17.5,\n",
    "ragged remarks": "a,b,note\n1.5,20\n-2.25,31,cold, wet\n4,17.5,ok\n",
    "pandas index": ",a,b\n7,1.5,20\n2,-2.25,31\n40,4,17.5\n",
    "saved pandas index": "Unnamed: 0,a,b\n7,1.5,20\n2,-2.25,31\n40,4,17.5\n",
    "R table": '"a" "b"\n"1" 1.5 20\n"2" -2.25 31\n"3" 4 17.5\n',
    "R row names": "a,b\nAnn,1.5,20\nBob,-2.25,31\nCy,4,17.5\n",
    "markdown": "| a | b |\n|---|--:|\n| 1.5 | 20 |\n| -2.25 | 31 |\n| 4 | 17.5 |\n",
    "signs and units": "a;b\n$1.50;20 %\n(2.25);31%\n$4;17.5%\n",
    "typographic": "a,b\n１．５,2e1\n−2.25,+31\n4.,17.5\xa0\n",
    "dates": "day;a;b\n01.03.1958;1,5;20\n01.04.1958;-2,25;31\n01.05.1958;4;17,5\n",
    "ARFF": "% Dots\n@RELATION dots\n@attribute kind {4,7}\n@attribute 'the name' string\n"
    "@attribute a real\n@attribute b numeric\n\n@DATA\n4,'Lee, Ann',1.5,20\n% 1,2\n"
    "7,'O\\'Neil',-2.25,31\n4,?,4,17.5\n",
    "ARFF rows that start with @": "@relation r\n@attribute n string\n@attribute a real\n"
    "@attribute b real\n@data\n@ann,1.5,20\nbob,-2.25,31\n@cy,4,17.5\n",
    "JSON records": '[{"a": 1.5, "b": 20}, {"b": 31, "a": -2.25, "ok": true},'
    '{"a": "4", "b": 17.5, "tags": [1]}]',
    "JSON in a wrapper": '{"n": 3, "rows": [["a", "b"], [1.5, 20], [-2.25, 31], [4, 17.5]]}',
    "JSON lines": '{"a": 1.5, "b": 20}\n{"a": -2.25, "b": 31}\n{"a": 4, "b": 17.5}\n',
    "serial dates": "Date,a,b\n45293,1.5,20\n45300,-2.25,31\n45411,4,17.5\n",
}


def saved(tmp_path, content, name="table.csv"):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.mark.parametrize("form", NAMED)
def test_text_forms(tmp_path, form):
    data = read_table(saved(tmp_path, NAMED[form]))
    assert (data.points.tolist(), data.columns, data.skipped) == (POINTS, ("a", "b"), ())
    assert data.source == str(tmp_path / "table.csv")


@pytest.mark.parametrize(
    "text",
    [
        "1.5,20\n-2.25,31\n4,17.5\n",
        "1,5;20\n-2,25;31\n4;17,5\n",
        "1.5,20,oak\n-2.25,31,elm\n4,17.5,oak\n",
        "Points\n  1.5   20\n-2.25   31\n    4 17.5\n",
    ],
)
def test_no_header(tmp_path, text):
    data = read_table(saved(tmp_path, text))
    assert (data.points.tolist(), data.columns) == (POINTS, ("1", "2"))


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        ("Country,1960,2014", ("1960", "2014")),
        ("Source,World Bank\n\nCountry,2020,2019", ("2020", "2019")),
        ("Country,GDP,2020", ("GDP", "2020")),
        (",0,1", ("0", "1")),
        ("1,2,3", ("2", "3")),
        ("n,a,a", ("a", "a")),
        ("n,,b", ("2", "b")),
    ],
)
def test_unusual_headers(tmp_path, header, columns):
    data = read_table(saved(tmp_path, f"{header}\nA,1.5,20\nB,-2.25,31\nC,4,17.5\n"))
    assert (data.points.tolist(), data.columns, data.skipped) == (POINTS, columns, ())


def test_a_first_row_of_small_whole_numbers_is_a_point(tmp_path):
    assert read_table(saved(tmp_path, "1,2\n1.5,1.8\n5,8\n")).points[0].tolist() == [1, 2]


def test_a_doubtful_first_row_is_settled_by_the_header_option(tmp_path):
    path = saved(tmp_path, "0,1\n" + "0.5,0.25\n1.5,0.75\n" * 3)
    with pytest.raises(InputError, match=r"Line 1 .* --header or --no-header"):
        read_table(path)
    assert read_table(path, header=True).columns == ("0", "1")
    assert read_table(path, header=False).points[0].tolist() == [0, 1]


def test_a_commented_header_may_have_units(tmp_path):
    data = read_table(saved(tmp_path, "# time (s) volt (V)\n1.5 20\n-2.25 31\n4 17.5\n"))
    assert (data.points.tolist(), data.columns) == (POINTS, ("time (s)", "volt (V)"))


def test_aligned_names_may_hold_spaces(tmp_path):
    frame = pd.DataFrame(POINTS, columns=["Annual income (k$)", "Spending score"])
    data = read_table(saved(tmp_path, frame.to_string()))
    assert (data.points.tolist(), data.columns) == (POINTS, tuple(frame.columns))


@pytest.mark.parametrize(
    ("encoding", "name"), [("gbk", "密度"), ("cp1251", "Рост"), ("cp1252", "Höhe")]
)
def test_other_encodings_are_named_not_guessed(tmp_path, encoding, name):
    path = saved(tmp_path, NAMED["comma"].replace("a", name).encode(encoding))
    with pytest.raises(InputError, match=r"--encoding \(usually gbk, cp1251 or cp1252"):
        read_table(path)
    data = read_table(path, encoding=encoding)
    assert (data.points.tolist(), data.columns) == (POINTS, (name, "b"))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_with_its_mark_reads_unasked(tmp_path, encoding):
    path = saved(tmp_path, ("\ufeff" + NAMED["tabs"]).encode(encoding))
    assert read_table(path).points.tolist() == POINTS


@pytest.mark.parametrize(
    "text",
    [
        "a\n1.5\n20\n-4\n",
        "1.5\n20\n-4\n",
        "Results\n\nWeight in week 1\n1.5\n20\n-4\n",
        "name;a\nAnn;1,5\nBob;20\nCy;-4\n",
        "id,a\n1,1.5\n2,20\n3,-4\n",
        ",0\n0,1.5\n1,20\n2,-4\n",
        "a\ncm\n1.5\n20\n-4\n",
        "a\n1.5 kg\n20 kg\n-4 kg\n",
        "Рост, см\n1,5\n20\n-4\n",
        "name,2020\nAnn,1.5\nBob,20\nCy,-4\n",
        "[1.5, 20, -4]",
        '[{"\\ud800": 1.5}, {"\\ud800": 20}, {"\\ud800": -4}]',
    ],
)
def test_one_column(tmp_path, text):
    data = read_table(saved(tmp_path, text))
    assert (data.points.tolist(), data.skipped) == ([[1.5], [20], [-4]], ())


def test_one_column_with_decimal_commas(tmp_path):
    data = read_table(saved(tmp_path, "a\n1,5\n20\n2,25\n"), decimal="comma")
    assert data.points.tolist() == [[1.5], [20], [2.25]]


def test_a_long_json_list_of_numbers_reads_like_a_short_one(tmp_path):
    data = read_table(saved(tmp_path, "[" + ",\n".join(["1.5", "20", "-4"] * 4_000) + "]"))
    assert (data.points.tolist(), data.skipped) == ([[1.5], [20], [-4]] * 4_000, ())


def test_matlab_gives_its_largest_matrix(tmp_path):
    savemat(tmp_path / "a.mat", {"k": 3, "y": [0, 1, 1], "X": POINTS, "title": "dots"})
    data = read_table(tmp_path / "a.mat")
    assert data.points.tolist() == POINTS and "--sheet chooses another: 'y'" in data.notes[0]
    assert read_table(tmp_path / "a.mat", sheet="y").points.tolist() == [[0], [1], [1]]


def test_a_stray_far_cell_is_named_and_spoils_no_other_sheet(tmp_path):
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("Clean")):
        for row in POINTS:
            sheet.append(row)
    book.active["XFD1048576"] = "note"
    chart = openpyxl.chart.BarChart()
    chart.add_data(openpyxl.chart.Reference(book["Clean"], 1, 1, 1, 3))
    book.create_chartsheet("Chart", 0).add_chart(chart)
    book["Clean"]["XFD1048576"].number_format = "0.00"
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(InputError, match="XFD1048576"):
        read_table(tmp_path / "far.xlsx")
    assert read_table(tmp_path / "far.xlsx", sheet="Clean").points.tolist() == POINTS


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(NAMED["tabs"].encode())))
    data = read_table("-")
    assert (data.points.tolist(), data.source) == (POINTS, "-")


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_workbooks(tmp_path, suffix):
    path = tmp_path / f"book{suffix}"
    frame = pd.DataFrame([*POINTS, [None, 3]], columns=[2019, 2020])
    frame.insert(0, "when", pd.date_range("2024-01-30", periods=4))
    frame.insert(1, "passed", [True, False, True, True])
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"Read me": ["Measured in May"]}).to_excel(
            book, sheet_name="Notes", index=False
        )
        frame.to_excel(book, sheet_name="Data", startrow=2, startcol=1, index=False)
    with pytest.raises(InputError, match=r"Sheet 'Notes'.*--sheet with 'Data'"):
        read_table(path)
    with pytest.raises(InputError, match=r"no sheet 'Dta'.*'Notes', 'Data'"):
        read_table(path, sheet="Dta")
    for sheet in (" data", 2, "2"):
        data = read_table(path, sheet=sheet)
        assert (data.points.tolist(), data.skipped) == (POINTS, (7,))
        assert data.columns == ("2019", "2020")


def test_old_workbook_with_numbers_stored_as_text(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for line, row in enumerate([["a", "b"], ["1,5", 20], [1.234, "31"]]):
        for column, cell in enumerate(row):
            sheet.write(line, column, cell)
    book.save(str(tmp_path / "old.xls"))
    assert read_table(tmp_path / "old.xls").points.tolist() == [[1.5, 20], [1.234, 31]]


def test_numpy_array(tmp_path):
    np.save(tmp_path / "a.npy", np.array([[0, 1, 7], [1, np.inf, 7], [2, 2.5, 9]], np.float32))
    data = read_table(tmp_path / "a.npy", truth=3)
    assert (data.points.tolist(), data.skipped) == ([[0, 1], [2, 2.5]], (2,))
    assert data.classes.names == ("7", "9")


@pytest.mark.parametrize(
    ("name", "truth", "sizes", "mean"),
    [
        ("twenty_points.csv", "class", [10, 10], [1.7685, 2.5945]),
        ("penguins.csv", "species", [151, 123, 68], [43.9219, 17.1512]),
        ("iris.csv", "species", [50, 50, 50], [5.8433, 3.0573]),
    ],
)
def test_sample_data(name, truth, sizes, mean):
    data = read_table(SAMPLES / name, truth=truth)
    assert data.points.mean(axis=0) == pytest.approx(mean, abs=1e-4)
    assert np.bincount(data.classes.codes).tolist() == sizes
