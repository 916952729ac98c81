"""Where on a timeline we are, and how time and the keys move that."""

from kmeans_anim.story.timeline import Moment, Timeline

SPEEDS = (0.25, 0.5, 1.0, 1.5, 2.0, 4.0, 8.0)
_SHORTEST_PAUSE = 0.04


class Playback:
    def __init__(self, timeline: Timeline, pause: float, playing: bool = True) -> None:
        self.timeline, self.playing, self.speed = timeline, playing, 1.0
        self._pause = max(pause, _SHORTEST_PAUSE)
        self.beat = 0
        # How far into the beat, in pauses.
        self._elapsed = 0.0
        # A step forward finishes its glide even though playback is paused.
        self._stepping = False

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
        return self._stepping or (self.playing and not self.finished)

    def tick(self, seconds: float) -> None:
        """Let `seconds` pass, however many frames they were worth."""
        if not self.moving:
            return
        self._elapsed += seconds * self.speed / self._pause
        if self._stepping:
            if self.moment.progress == 1:
                self.seek(self.beat)
            return
        while self.beat < self.timeline.last:
            beat = self.timeline.beats[self.beat]
            if self._elapsed < beat.glide + beat.hold:
                break
            self._elapsed -= beat.glide + beat.hold
            self.beat += 1

    def toggle(self) -> None:
        if self.finished and self.timeline.last:
            self.replay()
        else:
            self.playing, self._stepping = not self.playing, False

    def replay(self) -> None:
        self.seek(0)
        self.playing = True

    def forward(self) -> None:
        stopped_mid_glide = self.moment.progress < 1 and not self._stepping
        if not stopped_mid_glide and self.beat < self.timeline.last:
            self.beat, self._elapsed = self.beat + 1, 0.0
        self.playing, self._stepping = False, self.moment.progress < 1

    def back(self) -> None:
        self.seek(self.beat - 1)

    def seek(self, beat: int) -> None:
        """Pause with `beat` at rest."""
        self.beat = min(max(beat, 0), self.timeline.last)
        self._elapsed = self.timeline.beats[self.beat].glide
        self.playing = self._stepping = False

    def switch(self, timeline: Timeline, beat: int, playing: bool) -> None:
        self.timeline = timeline
        self.seek(beat)
        self.playing = playing

    def change_speed(self, notches: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)]
