"""PDF and SVG, drawn by the same Scene as the pixels are."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import matplotlib.style
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from kmeans_anim.drawing.figure import SceneFigure
from kmeans_anim.drawing.lettering import quiet_fonts
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.progress import Advance
from kmeans_anim.story.timeline import Moment

# Only a crowd of points is an image; it gets twice the resolution of the page's points.
_IMAGE_DPI = 144


@contextmanager
def _own_style() -> Iterator[None]:
    # The user's own savefig settings (a tight box, say) must not reach these files.
    with matplotlib.style.context(["default", {"svg.hashsalt": "kmeans-anim"}]), quiet_fonts():
        yield


def _pages(scenes: Sequence[Scene]) -> Iterator[Figure]:
    for scene in scenes:
        stage = SceneFigure(scene, dpi=72)
        for beat in range(len(scene.timeline.beats)):
            stage.moment = Moment(beat)
            yield stage.figure


def write_pdf(path: Path, scenes: Sequence[Scene], advance: Advance) -> None:
    metadata = {"Title": scenes[0].look.title or scenes[0].timeline.subtitle}
    with _own_style(), path.open("xb") as file, PdfPages(file, metadata=metadata) as pdf:
        for figure in _pages(scenes):
            pdf.savefig(figure, dpi=_IMAGE_DPI)
            advance()


def write_svg(paths: dict[int, Path], scenes: Sequence[Scene], advance: Advance) -> None:
    with _own_style():
        for page, figure in enumerate(_pages(scenes)):
            if page in paths:
                figure.savefig(paths[page], format="svg", dpi=_IMAGE_DPI, metadata={"Date": None})
                advance()
