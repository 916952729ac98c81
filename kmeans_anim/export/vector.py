"""PDF and SVG, drawn by the same Scene as the pixels are."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import matplotlib.style
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from kmeans_anim.drawing.figure import SceneFigure
from kmeans_anim.drawing.fonts import coverage
from kmeans_anim.drawing.lettering import quiet_fonts
from kmeans_anim.export.frames import DPI, PlannedFrame, title_of
from kmeans_anim.progress import Advance
from kmeans_anim.story.narration import sentences

# Only a crowd of points is an image; it gets twice the resolution of the page's points.
_IMAGE_DPI = 2 * DPI
_TYPE_3 = 3
_TRUE_TYPE = 42


@contextmanager
def _own_style(settings: dict[str, object]) -> Iterator[None]:
    # The user's own savefig settings (a tight box, say) must not reach these files.
    with matplotlib.style.context(["default", settings]), quiet_fonts():
        yield


def _figures(pages: Sequence[PlannedFrame]) -> Iterator[Figure]:
    """One figure, which shows each page in turn."""
    shown = SceneFigure(pages[0].scene, DPI)
    for page in pages:
        shown.scene = page.scene
        shown.moment = page.moment
        yield shown.figure


def write_pdf(path: Path, pages: Sequence[PlannedFrame], advance: Advance) -> None:
    text = "".join(text for page in pages for text in _texts(page))
    write_figures(path, _figures(pages), title_of(pages[0].scene), advance, text)


def _texts(page: PlannedFrame) -> Iterator[str]:
    timeline = page.scene.timeline
    yield page.scene.look.title
    yield from sentences(timeline, page.moment.beat, rings=False)
    for panel in timeline.panels:
        yield from panel.data.columns
        yield from panel.legend
        yield from panel.names


def write_figures(
    path: Path, figures: Iterable[Figure], title: str, advance: Advance, text: str = ""
) -> None:
    """`text` is a sample of the figures' words, by which to choose how fonts are embedded."""
    # In memory first: after a failed write, matplotlib fails again as it closes the file.
    content = BytesIO()
    with (
        _own_style({"pdf.fonttype": _font_type(title + text)}),
        PdfPages(content, metadata={"Title": title}) as pdf,
    ):
        for figure in figures:
            pdf.savefig(figure, dpi=_IMAGE_DPI)
            advance()
    path.write_bytes(content.getbuffer())


def _font_type(text: str) -> int:
    """Before 3.11, matplotlib's Type 3 fonts hold only Latin as text.

    Its TrueType ones hold any letter, but come out invalid from the usual Chinese fonts.
    """
    needs_one_font = len(coverage(text).families) == 1
    if matplotlib.__version_info__ < (3, 11) and needs_one_font:
        return _TRUE_TYPE
    return _TYPE_3


def write_svg(paths: Sequence[Path], pages: Sequence[PlannedFrame], advance: Advance) -> None:
    # A fixed salt and no date make the same picture the same file.
    with _own_style({"svg.hashsalt": "kmeans-anim"}):
        for path, figure in zip(paths, _figures(pages), strict=True):
            figure.savefig(path, format="svg", dpi=_IMAGE_DPI, metadata={"Date": None})
            advance()
