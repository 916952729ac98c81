"""The picture that the architecture page shows how to add."""

import re

import numpy as np
from support import ROOT, count_of, gif_frames

import kmeans_anim as ka
from kmeans_anim.drawing.theme import theme_of
from kmeans_anim.options import Look
from kmeans_anim.story.shots import styles_of


def test_a_new_exhibit_keeps_the_clusters_colours_in_a_gif(folder):
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    exec(re.search(r"(?s)```python\n(.*?)```", page)[1], {"__name__": __name__})
    ((pixels, _),) = gif_frames("sizes.gif")
    run = ka.fit(ka.generate())
    areas = np.array([count_of(pixels, theme_of(Look()).colour(style)) for style in styles_of(run)])
    assert np.allclose(areas / areas.sum(), run.sizes / run.sizes.sum(), atol=0.005)
