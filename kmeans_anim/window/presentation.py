"""A sequence of acts under one clicker."""

from collections.abc import Sequence

from kmeans_anim.errors import InputError
from kmeans_anim.results.act import Act
from kmeans_anim.story.contents import Contents, Position
from kmeans_anim.window import edits
from kmeans_anim.window.live_act import LiveAct


class Presentation:
    """Knows which act is on, and moves between acts. Only a lecture has `contents`.

    An act is read and laid out when it is entered. On leaving it is kept only if the user has
    changed it, so memory does not grow with the pages turned.
    """

    def __init__(
        self,
        acts: Sequence[Act],
        paused: bool = False,
        contents: Contents | None = None,
        first_slide: int = 1,
    ) -> None:
        self._acts = acts
        self.count = len(acts)
        self.contents = contents
        start = Position(0)
        if contents is not None and first_slide != 1:
            start = contents.position_of(first_slide)
        self.index = start.act
        # The act that is on and those that have been changed, by their index.
        self.live_acts = {start.act: LiveAct(acts[start.act], paused)}
        if start != Position(0):
            self.live.go_to(start.beat)

    @property
    def live(self) -> LiveAct:
        """The act that is on."""
        return self.live_acts[self.index]

    @property
    def slide(self) -> int:
        """The number of the slide that is on. An edit keeps the number of the slide it began on."""
        if self.contents is None:
            return self.index + 1
        return self.contents.slide_at(Position(self.index, self.live.original_beat))

    @property
    def progress(self) -> float:
        """How far through the whole we are, from 0 to 1. Each act has an equal share."""
        playback = self.live.playback
        if self.count == 1:
            return playback.beat / max(playback.timeline.last, 1)
        within_act = (playback.beat + 0.5) / len(playback.timeline.beats)
        return (self.index + within_act) / self.count

    def seek(self, progress: float) -> None:
        """Pause at this `progress`."""
        self.go_to_act(min(int(progress * self.count), self.count - 1))
        playback = self.live.playback
        within_act = progress * self.count - self.index
        if self.count == 1:
            playback.seek(round(within_act * playback.timeline.last))
        else:
            playback.seek(int(within_act * len(playback.timeline.beats)))

    def toggle(self) -> None:
        """Play or pause. Playing waits at an act's end, and from there goes on to the next."""
        if self.live.over and self._has_next:
            self.next_act()
            self.live.playback.replay()
        elif self.live.can_begin:
            edits.begin(self.live, playing=True)
        elif not self.live.version.waiting:
            self.live.playback.toggle()

    def forward(self) -> None:
        if self.live.can_begin:
            edits.begin(self.live, playing=False)
        elif not self.live.over:
            self.live.playback.forward()
        elif self._has_next:
            self.next_act()

    def back(self) -> None:
        if self.live.can_go_back:
            self.live.back()
        elif self.index > 0:
            self.previous_act()
            self.live.playback.seek(self.live.playback.timeline.last)
        else:
            self.live.playback.seek(0)

    def next_act(self) -> None:
        if not self._has_next:
            raise InputError(self.live.words("no-later-scene"))
        self.go_to_act(self.index + 1)

    def previous_act(self) -> None:
        if self.index == 0:
            raise InputError(self.live.words("no-earlier-scene"))
        self.go_to_act(self.index - 1)

    def go_to_slide(self, number: int) -> None:
        contents = self.require_contents()
        try:
            position = contents.position_of(number)
        except InputError:
            raise InputError(self.live.words("no-such-slide", number=str(number))) from None
        self.go_to_act(position.act)
        self.live.go_to(position.beat)

    def go_to_act(self, index: int) -> None:
        """Pause at the start of that act."""
        if index != self.index:
            if index not in self.live_acts:
                self.live_acts[index] = LiveAct(self._acts[index], paused=True)
            self.live_acts[index].playback.speed = self.live.playback.speed
            self._leave_act()
            self.index = index
        self.live.go_to(0)

    def require_contents(self) -> Contents:
        if self.contents is None:
            raise InputError(self.live.words("no-slides"))
        return self.contents

    @property
    def _has_next(self) -> bool:
        return self.index + 1 < self.count

    def _leave_act(self) -> None:
        self.live.settle()
        if not self.live.changed:
            del self.live_acts[self.index]
