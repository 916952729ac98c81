"""A frame says nothing that a careful student could contradict."""

import re
from itertools import pairwise

import numpy as np
import pytest

import kmeans_anim as ka


def beats_of(movie):
    return movie.acts[0].timeline().beats


def said(beat):
    return " ".join([beat.caption.heading, *beat.caption.lines, *(s.status for s in beat.shots)])


def sses_in(text):
    found = re.search(r"SSE ([\d,.e−]+)(?: → ([\d,.e−]+))?", text)
    return [each for each in found.groups() if each] if found else []


def number(text):
    return float(text.replace(",", "").replace("−", "-"))


@pytest.mark.parametrize("scale", [1e-9, 0.07, 1, 1e5])
@pytest.mark.parametrize("seed", range(5))
def test_a_written_sse_never_rises_and_repeats_as_it_was(seed, scale):
    points = ka.generate(seed=seed).points * scale
    written = [sses_in(said(beat)) for beat in beats_of(ka.animate(ka.fit(points, seed=seed)))]
    for earlier, later in pairwise(filter(None, written)):
        assert later[0] == earlier[-1] and number(later[-1]) <= number(later[0])
    for panel in range(2):
        statuses = (b.shots[panel].status for b in beats_of(ka.animate(ka.compare(points))))
        values = [number(text) for status in statuses for text in sses_in(status)]
        assert len(values) > 3 and values == sorted(values, reverse=True)


@pytest.mark.parametrize("stop", [{"steps": 1}, {"tol": 99}, {"target_sse": 1e9}])
def test_the_closing_assign_is_no_iteration(stop):
    headings = [
        beat.caption.heading for beat in beats_of(ka.animate(ka.fit(ka.generate(), **stop)))
    ]
    assert headings[-3:] == ["Iteration 1", "Iteration 1", "Closing assign"]


@pytest.mark.parametrize("alone", [False, True])
def test_a_frame_with_an_empty_cluster_says_so(alone):
    result = ka.lesson("empty-cluster").result
    emptied = 0
    for beat in beats_of(ka.animate(result[0] if alone else result))[2:]:
        if len(np.unique(beat.shots[0].colouring.groups())) < 5:
            assert "is empty" in said(beat) and beat.is_key_step
            emptied += 1
    assert emptied


def test_restarts_are_owned_up_to_and_different_units_share_no_chart():
    timeline = ka.lesson("unscaled").acts[0].timeline()
    assert "best of 5 starts" in timeline.subtitle and not timeline.charts


@pytest.mark.parametrize("make", [ka.fit, ka.compare])
def test_questions_come_before_their_answers_and_show_nothing_new(make):
    result = make(ka.generate())
    beats = beats_of(ka.animate(result, ask=True))
    asked = [index for index, beat in enumerate(beats) if beat.asks]
    assert [beats[index + 1].caption.lit for index in asked] == [0, 1, 1]
    assert beats[asked[1]].caption.lines == ("Where will each center go?",)
    for index in asked:
        question, before = beats[index], beats[index - 1]
        assert question.charted_to == before.charted_to
        for shown, earlier in zip(question.shots, before.shots, strict=True):
            assert shown.colouring is earlier.colouring and shown.centers is earlier.centers
    assert len(beats_of(ka.animate(result))) == len(beats) - 3


def test_by_hand_works_its_sums_out_in_the_picture_and_starts_without_the_answer():
    beats = beats_of(ka.lesson("by-hand"))
    assert len(beats[0].shots) == 1 and beats[0].shots[0].colouring.groups is None
    assert beats[2].table.rows[4] == ("E (7, 5)", "5² + 4² = 41", "4² + 2² = 20", "1")
    assert beats[3].table.rows[:2] == (("cluster 0", "A, D", ""), ("x", "(2 + 4) / 2 =", "3"))
    cells = [cell for beat in beats for row in beat.table.rows for cell in row]
    sums = [re.fullmatch(r"(.+)² \+ (.+)² = (.+)", cell) for cell in cells]
    worked = np.array([each.groups() for each in sums if each], float)
    assert len(worked) >= 3 * 16
    np.testing.assert_allclose(worked[:, 0] ** 2 + worked[:, 1] ** 2, worked[:, 2])


def test_a_hair_of_sse_makes_no_winner():
    runs = ka.compare(ka.generate())
    last = beats_of(ka.animate(runs))[-1]
    assert len(runs.best) == 1 and "Practically equal" in said(last)
    assert not any(shot.best for shot in last.shots) and last.close_up is None
