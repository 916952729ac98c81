"""The region nearest to each center, as a polygon of pixels.

A region starts as the whole view. Each other center then cuts off the part that is nearer to it.
"""

from typing import TypeAlias

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.viewport import Viewport

# Plain floats, since NumPy is slower on so few numbers.
_Corner: TypeAlias = tuple[float, float]
# A center is held within this many pixels, so that its squares do not overflow.
_FARTHEST = 1e12


def region_polygons(centers: Floats, spread: Floats, view: Viewport) -> list[Floats]:
    """Return a polygon for each center, empty if it has no room. `spread` scales the distances."""
    # Work around the middle of the view, in units of distance, so that no offset costs precision.
    pixel_size = np.array(view.units_per_pixel) / spread
    per_pixel = pixel_size / pixel_size.max() * (1, -1)
    sites = ((centers - view.middle) / spread / pixel_size.max()).clip(-_FARTHEST, _FARTHEST)
    x, y = (np.array([view.box.width, view.box.height]) / 2 * per_pixel).tolist()
    whole_view = [(-x, -y), (x, -y), (x, y), (-x, y)]
    regions = (_region(own, sites, whole_view) for own in range(len(sites)))
    return [np.array(region).reshape(-1, 2) / per_pixel + view.box.middle for region in regions]


def _region(own: int, sites: Floats, polygon: list[_Corner]) -> list[_Corner]:
    site = tuple(sites[own].tolist())
    gaps = np.hypot(*(sites - site).T)
    for other in np.argsort(gaps, kind="stable").tolist():
        if gaps[other] == 0:
            # Of centers in one place, the first gets the region, as it gets the points.
            if other < own:
                return []
            continue
        # A border lies halfway, so from here on every center is too far off to cut anything.
        if (gaps[other] / 2) ** 2 > _farthest_squared(polygon, site):
            break
        polygon = _nearer_part(polygon, site, tuple(sites[other].tolist()))
    return polygon


def _farthest_squared(polygon: list[_Corner], site: _Corner) -> float:
    return max(((x - site[0]) ** 2 + (y - site[1]) ** 2 for x, y in polygon), default=0)


def _nearer_part(polygon: list[_Corner], site: _Corner, other: _Corner) -> list[_Corner]:
    """Cut off what is nearer to the `other` site."""
    towards_x = other[0] - site[0]
    towards_y = other[1] - site[1]
    border_x = (other[0] + site[0]) / 2
    border_y = (other[1] + site[1]) / 2
    # Positive for a corner that is beyond the border.
    beyond = [(x - border_x) * towards_x + (y - border_y) * towards_y for x, y in polygon]
    kept = []
    for index, (x, y) in enumerate(polygon):
        last_x, last_y = polygon[index - 1]
        crosses_border = (beyond[index] > 0) != (beyond[index - 1] > 0)
        if crosses_border:
            share = beyond[index - 1] / (beyond[index - 1] - beyond[index])
            kept.append((last_x + (x - last_x) * share, last_y + (y - last_y) * share))
        if beyond[index] <= 0:
            kept.append((x, y))
    return kept
