"""Writes out the command that gives a result again."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import NamedTuple

from kmeans_anim.options import Look, Settings

Options = dict[str, object]


class Command(NamedTuple):
    name: str
    # True is a flag, a list repeats its option, and None and False are left out.
    options: Mapping[str, object]

    def line(self, file: str = "", **more: object) -> str:
        words = ["kmeans-anim", self.name, *([_quoted(file)] if file else [])]
        for name, given in {**self.options, **more}.items():
            option = "--" + name.replace("_", "-")
            for value in given if isinstance(given, list) else [given]:
                if value is True:
                    words.append(option)
                elif value is not None and value is not False:
                    words += [option, _quoted(str(value))]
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


def _quoted(word: str) -> str:
    if re.fullmatch(r"[\w.+/-]+", word):
        return word
    # Double quotes mean the same to sh, cmd and PowerShell, unless one of these is inside.
    return shlex.quote(word) if re.search(r'["$`\\!]', word) else f'"{word}"'
