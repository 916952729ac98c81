"""Each cluster's description, size and means, shaded by how far they are from the overall mean."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import fit_line, shortened, width_of
from kmeans_anim.drawing.paragraphs import fit_paragraphs
from kmeans_anim.drawing.pen import Align, Pen
from kmeans_anim.drawing.raster import Part, pane
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.drawing.theme import TINT, Colour, mix
from kmeans_anim.features.profile.profile import ColumnMeans
from kmeans_anim.features.profile.silhouette_plot import paint_badge
from kmeans_anim.features.profile.wording import (
    EXTREME,
    NOTABLE,
    mean_text,
    most_telling,
    share_text,
)
from kmeans_anim.story.exhibit import Exhibit
from kmeans_anim.story.timeline import Caption, Moment
from kmeans_anim.text import printable

# From each of these shifts, in standard deviations, a cell has the next share of its colour.
_SHIFTS = (0.25, NOTABLE, 1.0, EXTREME)
_SHADES = (0.0, TINT, 0.33, 0.55, 0.85)
# In units.
_LEAST_ROW, _MOST_ROW = 22, 120
_LEAST_CELL, _MOST_CELL = 88, 190
_HEADER, _FOOT = 80, 66
# From line to line, in font sizes.
_TIGHT = 1.25


@dataclass(frozen=True, eq=False)
class MeansTable(Exhibit):
    subtitle: str
    styles: tuple[int, ...]
    sizes: Floats
    traits: Sequence[Sequence[str]]
    columns: Sequence[ColumnMeans]

    def parts(self, scene: Scene, box: Box, moment: Moment) -> list[Part]:
        caption = scene.timeline.beats[moment.beat].caption
        return [
            pane(box, (self, caption), lambda pen: _Painter(self, scene, pen).paint(box, caption))
        ]


class _Painter:
    def __init__(self, table: MeansTable, scene: Scene, pen: Pen) -> None:
        self.table, self.pen, self.captioned = table, pen, "captions" in scene.look.layers
        self.unit, self.theme, self.words = scene.unit, scene.theme, scene.words

    def paint(self, box: Box, caption: Caption) -> None:
        table, unit = self.table, self.unit
        area = box.inset(32 * unit, 20 * unit, 32 * unit, 12 * unit)
        if self.captioned:
            top, area = area.cut_top(124 * unit)
            self._caption(top, caption)
        room = area.height / unit - _HEADER - _FOOT
        # The row of all points takes one place.
        count = max(1, int(room / _LEAST_ROW) - 1)
        clusters = sorted(np.argsort(-table.sizes, kind="stable")[:count].tolist())
        last = min(room / (len(clusters) + 1), 52)
        height = min((room - last) / len(clusters), _MOST_ROW) * unit
        self.size = min(24 * unit, height * 0.66)
        sizes = [self._size_text(size) for size in (*table.sizes[clusters], table.sizes.sum())]
        size_width = max(width_of(text, 0.85 * self.size) for text in sizes) + 28 * unit
        # Low rows have a single line for the description, which then needs more of the width.
        words_width = area.width * (0.32 if height > 44 * unit else 0.42)
        columns, cell = self._fitting(area.width - words_width - size_width)
        edges = area.right - cell * np.arange(len(columns), -1, -1)
        edges = edges.round().astype(int).tolist()

        header, area = area.cut_top(_HEADER * unit)
        self._header(header, columns, edges)
        for cluster, size in zip((*clusters, None), sizes, strict=True):
            row, area = area.cut_top(last * unit if cluster is None else int(height))
            self._rule(row.left, row.right, row.top)
            self._name(row._replace(right=round(edges[0] - size_width)), cluster)
            self._text(edges[0] - 14 * unit, row.middle[1], size, 0.85, "right")
            for column, left, right in zip(columns, edges, edges[1:], strict=False):
                self._cell(Box(left, row.top, right, row.bottom), column, cluster)
        self._foot(area.cut_top(_FOOT * unit)[0], len(clusters), len(columns))

    def _fitting(self, width: float) -> tuple[list[ColumnMeans], float]:
        """The most telling columns that fit in `width`, and the width of each."""
        count = max(1, int(width / (_LEAST_CELL * self.unit)))
        while True:
            columns = most_telling(self.table.columns, count)
            cell = min(width / len(columns), _MOST_CELL * self.unit)
            texts = (mean_text(each, each.overall, self.words) for each in columns)
            if count == 1 or (max(width_of(text, 1) for text in texts) + 2) * 15 * self.unit < cell:
                break
            count -= 1
        means = (mean_text(c, m, self.words) for c in columns for m in (c.means.min(), c.overall))
        self.number_size = min(self.size, cell / (max(width_of(text, 1) for text in means) + 2.4))
        return columns, cell

    def _size_text(self, size: float) -> str:
        count, total = self.words.number(np.array(size).item()), self.table.sizes.sum()
        return count if size == total else f"{count} ({share_text(size / total, self.words)})"

    def _caption(self, box: Box, caption: Caption) -> None:
        unit, theme, pen = self.unit, self.theme, self.pen
        subtitle = fit_line(self.table.subtitle, 21 * unit, box.width)
        pen.text(box.left, box.top + 16 * unit, *subtitle, theme.muted)
        heading = fit_line(caption.heading, 40 * unit, box.width, bold=True)
        pen.text(box.left, box.top + 60 * unit, *heading, theme.ink, bold=True)
        size, (lines,) = fit_paragraphs(caption.lines[:1], 21 * unit, box.width, 44 * unit, 0)
        self._lines(box.inset(0, 84 * unit, 0, 0), lines, size, "left")

    def _header(self, box: Box, columns: Sequence[ColumnMeans], edges: Sequence[int]) -> None:
        unit, muted = self.unit, self.theme.muted
        groups, names = box.cut_top(28 * unit)
        size_name = self.words("profile-size")
        self.pen.text(edges[0] - 14 * unit, names.middle[1], size_name, 18 * unit, muted, "right")
        for column, left, right in zip(columns, edges, edges[1:], strict=False):
            cell = Box(left, names.top, right, names.bottom).inset(4 * unit, 2 * unit, 4 * unit, 0)
            lines = _broken(printable(column.name), cell.width / (16 * unit))
            self._lines(cell, lines, 18 * unit, "center")
        if all(column.clustered for column in columns):
            return
        start = 0
        for clustered, members in groupby(column.clustered for column in columns):
            stop = start + len(list(members))
            left, right, start = round(edges[start] + 5 * unit), round(edges[stop] - 5 * unit), stop
            name = self.words("profile-clustered" if clustered else "profile-not-clustered")
            fitted = fit_line(name, 17 * unit, right - left + 8 * unit)
            self.pen.text((left + right) / 2, groups.middle[1], *fitted, muted, "center")
            self._rule(left, right, groups.bottom)

    def _name(self, box: Box, cluster: int | None) -> None:
        radius = min(17 * self.unit, 0.68 * self.size)
        beside = box.inset(2 * radius + 26 * self.unit, 1, 4 * self.unit, 1)
        if cluster is None:
            self._text(beside.left, box.middle[1], self.words("profile-all"), 0.85, "left")
            return
        x, style = box.left + radius + 13 * self.unit, self.table.styles[cluster]
        paint_badge(self.pen, x, box.middle[1], radius, cluster, style, self.theme)
        self._traits(beside, self.table.traits[cluster])

    def _traits(self, box: Box, traits: Sequence[str]) -> None:
        """Lines break between traits, and the weakest are dropped if the rest need their room."""
        size, separator = 0.85 * self.size, self.words("profile-separator")
        most = max(1, int(box.height / (size * _TIGHT)))
        lines = [traits[0]]
        for trait in traits[1:]:
            joined = f"{lines[-1]}{separator}{trait}"
            # The last line may be set a little smaller, to save a trait.
            if width_of(joined, size if len(lines) < most else 0.85 * size) <= box.width:
                lines[-1] = joined
            elif len(lines) < most:
                lines[-1:] = lines[-1] + separator.strip(), trait
            else:
                break
        self._lines(box, lines, size, "left")

    def _cell(self, box: Box, column: ColumnMeans, cluster: int | None) -> None:
        theme, size, (x, y) = self.theme, self.number_size, box.middle
        value, ink = column.overall if cluster is None else column.means[cluster], theme.ink
        if cluster is not None and (level := bisect(_SHIFTS, abs(column.shifts[cluster]))):
            own = theme.ink if theme.black_and_white else theme.colour(self.table.styles[cluster])
            fill, gap = mix(theme.background, own, _SHADES[level]), max(2 * self.unit, 1)
            self.pen.rectangle(box.inset(gap, gap + 1, gap, gap), fill)
            ink = theme.lettering_on(fill)
            left = x - width_of(mean_text(column, value, self.words), size) / 2
            self._arrow(left - 0.25 * size, y, size, column.shifts[cluster] > 0, ink)
        text = mean_text(column, value, self.words)
        self.pen.text(x + 0.4 * size, y, text, size, ink, "center")

    def _foot(self, box: Box, clusters: int, columns: int) -> None:
        """The key to the shades, and what is left out."""
        table, theme, words, pen = self.table, self.theme, self.words, self.pen
        above, below, name = (words(f"profile-{key}") for key in ("above", "below", "shades"))
        widths = [width_of(text, 1) for text in (above, below, name)]
        size = min(17 * self.unit, box.width / (sum(widths) + 6 + 3.8 * len(_SHIFTS)))
        x, y = float(box.left), box.top + 24 * self.unit
        pen.text(x, y, name, size, theme.muted)
        x += (widths[2] + 0.7) * size
        for shift, shade in zip(_SHIFTS, _SHADES[1:], strict=True):
            fill = mix(theme.background, theme.ink, shade)
            corners = (x, y - 0.75 * size, x + 3.6 * size, y + 0.75 * size)
            pen.rectangle(Box(*map(round, corners)), fill)
            text = f"{words.fixed(shift, 2).rstrip('0').rstrip('.,')}+"
            pen.text(x + 1.8 * size, y, text, size, theme.lettering_on(fill), "center")
            x += 3.8 * size
        for text, width in zip((above, below), widths, strict=False):
            self._arrow(x + 1.4 * size, y, size, text is above, theme.muted)
            pen.text(x + 2.1 * size, y, text, size, theme.muted)
            x += (width + 2.1) * size
        counts = {
            "clusters": (clusters, len(table.sizes)),
            "columns": (columns, len(table.columns)),
        }
        left_out = " ".join(
            words(f"profile-some-{what}", shown=shown, total=total)
            for what, (shown, total) in counts.items()
            if shown < total
        )
        fitted = fit_line(left_out, 17 * self.unit, box.width)
        pen.text(box.left, y + 30 * self.unit, *fitted, theme.ink)

    def _lines(self, box: Box, lines: Sequence[str], size: float, align: Align) -> None:
        size = min(fit_line(line, size, box.width)[1] for line in lines)
        x, y = box.left if align == "left" else box.middle[0], box.middle[1]
        for index, line in enumerate(lines):
            place = y + (index - (len(lines) - 1) / 2) * size * _TIGHT
            text = shortened(line[:300], size, box.width)
            self.pen.text(x, place, text, size, self.theme.ink, align)

    def _text(self, x: float, y: float, text: str, scale: float, align: Align) -> None:
        self.pen.text(x, y, text, scale * self.size, self.theme.ink, align)

    def _arrow(self, x: float, y: float, size: float, up: bool, colour: Colour) -> None:
        corners = np.array([(-0.3, 0.25), (0.3, 0.25), (0, -0.27)]) * (size, size if up else -size)
        self.pen.polygon(corners + np.array([x, y]), colour)

    def _rule(self, left: float, right: float, y: float) -> None:
        self.pen.lines([[(left, y), (right, y)]], self.theme.rule, self.unit, crisp=True)


def _broken(name: str, width: float) -> list[str]:
    """A name too wide for `width` font sizes, in two lines if it has a place to break."""
    breaks = [match.end() for match in re.finditer(r"[\s_./\u3400-\u9fff-](?=.)", name)]
    if not breaks or width_of(name, 1) <= width:
        return [name]
    cut = min(breaks, key=lambda place: abs(place - len(name) / 2))
    return [name[:cut].rstrip(), name[cut:].lstrip()]
