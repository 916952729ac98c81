"""The algorithm in six lines, with the one that is now running lit."""

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import width_of
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.story.timeline import CODE_LINES, CodeLine
from kmeans_anim.story.words import Words

# In units.
_LARGEST_SIZE = 26
# In font sizes.
_LINE_HEIGHT = 1.45
_PADDING = 0.4


def paint_code(
    running: CodeLine | None, box: Box, unit: float, theme: Theme, words: Words, pen: Pen
) -> None:
    area = box.inset(16 * unit, 4 * unit, 12 * unit, 4 * unit)
    texts = [words(f"code-{line}") for line in CODE_LINES]
    width = max(width_of(text, 1, mono=True) for text in texts) + 2 * _PADDING
    height = len(texts) * _LINE_HEIGHT + _PADDING
    size = min(_LARGEST_SIZE * unit, area.width / width, area.height / height)

    spare = (area.height - height * size) / 2
    plate = area.inset(0, spare, max(area.width - 1.15 * width * size, 0), spare)
    pen.rounded(plate, size * _PADDING, theme.wash)
    rows = plate.shrunk(size * _PADDING / 2).grid(1, len(texts))
    for line, text, row in zip(CODE_LINES, texts, rows, strict=True):
        colour = theme.ink
        if line == running:
            pen.rounded(row, size * 0.3, theme.ink)
            colour = theme.background
        pen.text(plate.left + size * _PADDING, row.middle[1], text, size, colour, mono=True)
