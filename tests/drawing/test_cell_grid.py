from recording import RecordingPen

from kmeans_anim.drawing.cell_grid import Cell, CellGrid

BLACK = (0, 0, 0)
ROWS = [
    [Cell("both", columns=2)],
    [Cell("a very long name indeed " * 3, "left"), Cell("1\n2", "right", fill=(9, 9, 9))],
]


def grid():
    return CellGrid(ROWS, 10, 20, [100, 50], [30, 40], size=12, colour=BLACK, padding=4)


def test_each_text_and_fill_is_in_its_own_cell():
    pen = RecordingPen()
    grid().paint(pen)
    both, name, one, two = pen.texts
    assert (both.x, both.y) == (85, 35)
    assert name.box.x0 == 14 and name.box.x1 <= 106.1 and "…" in name.text
    assert one.x == two.x == 156 and 50 < one.box.y0 < one.box.y1 < two.box.y0 < two.box.y1 < 90
    ((corners, _),) = pen.polygons
    assert (*corners.min(axis=0), *corners.max(axis=0)) == grid().box(1, 1) == (110, 50, 160, 90)


def test_no_rule_runs_through_a_wide_cell():
    pen = RecordingPen()
    grid().rule_cells(pen, BLACK, 1)
    rules = [stroke.corners.tolist() for stroke in pen.strokes]
    assert rules == [[[10, 50], [160, 50]], [[110, 50], [110, 90]]]
