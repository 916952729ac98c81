"""Sets a formula with matplotlib's own mathtext, which needs no TeX and runs nothing."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from kmeans_anim.drawing import fonts
from kmeans_anim.errors import InputError
from kmeans_anim.text import printable

# Everyday TeX that mathtext knows by another name, or does unasked.
_SYNONYMS = {
    r"\le": r"\leq", r"\ge": r"\geq", r"\lVert": r"\|", r"\rVert": r"\|", r"\lvert": "|",
    r"\rvert": "|", r"\limits": "", r"\displaystyle": "",
}  # fmt: skip


class Typeset(NamedTuple):
    """A formula at size 1, around its own middle."""

    path: Path
    width: float
    height: float


@lru_cache(maxsize=256)
def typeset(source: str) -> Typeset:
    if lacking := [each for each in source if fonts.coverage(each) != fonts.coverage("")]:
        raise InputError(f"A formula cannot show '{lacking[0]}'; put those words in a paragraph.")
    source = re.sub(r"\\[A-Za-z]+", _for_mathtext, source).strip()
    empty = InputError("This formula is empty; write it between the two $$.")
    if not source:
        raise empty
    font = fonts.properties((fonts.BASE_FAMILY,), bold=False)
    font.set_math_fontfamily("dejavusans")
    try:
        outline, codes = text_to_path.get_text_path(font, f"${source}$", ismath=True)
    except (ValueError, RecursionError) as error:
        # The last line is like "ParseFatalException: Unknown symbol: \foo, found '\' (at char 0)".
        reason = str(error).splitlines()[-1].split("Exception: ")[-1].split(", found ")[0]
        raise InputError(
            f"This formula cannot be drawn ({printable(reason)}); "
            "keep to the part of TeX that matplotlib's mathtext knows."
        ) from None
    vertices = np.reshape(outline, (-1, 2)) / text_to_path.FONT_SCALE
    drawn = vertices[np.not_equal(codes, Path.CLOSEPOLY)]
    if not len(drawn):
        raise empty
    low, high = drawn.min(axis=0), drawn.max(axis=0)
    return Typeset(Path(vertices - (low + high) / 2, codes), *(high - low).tolist())


def _for_mathtext(command: re.Match[str]) -> str:
    before = command.string[: command.start()]
    # As in a TeX display, an outermost fraction is full size.
    if command[0] == r"\frac" and before.count("{") == before.count("}"):
        return r"\dfrac"
    return _SYNONYMS.get(command[0], command[0])
