"""A key's diagram must show the very clusters that its answer gives."""

import numpy as np
import pytest
from recording import RecordingPen

import kmeans_anim as ka
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.theme import shape
from kmeans_anim.features.worksheet.diagram import paint_diagram
from kmeans_anim.story.words import words_in

POINTS = np.array([(1, 1), (2, 3), (8, 1), (9, 2), (7, 3), (3, 8), (5, 9), (4, 7)])


@pytest.mark.parametrize("k", [2, 3])
def test_each_point_has_its_clusters_shape_and_a_line_to_its_own_center(k):
    run = ka.fit(POINTS, k)
    pen = RecordingPen()
    words = words_in("en", "kmeans_anim.features.worksheet")
    paint_diagram(Box(0, 0, 300, 300), run, run.steps[-1], 9, words, pen)
    points = pen.discs[-k - len(POINTS) : -k]
    rings = pen.discs[-k:]
    lines = [line.corners for line in pen.strokes]
    for point, label in zip(points, run.labels.tolist(), strict=True):
        assert point.shape is shape(label)
        (line,) = [line for line in lines if np.allclose(line[0], point.place)]
        np.testing.assert_allclose(line[1], rings[label].place)
    places = np.array([point.place for point in points])
    for cluster, ring in enumerate(rings):
        np.testing.assert_allclose(ring.place, places[run.labels == cluster].mean(axis=0))
