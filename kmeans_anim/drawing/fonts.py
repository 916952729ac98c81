"""Finds installed fonts for the characters that a picture needs."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

from kmeans_anim.errors import InputError
from kmeans_anim.story.words import words_in

BASE_FAMILY = "DejaVu Sans"
# Tried first, best first: a font that merely has the glyphs may be a serif or a bitmap.
_CJK_FAMILIES = (
    "Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "Microsoft YaHei", "PingFang SC",
    "Hiragino Sans GB", "Noto Sans CJK JP", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "SimHei",
    "Heiti TC", "Arial Unicode MS",
)  # fmt: skip

_CJK_ADVICE = "install Noto Sans CJK (the package fonts-noto-cjk on Debian and Ubuntu)"
_OTHER_ADVICE = "install a font that does, such as Noto (fonts-noto on Debian and Ubuntu)"


class Coverage(NamedTuple):
    families: tuple[str, ...]
    missing: frozenset[str]


@lru_cache(maxsize=64)
def _cover(characters: frozenset[str]) -> Coverage:
    families, missing = [BASE_FAMILY], characters
    for family, font in _installed_fonts() if missing else ():
        if found := {each for each in missing if font.get_char_index(ord(each))}:
            families.append(family)
            missing -= found
        if not missing:
            break
    return Coverage(tuple(families), missing)


def coverage(text: str) -> Coverage:
    """Return the families that draw `text`, and the characters that no installed font has."""
    return _cover(frozenset(each for each in set(text) if not _in_base_font(each)))


def require_language(language: str) -> None:
    """Refuse a language whose words would all be boxes."""
    if coverage(words_in(language)("data-heading")).missing:
        raise InputError(f"--lang {language} needs a Chinese font and found none; {_CJK_ADVICE}.")


def advice_for(text: str) -> str | None:
    """What to install, if some of the user's `text` cannot be drawn."""
    missing = sorted(coverage(text).missing, key=text.index)
    if not missing:
        return None
    east_asian = any("\u2e80" <= each <= "\ud7af" for each in missing)
    return (
        f"No installed font has the characters {''.join(missing[:12])}, so the picture shows "
        f"boxes for them; {_CJK_ADVICE if east_asian else _OTHER_ADVICE}."
    )


@cache
def _in_base_font(character: str) -> bool:
    return character.isascii() or all(
        font_manager.get_font(font_manager.findfont(font)).get_char_index(ord(character))
        for font in (properties((BASE_FAMILY,), bold) for bold in (False, True))
    )


def properties(
    families: tuple[str, ...], bold: bool, size: float = 10
) -> font_manager.FontProperties:
    """Every property is spelled out, so that the user's matplotlib settings change nothing."""
    return font_manager.FontProperties(
        family=list(families),
        style="normal",
        variant="normal",
        weight="bold" if bold else "normal",
        stretch="normal",
        size=size,
    )


def _installed_fonts() -> Iterator[tuple[str, FT2Font]]:
    """The fonts that matplotlib knows, and only then any others: finding them can take 10 s."""
    yield from _known_fonts()
    if _add_new_fonts():
        yield from _known_fonts()


def _known_fonts() -> Iterator[tuple[str, FT2Font]]:
    names = {entry.name for entry in font_manager.fontManager.ttflist}
    # Last Resort "has" every character, as a box; matplotlib's maths fonts map theirs oddly.
    others = sorted(n for n in names if not n.startswith(("Last Resort", ".", "cm", "STIX")))
    for family in [*(name for name in _CJK_FAMILIES if name in names), *others]:
        with suppress(OSError, RuntimeError, ValueError):
            path = font_manager.findfont(properties((family,), False), fallback_to_default=False)
            yield family, font_manager.get_font(path)


@cache
def _add_new_fonts() -> bool:
    """matplotlib lists fonts once and for all, so it would miss one installed on our advice."""
    manager = font_manager.fontManager
    new = set(font_manager.findSystemFonts()) - {entry.fname for entry in manager.ttflist}
    for path in new:
        with suppress(OSError, RuntimeError, NotImplementedError):
            manager.addfont(path)
    return bool(new)
