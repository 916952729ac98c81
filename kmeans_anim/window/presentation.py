"""A sequence of acts under one clicker."""

from collections.abc import Sequence

from kmeans_anim.errors import InputError
from kmeans_anim.results.act import Act
from kmeans_anim.window.live_act import LiveAct


class Presentation:
    """An act is read and laid out when it is first entered, and keeps its edits from then on."""

    def __init__(self, acts: Sequence[Act], paused: bool = False) -> None:
        self._acts, self.count, self.index = acts, len(acts), 0
        self.entered = {0: LiveAct(acts[0], paused)}

    @property
    def live(self) -> LiveAct:
        return self.entered[self.index]

    @property
    def position(self) -> float:
        """How far through the whole we are, from 0 to 1. Each act has an equal share."""
        playback = self.live.playback
        if self.count == 1:
            return playback.beat / max(playback.timeline.last, 1)
        return (self.index + (playback.beat + 0.5) / len(playback.timeline.beats)) / self.count

    def seek(self, position: float) -> None:
        index = min(int(position * self.count), self.count - 1)
        self._enter(index)
        playback, share = self.live.playback, position * self.count - index
        last = playback.timeline.last
        playback.seek(round(share * last) if self.count == 1 else int(share * (last + 1)))

    def toggle(self) -> None:
        """Play or pause. Playing waits at an act's end, and from there goes on to the next."""
        if self.live.over and self._enter(self.index + 1):
            self.live.playback.replay()
        else:
            self.live.toggle()

    def forward(self) -> None:
        if not self.live.forward():
            self._enter(self.index + 1)

    def back(self) -> None:
        if not self.live.back() and self._enter(self.index - 1):
            self.live.playback.seek(self.live.playback.timeline.last)

    def skip(self, acts: int) -> None:
        if not self._enter(self.index + acts):
            raise InputError(self.live.words("no-later-scene" if acts > 0 else "no-earlier-scene"))

    def _enter(self, index: int) -> bool:
        """Pause at the start of act `index`, if there is one."""
        if not 0 <= index < self.count:
            return False
        if index not in self.entered:
            self.entered[index] = LiveAct(self._acts[index], paused=True)
        if index != self.index:
            self.entered[index].playback.speed = self.live.playback.speed
            self.live.settle()
            self.index = index
        self.live.playback.seek(0)
        return True
