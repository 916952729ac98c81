"""Plays a lecturer's own PDF, with a scene in place of each page that has a marker."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from kmeans_anim.export.files import checked_outputs, drafts
from kmeans_anim.features.lecture.marker import has_marker
from kmeans_anim.features.lecture.own_slides import read_commands, scene_of_slide, size_within
from kmeans_anim.features.lecture.pdf_contents import contents_of, slide_numbers
from kmeans_anim.features.lecture.pdf_file import PdfFile
from kmeans_anim.features.lecture.pdf_page import PdfPage, heading_of, text_of
from kmeans_anim.features.lecture.staging import Staging
from kmeans_anim.movie import Movie
from kmeans_anim.options import DEFAULT_SIZE
from kmeans_anim.results.act import Act


class PdfLecture(Movie):
    """The movie of a PDF. Saved as a PDF again, it keeps the lecturer's own pages."""

    def __init__(self, path: Path, staging: Staging) -> None:
        self._file = PdfFile(path)
        self._staging = staging
        numbers = slide_numbers(self._file.labels)
        self._scene_at, self._repeats = _scenes_in(self._file, numbers, staging)
        self._pages = [page for page in range(len(numbers)) if page not in self._repeats]
        contents = contents_of(self._file, self._pages)
        # A number past the end is refused now, and not when the window opens.
        contents.position_of(staging.first_slide)
        super().__init__(
            self._acts_within(DEFAULT_SIZE),
            contents=contents,
            first_slide=staging.first_slide,
            publish_notes=staging.publish_notes,
        )

    def save(self, *paths: str | os.PathLike[str]) -> list[Path]:
        sources = [str(self._file.path), *(act.source for act in self._scene_at.values())]
        checked = checked_outputs(paths, sources)
        pdfs = [path for path in checked if path.suffix.lower() == ".pdf"]
        others = [path for path in checked if path not in pdfs]
        written = []
        # The PDFs are put in place only once the other files are.
        with drafts(sources) as made:
            for path in pdfs:
                self._write_pdf(made.for_path(path))
            if others or not pdfs:
                written = self._movie_for(others).save(*others)
        return [*pdfs, *written]

    def _write_pdf(self, path: Path) -> None:
        from kmeans_anim.features.lecture.pdf_writer import write_with_scenes

        scenes = {
            page: self._sized(act, self._file.sizes[page], DEFAULT_SIZE)
            for page, act in self._scene_at.items()
        }
        write_with_scenes(path, self._file, scenes, self._repeats)

    def _movie_for(self, paths: Sequence[Path]) -> Movie:
        """A plain movie in the slides' shape, with as many pixels as these formats have."""
        from kmeans_anim.export.frames import PROJECTOR_SIZE

        is_projected = any(path.suffix.lower() in (".html", ".pptx") for path in paths)
        return Movie(
            self._acts_within(PROJECTOR_SIZE if is_projected else DEFAULT_SIZE),
            contents=self.contents,
            first_slide=self.first_slide,
            publish_notes=self.publish_notes,
        )

    def _acts_within(self, bounds: tuple[int, int]) -> list[Act]:
        ((commonest_shape, _),) = Counter(self._file.sizes).most_common(1)
        size = self._staging.look.size or size_within(commonest_shape, bounds)
        look = replace(self._staging.look, title="", size=size)
        acts = []
        for page in self._pages:
            if page in self._scene_at:
                acts.append(self._sized(self._scene_at[page], commonest_shape, bounds))
            else:
                acts.append(Act(PdfPage(self._file, page), look))
        return acts

    def _sized(self, act: Act, shape: tuple[float, float], bounds: tuple[int, int]) -> Act:
        size = self._staging.look.size or size_within(shape, bounds)
        return replace(act, look=replace(act.look, size=size))


def _scenes_in(
    file: PdfFile, numbers: Sequence[int], staging: Staging
) -> tuple[dict[int, Act], set[int]]:
    """Each scene by its page, and the pages that only repeat the scene before them."""
    lines = {page: file.lines(page) for page in file.pages_with_markers()}
    texts = {page: text_of(lines[page]) for page in lines}
    marked = {page: text for page, text in texts.items() if has_marker(text)}
    commands = read_commands(file.path, marked, numbers, staging)
    scenes = {}
    repeats = set()
    for page, command in commands.items():
        if _repeats_overlay(page, commands, file.labels):
            repeats.add(page)
        else:
            heading = heading_of(lines[page])
            scenes[page] = scene_of_slide(file.path, numbers[page], command, heading, staging)
    return scenes, repeats


def _repeats_overlay(page: int, commands: Mapping[int, object], labels: Sequence[str]) -> bool:
    """Beamer writes a slide once for each pause in it, and its scene should play only once."""
    if commands.get(page - 1) != commands[page]:
        return False
    return bool(labels[page]) and labels[page] == labels[page - 1]
