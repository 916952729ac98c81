"""Sets a formula with matplotlib's own mathtext, which needs no TeX and runs nothing."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from kmeans_anim.drawing import fonts
from kmeans_anim.errors import InputError
from kmeans_anim.features.lecture.limits import MAX_FORMULA_CHARACTERS
from kmeans_anim.text import printable

# Everyday TeX that mathtext knows by another name, or does unasked.
_SYNONYMS = {
    r"\le": r"\leq", r"\ge": r"\geq", r"\lVert": r"\|", r"\rVert": r"\|", r"\lvert": "|",
    r"\rvert": "|", r"\limits": "", r"\displaystyle": "",
}  # fmt: skip
_EMPTY = "This formula is empty; write it between the two $$."


class FormulaOutline(NamedTuple):
    """A formula at size 1, around its own middle."""

    path: Path
    width: float
    height: float


@lru_cache(maxsize=256)
def typeset(source: str) -> FormulaOutline:
    """Set `source`, which is TeX without the dollars, or say why it cannot be set."""
    _check_characters(source)
    source = re.sub(r"\\[A-Za-z]+", _for_mathtext, source).strip()
    if not source:
        raise InputError(_EMPTY)
    path = _path_of(source)
    vertices = np.asarray(path.vertices)
    drawn = vertices[np.asarray(path.codes) != Path.CLOSEPOLY]
    if not len(drawn):
        raise InputError(_EMPTY)
    low = drawn.min(axis=0)
    high = drawn.max(axis=0)
    width, height = (high - low).tolist()
    return FormulaOutline(Path(vertices - (low + high) / 2, path.codes), width, height)


def _check_characters(source: str) -> None:
    if len(source) > MAX_FORMULA_CHARACTERS:
        raise InputError(
            f"A formula has at most {MAX_FORMULA_CHARACTERS:,} characters; divide this one."
        )
    for character in source:
        # mathtext uses the base font alone, with no other to fall back on.
        if fonts.coverage(character) != fonts.coverage(""):
            raise InputError(
                f"A formula cannot show '{character}'; put those words in a paragraph."
            )


def _path_of(source: str) -> Path:
    font = fonts.properties((fonts.BASE_FAMILY,), bold=False)
    font.set_math_fontfamily("dejavusans")
    try:
        vertices, codes = text_to_path.get_text_path(font, f"${source}$", ismath=True)
    except Exception as error:
        # Bad syntax is a ValueError, but absurd sizes fail in FreeType and elsewhere, in many ways.
        raise InputError(
            f"This formula cannot be drawn ({_reason(error)}); "
            "keep to the part of TeX that matplotlib's mathtext knows."
        ) from None
    if not len(codes):
        raise InputError(_EMPTY)
    return Path(np.reshape(vertices, (-1, 2)) / text_to_path.FONT_SCALE, codes)


def _reason(error: Exception) -> str:
    if not isinstance(error, ValueError):
        return "it is too large or too deeply nested"
    # The last line is like "ParseFatalException: Unknown symbol: \foo, found '\' (at char 0)".
    last_line = str(error).rstrip().rpartition("\n")[-1]
    return printable(last_line.split("Exception: ")[-1].split(", found ")[0])


def _for_mathtext(command: re.Match[str]) -> str:
    before = command.string[: command.start()]
    # As in a TeX display, an outermost fraction is full size.
    if command[0] == r"\frac" and before.count("{") == before.count("}"):
        return r"\dfrac"
    return _SYNONYMS.get(command[0], command[0])
