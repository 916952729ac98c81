"""Which style each cluster wears. Styles that differ by COLOURS share a colour, not a shape."""

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.distances import squared_distances

COLOURS = 16


def spread_styles(centers: Floats) -> tuple[int, ...]:
    """Use each colour once; after that, give a cluster the colour that is worn farthest away."""
    styles = list(range(min(len(centers), COLOURS)))
    distances = squared_distances(centers, centers)
    for cluster in range(COLOURS, len(centers)):
        first = cluster - cluster % COLOURS
        colours = np.array(styles) % COLOURS
        gaps = np.full(COLOURS, np.inf)
        np.minimum.at(gaps, colours, distances[cluster, :cluster])
        gaps[colours[first:]] = -1
        styles.append(first + int(gaps.argmax()))
    return tuple(styles)


def inherited_styles(affinity: Floats | Ints, styles: tuple[int, ...]) -> tuple[int, ...]:
    """Give each row the style of the column that it is most like, or else an unused style."""
    rows, columns = affinity.shape
    chosen: dict[int, int] = {}
    taken: set[int] = set()
    for cell in np.argsort(affinity, axis=None, kind="stable")[::-1].tolist():
        row, column = divmod(cell, columns)
        if row not in chosen and column not in taken:
            chosen[row] = styles[column]
            taken.add(column)
    unused = (style for style in range(rows + columns) if style not in styles)
    return tuple(chosen[row] if row in chosen else next(unused) for row in range(rows))
