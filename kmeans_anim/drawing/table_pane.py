"""A beat's table under its title, in the chart's place."""

from kmeans_anim.drawing.cell_grid import Cell, CellGrid, text_widths
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import fit_line
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.story.timeline import TextTable

# In units.
_TITLE_SIZE = 19
_TITLE_HEIGHT = 26
_LARGEST_SIZE = 23
_TALLEST_ROW = 42
# In font sizes: the least gap between columns and the most that is added to it, and the width
# past which a row's name gives way so that the other cells need not shrink.
_GUTTER = 0.9
_MOST_SPARE = 1.5
_NAME_WIDTH = 9


class TablePane:
    """`size` is the font size at which the table fits in `box`."""

    def __init__(self, table: TextTable, box: Box, unit: float, theme: Theme) -> None:
        self._table = table
        self._unit = unit
        self._theme = theme
        self._area = box.inset(22 * unit, 4 * unit, 24 * unit, 8 * unit)
        self._body = self._area.inset(0, _TITLE_HEIGHT * unit, 0, 0)
        rows = [table.header, *table.rows]
        self._widths = [width + _GUTTER for width in text_widths(rows, bold=True)]
        names, *others = self._widths
        row_height = min(self._body.height / len(rows), _TALLEST_ROW * unit)
        size_that_fits = self._body.width / (min(names, _NAME_WIDTH) + sum(others))
        self.size = min(row_height * 0.74, _LARGEST_SIZE * unit, size_that_fits)
        self._row_height = min(row_height, 2 * self.size)

    def paint(self, pen: Pen) -> None:
        title, size = fit_line(self._table.title, _TITLE_SIZE * self._unit, self._area.width)
        pen.text(self._area.left, self._area.top + 11 * self._unit, title, size, self._theme.ink)
        rows = self._cells()
        grid = CellGrid(
            rows,
            self._body.left,
            self._body.top,
            self._column_widths(),
            [self._row_height] * len(rows),
            size=self.size,
            colour=self._theme.muted,
        )
        grid.rule_above(pen, [1], self._theme.rule, self._unit)
        grid.paint(pen)

    def _column_widths(self) -> list[float]:
        names, *others = (width * self.size for width in self._widths)
        names = min(names, self._body.width - sum(others))
        unused = self._body.width - names - sum(others)
        spare = min(unused / len(others), _MOST_SPARE * self.size)
        return [names, *(width + spare for width in others)]

    def _cells(self) -> list[list[Cell]]:
        corner, *headings = self._table.header
        rows = [[Cell(corner, "left"), *(Cell(heading, "right") for heading in headings)]]
        for row, (name, *texts) in enumerate(self._table.rows):
            values = [self._value_cell(text, row, column) for column, text in enumerate(texts, 1)]
            rows.append([Cell(name, "left", colour=self._theme.ink), *values])
        return rows

    def _value_cell(self, text: str, row: int, column: int) -> Cell:
        if (row, column) in self._table.stressed:
            return Cell(text, "right", bold=True, colour=self._theme.ink)
        return Cell(text, "right")
