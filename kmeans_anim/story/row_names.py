"""What to call one row of the data."""

from kmeans_anim.data.dataset import Dataset
from kmeans_anim.story.words import Words
from kmeans_anim.text import printable


def row_name(data: Dataset, row: int, words: Words) -> str:
    """Return the row's name, or else its line in the file, or else its place among the points."""
    if data.names is not None:
        name = printable(data.names[row]).strip()
        if name:
            return name
    # A point that was added in the window has the line 0.
    if data.lines is not None and data.lines[row]:
        return words("point-line", number=str(data.lines[row]))
    return words("point-row", number=str(row + 1))
