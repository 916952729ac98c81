"""A cluster's number, as both of the profile's pictures show it."""

from kmeans_anim.drawing.centers import number_size
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.theme import Theme, shape


def paint_badge(
    pen: Pen, x: float, y: float, radius: float, cluster: int, style: int, theme: Theme
) -> None:
    """Paint the number in the cluster's colour or, in black and white, beside its marker."""
    fill = theme.fill(style)
    size = number_size(cluster, radius)
    if theme.black_and_white:
        pen.disc(x - 1.2 * radius, y, 0.45 * radius, fill, theme.ink, 1, outline=shape(style))
        pen.text(x + 0.3 * radius, y, str(cluster), size, theme.ink, "center", bold=True)
    else:
        pen.disc(x, y, radius, fill, theme.ink, max(radius / 9, 1))
        pen.text(x, y, str(cluster), size, theme.lettering_on(fill), "center", bold=True)
