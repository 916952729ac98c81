"""Writes out the command that gives a result again."""

import re
import shlex
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import NamedTuple

from kmeans_anim.options import Centers, Look, Settings

Options = dict[str, object]
# Makes any word safe for one kind of shell.
Escape = Callable[[str], str]


class CommandLine(NamedTuple):
    name: str
    # True is a flag, a list repeats its option, and None and False are left out.
    options: Mapping[str, object]
    # The input, where it is not a table of points that the caller names.
    file: str = ""

    def line(self, file: str = "", **more: object) -> str:
        """The command for sh, or on Windows for cmd.exe. It is nearly always right for both."""
        escape = _for_cmd if _on_windows() else shlex.quote
        return self._line(escape, file, more)

    def lines(self, file: str = "", **more: object) -> list[str]:
        """`line`, after PowerShell's own form if a Windows user could need that."""
        usual = self.line(file, **more)
        powershell = self._line(_for_powershell, file, more)
        if _on_windows() and powershell != usual:
            return ["In PowerShell:", powershell, "In cmd.exe:", usual]
        return [usual]

    def _line(self, escape: Escape, file: str, more: Options) -> str:
        words = ["kmeans-anim", self.name]
        file = file or self.file
        if file:
            words.append(_quoted(file, escape))
        for name, given in {**self.options, **more}.items():
            values = given if isinstance(given, list) else [given]
            for value in values:
                words += _option_words(name, value, escape)
        return " ".join(words)


def clustering_options(panels: Sequence[Settings]) -> Options:
    """The options that give these panels' settings."""
    first = panels[0]
    seeded = [each for each in panels if not (each.centers or each.start_labels)]
    scalings = {each.standardize for each in panels}
    return {
        "centers": _distinct(_centers_text(each.centers) for each in panels if each.centers),
        "start_labels": ",".join(map(str, first.start_labels)) if first.start_labels else None,
        "k": _distinct(each.k for each in seeded),
        "init": _distinct(each.init for each in seeded),
        "seed": _distinct(each.seed for each in seeded),
        "steps": first.max_iter if first.max_iter != Settings.max_iter else None,
        "restarts": first.restarts if first.restarts != Settings.restarts else None,
        "tol": first.tol,
        "target_sse": first.target_sse,
        "standardize": scalings == {True},
        "both_scales": len(scalings) > 1,
    }


def picture_options(look: Look) -> Options:
    """The options in which `look` differs from the usual one."""
    changed = {name: value for name, value in asdict(look).items() if value != getattr(Look, name)}
    return {
        **changed,
        "size": look.size and "{}x{}".format(*look.size),
        "colors": ",".join(look.colors) or None,
        "show": [*look.show],
        "hide": [*look.hide],
        "no_loop": not look.loop,
    }


def _distinct(values: Iterable[object]) -> list[object]:
    return list(dict.fromkeys(values))


def _centers_text(centers: Centers) -> str:
    return ";".join(",".join(map(repr, center)) for center in centers)


def _option_words(name: str, value: object, escape: Escape) -> list[str]:
    option = "--" + name.replace("_", "-")
    if value is None or value is False:
        return []
    if value is True:
        return [option]
    return [option, _quoted(str(value), escape)]


def _on_windows() -> bool:
    return sys.platform == "win32"


def _quoted(word: str, escape: Escape) -> str:
    if re.fullmatch(r"\w[\w.+/-]*", word):
        return word
    # Double quotes mean the same to sh, cmd.exe and PowerShell, unless one of these is inside.
    special = r'["“”„$`]|\\$|%.+%' if _on_windows() else r'["“”„$`\\!]'
    if re.search(special, word):
        return escape(word)
    return f'"{word}"'


def _for_cmd(word: str) -> str:
    # %NAME% is a variable even inside quotes, so each % stands outside them.
    return "^%".join(_in_cmd_quotes(part) for part in word.split("%"))


def _in_cmd_quotes(text: str) -> str:
    if not text:
        return ""
    # Backslashes count double before a quote.
    text = re.sub(r'(\\+)("|$)', r"\1\1\2", text)
    text = text.replace('"', '""')
    return f'"{text}"'


def _for_powershell(word: str) -> str:
    # PowerShell takes the typographic quotes for plain ones, and wants each doubled.
    doubled = re.sub("['‘’‚‛]", r"\g<0>\g<0>", word)
    return f"'{doubled}'"
