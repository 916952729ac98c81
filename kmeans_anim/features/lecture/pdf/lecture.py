"""Plays a lecturer's own PDF, with a scene in place of each page that has a marker."""

import os
import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from kmeans_anim.errors import Advice
from kmeans_anim.export.files import checked_outputs, drafts
from kmeans_anim.features.lecture.limits import MAX_SCENES
from kmeans_anim.features.lecture.marker import has_marker, has_near_miss
from kmeans_anim.features.lecture.own_slides import (
    check_count,
    check_near_misses,
    read_commands,
    scene_of_slide,
    size_within,
    where_scenes_are,
)
from kmeans_anim.features.lecture.pdf.contents import contents_of, slide_numbers
from kmeans_anim.features.lecture.pdf.file import PdfFile
from kmeans_anim.features.lecture.pdf.page import PdfPage, heading_of, text_of
from kmeans_anim.features.lecture.staging import LazyList, Staging
from kmeans_anim.movie import Movie
from kmeans_anim.options import DEFAULT_SIZE
from kmeans_anim.results.act import Act

if TYPE_CHECKING:
    from kmeans_anim.window.window import Window


class PdfLecture(Movie):
    """The movie of a PDF. Saved as a PDF again, it keeps the lecturer's own pages."""

    def __init__(self, path: Path, staging: Staging) -> None:
        file = PdfFile(path)
        if staging.publish_notes:
            advice = "A PDF has no speaker notes, so --notes cannot put yours in the page."
            warnings.warn(advice, Advice, stacklevel=1)
        self._file = file
        self._staging = staging
        self._numbers = slide_numbers(file.labels)
        # Most pages have this one, and the window, a video or a deck takes it.
        self._shape, _ = Counter(file.sizes).most_common(1)[0]
        marked = _marked_pages(file, self._numbers)
        self._commands = read_commands(path, marked, self._numbers, staging)
        self._repeats = set(filter(self._repeats_a_scene, self._commands))
        # The page of each act.
        self._pages = [page for page in range(len(file.sizes)) if page not in self._repeats]
        contents = contents_of(file, self._numbers, self._pages)
        # A number past the end is refused now, and not when the window opens.
        contents.position_of(staging.first_slide)
        super().__init__(
            LazyList(len(self._pages), self._make_act),
            closing=where_scenes_are(self._numbers[page] for page in marked),
            contents=contents,
            first_slide=staging.first_slide,
            publish_notes=staging.publish_notes,
        )

    def save(self, *paths: str | os.PathLike[str]) -> list[Path]:
        sources = [str(self._file.path), *filter(None, (act.source for act in self.acts))]
        checked = checked_outputs(paths, sources)
        pdfs = [path for path in checked if path.suffix.lower() == ".pdf"]
        others = [path for path in checked if path not in pdfs]
        # The other movie's drafts join these, so that all the files appear or none.
        with drafts(sources) as made:
            for path in pdfs:
                self._write_pdf(made.for_path(path))
            if others or not pdfs:
                self._movie_for(others).save(*others)
        return list(made.by_path)

    def _once_open(self, window: "Window") -> None:
        """Show the first page, and then make every scene, so that none can fail before a class."""
        window.figure.canvas.flush_events()
        window.figure.canvas.draw()
        try:
            list(self.acts)
        except BaseException:
            window.close()
            raise

    def _repeats_a_scene(self, page: int) -> bool:
        """Beamer writes a slide once for each pause in it, and its scene should play only once."""
        if self._commands.get(page - 1) != self._commands[page]:
            return False
        return self._numbers[page] == self._numbers[page - 1]

    def _make_act(self, index: int) -> Act:
        page = self._pages[index]
        if page in self._commands:
            act = scene_of_slide(
                self._file.path,
                self._numbers[page],
                self._commands[page],
                self._staging,
                heading=heading_of(self._file.lines(page)),
                background=self._file.background(page),
            )
        else:
            act = Act(PdfPage(self._file, page), replace(self._staging.look, title=""))
        return self._sized(act, self._shape, DEFAULT_SIZE)

    def _sized(self, act: Act, shape: tuple[float, float], bounds: tuple[int, int]) -> Act:
        size = self._staging.look.size or size_within(shape, bounds)
        return replace(act, look=replace(act.look, size=size))

    def _write_pdf(self, path: Path) -> None:
        from kmeans_anim.features.lecture.pdf.writer import write_with_scenes

        scenes = {}
        for page, act in zip(self._pages, self.acts, strict=True):
            if page in self._commands:
                scenes[page] = self._sized(act, self._file.sizes[page], DEFAULT_SIZE)
        write_with_scenes(path, self._file, scenes, self._repeats)

    def _movie_for(self, paths: Sequence[Path]) -> Movie:
        """A plain movie in the slides' shape, with as many pixels as these formats have."""
        from kmeans_anim.export.frames import PROJECTOR_SIZE

        is_projected = any(path.suffix.lower() in (".html", ".pptx") for path in paths)
        bounds = PROJECTOR_SIZE if is_projected else DEFAULT_SIZE
        return Movie(
            [self._sized(act, self._shape, bounds) for act in self.acts],
            contents=self.contents,
            first_slide=self.first_slide,
            publish_notes=self.publish_notes,
        )


def _marked_pages(file: PdfFile, numbers: Sequence[int]) -> dict[int, str]:
    """The text of each page on which a marker can be seen. Near misses are reported."""
    pages = []
    near_misses = []
    for page, text in enumerate(file.texts()):
        if has_marker(text):
            pages.append(page)
        elif has_near_miss(text):
            near_misses.append(numbers[page])
    check_count(file.path, len(pages), "scenes", MAX_SCENES)
    check_near_misses(file.path, near_misses, has_scenes=bool(pages))
    texts = {page: text_of(file.lines(page)) for page in pages}
    return {page: text for page, text in texts.items() if has_marker(text)}
