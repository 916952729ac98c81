"""Any number of columns, the rows' names, codes for "missing", and the notes on values."""

import numpy as np
import pytest
from support import SAMPLES

from kmeans_anim.cli.spread import spread_note
from kmeans_anim.table.reader import read_table

WIDE = 'id,name,"cost, net",2-3,c,d\n7,Ann,1.5,2,3,4\n8,Bob,NA,6,7,8\n\n9,Cy,9,10,-9,12.5\n'


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "table.csv").write_bytes(text.encode())
        return read_table(tmp_path / "table.csv", **options)

    return read


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ("all", ("cost, net", "2-3", "c", "d")),
        ("d, COST, net,2-3", ("d", "cost, net", "2-3")),
        ("4-6", ("2-3", "c", "d")),
        ("2-3-c,1", ("2-3", "c", "id")),
        (["cost, net", np.int64(6), "c"], ("cost, net", "d", "c")),
        (range(5, 7), ("c", "d")),
        ("c", ("c",)),
        (5, ("c",)),
    ],
)
def test_columns_by_name_position_or_range(read, columns, expected):
    assert read(WIDE, columns=columns).columns == expected


def test_x_and_y_name_the_view_or_order_a_pair(read):
    assert read(WIDE, columns="all").view is None
    assert read(WIDE, columns="all", x="d", y="2-3").view == (3, 1)
    assert read(WIDE, columns="all", y="cost, net").view == (1, 0)
    pair = read(WIDE, columns="c,d", x="d")
    assert (pair.columns, pair.view, pair.points[0].tolist()) == (("d", "c"), None, [4, 3])


def test_names_lines_and_other_columns_follow_the_points(read):
    data = read(WIDE, missing=-9)
    assert (list(data.names), data.lines.tolist()) == (["Ann", "Cy"], [2, 5])
    np.testing.assert_equal(data.other_columns(), {"c": [3, np.nan], "d": [4, 12.5]})
    assert list(read(WIDE, names="id").names) == ["7", "9"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a,b,state\n1.5,2,Ohio\n3,4,Utah\n", ("Ohio", "Utah")),
        ("CustomerID,sex,a,b\n001,F,1.5,2\n002,F,3,4\n", ("001", "002")),
        ("a,b,kind\n1.5,2,oak\n3,4,oak\n5,1,elm\n", None),
    ],
)
def test_evident_names(read, text, names):
    assert read(text).names == names


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("a,Y,b,X", ("X", "Y")),
        ("lat,lng,a,b", ("lng", "lat")),
        ("people,pickup_latitude,pickup_longitude,b", ("pickup_longitude", "pickup_latitude")),
        ("a,b,lat,lon", ("a", "b")),
        ("yes,no,a,b", ("yes", "no")),
        ("cluster,a,distance,b", ("a", "distance")),
    ],
)
def test_the_usual_pair(read, header, expected):
    assert read(f"{header}\n1.5,2.5,3.5,4.5\n5,6,7,9\n2,2,8,1\n").columns == expected


def test_codes_give_way_but_ratings_are_measurements(read):
    rows = [(n % 2 + 1, n * 3 % 5 + 1, n * 2 % 5 + 1, n * 7 % 31 + 20, n / 4) for n in range(20)]
    body = "".join(",".join(map(str, row)) + "\n" for row in rows)
    assert read("shop,q1,q2,age,spent\n" + body).columns == ("age", "spent")
    assert read("shop,q1,q2,age,spent\n" + body, columns="all").columns[-4:] == (
        "q1",
        "q2",
        "age",
        "spent",
    )
    assert read("id,q1,q2,age,date\n" + body).columns == ("q1", "q2")


def test_years_and_codes_are_other_columns_but_identifiers_dates_and_results_are_not(read):
    header = "id,row count,date,year,zone,Region,class,stars,a,b,cluster,distance\n"
    rows = (
        f"{n * 7},{n},{45000 + n},{2007 + n % 3},{n % 2},{n % 4 + 5},{n % 3},{n * 2 % 5 + 1},"
        f"{n / 4},{n * 3 % 7 / 2},{n % 2},0.5\n"
        for n in range(20)
    )
    data = read(header + "".join(rows), truth="class")
    assert (data.columns, [*data.other_columns()]) == (
        ("a", "b"),
        ["year", "zone", "Region", "stars"],
    )
    assert [*read_table(SAMPLES / "penguins.csv", columns="all").other_columns()] == ["year"]


def test_long_names_follow_their_points(read):
    names = [f"Somebody with a long name, no. {n} " + "ё" * (n * 40) + "!" for n in range(9)]
    names += ["x" * length for length in range(250, 260)]
    rows = "".join(f'"{name}",{n / 2 if n % 3 else "NA"},{n % 4}\n' for n, name in enumerate(names))
    data = read("name,a,b\n" + rows)
    assert data.names == tuple(name for n, name in enumerate(names) if n % 3)


def test_penguins_have_four_measurements():
    data = read_table(SAMPLES / "penguins.csv", columns="all", truth="species")
    assert data.points.mean(axis=0) == pytest.approx([43.9219, 17.1512, 200.9152, 4201.7544], 1e-5)
    assert "'body_mass_g'" in spread_note(data) and "--standardize" in spread_note(data)
    assert spread_note(read_table(SAMPLES / "iris.csv", columns="all")) is None


SENSOR = "gas,sensor\n2.1,910\n2.4,950\n-200,930\n1.9,890\n-200,1020\n2.2,9999\n-200.0,9999\n"


@pytest.mark.parametrize("missing", [["-200", "9999"], (-200, 9999.0), np.array([-200, 9999])])
def test_codes_for_missing(read, missing):
    notes = " ".join(read(SENSOR).notes)
    assert "--missing -200" in notes and "--missing 9999" in notes
    data = read(SENSOR, missing=missing)
    assert (len(data), data.skipped) == (3, (4, 6, 7, 8))
    assert "--missing" not in " ".join(data.notes)


def test_ordinary_extremes_are_no_codes(read):
    assert len(read("a,b\n0,-1\n0,-1\n1,0\n2,1\n5,2\n5,2\n").notes) == 1


def test_the_edge_of_the_map_is_pointed_out(read):
    assert "flat" in read("lat,lon\n-17.1,179.2\n-17.4,-179.7\n-27.2,152.6\n").notes[-1]
    assert len(read("lat,lon\n40.1,-120.2\n40.4,-76.3\n").notes) == 1
