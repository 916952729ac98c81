"""A column is found, and a row is named, in one way everywhere."""

import numpy as np
import pandas as pd
import pytest

import kmeans_anim as ka
from kmeans_anim.options import Look
from kmeans_anim.results.report import ENGLISH
from kmeans_anim.story.projection import named_view
from kmeans_anim.story.row_names import row_name


@pytest.mark.parametrize("spelt", [str, str.upper, str.title, " {} ".format])
def test_a_name_that_generate_takes_also_chooses_the_view(spelt):
    x = spelt("petal_width_cm")
    assert ka.generate("iris", x=x).columns[0] == "petal_width_cm"
    data = ka.generate("iris", columns="all")
    ka.animate(ka.fit(data, 2), x=x)
    assert named_view(data, Look(x=x, y=2)) == (3, 1)


def test_a_frames_columns_go_by_the_same_rule():
    data = ka.Dataset([[0, 10], [10, 0]], ("Age", "Net income"))
    frame = pd.DataFrame({"netincome": [1], "other": [7], "AGE": [2]})
    assert data.matching(frame, "centers").tolist() == [[2, 1]]
    with pytest.raises(ValueError, match="no column 'Net income'"):
        data.matching(frame[["other", "AGE"]], "centers")


def test_a_row_goes_by_its_name_then_its_line_then_its_place():
    data = ka.Dataset([1, 2, 3], names=["Ann\x1b", " ", ""], lines=np.array([2, 5, 0]))
    assert [row_name(data, row, ENGLISH) for row in range(3)] == ["Ann\\x1b", "line 5", "point 3"]
