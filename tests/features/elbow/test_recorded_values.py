"""How values were recorded, and how a shape bends, must not pass for clusters."""

from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_digits

import kmeans_anim as ka
from benchmarks.choosing_k import (
    CURVED,
    RECORDED,
    RECORDED_CLUSTERS,
    UNEVEN_STEPS,
    times_on_a_circle,
    verdict,
)
from kmeans_anim.features.elbow.repeats import with_repeats_spread
from kmeans_anim.features.elbow.valleys import Valleys

CASES = Path(__file__).parent / "cases"


def is_clear(points, **options):
    return ka.elbow(points, restarts=2, **options).clear


@pytest.mark.parametrize("name", ["age_income", "ratings_imputed"])
@pytest.mark.parametrize("standardize", [False, True])
def test_rounded_and_filled_in_tables_have_no_clusters(name, standardize):
    assert not is_clear(ka.read_table(CASES / f"{name}.csv"), standardize=standardize)


@pytest.mark.parametrize("kind", [*RECORDED, *CURVED, *RECORDED_CLUSTERS, *UNEVEN_STEPS])
def test_generated_records_and_curves_are_judged_right(kind):
    assert verdict(kind, columns=2, seed=500) == "right"


@pytest.mark.parametrize(
    "record",
    [
        lambda ages, chance: np.where(chance < 0.6, np.round(ages / 5) * 5, ages.round()),
        lambda ages, chance: np.round(ages / 5) * 5 - 0.01 * (chance < 0.6) - 0.04 * (chance < 0.3),
        lambda ages, chance: ages.clip(32, 50),
        lambda ages, chance: np.where(chance < 0.1, 0, ages + 100),
        lambda ages, chance: np.where(chance < 0.1, 0, (ages + 100).round()),
    ],
    ids=["heaped", "prices", "clipped", "zero for missing", "rounded, with zero for missing"],
)
def test_piles_of_one_value_are_not_clusters(record):
    rng = np.random.default_rng(0)
    assert not is_clear(record(rng.normal(40, 10, 800), rng.random(800)))


@pytest.mark.parametrize("columns", [2, 3])
def test_an_even_ring_or_sphere_has_no_clusters(columns):
    points = np.random.default_rng(0).normal(size=(2_000, columns))
    assert not is_clear(points / np.linalg.norm(points, axis=1, keepdims=True), max_k=6)


def test_weights_rounded_in_two_units_have_no_clusters():
    rng = np.random.default_rng(0)
    steps = rng.choice([5, 4.536], 600)
    weights = np.round(rng.normal(77, 11, 600) / steps) * steps
    assert not ka.elbow(np.column_stack([weights.round(1), rng.normal(1.7, 0.08, 600)])).clear


@pytest.mark.parametrize("decimals", [3, 17])
def test_months_on_a_circle_have_no_clusters_and_no_outliers(decimals):
    angles = np.random.default_rng(0).integers(12, size=600) * np.pi / 6
    result = ka.elbow(np.column_stack([np.sin(angles), np.cos(angles)]).round(decimals))
    assert (result.clear, result.outliers) == (False, [])


def test_tight_groups_of_whole_numbers_are_not_steps_of_a_scale():
    points = np.repeat([1, 2, 3, 14, 15, 16, 31, 32, 33, 55, 56, 57], 6)
    result = ka.elbow(points, restarts=2)
    assert (result.suggested_k, result.clear) == (4, True)


def test_clumps_on_a_ring_are_clusters():
    angles = np.random.default_rng(0).normal(np.arange(400) % 4 * np.pi / 2, 0.25)
    result = ka.elbow(np.column_stack([np.cos(angles), np.sin(angles)]), 6, restarts=2)
    assert (result.suggested_k, result.clear) == (4, True)


def test_a_narrow_gap_between_large_blocks_is_no_bridge():
    points = np.random.default_rng(0).random((4_000, 2)) * (2, 1)
    result = ka.elbow(points[abs(points[:, 0] - 1) > 0.06], 4, restarts=2)
    assert (result.suggested_k, result.clear) == (2, True)


def test_blank_pixels_do_not_hide_handwritten_digits():
    digits = load_digits(n_class=2).data
    assert Valleys(digits).separation(ka.fit(digits, 2).centers).complete


def test_ratings_are_spread_over_their_own_step_and_fine_values_stay():
    rng = np.random.default_rng(0)
    points = np.column_stack([np.arange(500) % 5, rng.random(500)])
    moves = abs(with_repeats_spread(points, rng) - points).max(axis=0)
    assert moves == pytest.approx([0.5, 0], abs=0.01)


def test_several_circles_at_once_are_no_clusters():
    assert verdict(times_on_a_circle, 10, 1) == "right"


@pytest.mark.parametrize("seed", [9, 10])
def test_two_even_angles_are_no_clusters(seed):
    angles = np.random.default_rng(seed).uniform(0, 2 * np.pi, (800, 2))
    assert not is_clear(np.hstack([np.sin(angles), np.cos(angles)]))


def test_two_camps_stay_clear_though_each_answer_alone_has_a_perfect_silhouette():
    result = ka.elbow(np.repeat([1, 2, 3, 4, 5, 6, 7], [60, 90, 60, 1, 60, 90, 60]))
    assert (result.suggested_k, result.clear) == (2, True)
