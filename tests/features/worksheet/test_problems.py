"""Every sheet is solved again here, in exact fractions."""

import json
import re
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

import kmeans_anim as ka
from kmeans_anim.errors import InputError


def exact(rows):
    return np.array([[Fraction(str(value)) for value in row] for row in rows])


def solved(sheet):
    """The labels and centers of each iteration, and the SSE. There must be no tie or gap."""
    points, centers, rounds = exact(sheet["points"]), exact(sheet["centers"]), []
    while len(rounds) < 2 or rounds[-1][0] != rounds[-2][0]:
        squares = ((points[:, None] - centers) ** 2).sum(axis=2).tolist()
        assert all(row.count(min(row)) == 1 for row in squares)
        labels = np.array([row.index(min(row)) for row in squares])
        assert len(set(labels)) == len(centers)
        groups = [points[labels == cluster] for cluster in range(len(centers))]
        centers = np.array([group.sum(axis=0) / len(group) for group in groups])
        rounds.append((labels.tolist(), centers))
    return rounds, sum(map(min, squares))


@pytest.mark.parametrize(
    ("options", "count", "shape", "k", "iterations"),
    [
        ("", 60, (8, 2), 2, 3),
        ("--dimensions 1", 60, (8, 1), 2, 3),
        ("--points 3", 200, (3, 2), 2, 3),
        ("--points 6 --iterations 2", 20, (6, 2), 2, 2),
        ("--points 12 --k 3 --iterations 4 --seed 7", 20, (12, 2), 3, 4),
        ("--points 10 --k 3 --iterations 5 --dimensions 1", 10, (10, 1), 3, 5),
        ("--points 20 --k 6", 10, (20, 2), 6, 3),
    ],
)
def test_every_sheet_keeps_every_promise(cli, options, count, shape, k, iterations):
    sheets = json.loads(cli(f"worksheet --count {count} --json {options}").stdout)
    assert [sheet["name"] for sheet in sheets] == [str(n + 1) for n in range(count)]
    problems = set()
    for sheet in sheets:
        assert sheet.keys() == {"name", "points", "centers", "sse", "iterations"}
        points, starts = (frozenset(map(tuple, sheet[key])) for key in ("points", "centers"))
        assert np.shape(sheet["points"]) == shape == (len(points), shape[1])
        assert {value for point in points for value in point} <= {*range(1, (30, 10)[shape[1] - 1])}
        assert starts < points
        assert len(starts) == k
        problems.add((points, starts))

        rounds, sse = solved(sheet)
        assert len(rounds) == iterations
        assert sheet["sse"] == pytest.approx(float(sse), rel=1e-12)
        for given, (labels, centers) in zip(sheet["iterations"], rounds, strict=True):
            assert given["labels"] == labels
            assert (exact(given["centers"]) == centers).all()
            assert all((10 * value).denominator == 1 for value in centers.flat)
    assert len(problems) == count


def test_letters_and_starts_tell_nothing_of_the_answer():
    sheets = ka.worksheet(count=300).json()
    labels = np.array([sheet["iterations"][-1]["labels"] for sheet in sheets])
    for first, second in combinations(labels.T, 2):
        assert 0.3 < (first == second).mean() < 0.62
    starts = {sheet["points"].index(start) for sheet in sheets for start in sheet["centers"]}
    assert starts == set(range(8))


def problems_of(names, **options):
    return {sheet.pop("name"): sheet for sheet in ka.worksheet(students=names, **options).json()}


def test_a_problem_depends_only_on_the_name_the_seed_and_the_options():
    early = problems_of(["Ann Lee", "Борис", "王伟"])
    late = problems_of(["Zoë", "王伟", "Aaron", "Борис", "Ann Lee"], lang="ru", paper="letter")
    assert early.items() <= late.items()
    assert problems_of(["ann  LEE,"])["ann LEE,"] == early["Ann Lee"]
    assert problems_of(["Zoe\u0308"])["Zoë"] == late["Zoë"]
    assert problems_of(["Ann Lee"], seed=1)["Ann Lee"] != early["Ann Lee"]
    assert ka.worksheet(count=9).json()[:4] == ka.worksheet(count=4).json()


def test_sheets_that_were_handed_out_can_be_made_again():
    """If this fails, a teacher's new key no longer fits the sheets that the students have."""
    (sheet,) = ka.worksheet(students=["Ann Lee"]).json()
    assert np.ravel(sheet["points"]).tolist() == [2, 9, 6, 5, 7, 1, 7, 6, 9, 6, 6, 4, 2, 2, 7, 5]
    assert np.ravel(sheet["centers"]).tolist() == [6, 5, 7, 5]
    (sheet,) = ka.worksheet(9, 3, iterations=4, dimensions=1, seed=5).json()
    assert np.ravel(sheet["points"]).tolist() == [5, 7, 6, 18, 28, 29, 16, 21, 17]
    assert np.ravel(sheet["centers"]).tolist() == [18, 16, 17]


def test_names_get_the_problems_that_an_earlier_release_gave_them(cli):
    stored = json.loads((Path(__file__).parent / "worksheets-0.2.1.json").read_text("utf-8"))
    names = "\n".join(sheet["name"] for sheet in stored)
    made = json.loads(cli("worksheet --students - --json --seed 3", input=names).stdout)
    assert made == [{**sheet, "sse": pytest.approx(sheet["sse"])} for sheet in stored]


def test_punctuation_counts_as_a_space():
    sheets = [problems_of([name])[name] for name in ("O'Brien", "O Brien", "OBrien")]
    assert sheets[0] == sheets[1] != sheets[2]


def test_students_are_never_given_the_same_problem():
    names = [f"Student {number}" for number in range(400)]
    with pytest.raises(InputError, match=r"'Student \d+' would get the same problem; use more"):
        ka.worksheet(3, students=names, dimensions=1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--points 4 --iterations 8", "ask for fewer --iterations"),
        ("--points 3 --k 3", "more --points or a smaller --k"),
        ("--points 21", "from 3 to 20"),
        ("--k 1", "from 2 to 6"),
        ("--iterations 1", "from 2 to 8"),
        ("--dimensions 3", "from 1 to 2"),
        ("--count 0", "from 1 to 1,000"),
        ("--paper a3", "a4, letter"),
        ("--centers 1,1;2,2", "name their FILE"),
        ("--columns a,b", "--columns is about a FILE"),
        ("--count 2 --students han.csv --names 1", "leave one out"),
        ("han.csv", "give --centers"),
        ("han.csv --centers 1,1;2,2 --points 5", "--points is for made-up points"),
        ("han.csv --centers 1,1;2,2 --iterations 3", "--iterations is for made-up points"),
        ("han.csv --centers 1,1;2,2;3,3;4,4;5,5;6,6;7,7", "room for 6 clusters"),
        ("han.csv --start-labels 1,2", "--start-labels"),
        ("long.csv --centers 1,1;2,2", "room for 40 points"),
        ("-o sheets.gif", "a .pdf or .json file"),
        ("--answers ./a.pdf", "a file each"),
        ("--answers A.PDF", "a file each"),
        ("-o key.csv", "write --answers key.csv"),
        ("--answers key.xlsx", "a .pdf, .csv or .json file"),
        ("--names 2", "--names is about a FILE"),
    ],
)
def test_what_cannot_be_met_is_refused_with_the_fix(cli, folder, options, message):
    (folder / "han.csv").write_text(HAN)
    (folder / "long.csv").write_text("x,y\n" + "".join(f"{n * n},{n % 7}\n" for n in range(41)))
    assert message in cli(f"worksheet -o a.pdf {options}", fails=True).stderr
    assert not [*folder.glob("*.pdf")]


HAN = "point,x,y\nA1,2,10\nA2,2,5\nA3,8,4\nB1,5,8\nB2,7,5\nB3,6,4\nC1,1,2\nC2,4,9\n"


def textbook(cli, table, start):
    (sheet,) = json.loads(cli(f"worksheet - {start} --json", input=table).stdout)
    return sheet, [each["centers"] for each in sheet["iterations"]]


def test_han_and_kamber(cli):
    sheet, centers = textbook(cli, HAN, "--centers 2,10;5,8;1,2")
    assert np.bincount(sheet["iterations"][0]["labels"]).tolist() == [1, 5, 2]
    assert centers[0] == [[2, 10], [6, 6], [1.5, 3.5]]
    rounds, sse = solved(sheet)
    assert [each["labels"] for each in sheet["iterations"]] == [labels for labels, _ in rounds]
    assert sse == Fraction(43, 3) == pytest.approx(sheet["sse"])
    explained = cli("run - --centers 2,10;5,8;1,2 --explain -o a.json", input=HAN).stdout
    assert "cluster 1: A3, B1, B2, B3, C2" in explained


def test_introduction_to_statistical_learning(cli):
    table = "X1,X2\n1,4\n1,3\n0,4\n5,1\n6,2\n4,0\n"
    sheet, centers = textbook(cli, table, "--start-labels 1,1,2,2,1,2")
    assert np.round(sheet["centers"], 3).tolist() == [[2.667, 3], [3, 1.667]]
    assert np.round(centers[-1], 3).tolist() == [[0.667, 3.667], [5, 1]]


def test_one_column_with_a_tie(cli):
    table = "value\n2\n4\n10\n12\n3\n20\n30\n11\n25\n"
    _, centers = textbook(cli, table, "--centers 2;4")
    assert np.squeeze(centers).tolist() == [[2.5, 16], [3, 18], [4.75, 19.6], [7, 25], [7, 25]]
    explained = cli("run - --centers 2;4 --explain -o a.json", input=table).stdout
    assert re.search(r"E +3 +1 +1 +1 +1 +0 +tie", explained)
