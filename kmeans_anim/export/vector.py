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
from kmeans_anim.export.frames import PlannedFrame
from kmeans_anim.progress import Advance
from kmeans_anim.story.narration import sentences

# Only a crowd of points is an image; it gets twice the resolution of the page's points.
_IMAGE_DPI = 144


@contextmanager
def _own_style(settings: dict[str, object]) -> Iterator[None]:
    # The user's own savefig settings (a tight box, say) must not reach these files.
    with matplotlib.style.context(["default", settings]), quiet_fonts():
        yield


def _figures(pages: Sequence[PlannedFrame], stage: SceneFigure) -> Iterator[Figure]:
    for page in pages:
        stage.scene, stage.moment = page.scene, page.moment
        yield stage.figure


def write_pdf(path: Path, pages: Sequence[PlannedFrame], advance: Advance) -> None:
    first = pages[0].scene
    text = "".join(text for page in pages for text in _texts(page))
    title = first.look.title or first.timeline.subtitle
    stage = SceneFigure(first, 72)
    write_figures(path, _figures(pages, stage), title, advance, text)


def _texts(page: PlannedFrame) -> Iterator[str]:
    timeline = page.scene.timeline
    yield from (page.scene.look.title, *sentences(timeline, page.moment.beat, rings=False))
    for panel in timeline.panels:
        yield from (*panel.data.columns, *panel.legend, *panel.names)


def write_figures(
    path: Path, figures: Iterable[Figure], title: str, advance: Advance, text: str = ""
) -> None:
    """`text` is a sample of the figures' words, by which to choose how fonts are embedded."""
    # Before 3.11, matplotlib's Type 3 fonts hold only Latin as text. Its TrueType ones hold any
    # letter, but come out invalid from the usual Chinese fonts.
    true_type = matplotlib.__version_info__ < (3, 11) and len(coverage(title + text).families) == 1
    # In memory first: after a failed write, matplotlib fails again as it closes the file.
    content = BytesIO()
    with (
        _own_style({"pdf.fonttype": 42 if true_type else 3}),
        PdfPages(content, metadata={"Title": title}) as pdf,
    ):
        for figure in figures:
            pdf.savefig(figure, dpi=_IMAGE_DPI)
            advance()
    path.write_bytes(content.getbuffer())


def write_svg(paths: Sequence[Path], pages: Sequence[PlannedFrame], advance: Advance) -> None:
    stage = SceneFigure(pages[0].scene, 72)
    with _own_style({"svg.hashsalt": "kmeans-anim"}):
        for path, figure in zip(paths, _figures(pages, stage), strict=True):
            figure.savefig(path, format="svg", dpi=_IMAGE_DPI, metadata={"Date": None})
            advance()
