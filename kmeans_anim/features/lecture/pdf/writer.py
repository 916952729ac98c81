"""Writes a lecturer's PDF again, with a scene's steps in place of each page that has a marker.

pypdf does this because pdfium cannot change page labels, which new pages would put out of step.
"""

import logging
from collections.abc import Collection, Mapping
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pypdf import PageObject, PdfReader, PdfWriter, Transformation
from pypdf.errors import PyPdfError
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    NameObject,
    NumberObject,
    RectangleObject,
    TextStringObject,
)

from kmeans_anim.errors import InputError
from kmeans_anim.export.vector import write_pdf
from kmeans_anim.features.lecture.pdf.file import PdfFile
from kmeans_anim.features.lecture.scene_pages import scene_pages
from kmeans_anim.progress import track
from kmeans_anim.results.act import Act
from kmeans_anim.text import printable

# What a page keeps when it is emptied: its place in the file.
_KEPT_ENTRIES = ("/Type", "/Parent")
# A broken file gives objects of the wrong kind, or that contain themselves.
_DAMAGE = (PyPdfError, AttributeError, LookupError, RecursionError, TypeError, ValueError)

# pypdf would print a line for each small fault that it passes over.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def write_with_scenes(
    path: Path, file: PdfFile, scenes: Mapping[int, Act], repeats: Collection[int]
) -> None:
    """`scenes` are by the index of their page. The pages in `repeats` are left out."""
    steps = {index: _pages_of(act) for index, act in scenes.items()}
    try:
        _with_steps(file, steps, repeats).write(path)
    except _DAMAGE:
        raise InputError(f"'{printable(file.path)}' is damaged; export it again.") from None


def _with_steps(
    file: PdfFile, steps: Mapping[int, list[PageObject]], repeats: Collection[int]
) -> PdfWriter:
    writer = PdfWriter(clone_from=BytesIO(file.clean_copy()))
    labels = [label or str(number) for number, label in enumerate(file.labels, 1)]
    # From the end, so that the earlier pages keep their indices.
    for index in sorted(steps, reverse=True):
        count = 1
        while index + count in repeats:
            count += 1
        _replace_pages(writer, index, count, steps[index], file.sizes[index])
        labels[index : index + count] = [labels[index]] * len(steps[index])
    _label_pages(writer, labels)
    return writer


def _pages_of(act: Act) -> list[PageObject]:
    plan = scene_pages(act)
    with TemporaryDirectory() as folder, track("Drawing pages", len(plan)) as advance:
        path = Path(folder) / "scene.pdf"
        write_pdf(path, plan, advance)
        return list(PdfReader(BytesIO(path.read_bytes())).pages)


def _replace_pages(
    writer: PdfWriter, index: int, count: int, steps: list[PageObject], size: tuple[float, float]
) -> None:
    """Put `steps` in place of `count` pages. The first stays the same object, for links to it."""
    for _ in range(count - 1):
        _remove_overlay(writer, index)
    _empty(writer.pages[index], size)
    for number, step in enumerate(steps):
        if number:
            writer.insert_blank_page(*size, index=index + number)
            _empty(writer.pages[index + number], size)
        page = writer.pages[index + number]
        page.merge_transformed_page(step, _fitting(step, size))
        page.compress_content_streams()


def _remove_overlay(writer: PdfWriter, index: int) -> None:
    """Remove the page after `index`. Beamer's links to it will lead to `index` instead."""
    overlay = writer.pages[index + 1].indirect_reference
    names = writer.root_object.get("/Names", DictionaryObject()).get_object()
    for target in _named_targets(names.get("/Dests")):
        if target[0] == overlay:
            target[0] = writer.pages[index].indirect_reference
    writer.remove_page(index + 1)


def _named_targets(tree: Any) -> list[Any]:
    """The places that links name. Each is a list that begins with its page."""
    if tree is None:
        return []
    node = tree.get_object()
    targets = []
    for kid in node.get("/Kids", ArrayObject()).get_object():
        targets += _named_targets(kid)
    # Names and their targets take turns.
    for entry in node.get("/Names", ArrayObject()).get_object()[1::2]:
        target = entry.get_object()
        targets.append(target["/D"] if isinstance(target, dict) else target)
    return targets


def _empty(page: PageObject, size: tuple[float, float]) -> None:
    for key in set(page) - set(_KEPT_ENTRIES):
        del page[key]
    # Each of these would otherwise be inherited.
    page.mediabox = RectangleObject((0, 0, *size))
    page.cropbox = RectangleObject((0, 0, *size))
    page[NameObject("/Rotate")] = NumberObject(0)
    page[NameObject("/Resources")] = DictionaryObject()


def _fitting(step: PageObject, size: tuple[float, float]) -> Transformation:
    """What puts `step` in the middle of a page of this size, as large as it fits."""
    width, height = size
    scale = min(width / step.mediabox.width, height / step.mediabox.height)
    left = (width - scale * step.mediabox.width) / 2
    bottom = (height - scale * step.mediabox.height) / 2
    return Transformation().scale(scale).translate(left, bottom)


def _label_pages(writer: PdfWriter, labels: list[str]) -> None:
    """Every page keeps the number that it had, and a scene's steps share their slide's."""
    entries = ArrayObject()
    for index, label in enumerate(labels):
        entries.append(NumberObject(index))
        entries.append(DictionaryObject({NameObject("/P"): TextStringObject(label)}))
    writer.root_object[NameObject("/PageLabels")] = DictionaryObject({NameObject("/Nums"): entries})
