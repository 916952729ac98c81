"""Ordinary files give the right points, with no option. With --k 1 the center is their mean."""

import copy
import csv
import io
import json
import pickle
import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from scipy.io import savemat

import kmeans_anim as ka
from kmeans_anim.errors import InputError
from kmeans_anim.table.csv_result import write_csv

CASES = Path(__file__).parent / "cases"


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "table.txt").write_bytes(text.encode())
        return ka.read_table(tmp_path / "table.txt", **options)

    return read


def as_csv(columns):
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("name", "columns", "count", "mean"),
    [
        ("euro.csv", None, 6, [36.6667, 46833.3333]),
        ("factorial.csv", "all", 125, [3, 3, 3]),
        ("counter_headed_1.csv", "all", 14, [23.2286, 5559.7143]),
        ("glued_id.csv", None, 6, [6, 209.6667]),
        ("lat_lon_zh.csv", None, 4, [113.8, 31.075]),
        ("numsnull.json", None, 5, [7.2]),
        ("series_null.json", None, 299, [19.8906]),
        ("pandas_default.json", None, 6, [5, 4.75]),
        ("no_relation.arff", None, 12, [3.975, 4.8417]),
        ("comments.arff", None, 6, [5, 4.75]),
        ("sparse.mat", None, 6, [5, 5]),
    ],
)
def test_the_mean(name, columns, count, mean):
    data = ka.read_table(CASES / name, columns=columns)
    assert len(data) == count
    assert data.points.mean(axis=0).tolist() == pytest.approx(mean, abs=1e-4)


UNITS = [
    "{}",
    "{}%",
    "{} %",
    "{}°C",
    "{} °C",
    "{}kg",
    "{} kg",
    "{} m²",
    "{} mg/dL",
    "{} км",
    "{} 岁",
]
CURRENCIES = [
    "$",
    "€",
    "£",
    "¥",
    "₽",
    "₹",
    "₩",
    "R$",
    "USD",
    "EUR",
    "CHF",
    "руб.",
    "元",
    "zł",
    "kr",
]
CURRENCIES += ["₪", "₫", "₱", "₦", "฿", "₸", "HK$", "NZ$", "Kč", "kr.", "грн", "лв", "lei", "Rp"]
PRICES = [form.replace("¤", sign) for sign in CURRENCIES for form in ("¤{}", "¤ {}", "{} ¤", "{}¤")]
PRICES += ["CAD {}", "{} SEK", "{} PLN", "{} TL", "Rs {}", "Rs. {}", "Rs.{}"]


def spelled_table(rng, delimiter, mark, form):
    """Return a table with one or more columns written in `form`, and its values."""
    width = rng.randint(2, 4)
    forms = [rng.choice(["{}", "{}", form]) for _ in range(width)]
    forms[rng.randrange(width)] = form
    places = [rng.choice([0, 0, 1, 2]) for _ in forms]
    tops = [rng.choice([99, 999, 99_999]) for _ in forms]
    grouping = rng.choice(["", "", " ", "," if mark == "." else "."])
    if grouping in (",", ".") and not any(places):
        grouping = ""  # Nothing would show what the mark in 1,234 is.
    names = rng.sample(["age", "net income", "score", "Рост", "cost_2"], width)
    has_people = rng.random() < 0.3

    file = io.StringIO()
    writer = csv.writer(file, delimiter=delimiter, lineterminator="\n")
    writer.writerow(["who", *names] if has_people else names)
    values = []
    for index in range(rng.randint(5, 12)):
        row = [
            round(rng.uniform(11, top), digits) for top, digits in zip(tops, places, strict=True)
        ]
        cells = []
        for value, digits, own_form in zip(row, places, forms, strict=True):
            text = f"{value:,.{digits}f}".translate({ord(","): grouping, ord("."): mark})
            cells.append(own_form.format(text))
        writer.writerow([f"Ann Lee{'e' * index}", *cells] if has_people else cells)
        values.append(row)
    return file.getvalue(), values


@pytest.mark.parametrize("mark", ".,")
@pytest.mark.parametrize("delimiter", ",;\t| ")
def test_known_values_read_back_from_every_spelling_and_from_its_result(
    read, tmp_path, delimiter, mark
):
    rng = random.Random(delimiter + mark)
    for form in (UNITS + PRICES) * 2:
        text, values = spelled_table(rng, delimiter, mark, form)
        data = read(text, columns="all")
        assert data.points.tolist() == values, text
        write_csv(tmp_path / "result.csv", data, {"cluster": np.arange(len(data)) % 2})
        assert ka.read_table(tmp_path / "result.csv", columns="all").points.tolist() == values, text


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("a,b,c\n34,52 000,61\n45,61 000,20\n", [[34, 52000], [45, 61000]]),
        ("34,52000 €,61\n45,61000 €,20\n", [[34, 52000], [45, 61000]]),
        ("a,b,tags\n1.5,2,4;5;6\n7,8.5,1;2;3\n", [[1.5, 2], [7, 8.5]]),
        ("a b tags\n1 2 x,4,5\n7 8 y,1,2\n", [[1, 2], [7, 8]]),
        ("a, cm;b, kg\n1,5;2,5\n3,5;4,5\n", [[1.5, 2.5], [3.5, 4.5]]),
        ("Marks, spring, class B\n1,5;2,5\n3,5;4,5\n", [[1.5, 2.5], [3.5, 4.5]]),
        ("Marks of spring\nAnn; 1; 2\nBob; 7; 4\n", [[1, 2], [7, 4]]),
        ("Marks of spring\n52 000\t3\n61 000\t4\n", [[52000, 3], [61000, 4]]),
    ],
)
def test_a_header_shows_the_separator_and_a_title_does_not(read, text, points):
    assert read(text).points.tolist() == points


A = [round(1.37 * n % 5, 2) for n in range(24)]
B = [round(2.71 * n % 7, 2) for n in range(24)]


@pytest.mark.parametrize(
    ("name", "values", "is_taken"),
    [
        ("smoker", [n % 2 for n in range(24)], True),
        ("tier", [n % 3 + 1 for n in range(24)], True),
        ("week", [n % 12 + 1 for n in range(24)], True),
        ("day", [n + n // 20 for n in range(24)], True),
        ("budget", [10_000_000 + 350_000 * n**2 % 9_000_000 for n in range(24)], True),
        ("ACID", [482_913 * n % 999_983 for n in range(24)], True),
        ("PAID", [482_913 * n % 999_983 for n in range(24)], True),
        ("EMPID", [482_913 * n % 999_983 for n in range(24)], False),
        ("year", [2007 + n % 3 for n in range(24)], False),
        ("tel", [7_100_000_000 + 482_913 * n for n in range(24)], False),
        ("n", range(2, 26), False),
        ("n", range(51, 75), False),
        ("rare", [3] + [""] * 23, False),
    ],
)
def test_what_columns_all_passes_over(read, name, values, is_taken):
    data = read(as_csv({name: values, "a": A, "b": B}), columns="all")
    assert data.columns == ((name, "a", "b") if is_taken else ("a", "b"))


def test_columns_all_keeps_a_counter_that_starts_again_far_down(read):
    text = as_csv({"minute": [n % 60 for n in range(120)], "a": A * 5, "b": B * 5})
    assert read(text, columns="all").columns == ("minute", "a", "b")


def test_ordinal_columns_are_treated_alike():
    data = ka.read_table(CASES / "ordinal_dropped.csv", columns="all")
    assert data.columns == ("balance", "tier_a", "tier_b", "trips")


def test_only_the_columns_to_blame_for_skipped_rows_are_named(read):
    note = ka.read_table(CASES / "sparse_column.csv", columns="all").notes[-1]
    assert note.startswith("Skipped 15 rows without a number in 'books': lines 3-5")
    wide = {name: [*A[:at], "", *A[at + 1 :]] for at, name in enumerate("abcdefg")}
    wide |= {"full": B, "worst": B[:14] + [""] * 10}
    note = read(as_csv(wide), columns="all").notes[-1]
    assert "in 'a' or 'b' or 'c' or 'd' or 'worst' or 3 other columns:" in note


CODED = "a,b\n1.5,2\n-999,3\n4,-200\n98,5\n6,99\n9999,9\n"


@pytest.mark.parametrize(
    ("missing", "skipped"),
    [
        ("-999,-200", (3, 4)),
        ("-999, -200", (3, 4)),
        ("-999;-200", (3, 4)),
        (["-999,NA", 98], (3, 5)),
        ("98,99", (5, 6)),
        ("9,999", (7,)),
        ("1,5", (2,)),
    ],
)
def test_missing_takes_a_list(read, missing, skipped):
    assert read(CODED, missing=missing).skipped == skipped


@pytest.mark.parametrize(
    ("missing", "said"), [("97,99", "one number or a list"), ("-999/-200", "takes numbers")]
)
def test_missing_is_never_ignored(read, missing, said):
    with pytest.raises(InputError, match=said):
        read(CODED, missing=missing)


def test_a_profile_names_rows_by_line_and_remarks_on_a_code(cli):
    path = str(CASES / "profile_zip.csv")
    assert ka.read_table(path).names is None
    assert cli("run --k 3 --profile -o a.csv", path).output.count("--missing -999") == 1
    assert "--missing" not in cli("run --k 3 -o a.csv", path).output
    assert "--missing" not in cli("run --k 3 --profile --missing=-999,-200 -o a.csv", path).output


@pytest.mark.parametrize("index", [None, [3, 8, 9, 20], list("pqrs")])
@pytest.mark.parametrize("orient", ["columns", "index", "split", "records", "values", "table"])
def test_every_layout_of_pandas_json(read, orient, index):
    frame = pd.DataFrame({"a": [1.5, 2, 7, 4], "b": [9, None, 3.25, 1]}, index=index)
    data = read(frame.to_json(orient=orient))
    assert (data.points.tolist(), data.skipped) == (frame.dropna().to_numpy().tolist(), (2,))


@pytest.mark.parametrize(
    ("text", "points", "skipped"),
    [
        ("[null, 1.5, NaN, 4]", [[1.5], [4]], (1, 3)),
        ('[1.5, null, "4"]', [[1.5], [4]], (2,)),
        ('{"0": 1.5, "1": null, "2": 4}', [[1.5], [4]], (2,)),
        ('{"x": [1, 2, 3], "y": [5, null, 4]}', [[1, 5], [3, 4]], (2,)),
        ('[{"a": 1, "b": 5}, null, {"a": 3, "b": 4}]', [[1, 5], [3, 4]], ()),
        ("[[1, 5], null, [3, 4]]", [[1, 5], [3, 4]], ()),
    ],
)
def test_json_with_nulls(read, text, points, skipped):
    data = read(text)
    assert (data.points.tolist(), data.skipped) == (points, skipped)


def test_geojson_is_refused_by_name(read):
    collection = json.loads((CASES / "geo.json").read_text())
    features = collection["features"]
    for text in (
        json.dumps(collection),
        json.dumps(features),
        "\n".join(map(json.dumps, features)),
    ):
        with pytest.raises(InputError, match="GeoJSON"):
            read(text)


def test_an_arff_comment_ends_a_line_unless_it_is_quoted(read):
    head = "@attribute name string % who\n@attribute 'a %' real\n@attribute b real\n@data\n"
    data = read(head + "'5% Ann',1.5,2 % it's 3,4\nBob,7,8%checked\n")
    assert (data.points.tolist(), data.names) == ([[1.5, 2], [7, 8]], ("5% Ann", "Bob"))


def test_a_sparse_matrix_reads_like_a_full_one(tmp_path):
    points = [[0, 1.5], [0, 0], [4, 0]]
    savemat(tmp_path / "a.mat", {"y": [0, 1, 1, 0], "X": scipy.sparse.csc_array(points)})
    assert ka.read_table(tmp_path / "a.mat").points.tolist() == points


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


@pytest.mark.parametrize("copied", [pickled, copy.deepcopy])
@pytest.mark.parametrize("name", ["profile_zip.csv", "pandas_default.json", "sparse.mat"])
def test_a_tables_data_and_its_runs_can_be_copied(folder, copied, name):
    data = ka.read_table(CASES / name, missing=-999)
    data.other_columns()
    run = ka.fit(data, 2)
    twin = copied(run)
    assert twin.labels.tolist() == run.labels.tolist()
    assert not twin.data.points.flags.writeable
    np.testing.assert_equal(twin.data.other_columns(), data.other_columns())
    ka.animate(run, profile=True).save("own.csv")
    ka.animate(twin, profile=True).save("twin.csv")
    assert Path("twin.csv").read_bytes() == Path("own.csv").read_bytes()
    assert copied(run).k == 2
    for result in (ka.compare(data, [2, 3]), ka.elbow(data, 3)):
        assert copied(result).dataset.points.tolist() == data.points.tolist()


@pytest.mark.parametrize(
    "text",
    [
        "age,income\n30,$52,000\n40,$61,000\n50,$48,000\n",
        "id,income\n1,52,000\n2,61,000\n3,980\n",
        "name,height\nAnn,1,68\nBo,1,8\nCy,1,75\n",
        "age,town,income\n30,Paris, TX,52\n40,Rome, GA,61\n",
    ],
)
def test_a_bare_comma_shifts_no_column(read, text):
    with pytest.raises(InputError, match=r"Line 2 has \d cells for"):
        read(text)


def test_rs_row_numbers_need_no_heading(read):
    assert read('"a","b"\n"1",1.5,20\n"2",2.5,31\n').points.tolist() == [[1.5, 20], [2.5, 31]]


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_cells_of_a_number_and_a_word_are_not_split_at_their_spaces(read, delimiter):
    with pytest.raises(InputError, match=r"'lat'.*'lon'.*'33\.9 S' is not a number"):
        read("lat,lon\n33.9 S,18.4 E\n51.5 N,0.1 W\n".replace(",", delimiter))


def test_rows_that_could_be_one_number_with_its_unit_are_asked_about(read):
    text = "71,5 kg\n62,5 kg\n83,5 kg\n"
    with pytest.raises(InputError, match=r"--decimal comma.*--no-header"):
        read(text)
    assert read(text, decimal="comma").points.tolist() == [[71.5], [62.5], [83.5]]
    assert read(text, header=False).points.tolist() == [[71, 5], [62, 5], [83, 5]]


@pytest.mark.parametrize(
    "name", ["EMPNO", "custno", "ACCTNUM", "Matrikelnummer", "SKU", "PLZ", "invoice", "order_ref"]
)
def test_numbers_that_name_a_row_are_passed_over(read, name):
    assert read(f"{name},a,b\n13325,2,442\n11870,9,31\n15002,4,77\n").columns == ("a", "b")


@pytest.mark.parametrize(
    ("name", "unit"),
    [("ACID", ""), ("PAID", ""), ("casino", ""), ("v_ref", ""), ("CHILDNUM", ""), ("Invoice", "$")],
)
def test_measurements_with_like_names_are_kept(read, name, unit):
    text = f"{name},a,b\n{unit}13325,2,442\n{unit}11870,9,31\n{unit}15002,4,77\n"
    assert read(text).columns == (name, "a")


@pytest.mark.parametrize("columns", [None, "all"])
@pytest.mark.parametrize(
    ("up", "across"),
    [("GPSLatitude", "GPSLongitude"), ("northing", "easting")],
)
def test_east_goes_across_and_north_up(read, up, across, columns):
    assert read(f"{up},{across}\n48.1,11.5\n52.5,13.4\n", columns=columns).columns == (across, up)


def test_a_length_and_a_width_are_no_map(read):
    text = "Breite,Länge\n48.1,11.5\n52.5,13.4\n"
    assert read(text).columns == ("Breite", "Länge")


@pytest.mark.parametrize("delimiter", ";\t|")
def test_an_unknown_unit_never_moves_the_separator(read, delimiter):
    text = "who;age;load\nAnn Lee;34;1 200,5 stone\nBo Chen;45;3 400,5 stone\n"
    data = read(text.replace(";", delimiter), columns="all")
    assert (data.columns, data.points.tolist()) == (("age",), [[34], [45]])


@pytest.mark.parametrize("delimiter", ";\t|")
def test_a_header_shows_the_separator_even_if_no_cell_is_a_number(read, delimiter):
    text = "x1;x2\n2,242,330 stone;6,754,868 bales\n7,138,903 stone;1,210,706 bales\n"
    with pytest.raises(InputError, match=r"'x1', 'x2'.*'2,242,330 stone' is not a number"):
        read(text.replace(";", delimiter))


@pytest.mark.parametrize("code", ["CAD101", "rs4988235", "PHP7", "TL5"])
def test_a_code_is_no_amount_of_money(read, code):
    assert read(f"what,a,b\n{code},2,442\n{code}1,9,31\n").columns == ("a", "b")


def test_a_decimal_point_settles_rows_of_commas_and_spaces(read):
    text = "71,5 180,2\n62,5 171,4\n"
    assert read(text).points.tolist() == [[71.5, 180.2], [62.5, 171.4]]
    assert read(text, decimal="point").points.tolist() == [[71, 5180], [62, 5171]]


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ('"a","b"\n"51",7,3.2\n"14",6.4,3\n', [[7, 3.2], [6.4, 3]]),
        ('"a","b"\n"1",3,79\n"2",1,54\n', [[3, 79], [1, 54]]),
        ('"a","b"\n"Elm, Old",21,160\n"Oak",22,108\n', [[21, 160], [22, 108]]),
        ('"a","b","c"\n"Elm",21,160,"x"\n"Oak",22,108,NA\n', [[21, 160], [22, 108]]),
        ('"a";"b"\n"14";7;3,2\n"2";6,4;3\n', [[7, 3.2], [6.4, 3]]),
        ('"a" "b"\n"14" 7 3.2\n"2" 6.4 3\n', [[7, 3.2], [6.4, 3]]),
        ("a,b,c\nElm,13.2,236,58\nOak,10,263,48\n", [[13.2, 236], [10, 263]]),
    ],
)
def test_rs_row_names_need_no_heading(read, text, points):
    data = read(text)
    assert (data.columns, data.points.tolist()) == (("a", "b"), points)


@pytest.mark.parametrize(
    "text",
    [
        '"who","pay"\n"Ann",$52,000\n"Bo",$61,500\n',
        '"who","pay"\n"Ann",52,500\n"Bo",980\n"Cy",61,500\n',
        "who,pay,height\nAnn,52,500,1.7\nBo,61,500,1.8\n",
    ],
)
def test_quoted_names_or_a_decimal_point_hide_no_bare_comma(read, text):
    with pytest.raises(InputError, match=r"Line 2 has \d cells for"):
        read(text)


@pytest.mark.parametrize("rows", ["1.5,2.5\n3.25,4.5\n5.5,7.1\n", "15,25\n32,45\n55,71\n"])
def test_pandas_names_for_two_columns_are_no_point_unasked(read, rows):
    with pytest.raises(InputError, match="--header or --no-header"):
        read("0,1\n" + rows)
    assert len(read("0,1\n1,2\n2,4\n3,8\n4,16\n")) == 5


def test_dates_in_milliseconds_are_passed_over(read):
    midnights = [1_577_836_800_000 + 86_400_000 * day for day in range(24)]
    assert read(as_csv({"when": midnights, "a": A, "b": B})).columns == ("a", "b")


@pytest.mark.parametrize(
    "text",
    [
        "[null, [1, 5], [3, 4]]",
        '[null, null, {"a": 1, "b": 5}, {"a": 3, "b": 4}]',
        '{"title": "Dots", "x": [1, 3], "y": [5, 4]}',
        "@attribute n string\n@attribute a real\n@attribute b real\n@data\n"
        '"O\'Neil, Pat",1,5\n"Lee, Ann",3,4\n',
    ],
)
def test_more_layouts_of_json_and_arff(read, text):
    assert read(text).points.tolist() == [[1, 5], [3, 4]]


def test_a_point_in_an_amount_of_euros_may_separate_thousands(read, tmp_path):
    text = "age\tpay\n34\t52.000 €\n45\t950 €\n"
    with pytest.raises(InputError, match="could be 52 or 52000"):
        read(text)
    assert read(text, decimal="comma").points.tolist() == [[34, 52000], [45, 950]]
    assert read("a,price\n1.5,1.859 €\n2.5,1.799 €\n").points[:, 1].tolist() == [1.859, 1.799]
    fuel = read("a,price\n1,1.859 €\n2,1.799 €\n", decimal="point")
    write_csv(tmp_path / "result.csv", fuel, {"cluster": np.arange(2)})
    assert ka.read_table(tmp_path / "result.csv").points.tolist() == [[1, 1.859], [2, 1.799]]
    assert read("a,price\n1,$3.459\n2,$3.299\n").points[:, 1].tolist() == [3.459, 3.299]


@pytest.mark.parametrize(
    "text",
    ['"a","b"\n"1.5","2","x"\n"3","4","y"\n', '"a","b"\n"1.5",2,"x"\n"3",4,"y"\n"3",4,"z"\n'],
)
def test_an_unnamed_last_column_is_no_sign_of_r(read, text):
    data = read(text)
    assert (data.columns, data.points[0].tolist()) == (("a", "b"), [1.5, 2])
