"""Finds installed fonts for the characters that a picture needs."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from typing import NamedTuple

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

from kmeans_anim.errors import InputError
from kmeans_anim.story.words import words_in

# Both come with matplotlib.
BASE_FAMILY = "DejaVu Sans"
MONO_FAMILY = "DejaVu Sans Mono"
# Tried first, best first: a font that merely has the glyphs may be a serif or a bitmap.
_CJK_FAMILIES = (
    "Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "Microsoft YaHei", "PingFang SC",
    "Hiragino Sans GB", "Noto Sans CJK JP", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "SimHei",
    "Heiti TC", "Arial Unicode MS",
)  # fmt: skip
# Last Resort "has" every character, as a box; matplotlib's maths fonts map theirs oddly.
_UNUSABLE_PREFIXES = ("Last Resort", ".", "cm", "STIX")
_MOST_CHARACTERS_LISTED = 12

_CJK_ADVICE = "install Noto Sans CJK (the package fonts-noto-cjk on Debian and Ubuntu)"
_OTHER_ADVICE = "install a font that does, such as Noto (fonts-noto on Debian and Ubuntu)"


class Coverage(NamedTuple):
    """The font families that draw a text, and its characters that no installed font has."""

    families: tuple[str, ...]
    missing: frozenset[str]


def coverage(text: str) -> Coverage:
    unusual = frozenset(character for character in set(text) if not _in_base_font(character))
    return _cover(unusual)


def families_for(text: str, mono: bool) -> tuple[str, ...]:
    """The families to draw `text` with. Each character comes from the first that has it."""
    families = coverage(text).families
    return (MONO_FAMILY, *families) if mono else families


def require_language(language: str) -> None:
    """Refuse a language whose words would all be boxes."""
    sample = words_in(language)("data-heading")
    if coverage(sample).missing:
        raise InputError(f"--lang {language} needs a Chinese font and found none; {_CJK_ADVICE}.")


def advice_for(text: str) -> str | None:
    """What to install, if some of the user's `text` cannot be drawn."""
    missing = sorted(coverage(text).missing, key=text.index)
    if not missing:
        return None
    listed = "".join(missing[:_MOST_CHARACTERS_LISTED])
    east_asian = any("\u2e80" <= character <= "\ud7af" for character in missing)
    advice = _CJK_ADVICE if east_asian else _OTHER_ADVICE
    return (
        f"No installed font has the characters {listed}, so the picture shows boxes for them; "
        f"{advice}."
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


@lru_cache(maxsize=64)
def _cover(characters: frozenset[str]) -> Coverage:
    """Add installed fonts to the base font until they have all the `characters`."""
    families = [BASE_FAMILY]
    missing = characters
    if not missing:
        return Coverage(tuple(families), missing)
    for family, font in _installed_fonts():
        found = {character for character in missing if _has(font, character)}
        if found:
            families.append(family)
            missing -= found
        if not missing:
            break
    return Coverage(tuple(families), missing)


@cache
def _in_base_font(character: str) -> bool:
    if character.isascii():
        return True
    plain = _open(BASE_FAMILY, bold=False)
    bold = _open(BASE_FAMILY, bold=True)
    return _has(plain, character) and _has(bold, character)


def _has(font: FT2Font, character: str) -> bool:
    return font.get_char_index(ord(character)) != 0


def _open(family: str, bold: bool) -> FT2Font:
    path = font_manager.findfont(properties((family,), bold), fallback_to_default=False)
    return font_manager.get_font(path)


@contextmanager
def quiet_search() -> Iterator[None]:
    """Keep matplotlib from logging each font that lacks the weight asked for."""
    logger = logging.getLogger("matplotlib.font_manager")
    was_disabled = logger.disabled
    logger.disabled = True
    try:
        yield
    finally:
        logger.disabled = was_disabled


def _installed_fonts() -> Iterator[tuple[str, FT2Font]]:
    """The fonts that matplotlib knows, and only then any others: finding them can take 10 s."""
    yield from _known_fonts()
    newly_found = _register_new_fonts()
    if newly_found:
        yield from _known_fonts()


def _known_fonts() -> Iterator[tuple[str, FT2Font]]:
    names = {entry.name for entry in font_manager.fontManager.ttflist}
    preferred = [name for name in _CJK_FAMILIES if name in names]
    others = sorted(name for name in names if not name.startswith(_UNUSABLE_PREFIXES))
    for family in [*preferred, *others]:
        with suppress(OSError, RuntimeError, ValueError):
            with quiet_search():
                font = _open(family, bold=False)
            yield family, font


@cache
def _register_new_fonts() -> int:
    """matplotlib lists fonts once and for all, so it would miss one installed on our advice."""
    manager = font_manager.fontManager
    new = set(font_manager.findSystemFonts()) - {entry.fname for entry in manager.ttflist}
    for path in new:
        with suppress(OSError, RuntimeError, NotImplementedError):
            manager.addfont(path)
    return len(new)
