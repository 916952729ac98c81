"""Writes out the command that gives a result again."""

import re
import shlex
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from typing import NamedTuple

from kmeans_anim.options import Look, Settings

Options = dict[str, object]


class Command(NamedTuple):
    name: str
    # True is a flag, a list repeats its option, and None and False are left out.
    options: Mapping[str, object]
    # The input, where it is not a table of points that the caller names.
    file: str = ""

    def line(self, file: str = "", **more: object) -> str:
        """The command for sh, or on Windows for cmd.exe. It is nearly always right for both."""
        return self._line(_for_cmd if sys.platform == "win32" else shlex.quote, file, more)

    def lines(self, file: str = "", **more: object) -> list[str]:
        """`line`, after PowerShell's own form if a Windows user could need that."""
        usual, other = self.line(file, **more), self._line(_for_powershell, file, more)
        if sys.platform != "win32" or other == usual:
            return [usual]
        return ["In PowerShell:", other, "In cmd.exe:", usual]

    def _line(self, escape: Callable[[str], str], file: str, more: Options) -> str:
        file = file or self.file
        words = ["kmeans-anim", self.name, *([_quoted(file, escape)] if file else [])]
        for name, given in {**self.options, **more}.items():
            option = "--" + name.replace("_", "-")
            for value in given if isinstance(given, list) else [given]:
                if value is True:
                    words.append(option)
                elif value is not None and value is not False:
                    words += [option, _quoted(str(value), escape)]
        return " ".join(words)


def clustering_options(panels: Sequence[Settings]) -> Options:
    first = panels[0]
    given = dict.fromkeys(each.centers for each in panels if each.centers)
    seeded = [each for each in panels if not (each.centers or each.start_labels)]
    scalings = {each.standardize for each in panels}
    return {
        "centers": [";".join(",".join(map(repr, row)) for row in centers) for centers in given],
        "start_labels": first.start_labels and ",".join(map(str, first.start_labels)),
        "k": [*dict.fromkeys(each.k for each in seeded)],
        "init": [*dict.fromkeys(each.init for each in seeded)],
        "seed": [*dict.fromkeys(each.seed for each in seeded)],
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
        "show": [*look.show],
        "hide": [*look.hide],
        "no_loop": not look.loop,
    }


def _quoted(word: str, escape: Callable[[str], str]) -> str:
    if re.fullmatch(r"\w[\w.+/-]*", word):
        return word
    # Double quotes mean the same to sh, cmd.exe and PowerShell, unless one of these is inside.
    special = r'["“”„$`]|\\$|%.+%' if sys.platform == "win32" else r'["“”„$`\\!]'
    return escape(word) if re.search(special, word) else f'"{word}"'


def _for_cmd(word: str) -> str:
    # Backslashes count double before a quote, and %NAME% is a variable even inside quotes.
    parts = (re.sub(r'(\\+)("|$)', r"\1\1\2", part).replace('"', '""') for part in word.split("%"))
    return "^%".join(f'"{part}"' if part else "" for part in parts)


def _for_powershell(word: str) -> str:
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
