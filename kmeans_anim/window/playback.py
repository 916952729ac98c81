"""Where on a timeline we are, and how time and the keys move that."""

from kmeans_anim.options import Look
from kmeans_anim.story.timeline import Moment, Timeline

SPEEDS = (0.25, 0.5, 1.0, 1.5, 2.0, 4.0, 8.0)
_SHORTEST_PAUSE = 0.04
# However many beats lie between two stops, the way takes at most this many pauses.
_LONGEST_WAY = 8


class Playback:
    def __init__(self, timeline: Timeline, look: Look, playing: bool = True) -> None:
        self.timeline, self.speed = timeline, 1.0
        self.playing = playing and not timeline.beats[0].asks
        self._pause, self._pages = max(look.pause, _SHORTEST_PAUSE), look.pages
        self.beat = 0
        # How far into the beat, in pauses.
        self._elapsed = 0.0
        # Though paused, playback runs on until this beat is at rest.
        self._target: int | None = None
        self._haste = 1.0

    @property
    def moment(self) -> Moment:
        glide = self.timeline.beats[self.beat].glide
        return Moment(self.beat, self._elapsed / glide if self._elapsed < glide else 1.0)

    @property
    def finished(self) -> bool:
        return self.moment == Moment(self.timeline.last)

    @property
    def moving(self) -> bool:
        """Whether time would change anything."""
        return self._target is not None or (self.playing and not self.finished)

    def tick(self, seconds: float) -> None:
        """Let `seconds` pass, however many frames they were worth."""
        if not self.moving:
            return
        beats = self.timeline.beats
        haste = 1 if self._target is None else self._haste
        self._elapsed += seconds * self.speed * haste / self._pause
        while self.beat not in (self._target, self.timeline.last):
            length = beats[self.beat].glide + beats[self.beat].hold
            if self._elapsed < length:
                break
            self._elapsed -= length
            self.beat += 1
            if beats[self.beat].asks:
                self.playing, self._target, self._haste = False, self.beat, 1
        if self._target is not None and self.moment == Moment(self._target):
            self.seek(self._target)

    def toggle(self) -> None:
        if self.finished and self.timeline.last:
            self.replay()
        elif self._target is not None and self.beat < self._target:
            self._target = None
        else:
            self.playing, self._target = not self.playing, None
            if self.playing and self.timeline.beats[self.beat].asks:
                # The class has had its time to think.
                self._step()

    def replay(self) -> None:
        self.switch(self.timeline, 0, playing=True)

    def forward(self) -> bool:
        """Play on to the next stop, or skip there if already on the way. False at the very end."""
        if self.finished:
            return False
        target, last = self._target, self.timeline.last
        if target is not None and (self.beat < target or target == last):
            self.seek(target)
            return True
        if target is not None or self.moment.progress == 1:
            self._step()
        self.playing = False
        self._target = next(beat for beat in range(self.beat, last + 1) if self._is_stop(beat))
        way = self.timeline.beats[self.beat : self._target]
        self._haste = max(sum(beat.glide + beat.hold for beat in way) / _LONGEST_WAY, 1)
        self.tick(0)
        return True

    def back(self) -> bool:
        """Rest on the stop before. False at the very start."""
        earlier = [beat for beat in range(self.beat) if self._is_stop(beat)]
        self.seek(max(earlier, default=0))
        return bool(earlier)

    def seek(self, beat: int) -> None:
        """Pause with `beat` at rest."""
        self.beat = min(max(beat, 0), self.timeline.last)
        self._elapsed = self.timeline.beats[self.beat].glide
        self.playing, self._target = False, None

    def switch(self, timeline: Timeline, beat: int, playing: bool) -> None:
        self.timeline = timeline
        self.seek(beat)
        self.playing = playing and not timeline.beats[self.beat].asks

    def change_speed(self, notches: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)]

    def _step(self) -> None:
        if self.beat < self.timeline.last:
            self.beat, self._elapsed = self.beat + 1, 0.0

    def _is_stop(self, index: int) -> bool:
        return self.timeline.is_stop(index, self._pages)
