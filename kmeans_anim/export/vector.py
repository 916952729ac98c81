"""PDF and SVG, drawn by the same Scene as the pixels are."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import matplotlib.style
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from kmeans_anim.drawing.figure import SceneFigure
from kmeans_anim.drawing.lettering import quiet_fonts
from kmeans_anim.export.frames import Cue
from kmeans_anim.progress import Advance

# Only a crowd of points is an image; it gets twice the resolution of the page's points.
_IMAGE_DPI = 144


@contextmanager
def _own_style() -> Iterator[None]:
    # The user's own savefig settings (a tight box, say) must not reach these files.
    with matplotlib.style.context(["default", {"svg.hashsalt": "kmeans-anim"}]), quiet_fonts():
        yield


def _figures(pages: Sequence[Cue]) -> Iterator[Figure]:
    stage = SceneFigure(pages[0].scene, dpi=72)
    for page in pages:
        stage.scene, stage.moment = page.scene, page.moment
        yield stage.figure


def write_pdf(path: Path, pages: Sequence[Cue], advance: Advance) -> None:
    first = pages[0].scene
    write_figures(path, _figures(pages), first.look.title or first.timeline.subtitle, advance)


def write_figures(path: Path, figures: Iterable[Figure], title: str, advance: Advance) -> None:
    # In memory first: after a failed write, matplotlib fails again as it closes the file.
    content = BytesIO()
    with _own_style(), PdfPages(content, metadata={"Title": title}) as pdf:
        for figure in figures:
            pdf.savefig(figure, dpi=_IMAGE_DPI)
            advance()
    path.write_bytes(content.getbuffer())


def write_svg(paths: dict[int, Path], pages: Sequence[Cue], advance: Advance) -> None:
    with _own_style():
        for page, figure in zip(pages, _figures(pages), strict=True):
            figure.savefig(paths[page.page], format="svg", dpi=_IMAGE_DPI, metadata={"Date": None})
            advance()
