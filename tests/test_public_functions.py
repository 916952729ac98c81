"""What an editor and help() show of the public API."""

import doctest
import inspect
import re
import shutil
import typing

import pytest
from support import SAMPLES, small_run

import kmeans_anim as ka

PUBLIC = {name: getattr(ka, name) for name in ka.__all__}
FUNCTIONS = {name: each for name, each in PUBLIC.items() if inspect.isfunction(each)}
FUNCTIONS |= {
    f"Movie.{name}": each
    for name, each in vars(ka.Movie).items()
    if inspect.isfunction(each) and not name.startswith("_")
}
FUNCTIONS["Photo.save"] = ka.Photo.save
FUNCTIONS["Run.predict"] = ka.Run.predict


def parameters_of(function):
    return [each for each in inspect.signature(function).parameters.values() if each.name != "self"]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_keyword_is_listed_with_its_type(name):
    for parameter in parameters_of(FUNCTIONS[name]):
        assert parameter.kind != parameter.VAR_KEYWORD
        assert parameter.annotation not in (parameter.empty, typing.Any), parameter.name


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_docstring_has_every_parameter_and_the_return_value(name):
    function = FUNCTIONS[name]
    text = inspect.getdoc(function)
    described = re.search(r"(?s)Parameters\n-+\n(.*?)\n\n(Returns|Examples)\n-", text)
    lines = described[1].splitlines() if described else []
    names = re.findall(r"\w+", " ".join(x.split(" : ")[0] for x in lines if not x.startswith(" ")))
    assert sorted(names) == sorted(each.name for each in parameters_of(function))
    assert "Returns\n-------" in text or function.__annotations__["return"] is None


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_example_in_the_docstring_runs(name, folder):
    shutil.copytree(SAMPLES, "sample_data")
    (example,) = doctest.DocTestFinder().find(FUNCTIONS[name], name, globs={"ka": ka})
    outcome = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(example)
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize(
    ("slip", "keyword"),
    [
        (lambda: ka.fit([1, 2, 3], n_clusters=3), "n_clusters"),
        (lambda: ka.animate(small_run(), colour="red"), "colour"),
        (lambda: ka.elbow([1, 2, 3, 4, 5], k=3), "k"),
    ],
)
def test_no_keyword_is_ignored(slip, keyword):
    with pytest.raises(TypeError, match=f"'{keyword}'"):
        slip()
