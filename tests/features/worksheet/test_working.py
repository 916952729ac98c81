"""--explain is checked as a student would: from nothing but what it prints."""

import re
from collections import defaultdict
from fractions import Fraction

import numpy as np
import pytest

import kmeans_anim as ka
from kmeans_anim.options import Look
from kmeans_anim.results.answer_key import answer_key
from kmeans_anim.results.report import ReportTable
from kmeans_anim.story.words import words_in
from kmeans_anim.story.working import point_names, workings

HAN = [(2, 10), (2, 5), (8, 4), (5, 8), (7, 5), (6, 4), (1, 2), (4, 9)]


def vector(text):
    return np.array([Fraction(value) for value in text.strip("()").split(", ")])


def rounds_to(exact, text):
    """Whether `text` is `exact` to its own last digit, and to at least four decimals."""
    mantissa, _, exponent = text.partition("e")
    unit = Fraction(10) ** (int(exponent or 0) - len(mantissa.partition(".")[2]))
    return abs(Fraction(text) - exact) <= min(unit, Fraction(1, 10_000)) * 0.500001


def check_by_hand(run):
    points, labels, centers, means, scale, assigns = {}, {}, {}, {}, [], 0
    weights = defaultdict(lambda: 1)
    for block in answer_key(run):
        if isinstance(block, ReportTable) and block.header[-1] == "z":
            for _, value, z in block.rows:
                scores = (vector(value) - scale[0]) / scale[1]
                assert all(map(rounds_to, scores, z.strip("()").split(", ")))
        elif isinstance(block, ReportTable):
            assigns += 1
            assert all((centers[cluster] == mean).all() for cluster, mean in means.items())
            for name, point, *cells, nearest, remark in block.rows:
                points[name], labels[name] = vector(point), int(nearest)
                if "weight" in block.header:
                    weights[name] = Fraction(cells.pop(0))
                for center, square, root in zip(
                    centers.values(), cells[::2], cells[1::2], strict=True
                ):
                    exact = sum((points[name] - center) ** 2)
                    assert rounds_to(exact, square)
                    assert rounds_to(Fraction(float(exact) ** 0.5), root)
                squares = [*map(Fraction, cells[::2])]
                assert squares[int(nearest)] == min(squares)
                assert ("tie" in remark) == (squares.count(min(squares)) > 1)
        elif found := re.fullmatch(r"In z-scores: \(value - (.+)\) / (.+)", block.text):
            scale = [*map(vector, found.groups())]
        elif found := re.fullmatch(r"  cluster (\d+)(?::|.*point,) (.+)", block.text):
            members = found[2].split(", ")
            labels.update(dict.fromkeys(members, int(found[1])))
        elif found := re.fullmatch(r" +center (\d+) = (.+) / (.+) = (.+)", block.text):
            assert Fraction(found[3]) == sum(weights[each] for each in members)
            if points:
                total = sum(weights[each] * points[each] for each in members)
                assert (vector(found[2]) == total).all()
            quotient = vector(found[2]) / Fraction(found[3])
            assert all(map(rounds_to, quotient, found[4].strip("()").split(", ")))
            centers[int(found[1])] = means[int(found[1])] = vector(found[4])
        elif found := re.fullmatch(r"  center (\d+) = (.+)", block.text):
            centers[int(found[1])] = vector(found[2])
        elif block.text.startswith("SSE") and points:
            sse = sum(
                weights[name] * sum((point - centers[labels[name]]) ** 2)
                for name, point in points.items()
            )
            assert rounds_to(sse, block.text[4:])
    assert assigns >= run.iterations
    assert [labels[name] for name in points] == run.labels.tolist()


KINDS = {
    "whole": lambda rng, shape: rng.integers(0, 7, shape),
    "long": lambda rng, shape: rng.normal(0, 30, shape),
    "tiny": lambda rng, shape: rng.normal(0, 1e-9, shape),
    "close": lambda rng, shape: 55.75 + rng.normal(0, 1e-4, shape),
    "far outlier": lambda rng, shape: np.vstack([rng.normal(0, 1e-5, shape), [900] * shape[1]]),
}


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_every_number_follows_from_the_printed_coordinates(kind, standardize):
    for seed in range(18):
        points = KINDS[kind](np.random.default_rng(seed), (12, (1, 2, 4)[seed % 3]))
        init = ("random", "box", "partition")[seed // 6]
        check_by_hand(ka.fit(points, 3, seed=seed, init=init, standardize=standardize))


def test_a_near_tie_gets_the_digits_that_decide_it():
    run = ka.fit([(0, 0), (1.000001, 0), (2, 0)], centers=[(0, 0), (2, 0)])
    check_by_hand(run)
    assert workings(run).parts[0].rows[1].squares == ["1.000002", "0.999998"]


def test_the_distance_stands_beside_its_square(cli):
    rows = "".join(f"{x},{y}\n" for x, y in HAN)
    output = cli("run - --centers 2,10;5,8;1,2 --explain -o a.json", input=rows).stdout
    assert re.search(r"B +\(2, 5\) +25 +5 +18 +4\.2426 +10 +3\.1623 +2", output)
    assert "center 1 = (30, 30) / 5 = (6, 6)" in output
    assert "SSE 14.3333\n" in output


def test_a_tie_is_flagged(cli):
    output = cli("run - --centers 0,0;2,0 --explain -o a.json", input="0,0\n1,5\n2,0\n").stdout
    assert re.search(r"B +\(1, 5\) +26 +5\.099 +26 +5\.099 +0 +tie", output)
    assert "B is equally near centers 0, 1; a tie goes to the lowest number, 0." in output


def test_the_assign_after_an_early_stop_is_not_called_an_iteration():
    run = ka.fit(HAN, centers=HAN[::3], steps=1)
    leads = [block.lead.split(":")[0] for block in answer_key(run) if getattr(block, "lead", "")]
    assert leads == ["Iteration 1, assign", "Iteration 1, update", "Last assign, after the stop"]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["A1", "B2"], ["A1", "B2"]),
        (["Аня", "西瓜"], ["Аня", "西瓜"]),
        (None, ["A", "B"]),
        (["A1", "A1"], ["A", "B"]),
        (["A1", " "], ["A", "B"]),
        (["Ohio", "North Carolina"], ["A", "B"]),
    ],
)
def test_points_keep_short_distinct_names(names, expected):
    assert point_names(ka.Dataset([(0, 0), (1, 1)], names=names)) == expected


def test_there_is_a_name_for_as_many_points_as_explain_takes(cli):
    assert " ω " in cli("run --points 40 --explain -o a.json").stdout


def test_russian_working_has_decimal_commas():
    working = workings(ka.fit([(-1, 0), (-2, 1)], 1), words_in("ru"))
    assert str(working.parts[1].means[0]) == "(−3; 1) / 2 = (−1,5; 0,5)"


def test_a_start_from_groups_shows_their_means():
    points = [(1, 4), (1, 3), (0, 4), (5, 1), (6, 2), (4, 0)]
    start, first, *_ = workings(ka.fit(points, start_labels="1,1,2,2,1,2"))
    assert [(mean.members, str(mean)) for mean in start.means] == [
        (["A", "B", "E"], "(8, 9) / 3 = (2.6667, 3)"),
        (["C", "D", "F"], "(9, 5) / 3 = (3, 1.6667)"),
    ]
    assert [row.name for row in first.rows if row.switched] == ["C", "E"]


def test_one_column_needs_no_brackets():
    working = workings(ka.fit([2, 4, 10, 12, 3, 20, 30, 11, 25], centers="2;4"))
    assert [str(mean) for mean in working.parts[1].means] == ["5 / 2 = 2.5", "112 / 7 = 16"]
    assert [row.name for row in working.parts[0].rows if row.tied] == ["E"]


@pytest.mark.parametrize("standardize", [False, True])
def test_weighted_working_leads_to_the_run_s_own_result(standardize):
    for seed in range(12):
        rng = np.random.default_rng(seed)
        weights = rng.integers(1, 9, 10) if seed % 2 else rng.uniform(1e-6, 3, 10)
        data = ka.Dataset(rng.integers(0, 20, (10, 2)), weights=weights)
        run = ka.fit(data, 3, seed=seed, standardize=standardize)
        check_by_hand(run)
        working = workings(run)
        assert float(working.final_sse) == pytest.approx(run.sse, rel=1e-3)
        centers = [vector(mean.center.text.replace("−", "-")) for mean in working.final_means]
        assert np.array(centers, float) == pytest.approx(run.steps[-1].scaled_centers, abs=2e-3)


def tables_beside(run):
    return [beat.table for beat in run.timeline(Look(explain=True)).beats]


def test_the_table_beside_the_picture_stresses_the_nearest_center():
    tables = tables_beside(ka.fit(HAN, centers=HAN[::3]))
    distances = [table for table in tables if table.header[-1] == "joins"]
    assert len(distances) == 4
    for table in distances:
        for index, (_, *cells, joins) in enumerate(table.rows):
            nearest = np.argmin([float(cell) for cell in cells])
            assert joins == str(nearest)
            assert {column for row, column in table.stressed if row == index} == {nearest + 1, 4}


def test_the_tables_beside_the_picture_honour_weights():
    data = ka.Dataset([(1, 0), (5, 0), (9, 9)], weights=[3, 1, 2])
    points, *_, means, _ = tables_beside(ka.fit(data, centers="1,0;9,9"))
    assert (points.header[-1], points.rows[0]) == ("weight", ("A", "1", "0", "3"))
    assert means.rows[1] == ("x", "(1×3 + 5×1) / 4 =", "2")
