"""The region nearest to each center, as a polygon of pixels."""

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.viewport import Viewport

Polygon = list[tuple[float, float]]


def region_polygons(centers: Floats, spread: Floats, view: Viewport) -> list[Floats]:
    """Return a polygon for each center, empty if it has no room. `spread` scales the distances."""
    # Work around the middle of the view, in units of distance, so that no offset costs precision.
    pixel = np.array(view.units_per_pixel) / spread
    per_pixel = pixel / pixel.max() * (1, -1)
    sites = ((centers - view.middle) / spread / pixel.max()).clip(-1e12, 1e12)
    x, y = (np.array([view.box.width, view.box.height]) / 2 * per_pixel).tolist()
    places = sites.tolist()
    polygons = []
    for own, (own_x, own_y) in enumerate(places):
        gaps = np.hypot(*(sites - sites[own]).T)
        polygon = [(-x, -y), (x, -y), (x, y), (-x, y)]
        for other in np.argsort(gaps, kind="stable").tolist():
            if gaps[other] == 0:
                polygon = [] if other < own else polygon
                continue
            reach = max(((px - own_x) ** 2 + (py - own_y) ** 2 for px, py in polygon), default=0)
            if gaps[other] ** 2 > 4 * reach:
                break
            polygon = _nearer_part(polygon, own_x, own_y, *places[other])
        polygons.append(np.array(polygon).reshape(-1, 2) / per_pixel + view.box.middle)
    return polygons


def _nearer_part(polygon: Polygon, x: float, y: float, other_x: float, other_y: float) -> Polygon:
    """Cut off what is nearer to the other site."""
    dx, dy, mid_x, mid_y = other_x - x, other_y - y, (other_x + x) / 2, (other_y + y) / 2
    sides = [(px - mid_x) * dx + (py - mid_y) * dy for px, py in polygon]
    kept = []
    for index, ((px, py), side) in enumerate(zip(polygon, sides, strict=True)):
        (last_x, last_y), last_side = polygon[index - 1], sides[index - 1]
        if (side > 0) != (last_side > 0):
            share = last_side / (last_side - side)
            kept.append((last_x + (px - last_x) * share, last_y + (py - last_y) * share))
        if side <= 0:
            kept.append((px, py))
    return kept
