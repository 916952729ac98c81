"""No real row is lost as a total, and no total becomes a point."""

import random
from collections import Counter

import pytest
from summary_tables import (
    outcome,
    with_an_unnamed_sum,
    with_odd_names,
    with_subtotals,
    with_summaries,
)

from kmeans_anim.errors import InputError
from kmeans_anim.table import reader, sources

BODY = "n,a,b\nAnn,12.5,40\nBob,7.25,31\nCy,9,55\nDi,3.5,18\n"
TEN = "a,b\n" + "".join(f"{index % 4 + 1},{index % 3 + 2}\n" for index in range(10))


@pytest.fixture
def read(monkeypatch):
    def read(text, **options):
        monkeypatch.setattr(sources, "_read_bytes", lambda *_: text.encode())
        return reader.read_table("table.csv", **options)

    return read


@pytest.mark.parametrize(
    "text",
    [
        BODY + "Total,32.25,144",
        BODY + "Grand total (n = 4):,32.25,144",
        BODY + "Итого по классу,32.25,144",
        BODY + "合计,32.25,144",
        BODY + "Mean,8.1,36",
        BODY + "All,8.125,35.5",
        BODY + "Class average,8.06,36",
        BODY + "Sum,32.25,144\nAverage,8.0625,36\nMax,12.5,55\nMedian,8.125,35.5\nSD,3.74,15.6",
        BODY + "Min,3.5,18\nMax,12.5,55\nMean,8.06,36\nRange,9,37",
        BODY + "Average,8.06,36\nHighest,12.5,55\nLowest,3.5,18\nSt. Dev.,9,9",
        BODY + "count,4,4\nmean,8.0625,36\nstd,3.74,15.6\n25%,6.3,27.75\nmax,12.5,55",
        "a,b,name\n12.5,40,A\n7.25,31,B\n9,55,C\n3.5,18,D\n8.0625,36,Average\n12.5,55,Highest",
        BODY.replace("Cy", "Total,19.75,71\nAverage,9.875,35.5\nCy")
        + "Total,12.5,73\nAverage,6.25,36.5",
        BODY.replace("Cy", "Suma,19.75,71\nCy") + "Suma,12.5,73",
        BODY + "Total,32.25,144\nSource: survey",
        BODY.replace("Ann", "Total,32.25,144\nAnn"),
        BODY.replace("Ann", "Points Possible,20,60\nAnn"),
        BODY.replace("Cy", "North total,19.75,71\nCy") + "South total,12.5,73\nTotal,32.25,144",
        BODY.replace("Bob", "East total,12.5,40\nBob") + "West total,19.75,104",
        BODY.replace("Di", "East mean,9.583,42\nDi") + "West mean,3.5,18",
        BODY.replace("Cy", "Subtotal,19.75,71\nCy") + "Subtotal,12.5,73\n",
        BODY.replace("Cy", "Average,9.875,35.5\nCy") + "Average,6.25,36.5\n",
        "id,n,a,b\n1,A,12.5,40\n2,B,7.25,31\n3,C,12.5,73\n,Total,32.25,144",
        "n,id,a,b\nA,101,12.5,40\nB,102,7.25,31\nC,103,12.5,73\n,Total,32.25,144",
        "id,a,b\n1,12.5,40\n2,7.25,31\n3,12.5,73\nTotal,32.25,144",
        "a,b,state\n12.5,40,A\n7.25,31,B\n12.5,73,C\n32.25,144,Total",
    ],
)
def test_summaries_are_left_out(read, text):
    data = read(text)
    assert data.points.sum(axis=0).tolist() == [32.25, 144]
    assert "of totals or averages: line" in data.notes[-1]
    assert len(read(text, keep_totals=True)) > len(data)


def test_an_unlabelled_sum_of_ten_rows_is_left_out(read):
    assert read(TEN + "23,29").skipped == (12,)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (BODY + "TOTAL:,30,100", 6),
        (BODY.replace("Cy", "Total,1,2\nCy"), 4),
        (BODY + "Average,5,5", 6),
        ("n,a,b\nelm,1,5\nelm,2,2\noak,4,1\noak,4,3\nAverage,3,3", 6),
        (BODY + "Total sales,32.25,37.2", 6),
        (BODY + "Max,12.5,55", 6),
        (BODY + ",32.25,144", 6),
        (BODY + ",8.06,36", 6),
        (BODY + "World,32.25,144", 6),
        (BODY + "World,32.25,37.2", 6),
        ("a,b\n1,2\n2,3\n3,1\n5,5\n11,11\n", 6),
        (BODY + "Weighted average,8.5,33", 6),
        ("n,a,b\nAnn,1,5\nBob,4,2\nCy,2,3\nDi,4,1\nTeam average,3,3", 6),
        (BODY.replace("Ann", "World,32.25,144\nAnn"), 2),
        ("a,b\n12.5,40\n7.25,31\n9,55\n3.5,18\n32.25,144\n", 6),
    ],
)
def test_a_row_that_could_be_either_stops_the_reading(read, text, line):
    with pytest.raises(InputError, match=f"Line {line} .*--drop-totals.*--keep-totals"):
        read(text)
    assert len(read(text, keep_totals=True)) == 5
    assert read(text, keep_totals=False).skipped == (line,)


@pytest.mark.parametrize(
    "text",
    [
        BODY + "Total Wine,11,20\n",
        BODY + "Total Wine,90,200\n",
        BODY + "Max,11,20\n",
        BODY + "Suma,11,20\n",
        BODY.replace("Ann", "Max,12.5,55\nAnn"),
        BODY.replace("Bob", "Average").replace("Di", "Average"),
        "name,a,b,passed\nAnn,2,4,Y\nBob,5,2,Y\nCy,2,2,N\n",
        "name,kind,a,b\nAnn,Part,2,4\nBob,Part,5,2\nCy,Total,7,6\n",
        "a,b,rating\n52,43,Poor\n70,11,Good\n61,27,Average\n",
        "name,a,b,,\nAnn,52,43,,Mean\nBob,70,11,,\nCat,33,90,,\nDan,61,58,,Total\n",
        "a,b\n1,1\n2,2\n3,3\n6,6\n",
        "a,b\n0,0\n0,1\n1,0\n1,1\n",
        "x,y\n1.0,2.0\n2.0,3.0\n3.0,1.0\n4.0,4.0\n5.0,5.0\n15.0,15.0\n",  # As points are saved.
        "x,y\n7.9,8.3\n2.6,3.2\n0.6,5.0\n11.1,8.3\n",
        "a,b,answer\n1,2,Total\n2,3,Partial\n5,1,Total\n4,4,Partial\n",
        "a,b\n0,0\n0,2\n2,0\n2,2\n1,1\n",
        "a,b\n" + "1.25,3.75\n" * 12,
    ],
)
def test_real_rows_that_resemble_summaries_are_kept(read, text):
    assert len(read(text)) == text.count("\n") - 1


def test_a_plain_highest_among_ratings_is_left_out_unasked(read):
    assert read("n,a,b\nAnn,1,5\nBob,4,2\nCy,2,3\nHighest,4,5").skipped == (5,)


def test_an_unlabelled_sum_and_rounded_mean_stop_the_reading(read):
    with pytest.raises(InputError, match="Lines 12-13 "):
        read(TEN + "23,29\n2,3")


def test_a_student_called_max_stays_above_the_total(read):
    assert read(BODY + "Max,11,20\nTotal,43.25,164").skipped == (7,)


def test_a_student_called_max_with_the_top_marks_is_not_lost_to_the_average(read):
    with pytest.raises(InputError, match="Line 6 "):
        read(BODY + "Max,12.5,55\nAverage,8.95,39.8")


def test_a_student_called_suma_is_not_lost_to_a_total_of_that_name(read):
    with pytest.raises(InputError, match="Line 3 "):
        read("n,a,b\nAnn,4,4\nSuma,5,5\nBob,3,4\nCy,2,1\nSuma,14,14")


@pytest.mark.parametrize("label", ["Total", "Subtotal", "All"])
def test_subtotals_behind_their_groups_name_stop_the_reading(read, label):
    text = f"r,n,a,b\nN,A,10,21\nN,B,13,35\nN,{label},23,56\nS,C,17,12\nS,D,31,44\nS,{label},48,56"
    with pytest.raises(InputError, match="Lines 4, 7 "):
        read(text)
    assert read(text + "\nTotal,,71,112", keep_totals=False).skipped == (4, 7, 8)
    assert read(text.replace(f"N,{label}", ",Total").replace(f"S,{label}", ",Total")).skipped == (
        4,
        7,
    )


def test_an_unknown_statistic_below_a_known_one_stops_the_reading(read):
    text = BODY + "Mean,8.06,36\nCV%,46.4,43.2\nn,4,4"
    with pytest.raises(InputError, match=r"Lines? 7"):
        read(text)
    assert read(text, keep_totals=False).skipped == (6, 7, 8)


def test_rows_added_below_a_total_are_points(read):
    assert read(BODY + "Total,32.25,144\nEve,8,20\nFlo,6,33").skipped == (6,)


def test_an_unlabelled_row_that_nearly_sums_ten_is_not_lost(read):
    with pytest.raises(InputError, match="Line 12 "):
        read(TEN + "23.1,29.1")


def test_one_subtotal_deep_in_a_large_file(read):
    rows = "".join(f"row,{index % 7},2\n" for index in range(35_000))
    assert read(f"n,a,b\n{rows}Subtotal,105000,70000\n{rows}").skipped == (35_002,)


def test_a_category_named_average_in_a_large_file(read):
    grades, rng = ["Average", "Good", "Poor"] * 700, random.Random(0)
    rows = "".join(f"{grade},{rng.randint(1, 5)},{rng.randint(1, 5)}\n" for grade in grades)
    assert read("n,a,b\n" + rows + "Good,3,4\n" * 20 + "Average,5,6\n").skipped == ()


@pytest.mark.parametrize(("table", "most_stopped"), [(with_odd_names, 20), (with_summaries, 230)])
def test_no_row_is_lost_and_no_summary_taken_and_few_tables_are_refused(read, table, most_stopped):
    counts = Counter(outcome(read, *table(random.Random(seed))) for seed in range(2_000))
    assert counts.keys() == {"right", "stopped"}
    assert counts["stopped"] < most_stopped


@pytest.mark.parametrize("table", [with_subtotals, with_an_unnamed_sum])
def test_subtotals_and_unnamed_sums_never_become_points(read, table):
    for seed in range(1_000):
        rows, count = table(random.Random(seed))
        assert outcome(read, rows, count) in ("right", "stopped"), rows
        assert len(read("\n".join(rows), keep_totals=False)) == count, rows
