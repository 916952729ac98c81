"""Makes a mouse wheel and a trackpad turn at a like pace."""

import math

# This many notches count at once; after that, this many in a second.
_BURST = 4.0
_NOTCHES_PER_SECOND = 4.0


class Wheel:
    """Turns scroll events into notches.

    A wheel sends one event for each notch. One swipe on a trackpad sends dozens: each of a whole
    step on macOS's own canvas, and each of many steps in Qt, which counts pixels.
    """

    def __init__(self) -> None:
        self._allowance = _BURST
        self._last_time = -math.inf

    def notches(self, step: float, now: float) -> float:
        """How far an event of this `step`, at `now` seconds, turns the wheel. Up is positive."""
        regained = (now - self._last_time) * _NOTCHES_PER_SECOND
        self._allowance = min(self._allowance + regained, _BURST)
        self._last_time = now
        turned = min(abs(step), 1, self._allowance)
        self._allowance -= turned
        return math.copysign(turned, step)
