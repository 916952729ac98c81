"""How the web page stores a picture."""

from base64 import b64decode
from io import BytesIO
from unittest import mock

import numpy as np
import pytest
from PIL import Image

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.export.recorder import Library, RecordingRenderer


@pytest.mark.parametrize(("colours", "is_exact"), [(11_000, True), (100_000, False)])
def test_a_picture_is_encoded_once_and_a_busy_chart_loses_nothing(colours, is_exact):
    random = np.random.default_rng(0)
    palette = random.integers(0, 256, (colours, 4), np.uint8)
    palette[:, 3] = 255
    pixels = palette[random.integers(0, colours, (200, 200))]
    library = Library()
    with mock.patch.object(
        Image.Image, "save", autospec=True, side_effect=Image.Image.save
    ) as save:
        Pen(RecordingRenderer(library, 200), 200).image(Box(0, 0, 200, 200), pixels[::-1])
    assert save.call_count == 1
    webp = library.take_new().split('"')[1].removeprefix("data:image/webp;base64,")
    stored = Image.open(BytesIO(b64decode(webp))).convert("RGBA")
    assert np.array_equal(stored, pixels) == is_exact
