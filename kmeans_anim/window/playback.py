"""Where on a timeline we are, and how time and the keys move that."""

from kmeans_anim.options import Look
from kmeans_anim.story.timeline import Moment, Timeline

SPEEDS = (0.25, 0.5, 1.0, 1.5, 2.0, 4.0, 8.0)
_SHORTEST_PAUSE = 0.04
# However many beats lie between two stops, the way takes at most this many pauses.
_LONGEST_WAY = 8


class Playback:
    """Plays a timeline on and on, or from one stop to the next, as a clicker asks."""

    def __init__(self, timeline: Timeline, look: Look, playing: bool = True) -> None:
        self.timeline = timeline
        self.speed = 1.0
        self.playing = playing and not timeline.beats[0].asks
        self.beat = 0
        self._pause = max(look.pause, _SHORTEST_PAUSE)
        self._pages = look.pages
        # How far into the beat, in pauses.
        self._elapsed = 0.0
        # Though paused, playback runs on until this beat is at rest.
        self._target: int | None = None
        # How many times faster than usual it goes on the way there.
        self._haste = 1.0

    @property
    def moment(self) -> Moment:
        glide = self.timeline.beats[self.beat].glide
        if self._elapsed < glide:
            return Moment(self.beat, self._elapsed / glide)
        return Moment(self.beat)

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
                self._head_for(self.beat)
        if self._target is not None and self.moment == Moment(self._target):
            self.seek(self._target)

    def toggle(self) -> None:
        """Play or pause; at the end, play again."""
        if self.finished and self.timeline.last > 0:
            self.replay()
            return
        on_the_way = self._target is not None and self.beat < self._target
        self._target = None
        if not on_the_way:
            self.playing = not self.playing
        if self.playing and self.timeline.beats[self.beat].asks:
            # The class has had its time to think.
            self._begin_next_beat()

    def replay(self) -> None:
        self.switch(self.timeline, 0, playing=True)

    def forward(self) -> None:
        """Play on to the next stop, or skip there if already on the way."""
        if self.finished:
            return
        target = self._target
        if target is not None and (self.beat < target or target == self.timeline.last):
            self.seek(target)
            return
        if target is not None or self.moment.progress == 1:
            self._begin_next_beat()
        self._head_for(min(stop for stop in self._stops() if stop >= self.beat))
        self.tick(0)

    def back(self) -> None:
        """Rest on the stop before."""
        self.seek(max((stop for stop in self._stops() if stop < self.beat), default=0))

    def seek(self, beat: int) -> None:
        """Pause with `beat` at rest."""
        self.beat = min(max(beat, 0), self.timeline.last)
        self.playing = False
        self._elapsed = self.timeline.beats[self.beat].glide
        self._target = None

    def switch(self, timeline: Timeline, beat: int, playing: bool) -> None:
        """Go to a beat of another timeline."""
        self.timeline = timeline
        self.seek(beat)
        self.playing = playing and not timeline.beats[self.beat].asks

    def change_speed(self, notches: int) -> None:
        index = SPEEDS.index(self.speed) + notches
        self.speed = SPEEDS[min(max(index, 0), len(SPEEDS) - 1)]

    def _head_for(self, target: int) -> None:
        way = self.timeline.beats[self.beat : target]
        length = sum(beat.glide + beat.hold for beat in way)
        self.playing = False
        self._target = target
        self._haste = max(length / _LONGEST_WAY, 1)

    def _begin_next_beat(self) -> None:
        if self.beat < self.timeline.last:
            self.beat += 1
            self._elapsed = 0.0

    def _stops(self) -> list[int]:
        beats = range(len(self.timeline.beats))
        return [beat for beat in beats if self.timeline.is_stop(beat, self._pages)]
