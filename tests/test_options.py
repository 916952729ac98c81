import numpy as np
import pytest

from kmeans_anim.errors import InputError
from kmeans_anim.options import Settings


def test_defaults():
    settings = Settings.of()
    assert (settings.k, settings.max_iter, settings.init, settings.seed) == (5, 50, "k-means++", 0)
    assert (settings.centers, settings.tol, settings.target_sse) == (None, None, None)


@pytest.mark.parametrize(
    "centers",
    ["1,5;2.5,1", " (1, 5); (2.5, 1e0); ", [(1, 5), (2.5, 1)], np.array([[1, 5], [2.5, 1]])],
)
def test_centers_give_k(centers):
    settings = Settings.of(centers=centers)
    assert (settings.k, settings.centers) == (2, ((1, 5), (2.5, 1)))


@pytest.mark.parametrize("name", ["kmeans++", "K-Means++"])
def test_spellings_of_plus_plus(name):
    assert Settings.of(init=name).init == "k-means++"


@pytest.mark.parametrize(
    ("option", "values"),
    [
        ("k", [0, 257, 2.5, True, "3"]),
        ("steps", [0, 10_001]),
        ("init", ["best", None]),
        ("seed", [-1, 0.5]),
        ("tol", [-1, np.nan, np.inf]),
        ("target_sse", [-1, np.nan]),
        ("restarts", [0, 1_001]),
        ("centers", ["", "1,2;3", "a,b", "1,2;;3,4", "nan,1", "1e200,0", []]),
        ("centers", [np.zeros((257, 2))]),
    ],
)
def test_a_bad_value_names_its_option(option, values):
    for value in values:
        with pytest.raises(InputError, match="--" + option.replace("_", "-")):
            Settings.of(**{option: value})


def test_conflicts_with_centers():
    with pytest.raises(InputError, match="--k is 3, but --centers gives 2 centers"):
        Settings.of(3, centers="0,0;1,1")
    with pytest.raises(InputError, match="--restarts"):
        Settings.of(centers="0,0;1,1", restarts=2)
