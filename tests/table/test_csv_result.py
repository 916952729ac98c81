"""The CSV result keeps the table, is safe in a spreadsheet, and reads back."""

import numpy as np
import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kmeans_anim.arrays import as_points
from kmeans_anim.data.dataset import Classes, Dataset
from kmeans_anim.table.csv_result import write_csv
from kmeans_anim.table.reader import read_table


def written(folder, data, labels):
    path = folder / "result.csv"
    write_csv(path, data, {name: np.array(values) for name, values in labels.items()})
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    return path.read_text("utf-8-sig").splitlines(), read_table(path)


def table(folder, text, **options):
    (folder / "table.csv").write_bytes(text.encode())
    return read_table(folder / "table.csv", **options)


def test_every_row_and_column_is_kept(tmp_path):
    text = "Title\nid,a,b,Cluster\n,cm,kg\n007,1.50,2,ёж\n8,NA,3\n\n9,4,5,x,odd\nTotal,5.5,10\n"
    data = table(tmp_path, text)
    lines, back = written(tmp_path, data, {"cluster": [1, 0]})
    assert lines == [
        "id,a,b,Cluster,,cluster_2",
        ",cm,kg,,,",
        "007,1.50,2,ёж,,1",
        "8,NA,3,,,",
        "9,4,5,x,odd,0",
        "Total,5.5,10,,,",
    ]
    assert back.points.tolist() == [[1.5, 2], [4, 5]]


def test_a_decimal_comma_goes_with_semicolons(tmp_path):
    data = table(tmp_path, "-1,5\t2\n3\t4,25\n")
    lines, back = written(tmp_path, data, {"cluster_a": [0, 1], "cluster_b": [1, 1]})
    assert lines == ["column 1;column 2;cluster_a;cluster_b", "-1,5;2;0;1", "3;4,25;1;1"]
    assert back.points.tolist() == [[-1.5, 2], [3, 4.25]]


@pytest.mark.parametrize("labels", [{}, {"cluster": [0, 1]}])
def test_a_table_with_no_header_reads_back(tmp_path, labels):
    _, back = written(tmp_path, table(tmp_path, "5,7\n3,4\n"), labels)
    assert (back.points.tolist(), back.columns) == ([[5, 7], [3, 4]], ("column 1", "column 2"))


@pytest.mark.parametrize(("decimal", "x"), [("point", [1234, 5.678]), ("comma", [1.234, 5678])])
def test_settled_numbers_read_back_with_no_option(tmp_path, decimal, x):
    data = table(tmp_path, "a;b\n1,234;2\n5.678;3\n", decimal=decimal)
    assert written(tmp_path, data, {})[1].points[:, 0].tolist() == x


def test_text_cannot_run_as_a_formula(tmp_path):
    data = table(tmp_path, "n,=a,b\n=1+1,-1e3,+2\n@SUM(A1),-2,3\n-2+3,-.5,4\n\t+x,1,-5\n")
    lines, back = written(tmp_path, data, {})
    assert lines == ["n,'=a,b", "'=1+1,-1e3,+2", "'@SUM(A1),-2,3", "'-2+3,-.5,4", "'\t+x,1,-5"]
    assert (back.columns, back.points.tolist()) == (("=a", "b"), data.points.tolist())


def test_a_workbook_is_written_with_decimal_points(tmp_path):
    book = openpyxl.Workbook()
    for row in (["ok", "a", "b"], [True, "1,5", -2], [False, 1.234, 0.1]):
        book.active.append(row)
    book.save(tmp_path / "book.xlsx")
    lines, back = written(tmp_path, read_table(tmp_path / "book.xlsx"), {"cluster": [0, 1]})
    assert lines == ["ok,a,b,cluster", "TRUE,1.5,-2,0", "FALSE,1.234,0.1,1"]
    assert back.points.tolist() == [[1.5, -2], [1.234, 0.1]]


def test_generated_points_come_with_their_classes(tmp_path):
    classes = Classes("class", ("ring", "=core"), np.array([1, -1, 0]))
    data = Dataset(as_points([[0.1, -2], [1 / 3, 4], [5, 6]]), classes=classes)
    lines, _ = written(tmp_path, data, {"cluster": [0, 1, 1]})
    assert lines == [
        "x,y,class,cluster",
        "0.1,-2.0,'=core,0",
        "0.3333333333333333,4.0,,1",
        "5.0,6.0,ring,1",
    ]
    back = read_table(tmp_path / "result.csv", truth="class").classes
    assert (back.names, back.codes.tolist()) == (("=core", "ring"), [0, -1, 1])


VALUES = st.floats(-1e140, 1e140) | st.integers(0, 4) | st.sampled_from([1.234, 2019, 2020])


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.tuples(VALUES, VALUES), min_size=1, max_size=8),
    st.sampled_from([("x", "y"), ("a", "b"), ("0", "1"), ("id", "cm"), ("2019", "2020")]),
    st.booleans(),
)
@example([(1, 5), (2, 3), (3, 9)], ("a", "b"), True)
@example([(1.5, 20), (2.25, 31), (4, 17), (7.75, 68)], ("x", "y"), False)
@example([(2019, 2020), (1, 2)], ("2019", "2020"), False)
def test_points_read_back_bit_for_bit(tmp_path_factory, points, columns, is_labelled):
    codes = np.arange(len(points)) % 2
    classes = Classes("class", ("0", "1"), codes) if is_labelled else None
    data = Dataset(as_points(points), columns, classes=classes)
    _, back = written(tmp_path_factory.getbasetemp(), data, {"k=2": codes} if is_labelled else {})
    assert (back.points.tobytes(), back.columns) == (data.points.tobytes(), columns)
