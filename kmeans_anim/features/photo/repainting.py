"""A photograph as one run has repainted it so far."""

from dataclasses import dataclass, field

import numpy as np

from kmeans_anim.arrays import Bytes, Floats

NO_COLOURS: Floats = np.empty((0, 3))


@dataclass(frozen=True, eq=False)
class Repainting:
    """One run's picture and palette during one beat."""

    title: str
    # Every cluster, from the darkest at the run's end, so that no swatch changes its place.
    order: tuple[int, ...]
    centers: Floats = field(default_factory=lambda: NO_COLOURS)
    # Where the centers come from. Those past its end are new.
    origins: Floats = field(default_factory=lambda: NO_COLOURS)
    # The centers that the pixels last joined.
    joined: Floats = field(default_factory=lambda: NO_COLOURS)
    # Earlier positions, (iterations, k, 3).
    trail: Floats | None = None
    # Each cluster's share of the pixels, once they have been assigned.
    shares: Floats | None = None
    status: str = ""

    def colours(self, progress: float) -> Bytes:
        """The paint changes once, as the centers arrive: only true palettes are ever seen."""
        return palette_of(self.centers if progress == 1 else self.origins)


def palette_of(centers: Floats) -> Bytes:
    """Round the centers to colours."""
    return np.rint(centers).astype(np.uint8)
