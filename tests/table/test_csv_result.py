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


@pytest.mark.parametrize(
    "source", ["a,b,c\n1.5,2,7\n3,NA,1\n4,5.5,2\n", "a;b;c\n1,5;2;7\n4;5,5;2\n"]
)
def test_a_profile_adds_floats_that_are_no_measurements(tmp_path, source):
    added = {"cluster": [0, 1], "distance": [1.234, 2.5], "silhouette_sampled": [np.nan, -0.25]}
    data = table(tmp_path, source, columns="all")
    for _ in range(2):
        lines, _ = written(tmp_path, data, added)
        data = read_table(tmp_path / "result.csv", columns="all")
        assert (data.points.tolist(), data.other_columns()) == ([[1.5, 2, 7], [4, 5.5, 2]], {})
    assert lines[1].endswith((",0,1.234,", ";0;1,2340;"))
    assert lines[-1].endswith((",1,2.5,-0.25", ";1;2,5;-0,25"))


@pytest.mark.parametrize(("keep_totals", "count"), [(True, 4), (False, 3)])
def test_a_result_settles_its_doubtful_rows(tmp_path, keep_totals, count):
    data = table(tmp_path, "n,a,b\nA,1,5\nB,4,2\nC,7,7\nTotal,2,3\n", keep_totals=keep_totals)
    assert len(written(tmp_path, data, {"cluster": [0] * count})[1]) == count


@given(st.data(), st.integers(1, 5), st.integers(1, 12))
def test_saved_points_of_any_width_read_back_exactly(tmp_path_factory, source, width, count):
    def several(values, size, **options):
        return source.draw(st.lists(values, min_size=size, max_size=size, **options))

    titles = st.sampled_from(["x", "y", "a", "id", "lat", "lon", "class", "name", "2019", "# b"])
    names = several(st.sampled_from(["Ann", "Total", "=Max", "7", "Lee, Li", "# 1"]), count)
    classes = Classes("quality", ("3", "5"), np.arange(count) % 2)
    points = [several(VALUES, width) for _ in range(count)]
    data = Dataset(points, several(titles, width, unique=True), classes=classes, names=names)
    path = tmp_path_factory.getbasetemp() / "saved.csv"
    write_csv(path, data, {})
    for columns in (None, "all"):
        back = read_table(path, columns=columns, truth="quality")
        assert (back.points.tobytes(), back.columns) == (data.points.tobytes(), data.columns)
        assert list(back.names) == names
        assert back.classes.codes.tolist() == classes.codes.tolist()
