"""Slide numbers, the list of contents, and the notes in the terminal."""

import gc
import weakref
from collections.abc import Sequence
from dataclasses import replace
from unittest import mock

import numpy as np
import pytest
from driver import LOOK, Driver, slide
from pptx import Presentation as Deck
from support import small_run

import kmeans_anim as ka
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.results.act import Act
from kmeans_anim.story.contents import Contents, DeckContents

SCRIPT = """\
## Welcome
- text

> Greet the class.

## A run
```kmeans-anim
run --dataset blobs --points 30 --k 2
```

> Ask where they go.

## Goodbye
- text
"""


class Pages(Sequence):
    """200 slides, each made anew when it is asked for."""

    def __init__(self):
        self.made = []

    def __len__(self):
        return 200

    def __getitem__(self, index):
        act = replace(slide())
        self.made.append((index, weakref.ref(act)))
        return act


def long_lecture(pages=None, **options):
    contents = Contents([f"Topic {number}" for number in range(1, 201)])
    return Driver(pages or Pages(), contents=contents, **options)


@pytest.fixture
def movie(folder):
    (folder / "talk.md").write_text(SCRIPT)
    return ka.lecture("talk.md", size="640x360")


def texts(driver):
    """All that is written in the window."""
    with mock.patch.object(Pen, "text", autospec=True, side_effect=Pen.text) as text:
        driver.canvas.draw()
    return [call.args[3] for call in text.call_args_list]


def test_the_number_shown_is_that_of_the_same_slide_in_the_deck(movie):
    movie.save("talk.pptx")
    count = len(Deck("talk.pptx").slides)
    driver = Driver(movie.acts, contents=movie.contents)
    places = {}
    while driver.place[0] < 2:
        driver.press("right")
        driver.wait(100)
        places[driver.show.slide] = driver.place
        assert f"Slide {driver.show.slide}" in texts(driver)
    assert list(places) == list(range(2, count + 1))
    for number, place in places.items():
        driver.press(*str(number), "enter")
        assert driver.place == place
        opened = Driver(movie.acts, paused=False, contents=movie.contents, first_slide=number)
        opened.wait(100)
        assert opened.place == place


def test_an_edit_keeps_the_number_of_its_slide(movie):
    driver = Driver(movie.acts, contents=movie.contents, first_slide=4)
    driver.press("up", "end")
    assert driver.show.slide == 4
    driver.press("1", "enter", "3", "enter")
    assert (driver.show.slide, driver.run.k) == (3, 3)


def test_a_number_can_be_corrected_given_up_or_wrong():
    driver = long_lecture()
    driver.press("1", "shift", "3", "backspace", "2", "0")
    assert "Go to slide 120: press Enter" in texts(driver)
    driver.press("enter", "7", "escape", "enter", "8", "l", "enter", "9")
    driver.wait(10)
    driver.press("enter")
    assert driver.show.slide == 120
    for number in ("0", "201"):
        driver.press(*number, "enter")
        assert (driver.show.slide, driver.window.state.message) == (
            120,
            f"There is no slide {number}.",
        )


@pytest.mark.parametrize("key", ["m", "3"])
def test_a_single_run_has_no_slides(key):
    driver = Driver.showing(small_run())
    driver.press(key)
    assert driver.window.state.message == "Only a lecture has slides to go to."


def test_the_contents_are_picked_from_by_keys_without_making_any_other_act():
    pages = Pages()
    driver = long_lecture(pages, first_slide=40)
    driver.press("m")
    assert {"Topic 33", "40", "Topic 64", "2/7"} <= set(texts(driver))
    driver.press("down", "down", "up", "pagedown", "left", "enter")
    assert driver.show.slide == 40 + 1 + 32 - 16
    driver.press("m", "end", "down", "enter", "m", "home", "escape")
    assert driver.show.slide == 200
    assert [index for index, _ in pages.made] == [39, 56, 199]


def test_the_contents_are_picked_from_by_the_mouse():
    driver = long_lecture()
    driver.drag(driver.controls.cells["contents"].middle)
    menu = driver.window.state.cover
    driver.drag(menu.buttons[1].middle)
    driver.wheel((300, 200), -2)
    driver.mouse("move", menu.rows[70].middle, None)
    shown = driver.pixels
    assert "Topic 71" in texts(driver)
    assert np.array_equal(driver.pixels, shown)
    driver.drag(menu.rows[70].middle)
    assert (driver.show.slide, driver.window.state.cover) == (71, None)


def test_slides_under_one_heading_have_one_entry():
    driver = Driver([slide()] * 5, contents=Contents(["A", "A", "", "", "B"]), first_slide=2)
    driver.press("m")
    assert texts(driver)[1:-1] == ["1", "A", "3", "(no heading)", "4", "(no heading)", "5", "B"]
    driver.press("down", "enter")
    assert driver.show.slide == 3


def test_the_contents_of_a_script_make_no_later_scene():
    slide_beats = mock.Mock(return_value=[0])
    driver = Driver([slide()] * 3, contents=DeckContents(["A", "B", "C"], slide_beats))
    driver.press("m")
    assert "C" in texts(driver)
    assert {call.args for call in slide_beats.call_args_list} == {(0,)}


def test_pages_that_were_turned_are_let_go():
    pages = Pages()
    driver = long_lecture(pages)
    driver.press(*["pagedown"] * 12)
    gc.collect()
    assert [index for index, act in pages.made if act() is not None] == [12]


def test_an_edit_that_was_undone_can_be_redone_after_leaving_its_scene():
    driver = Driver([Act(small_run(2), LOOK), slide()])
    driver.press("up", "u", "]", "[", "y")
    assert driver.run.k == 3


def test_each_slides_notes_are_printed_once_on_coming_to_it(movie, capsys):
    driver = Driver(movie.acts, contents=movie.contents)
    driver.wait()
    assert capsys.readouterr().out == "\n== Slide 1: Welcome\nGreet the class.\n"
    driver.press("right", "right", "l", "n")
    assert capsys.readouterr().out == "\n== Slide 2: A run\nAsk where they go.\n"
    driver.press("]")
    assert capsys.readouterr().out.endswith(": Goodbye\n")
    driver.press("left")
    assert capsys.readouterr().out.endswith(": A run\nAsk where they go.\n")
    assert "Ask where they go." not in texts(driver)


def test_notes_cannot_work_the_terminal(capsys):
    act = replace(slide(), notes="[bold]one\x1b[2J\ntwo")
    Driver([act], contents=Contents(["\x1b[31mred"])).wait()
    printed = capsys.readouterr().out
    assert "\x1b" not in printed
    assert "[bold]one" in printed and printed.endswith("\ntwo\n")
