"""Which style each cluster wears. A style is a number, which picks a colour and a marker shape.

Colours repeat sooner or later, and two styles that share one differ in shape.
"""

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.distances import squared_distances
from kmeans_anim.options import Look

# How many colours a theme has.
COLOURS = 16


def colour_count(look: Look) -> int:
    """How many styles there are before a colour repeats."""
    return max(COLOURS, len(look.colors))


def spread_styles(centers: Floats, colours: int = COLOURS) -> tuple[int, ...]:
    """Use each colour once; after that, give a cluster the colour that is worn farthest away."""
    styles = list(range(min(len(centers), colours)))
    distances = squared_distances(centers, centers)
    for cluster in range(colours, len(centers)):
        worn = np.array(styles) % colours
        nearest_wearer = np.full(colours, np.inf)
        np.minimum.at(nearest_wearer, worn, distances[cluster, :cluster])
        # The colours are dealt in rounds, and none comes twice in one round.
        round_start = cluster - cluster % colours
        nearest_wearer[worn[round_start:]] = -1
        styles.append(round_start + int(nearest_wearer.argmax()))
    return tuple(styles)


def inherited_styles(likeness: Floats | Ints, styles: tuple[int, ...]) -> tuple[int, ...]:
    """Give each row the style of the column that it is most like, or else an unused style."""
    rows, columns = likeness.shape
    most_alike_first = np.argsort(likeness, axis=None, kind="stable")[::-1]
    chosen: dict[int, int] = {}
    taken: set[int] = set()
    for cell in most_alike_first.tolist():
        row, column = divmod(cell, columns)
        if row not in chosen and column not in taken:
            chosen[row] = styles[column]
            taken.add(column)
    unmatched = [row for row in range(rows) if row not in chosen]
    unused = [style for style in range(rows + columns) if style not in styles]
    chosen.update(zip(unmatched, unused, strict=False))
    return tuple(chosen[row] for row in range(rows))
