import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kmeans_anim.cli.scene_line import SceneParser
from kmeans_anim.errors import InputError
from kmeans_anim.features.lecture.marker import (
    HYPHEN_BREAK,
    MarkerReader,
    has_marker,
    has_near_miss,
)

COMMANDS = [
    "run --k 3 --seed 120 --dataset blobs --init k-means++ --standardize",
    "compare --k 2 --k 12 --show lines,rings --no-loop --points=250",
    "run my-data.csv --x petal_width --y weight --missing -999 --target-sse 0.25",
    "run --standardize data/week_3.csv --columns 2-4",
    "lesson --pages last many-columns",
    "elbow --max-k 8 --size 800x600",
]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("slides")
    (folder / "data").mkdir()
    for name in ("my-data.csv", "data/week_3.csv", "第3周.csv"):
        (folder / name).touch()
    return MarkerReader(SceneParser().vocabulary(), folder).command_in


@settings(max_examples=150)
@given(st.sampled_from(COMMANDS), st.sampled_from(["--", "–", "—"]), st.data())
def test_a_command_survives_dashes_and_lines_broken_anywhere(read, command, dashes, data):
    text = f"[[kmeans-anim {command}]]".replace("--", dashes)
    places = data.draw(st.sets(st.integers(1, len(text) - 1), max_size=6))
    for place in sorted(places, reverse=True):
        before = text[:place]
        if before.endswith("-") and before[-2].isalpha():
            before = before[:-1] + HYPHEN_BREAK
        else:
            before = before.rstrip(" ") + "\n"
        text = before + text[place:].lstrip(" ")
    assert read(f"• Try this: {text} 3 / 12") == tuple(command.split())


@pytest.mark.parametrize(
    ("bent", "typed"),
    [
        ("[[Kmeans–anim Run –K 3]]", "run --k 3"),
        ("[ [ kmeans-anim\u00a0run - -k\u202f3 -seed 1 ] ]", "run --k 3 --seed 1"),
        ("[[kmeans-anim run -k 3 --pro\ufb01le]]", "run --k 3 --profile"),
        (
            f"[[kmeans-anim run --stan{HYPHEN_BREAK}dardize --\nseed 2]]",
            "run --standardize --seed 2",
        ),
        ("[[kmeans-anim run --title “It’s 3 – 4\nwords”]]", 'run --title "It’s 3 – 4 words"'),
        ("[[kmeans-anim run --title ‘‘a b’’ --x ‘c d’]]", "run --title 'a b' --x 'c d'"),
        ("[[kmeans-anim run --title „a b“ --x «\u00a0c d\u00a0»]]", "run --title 'a b' --x 'c d'"),
        (
            "[[kmeans-anim run --centers ”−1,5;2,–1” --missing −9]]",
            "run --centers -1,5;2,-1 --missing -9",
        ),
        ("[[kmeans-anim run --x “mass [g]”]]", "run --x 'mass [g]'"),
        ("[[kmeans-anim run --title “三个\n簇”]]", "run --title 三个簇"),
        (
            "[[kmeans-anim run data/week 3.csv --x bill length]]",
            "run data/week_3.csv --x bill_length",
        ),
        ("[[kmeans-anim run --k 3\nmy-data.csv]]", "run --k 3 my-data.csv"),
        ("[[kmeans-anim run --x a \\\n  --k 3 \\ my-data.csv]]", "run --x a --k 3 my-data.csv"),
        ("[[kmeans-anim run 第 3 周 .csv --k 3]]", "run 第3周.csv --k 3"),
        ("]]kmeans-anim run --k 3[[ הנה", "run --k 3"),
        ("[[kmeans-anim run]] and its shadow [[kmeans-anim run]]", "run"),
    ],
)
def test_what_slide_programs_do_to_a_command_is_undone(read, bent, typed):
    assert list(read(bent)) == shlex.split(typed)


@pytest.mark.parametrize(
    "text", ["kmeans-anim run --k 3", "[kmeans-anim run]", "x[[1]] kmeans-anim run"]
)
def test_a_mere_mention_is_no_marker(text):
    assert not has_marker(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[[kmeans-anim run --k 3]", "close it with"),
        ("[[kmeans-anim run [[kmeans-anim elbow]]", "close it with"),
        ("[[kmeans-anim run " + "x " * 2000 + "]]", "2,000 characters"),
        ("[[kmeans-anim run]] [[kmeans-anim elbow]]", "only one scene"),
        ("[[kmeans-anim run --title “open]]", "quotes"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_marker_that_cannot_be_read_says_why(read, text, words):
    with pytest.raises(InputError, match=words):
        read(text)


def test_a_marker_that_a_right_to_left_paragraph_has_shuffled_is_a_near_miss():
    assert has_near_miss("kmeans-anim run --k 2 --[[\r\n]]pages last")
    assert not has_near_miss("kmeans-anim gives x[[1]]")


@pytest.mark.parametrize("program", ["python -m kmeans_anim", "python3 –m kmeans anim"])
def test_the_program_run_through_python_is_a_near_miss(program):
    assert has_near_miss(f"[[{program} run --k 3]]")
    assert not has_near_miss(f"Type {program} run --k 3")
