"""A lecturer's own PowerPoint deck, to be saved with scenes in place of the slides with markers."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.errors import InputError
from kmeans_anim.export.files import checked_outputs, drafts
from kmeans_anim.export.frames import PROJECTOR_SIZE
from kmeans_anim.features.lecture.deck.background import background_of
from kmeans_anim.features.lecture.deck.file import open_deck, text_on, title_of
from kmeans_anim.features.lecture.deck.room import has_title_above, room_on, whole_slide
from kmeans_anim.features.lecture.deck.writer import replace_slide
from kmeans_anim.features.lecture.limits import MAX_SCENES, MAX_SLIDES
from kmeans_anim.features.lecture.marker import has_marker, has_near_miss
from kmeans_anim.features.lecture.own_slides import (
    check_count,
    check_near_misses,
    read_commands,
    read_slides_file,
    scene_of_slide,
    size_within,
    where_scenes_are,
)
from kmeans_anim.features.lecture.staging import Staging
from kmeans_anim.movie import Movie
from kmeans_anim.results.act import Act
from kmeans_anim.text import printable


class DeckLecture(Movie):
    """Its acts are only the scenes: we cannot draw the other slides, and leave them as they are."""

    def __init__(self, path: Path, staging: Staging) -> None:
        self._path = path
        self._content = read_slides_file(path)
        deck = open_deck(path, self._content)
        slides = list(deck.slides)
        check_count(path, len(slides), "slides", MAX_SLIDES)
        texts = dict(enumerate(map(text_on, slides)))
        marked = {index: text for index, text in texts.items() if has_marker(text)}
        check_count(path, len(marked), "scenes", MAX_SCENES)
        near_misses = [index + 1 for index, text in texts.items() if has_near_miss(text)]
        check_near_misses(path, near_misses, has_scenes=bool(marked))
        commands = read_commands(path, marked, range(1, len(slides) + 1), staging)
        self._scene_at: dict[int, Act] = {}
        for index, command in commands.items():
            slide = slides[index]
            # A title that the picture would cover is drawn in the picture.
            heading = "" if has_title_above(slide, whole_slide(deck)) else title_of(slide)
            act = scene_of_slide(path, index + 1, command, staging, heading, background_of(slide))
            self._scene_at[index] = _sized(act, room_on(slide, whole_slide(deck)))
        closing = where_scenes_are(index + 1 for index in marked)
        super().__init__(list(self._scene_at.values()), closing)

    def save(self, *paths: str | os.PathLike[str]) -> list[Path]:
        sources = [str(self._path), *(act.source for act in self.acts)]
        checked = checked_outputs(paths, sources)
        if not checked or any(path.suffix.lower() != ".pptx" for path in checked):
            self._refuse("For any other format")
        deck = open_deck(self._path, self._content)
        slides = list(deck.slides)
        for index, act in self._scene_at.items():
            replace_slide(deck, slides[index], act)
        with drafts(sources) as made:
            for path in checked:
                with made.for_path(path).open("xb") as file:
                    deck.save(file)
        return checked

    def show(self, *, paused: bool = False) -> NoReturn:
        self._refuse("For the window")

    def live(self, *, paused: bool = False) -> NoReturn:
        self._refuse("For the window")

    def _repr_html_(self) -> Any:
        """A notebook has no player for a deck, and shows its description."""

    def _refuse(self, purpose: str) -> NoReturn:
        raise InputError(
            f"'{printable(self._path)}' can only become another deck, with -o new.pptx. "
            f"{purpose}, export a PDF from your slide program, and run: "
            f"kmeans-anim lecture {printable(self._path.with_suffix('.pdf').name)}"
        )


def _sized(act: Act, room: Box) -> Act:
    """The picture has the room's shape. --size only says how many pixels it may have."""
    size = size_within((room.width, room.height), act.look.size or PROJECTOR_SIZE)
    return replace(act, look=replace(act.look, size=size))
