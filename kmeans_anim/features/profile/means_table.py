"""Each cluster's description, size and means, shaded by how far they are from the overall mean."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.cell_grid import CELL_LEADING, Cell, CellGrid
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import fit_line, width_of
from kmeans_anim.drawing.line_breaks import break_between, break_text
from kmeans_anim.drawing.paragraphs import fit_paragraphs, paint_fitted
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.raster import Part, pane
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.features.profile.badge import paint_badge
from kmeans_anim.features.profile.profile import ColumnMeans
from kmeans_anim.features.profile.shading import paint_arrow, paint_key, shade_for
from kmeans_anim.features.profile.wording import mean_text, most_telling
from kmeans_anim.story.exhibit import Exhibit
from kmeans_anim.story.timeline import Caption, Moment
from kmeans_anim.text import printable

# Heights, in units. The header is the names of the groups of columns, over the columns' names.
_CAPTION = 124
_GROUPS = 28
_NAMES = 52
_KEY = 48
_NOTE = 18
_LEAST_ROW = 22
_MOST_ROW = 120
_MOST_LAST_ROW = 52
# A row needs this much for two lines of description.
_TALL_ROW = 44
# Widths, in units.
_LEAST_CELL = 88
_MOST_CELL = 190
_PADDING = 4
_GAP = 10
# Font sizes, in units.
_MOST_SIZE = 24
_LEAST_NUMBER_SIZE = 15
_HEADER_SIZE = 18
_SMALL_SIZE = 17
# Words are set this much smaller than means.
_WORDS_SCALE = 0.85
# The columns before the means: the badge, the description, the size and a gap.
_LEADING_COLUMNS = 4


@dataclass(frozen=True, eq=False)
class MeansTable(Exhibit):
    """A row for each cluster, and a last one for all points."""

    subtitle: str
    styles: tuple[int, ...]
    sizes: Floats
    traits: Sequence[Sequence[str]]
    columns: Sequence[ColumnMeans]

    def cluster_styles(self) -> Iterable[int]:
        return self.styles

    def parts(self, scene: Scene, box: Box, moment: Moment) -> list[Part]:
        caption = scene.timeline.beats[moment.beat].caption

        def paint(pen: Pen) -> None:
            unit = scene.unit
            area = box.inset(32 * unit, 20 * unit, 32 * unit, 12 * unit)
            if "captions" in scene.look.layers:
                top, area = area.cut_top(_CAPTION * unit)
                _paint_caption(pen, top, self.subtitle, caption, scene)
            _MeansPainter(self, scene, area).paint(pen)

        return [pane(box, (self, caption), paint)]


def _paint_caption(pen: Pen, box: Box, subtitle: str, caption: Caption, scene: Scene) -> None:
    unit = scene.unit
    theme = scene.theme
    pen.text(box.left, box.top + 16 * unit, *fit_line(subtitle, 21 * unit, box.width), theme.muted)
    heading = fit_line(caption.heading, 40 * unit, box.width, bold=True)
    pen.text(box.left, box.top + 60 * unit, *heading, theme.ink, bold=True)
    first_line = fit_paragraphs(caption.lines[:1], 21 * unit, box.width, 40 * unit, gap=0)
    paint_fitted(pen, first_line, box.left, box.top + 88 * unit, theme.ink, gap=0)


class _MeansPainter:
    """Chooses the clusters and columns that fit in `area`, and paints them."""

    def __init__(self, table: MeansTable, scene: Scene, area: Box) -> None:
        self._table = table
        self._area = area
        self._unit = scene.unit
        self._theme = scene.theme
        self._words = scene.words.including(__package__)

        self._clusters, self._heights = self._rows_that_fit()
        row_height = self._heights[1]
        self._size = min(_MOST_SIZE * self._unit, 0.66 * row_height)
        self._words_size = _WORDS_SCALE * self._size
        self._badge_radius = min(17 * self._unit, 0.68 * self._size)

        sizes = [self._size_text(cluster) for cluster in self._clusters]
        sizes += [self._total_text(), self._words("profile-size")]
        size_width = max(width_of(text, self._words_size) for text in sizes) + 28 * self._unit
        # Low rows have a single line for the description, which then needs more of the width.
        words_share = 0.32 if row_height > _TALL_ROW * self._unit else 0.42
        self._columns, cell = self._columns_that_fit((1 - words_share) * area.width - size_width)
        self._number_size = min(self._size, cell / (self._widest_mean() + 2.4))

        badge_width = 2 * self._badge_radius + 22 * self._unit
        words_width = area.width - badge_width - size_width - cell * len(self._columns)
        gap = _GAP * self._unit
        self._widths = [badge_width, words_width, size_width - gap, gap]
        self._widths += [cell] * len(self._columns)

    def paint(self, pen: Pen) -> None:
        rows = [self._header_row(), *map(self._cluster_row, self._clusters), self._last_row()]
        grid = CellGrid(
            rows,
            self._area.left,
            self._area.top + _GROUPS * self._unit,
            self._widths,
            self._heights,
            size=self._words_size,
            colour=self._theme.ink,
            padding=_PADDING * self._unit,
            fill_gap=max(2 * self._unit, 1),
        )
        grid.paint(pen)
        grid.rule_above(pen, range(1, len(rows)), self._theme.rule, self._unit)
        for row, cluster in enumerate(self._clusters, 1):
            self._paint_badge(pen, grid.box(row, 0), cluster)
            for index, column in enumerate(self._columns, _LEADING_COLUMNS):
                cell = rows[row][index]
                self._paint_arrow(pen, grid.box(row, index), cell, column.shifts[cluster])
        if not all(column.clustered for column in self._columns):
            self._paint_groups(pen, grid)
        self._paint_foot(pen, self._area._replace(top=round(grid.ys[-1])))

    def _rows_that_fit(self) -> tuple[list[int], list[float]]:
        """The largest clusters that fit, and the heights of the header, their rows and the last."""
        room = self._area.height / self._unit - _GROUPS - _NAMES - _KEY - _NOTE
        # The row of all points takes one place.
        most = max(1, int(room / _LEAST_ROW) - 1)
        largest_first = np.argsort(-self._table.sizes, kind="stable").tolist()
        clusters = sorted(largest_first[:most])
        last = min(room / (len(clusters) + 1), _MOST_LAST_ROW)
        each = min((room - last) / len(clusters), _MOST_ROW)
        heights = [_NAMES, *[each] * len(clusters), last]
        return clusters, [height * self._unit for height in heights]

    def _columns_that_fit(self, width: float) -> tuple[list[ColumnMeans], float]:
        """The most telling columns that fit in `width`, and the width of each."""
        most = max(1, int(width / (_LEAST_CELL * self._unit)))
        for count in range(most, 0, -1):
            columns = most_telling(self._table.columns, count)
            cell = min(width / len(columns), _MOST_CELL * self._unit)
            widest = max(self._mean_width(column, column.overall) for column in columns)
            if (widest + 2) * _LEAST_NUMBER_SIZE * self._unit < cell:
                break
        return columns, cell

    def _widest_mean(self) -> float:
        return max(
            self._mean_width(column, mean)
            for column in self._columns
            for mean in (*column.means[self._clusters], column.overall)
        )

    def _mean_width(self, column: ColumnMeans, mean: float) -> float:
        """In font sizes."""
        return width_of(mean_text(column, mean, self._words), 1)

    def _total_text(self) -> str:
        return self._words.number(self._table.sizes.sum().item())

    def _size_text(self, cluster: int) -> str:
        size = self._table.sizes[cluster].item()
        share = size / self._table.sizes.sum()
        count = self._words.number(size)
        return count if share == 1 else f"{count} ({self._words.percent(share)})"

    def _header_row(self) -> list[Cell]:
        size = _HEADER_SIZE * self._unit
        # A name may shrink a little before it is broken.
        width = (self._widths[-1] - 2 * _PADDING * self._unit) / (0.9 * size)
        names = [_in_two_lines(printable(column.name), width) for column in self._columns]
        size_name = Cell(self._words("profile-size"), "right", colour=self._theme.muted, size=size)
        return [Cell(), Cell(), size_name, Cell(), *(Cell(name, size=size) for name in names)]

    def _cluster_row(self, cluster: int) -> list[Cell]:
        theme = self._theme
        colour = theme.ink if theme.black_and_white else theme.colour(self._table.styles[cluster])
        description = Cell(self._description(self._table.traits[cluster]), "left")
        cells = [Cell(), description, Cell(self._size_text(cluster), "right"), Cell()]
        for column in self._columns:
            cell = self._mean_cell(column, column.means[cluster])
            fill = shade_for(column.shifts[cluster], colour, theme)
            if fill:
                cell = cell._replace(fill=fill, colour=theme.lettering_on(fill))
            cells.append(cell)
        return cells

    def _last_row(self) -> list[Cell]:
        name = Cell(self._words("profile-all"), "left")
        means = [self._mean_cell(column, column.overall) for column in self._columns]
        return [Cell(), name, Cell(self._total_text(), "right"), Cell(), *means]

    def _mean_cell(self, column: ColumnMeans, mean: float) -> Cell:
        return Cell(mean_text(column, mean, self._words), size=self._number_size)

    def _description(self, traits: Sequence[str]) -> str:
        """Lines break between traits, and the weakest are dropped if the rest need their room."""
        separator = self._words("profile-separator")
        most_lines = max(1, int((self._heights[1] - 2) / (self._words_size * CELL_LEADING)))
        width = (self._widths[1] - 2 * _PADDING * self._unit) / self._words_size
        for count in range(len(traits), 1, -1):
            phrases = [trait + separator for trait in traits[: count - 1]] + [traits[count - 1]]
            # Smaller type may save a trait.
            for scale in (1, _WORDS_SCALE):
                lines = break_between(phrases, width / scale)
                if len(lines) <= most_lines:
                    return "\n".join(lines)
        return traits[0]

    def _paint_badge(self, pen: Pen, box: Box, cluster: int) -> None:
        x = box.left + self._badge_radius + 13 * self._unit
        style = self._table.styles[cluster]
        paint_badge(pen, x, box.middle[1], self._badge_radius, cluster, style, self._theme)

    def _paint_arrow(self, pen: Pen, box: Box, cell: Cell, shift: float) -> None:
        if cell.fill:
            size = self._number_size
            middle, y = box.middle
            x = middle - width_of(cell.text, size) / 2 - 0.6 * size
            paint_arrow(pen, x, y, size, shift, self._theme.lettering_on(cell.fill))

    def _paint_groups(self, pen: Pen, grid: CellGrid) -> None:
        """Above the names, say which columns were clustered and which were not."""
        unit = self._unit
        start = _LEADING_COLUMNS
        for clustered, members in groupby(column.clustered for column in self._columns):
            stop = start + len(list(members))
            left = grid.xs[start] + 5 * unit
            right = grid.xs[stop] - 5 * unit
            name = self._words("profile-clustered" if clustered else "profile-not-clustered")
            fitted = fit_line(name, _SMALL_SIZE * unit, right - left + 8 * unit)
            y = grid.ys[0]
            above = y - _GROUPS / 2 * unit
            pen.text((left + right) / 2, above, *fitted, self._theme.muted, "center")
            pen.lines([[(left, y), (right, y)]], self._theme.rule, unit, crisp=True)
            start = stop

    def _paint_foot(self, pen: Pen, box: Box) -> None:
        """The key to the shades, and what is left out."""
        size = _SMALL_SIZE * self._unit
        key_box, rest = box.cut_top(_KEY * self._unit)
        paint_key(pen, key_box, size, self._theme, self._words)
        note = fit_line(self._left_out(), size, box.width)
        pen.text(box.left, rest.top + 6 * self._unit, *note, self._theme.ink)

    def _left_out(self) -> str:
        counts = {
            "profile-some-clusters": (len(self._clusters), len(self._table.sizes)),
            "profile-some-columns": (len(self._columns), len(self._table.columns)),
        }
        return " ".join(
            self._words(key, shown=shown, total=total)
            for key, (shown, total) in counts.items()
            if shown < total
        )


def _in_two_lines(name: str, width: float) -> str:
    """Break a name once, if it is wider than `width` font sizes and has a place to break."""
    lines = break_text(name, width)
    if len(lines) < 2:
        return name
    return lines[0] + "\n" + name.removeprefix(lines[0]).lstrip()
