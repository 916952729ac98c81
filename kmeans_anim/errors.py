"""The errors that users are meant to read, and the checks of values that raise them."""

import math
from collections.abc import Sequence
from numbers import Integral, Real
from typing import TypeVar

from kmeans_anim.text import printable

Text = TypeVar("Text", bound=str)


class InputError(ValueError):
    """Something the user can mend. The message gives the cause and the fix, as plain text."""

    def _render_traceback_(self) -> list[str]:
        """What IPython and Jupyter show in place of a traceback through our own code."""
        return [f"{type(self).__name__}: {self}"]


class NoWindowError(RuntimeError):
    """No window can open here. The message gives the cause and the fix."""


class Advice(UserWarning):
    """The work goes on, but the user should know. The command line prints it as a note."""


def whole_number(option: str, value: object, low: int, high: int | None = None) -> int:
    """Return `value` as an int, if it is a whole number from `low` to `high`."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if low <= number and (high is None or number <= high):
            return number
    allowed = f"{low:,} or more" if high is None else f"from {low:,} to {high:,}"
    raise InputError(f"{option} must be a whole number {allowed}, not {_shown(value)}.")


def real_number(option: str, value: object, low: float, high: float = math.inf) -> float:
    """Return `value` as a float, if it is finite and from `low` to `high`."""
    if isinstance(value, Real) and math.isfinite(value) and low <= float(value) <= high:
        return float(value)
    allowed = f"{low:g} or more" if high == math.inf else f"from {low:g} to {high:g}"
    raise InputError(f"{option} must be a finite number {allowed}, not {_shown(value)}.")


def _shown(value: object) -> str:
    return f"the text '{printable(value)}'" if isinstance(value, str) else printable(value)


def one_of(option: str, value: object, choices: Sequence[Text]) -> Text:
    """Return the choice that `value` names, in any letter case."""
    for choice in choices:
        if str(value).strip().lower() == choice:
            return choice
    raise InputError(f"{option} must be one of {', '.join(choices)}; not '{printable(value)}'.")
