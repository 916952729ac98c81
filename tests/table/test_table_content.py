"""Which columns and rows become points, and how their numbers are read."""

import pytest

from kmeans_anim.errors import InputError
from kmeans_anim.table.reader import read_table


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(text.encode())
        return read_table(path, **options)

    return read


@pytest.mark.parametrize(
    ("name", "values", "is_taken"),
    [
        ("CustomerID", "17 4 99 23", False),
        ("subject_id", "1 1 2 2", False),
        ("№", "3 8 9 15", False),
        ("编号", "5 6 9 11", False),
        ("Student", "101 105 230 17", False),
        ("lfd", "1 2 3 4", False),
        ("pupil", "1001 1002 1003 1004", False),
        ("age", "18 19 20 21", True),
        ("year", "1990 1991 1992 1993", False),
        ("built", "1990 1991 1992 1993", True),
        ("target", "100 120 150 90", True),
        ("Class", "7 7 9 9", False),
        ("zone", "1 2 3 4 " * 3, False),
        ("card", "7100004312 7100000457 7100002981 7100001120", False),
        ("class", "1.5 0.2 3.5 9", True),
        ("income", "15 16 19 40", True),
        ("humid", "40 55 31 70", True),
        ("No. of rooms", "3 1 4 2", True),
        ("index", "1.5 0.2 3.5 9", True),
    ],
)
def test_ids_are_passed_over_and_measurements_are_not(read, name, values, is_taken):
    rows = "".join(f"{value},2.5,7.25\n" for value in values.split())
    assert read(f"{name},a,b\n{rows}").columns == ((name, "a") if is_taken else ("a", "b"))


def test_counting_numbers_serve_when_named_x_or_when_nothing_else_does(read):
    assert read("x,y,class\n1,5,0\n2,3,1\n3,9,0\n").columns == ("x", "y")
    assert read("day,a\n1,5\n2,3\n3,9\n").columns == ("day", "a")


def test_the_choice_is_reported(read):
    assert read("id,a,b,c\n1,5,2,0\n2,3,4,0\n").notes == (
        "Took column 'a' as x and 'b' as y, passing over 'id';"
        " --x and --y choose others, and --columns all takes all 3.",
    )


def test_columns_by_name_or_position(read):
    text = "Höhe , Mass kg,1,d\n1.5,2,3,4\n5,6,7,8.5\n"
    assert read(text, x=" mass KG", y="HO\u0308HE").points.tolist() == [[2, 1.5], [6, 5]]
    assert read(text, x="1", y=1).columns == ("1", "Höhe")
    assert read(text, x="4").columns == ("d", "Höhe")
    assert read(text, y="höhe").columns == ("Mass kg", "Höhe")
    assert read(text, x=1, y=2).notes == ()


def test_a_stray_word_skips_its_row_and_keeps_the_column(read):
    data = read("a,b,c\nabout 3,2,9\n4,5,9\n6,inf,9\n7,,9\n8,1_0,9\n2,1,9\n")
    assert (data.points.tolist(), data.skipped) == ([[4, 5], [2, 1]], (2, 4, 5, 6))
    assert data.notes[1] == (
        "Skipped 4 rows without a number in 'a' or 'b': lines 2, 4-6 (line 2 has 'about 3')."
    )


def test_a_stray_word_in_the_first_row_makes_no_header(read):
    data = read("oops,2.5\n4,5\n6,7\n")
    assert (data.columns, data.skipped) == (("1", "2"), (1,))


def test_a_long_list_of_lines_is_cut_short(read):
    assert read("a,b\n" + "1,2\n3,\n" * 50).notes[1].endswith("21, 23, 25 and 38 more.")


def test_lines_count_blank_lines_and_line_breaks_in_cells(read):
    assert read('Title\n\nn,a,b\n"one\ntwo",1,2\n\nB,NA,4\nC,5,6\n').skipped == (7,)


@pytest.mark.parametrize("header", ["n,a,b", "n,2019,2020"])
def test_repeated_headers_comments_and_footnotes_are_no_points(read, header):
    data = read(f"{header}\n#1,1.5,2\n# old,8,9\n{header}\n#2,3,4.5\nSource: survey, 2020\n")
    assert (data.points.tolist(), data.skipped) == ([[1.5, 2], [3, 4.5]], (3, 4, 6))


@pytest.mark.parametrize(
    ("text", "x"),
    [
        ('a,b\n"1,234",2.5\n980,3\n', [1234, 980]),
        ('a,b\n"1,234",2\n"1,234,567",3\n', [1234, 1234567]),
        ('a,b\n"1,234",2\n"12,34,567",3\n', [1234, 1234567]),
        ("a;b\n1,234;2\n0,125;3\n", [1.234, 0.125]),
        ("a;b\n1.234;2,5\n980;3\n", [1234, 980]),
        ("a;b\n1.234,5;2\n1\u202f000,25;3\n", [1234.5, 1000.25]),
        ("a;b\n1'234.5;2\n(3);3\n", [1234.5, -3]),
        ("a;b\n1,5E+03;2\n-1,234e-2;3\n", [1500, -0.01234]),
        ("a;b\n12,5 €;2\n-3 €;3\n", [12.5, -3]),
        ("a,b\n1.234,2\n5.678,3\n", [1.234, 5.678]),
        ('a,b\n"$30,000",2\n"$5,500",3\n', [30000, 5500]),
        ("a,b\n $5.50 ,2\n $-   ,3\n", [5.5, 0]),
        ("a,b\n95 mg/dL,2\n110 mg/dL,3\n", [95, 110]),
        ("a,b\n1 year,2\n3 years,3\n4,1\n", [1, 3, 4]),
        ("a,b\n4-,3\n5,4\n3+,1\n4,2\n", [5, 4]),
        ("a,b\n5 m,3\n5,4\n4,2\n", [5, 4]),
        ("a;b\n" + "1.234;2\n" * 2000 + "0,5;3\n", [1234] * 2000 + [0.5]),
        ("a;b\n1,5;2\n2.5;3\n", [1.5, 2.5]),
    ],
)
def test_numbers_that_the_file_settles(read, text, x):
    assert read(text).points[:, 0].tolist() == x


@pytest.mark.parametrize(
    ("text", "point", "comma"),
    [
        ('a,b\n980,3\n"1,234",2\n', 1234, 1.234),
        ("a\tb\n980\t3\n1,234\t2\n", 1234, 1.234),
        ("a;b\n980;3\n1.234;2\n", 1.234, 1234),
        ("a;b\n9,5;3.5\n1,234;2\n9.5;1\n", 1234, 1.234),
    ],
)
def test_numbers_that_only_the_decimal_option_settles(read, text, point, comma):
    with pytest.raises(InputError, match=r"Line 3 has '1.234'.*--decimal point or --decimal comma"):
        read(text)
    assert read(text, decimal="point").points[1, 0] == point
    assert read(text, decimal=",").points[1, 0] == comma


def test_text_classes(read):
    data = read("k,a,b\n oak,1,2\nelm,NA,2\nNA,3,5\nfir ,4,1\noak,2,9\n", truth="K")
    assert (data.classes.column, data.classes.names) == ("k", ("oak", "fir"))
    assert data.classes.codes.tolist() == [0, -1, 1, 0]


def test_numeric_classes_are_sorted_and_never_an_axis(read):
    data = read("k,a,b\n10,1.5,2\n2.0,3,5\n2,4,1\n", truth=1)
    assert (data.columns, data.classes.names) == (("a", "b"), ("2", "10"))
    assert data.classes.codes.tolist() == [1, 0, 0]


@pytest.mark.parametrize("row", ["<0.1,<0.5", "1.5*,2.0*", "1.5 ± 0.1,2.0 ± 0.2", "<1,n.d."])
def test_an_annotated_first_row_does_not_replace_the_header(read, row):
    data = read(f"lead,zinc\n{row}\n4.61,8.55\n1.30,8.54\n2.2,7.1\n")
    assert (data.columns, len(data), tuple(data.skipped)) == (("lead", "zinc"), 3, (2,))


@pytest.mark.parametrize(
    "text", ["a,b\n158,795 sq ft\n314,547 sq ft\n", "a;b\n158 руб.;795 м²\n314 руб.;547 м²\n"]
)
def test_areas_are_read(read, text):
    assert read(text).points.tolist() == [[158, 795], [314, 547]]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a,b\nx158,795crates\nx314,547crates\n", "'a', 'b'"),
        ("(2, 10)\n(2, 5)\n", "brackets"),
    ],
)
def test_a_refusal_names_the_real_cause(read, text, said):
    with pytest.raises(InputError, match=said):
        read(text)
