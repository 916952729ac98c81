"""What a picture other than a scatter plot must be able to do."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from kmeans_anim.arrays import Bytes
from kmeans_anim.story.styles import COLOURS

# Named only in annotations: a beat carries an exhibit to the layers that call it.
if TYPE_CHECKING:
    from kmeans_anim.drawing.geometry import Box
    from kmeans_anim.drawing.raster import Part
    from kmeans_anim.drawing.scene import Scene
    from kmeans_anim.export.frames import Frame
    from kmeans_anim.export.slide_master import Deck
    from kmeans_anim.story.timeline import Moment


class Exhibit(ABC):
    """A picture that takes the place of the plots during a beat, such as a table or a slide.

    Only `parts` must be written. The other methods tell the file writers of special needs.
    """

    @abstractmethod
    def parts(self, scene: "Scene", box: "Box", moment: "Moment") -> "Iterable[Part]":
        """Draw this in `box`, in the scene's theme. `drawing.raster.pane` makes a part."""

    def cluster_styles(self) -> Iterable[int]:
        """The styles whose colours this may use, for a GIF's palette. Fewer get finer shades."""
        return range(COLOURS)

    def photograph_box(self, scene: "Scene") -> "Box | None":
        """Where this shows a picture with colours of its own, which stays through the scene.

        A GIF makes its palette from those pixels, and a deck stores them only once.
        """
        return None

    def exact_colours(self) -> Bytes | None:
        """Colours, (n, 3), that a format with a palette must not change."""
        return None

    def formulas(self) -> tuple[str, ...]:
        """The lines of its beat's caption that are TeX, which a web page must not show as text."""
        return ()

    def has_extracted_text(self) -> bool:
        """Whether its beat's caption was taken out of the picture: fit to search, not to show."""
        return False

    def add_editable_slide(self, deck: "Deck", frame: "Frame") -> Any:
        """Add this to a PowerPoint deck as real text, and return the slide.

        None leaves the deck to show it as a picture.
        """
        return None
