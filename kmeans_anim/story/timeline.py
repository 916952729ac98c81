"""The Timeline: a list of beats, each saying what every panel shows, and for how long."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.scaled_data import Scaling
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.exhibit import Exhibit
from kmeans_anim.story.projection import Projection

NO_CENTERS: Floats = np.empty((0, 2))
NO_GROUP = -1
DISTANCE_RANKS = 5
FINAL_HOLD_SECONDS = 3.0

# The lines of the algorithm, as the code layer lists them.
CodeLine = Literal["seed", "repeat", "assign", "check", "update", "return"]
CODE_LINES: tuple[CodeLine, ...] = get_args(CodeLine)


@dataclass(frozen=True, eq=False)
class Colouring:
    """How the points are told apart. Beats that share one share the drawn points too."""

    # "plain": all are grey.
    # "nearest": each point has the colour of the region that it lies in.
    # "groups": any other grouping.
    # "distances": groups are ranks of distance, from 0 (near) to DISTANCE_RANKS - 1.
    kind: Literal["plain", "nearest", "groups", "distances"] = "plain"
    # Gives each point's group, or NO_GROUP. It is called on demand, so that a long run need not
    # hold every step's labels.
    groups: Callable[[], Ints] | None = None
    # The centers whose regions are tinted.
    regions: Floats | None = None

    def labels(self) -> Ints | None:
        """Each point's cluster, if the points are in clusters."""
        if self.groups is None or self.kind == "distances":
            return None
        return self.groups()


@dataclass(frozen=True, eq=False)
class Shot:
    """What one panel shows during one beat. Places are in the data's units."""

    colouring: Colouring
    # The style (colour and shape) of each cluster or class.
    styles: tuple[int, ...] = ()
    centers: Floats = field(default_factory=lambda: NO_CENTERS)
    # Where the centers come from. Those past its end are new, and grow in place.
    origins: Floats | None = None
    # Earlier positions, (iterations, k, 2), ending where this beat begins.
    trail: Floats | None = None
    # Gives the rows of the points to ring: those that have just changed cluster.
    switchers: Callable[[], Ints] | None = None
    # Where each center should be, if that is somewhere else; NaN if it is not.
    targets: Floats | None = None
    # Under the panel's title, which is marked if this is the best of a comparison.
    status: str = ""
    best: bool = False


@dataclass(frozen=True, eq=False)
class Panel:
    """One plot, with all that stays the same in it from beat to beat."""

    projection: Projection
    # What must be in view, in display coordinates.
    bounds: Bounds
    title: str = ""
    # Class names, shown in place of a status.
    legend: tuple[str, ...] = ()
    # Written beside the points.
    names: Sequence[str] = ()
    # Shown exactly, in place of `bounds`, in the same box.
    zoom: Bounds | None = None

    @property
    def data(self) -> Dataset:
        return self.projection.data

    @property
    def scaling(self) -> Scaling:
        return self.projection.scaling

    @property
    def points(self) -> Floats:
        return self.projection.points


@dataclass(frozen=True)
class Caption:
    """The words beside the plot."""

    heading: str
    lines: tuple[str, ...]
    # Labels in a row under the heading, and which of them is lit.
    pills: tuple[str, ...] = ()
    lit: int = 0
    # Replaces `lines` while rings are drawn.
    ringed_lines: tuple[str, ...] = ()

    def body(self, rings: bool) -> tuple[str, ...]:
        return self.ringed_lines if rings and self.ringed_lines else self.lines


@dataclass(frozen=True)
class TextTable:
    """Text in rows, under a header. Each row starts with its name."""

    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    # The (row, column) of the cells to stress.
    stressed: frozenset[tuple[int, int]] = frozenset()


@dataclass(frozen=True, eq=False)
class Chart:
    """A line chart. Each beat says how much of its curves to show."""

    title: str
    x_label: str
    # One (n, 2) curve per run.
    curves: tuple[Floats, ...]
    # An x to label once a beat has a `mark`.
    peak: float | None = None
    peak_label: str = ""
    # A fixed range of y, which widens only for values outside it. None fits y to the curves.
    y_range: tuple[float, float] | None = None


@dataclass(frozen=True, eq=False)
class Beat:
    """One picture: the centers glide into it, and then it holds.

    `glide` and `hold` are multiples of --pause: so they are seconds, at the usual pace.
    """

    # One for each panel; none is needed with an exhibit.
    shots: tuple[Shot, ...]
    caption: Caption
    glide: float = 0.0
    hold: float = 1.0
    # Charts show their curves up to this x, and point out the x of `mark`.
    charted_to: float = 0.0
    mark: float | None = None
    # The range of y to show, if the whole would hide what the caption speaks of.
    close_up: tuple[float, float] | None = None
    # The line of the algorithm that this beat shows at work.
    running: CodeLine | None = None
    # Takes the charts' place.
    table: TextTable | None = None
    # Takes the place of the plots and the charts.
    exhibit: Exhibit | None = None
    # Whether `--pages key` keeps it.
    is_key_step: bool = True
    # What --ask asks the class just before this beat.
    question: str = ""
    # Whether this beat is such a question. Playback waits here.
    asks: bool = False
    # For the speaker.
    notes: str = ""


class Moment(NamedTuple):
    """A position on a timeline: `progress` runs to 1 through the glide, and stays there."""

    beat: int
    progress: float = 1.0

    @property
    def eased(self) -> float:
        """The share of its way that a center has come: it starts and stops gently."""
        return self.progress**2 * (3 - 2 * self.progress)


class Sample(NamedTuple):
    """A moment that stays on screen for `length` frames from frame `start`."""

    moment: Moment
    start: int
    length: int


@dataclass(frozen=True, eq=False)
class Timeline:
    """All that a scene shows, with no word of sizes or colours."""

    subtitle: str
    panels: tuple[Panel, ...]
    beats: tuple[Beat, ...]
    charts: tuple[Chart, ...]
    # Whether the beats' tables are the working, which needs most of the room beside the plot.
    worked: bool = False

    @property
    def last(self) -> int:
        return len(self.beats) - 1

    def is_page(self, index: int, pages: str) -> bool:
        """Tell whether a deck has a slide for that beat, given --pages."""
        if pages == "all" or index == self.last or self.beats[index].asks:
            return True
        return pages == "key" and self.beats[index].is_key_step

    def is_stop(self, index: int, pages: str) -> bool:
        """A clicker stops at the start and at each slide."""
        return index == 0 or self.is_page(index, pages)

    def samples(self, fps: int, pause: float) -> Iterator[Sample]:
        """Cut the timeline into frames. However quick the pace, every beat is seen at rest."""
        frame = 0
        seconds = 0.0
        for index, beat in enumerate(self.beats):
            seconds += (beat.glide + beat.hold) * pause
            end = max(frame + 1, round(seconds * fps))
            if index == self.last:
                end = max(end, frame + round(FINAL_HOLD_SECONDS * fps))
            glide_frames = min(round(beat.glide * pause * fps), end - frame)
            for count in range(1, glide_frames):
                yield Sample(Moment(index, count / glide_frames), frame, 1)
                frame += 1
            yield Sample(Moment(index), frame, end - frame)
            frame = end

    def seconds(self, pause: float) -> float:
        return sum(beat.glide + beat.hold for beat in self.beats) * pause


def still_timeline(exhibit: Exhibit, caption: Caption, hold: float = 1.0) -> Timeline:
    """A timeline of one exhibit. The caption is not drawn: it is for search and screen readers."""
    beat = Beat((), caption, hold=hold, exhibit=exhibit)
    return Timeline(caption.heading, (), (beat,), ())
