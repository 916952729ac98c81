import numpy as np
import pytest
from support import scene_of, small_run

import kmeans_anim as ka
from kmeans_anim.story.styles import COLOURS, spread_styles


def beats_of(result, **options):
    return scene_of(result, **options).timeline.beats


def text_of(beat, rings=True):
    return " ".join(beat.caption.body(rings))


def test_a_run_opens_grey_then_seeds_pick_by_pick():
    beats = beats_of(small_run(k=4))
    assert [len(beat.shots[0].centers) for beat in beats[:6]] == [0, 1, 2, 3, 4, 4]
    kinds = [beat.shots[0].colouring.kind for beat in beats[:6]]
    assert kinds == ["plain", "distances", "distances", "distances", "plain", "nearest"]


def test_points_are_weighted_by_their_distance():
    run = small_run(init="farthest")
    shot = beats_of(run)[1].shots[0]
    by_distance = np.argsort(np.hypot(*(run.points - shot.centers[0]).T))
    ranks = shot.colouring.groups()[by_distance]
    assert (ranks[0], ranks[-1]) == (0, 4)
    assert (np.diff(ranks) >= 0).all()


def test_seeding_stays_brief_at_large_k():
    beats = beats_of(ka.fit(ka.generate(), 100))
    assert sum(beat.caption.heading == "Starting centers" for beat in beats) == 5


def test_captions_count_the_points_that_are_ringed():
    beats = beats_of(ka.fit(ka.generate()))
    ringed = [(beat, beat.shots[0].switchers()) for beat in beats if beat.shots[0].switchers]
    assert len(ringed) > 3
    for beat, switchers in ringed:
        assert beat.caption.body(True)[1].startswith(f"{len(switchers)} point")
        assert "(ringed)" in text_of(beat)
        assert "(ringed)" not in text_of(beat, rings=False)


def test_too_many_switchers_are_neither_ringed_nor_said_to_be():
    beat = beats_of(ka.fit(ka.generate(points=30_000), steps=1))[-1]
    assert beat.shots[0].switchers is None
    assert "ringed" not in text_of(beat)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({}, "no center will move again"),
        ({"steps": 1}, "limit of 1 iteration is"),
        ({"tol": 0.5}, "as far as 0.5"),
        ({"target_sse": 2000}, "target, 2000"),
    ],
)
def test_the_last_beat_says_why_and_its_colours_match_its_centers(options, said):
    run = ka.fit(ka.generate(), **options)
    last = beats_of(run)[-1]
    assert said in text_of(last)
    assert np.array_equal(last.shots[0].colouring.groups(), run.predict(run.points))
    assert np.array_equal(last.shots[0].centers, run.centers)


def test_an_empty_cluster_is_named_and_is_not_convergence():
    beats = beats_of(small_run(centers=[(2, 2), (8, 8), (90, 90)]))
    assert "Cluster 2 was empty" in text_of(beats[3])
    assert beats[-1].caption.heading != "Iteration 1"


@pytest.mark.parametrize(("fps", "pause"), [(25, 1), (60, 2.5), (7, 0.3), (1, 0.1), (25, 0)])
def test_samples_are_gapless_and_rest_on_every_beat(fps, pause):
    timeline = scene_of(small_run()).timeline
    samples = list(timeline.samples(fps, pause))
    assert [s.start for s in samples] == [0, *np.cumsum([s.length for s in samples])[:-1]]
    resting = [s.moment.beat for s in samples if s.moment.progress == 1]
    assert resting == list(range(len(timeline.beats)))
    assert samples[-1].length >= 3 * fps


def test_an_iteration_lasts_one_pause():
    timeline = scene_of(ka.fit(ka.generate())).timeline
    starts = {s.moment.beat: s.start for s in timeline.samples(25, 2) if s.moment.progress == 1}
    assert starts[8] - starts[6] == starts[10] - starts[8] == 50


def test_a_finished_panel_holds_and_only_equal_k_has_a_best():
    data = ka.generate("blobs")
    slow, quick = runs = ka.compare(data)
    assert quick.iterations < slow.iterations
    beats = beats_of(runs)
    for beat in beats[2 * quick.iterations :]:
        assert np.array_equal(beat.shots[1].centers, quick.centers)
    assert [shot.best for shot in beats[-1].shots] == [False, True]
    assert text_of(beats[-1]) == "Lowest SSE: k-means++."
    assert not any(shot.best for shot in beats_of(ka.compare(data, [2, 3]))[-1].shots)


def test_elbow_grows_k_and_ends_on_its_suggestion():
    headings = [beat.caption.heading for beat in beats_of(ka.elbow(ka.generate("blobs"), 6))]
    assert headings == [*(f"k = {k}" for k in range(1, 7)), "Suggested: k = 5"]
    assert beats_of(ka.elbow(ka.generate(), 6))[-1].caption.heading == "No clear clusters"


def test_truth_has_its_panel_and_table():
    last = beats_of(ka.fit(ka.generate("twenty"), centers="1,5;2.5,1"), truth=True)[-1]
    assert "19 of 20" in text_of(last)
    assert last.table.rows == (("0", "10", "0"), ("1", "1", "9"))
    assert last.shots[0].status == "Adjusted Rand index 0.80"


def test_clusters_that_share_a_colour_are_not_neighbours():
    centers = ka.fit(ka.generate(points=3000), 48).centers
    styles = np.array(spread_styles(centers))
    nearest = np.linalg.norm(centers[:, None] - centers, axis=2).argsort(axis=1)[:, 1]
    assert sorted(styles) == list(range(48))
    assert not (styles % COLOURS == styles[nearest] % COLOURS).any()
