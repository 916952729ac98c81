"""The keys that answer "what if?". Each changes a live act, and may return a line that says how."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kmeans_anim.clustering.recorded_run import fit_run
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.data.generators import make_points
from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_K
from kmeans_anim.options import DEFAULT_POINTS, INITS, SEED_STRIDE, Settings
from kmeans_anim.text import printable
from kmeans_anim.window import edits
from kmeans_anim.window.live_act import LiveAct
from kmeans_anim.window.saving import save_if_drawn

# The data sets that come in any size, in the order of the key.
SHAPES = (
    "blobs",
    "uneven",
    "stretched",
    "rings",
    "moons",
    "smiley",
    "outlier",
    "unscaled",
    "uniform",
)
# The worst start is sought among this many, or among fewer where the class would have to wait.
_MOST_STARTS = 100
_FEWEST_STARTS = 5
# About this much arithmetic is done in one assign step of all those starts together.
_AFFORDABLE_WORK = 5_000_000
# A run told in exhibits alone, such as a photograph's, has these layers too.
_EXHIBIT_LAYERS = ("captions", "trails")


def new_start(live: LiveAct) -> None:
    """Give every panel a seed that none has now."""
    panels = _settings_to_vary(live)
    seeds = [settings.seed for settings in panels]
    shift = max(seeds) - min(seeds) + 1
    _rerun(live, [replace(settings, seed=settings.seed + shift) for settings in panels])


def change_k(live: LiveAct, change: int) -> None:
    panels = _settings_to_vary(live)
    if not all(1 <= settings.k + change <= MAX_K for settings in panels):
        raise InputError(live.words("k-range", most=MAX_K))
    panels = [replace(settings, k=settings.k + change) for settings in panels]
    waiting = live.version.waiting
    if waiting in ("draw", "place"):
        edits.wait(live, live.sketch(), waiting, panels[0])
        if waiting == "place" and len(live.centers(0)) >= panels[0].k:
            edits.begin(live, live.playback.playing)
    else:
        _rerun(live, panels)


def next_init(live: LiveAct) -> str:
    if len({settings.start for settings in live.panel_settings}) > 1:
        raise InputError(live.words("starts-differ"))
    panels = _settings_to_vary(live)
    init = INITS[(INITS.index(panels[0].init) + 1) % len(INITS)]
    _rerun(live, [replace(settings, init=init) for settings in panels])
    return live.words("now-init", name=live.words(f"init-{init}"))


def worst_start(live: LiveAct) -> str:
    """Try many starts, and show the one that ends with the highest SSE."""
    data = live.data
    if not live.editable or live.is_comparison or len(data) == 0:
        raise InputError(live.words("needs-one-run"))
    (settings,) = _settings_to_vary(live)
    affordable = _AFFORDABLE_WORK // (data.points.size * settings.k)
    count = min(max(affordable, _FEWEST_STARTS), _MOST_STARTS)
    first_seed = settings.seed + 1
    sses = fit_run(data, replace(settings, seed=first_seed, restarts=count)).restart_sses
    worst_seed = first_seed + int(np.argmax(sses)) * SEED_STRIDE
    edits.rerun(live, data, [replace(settings, seed=worst_seed, restarts=1)])

    worst = max(sses)
    best = min(sses)
    if math.isclose(worst, best):
        return live.words("starts-alike", count=count)
    written = live.words.one_precision([worst, best])
    return live.words("worst-start", count=count, worst=written(worst), best=written(best))


def next_dataset(live: LiveAct) -> str:
    """The next shape, with enough points to show it, and no fewer than now."""
    panels = _settings_to_vary(live)
    if not live.timeline.panels:
        raise InputError(live.words("no-dataset"))
    save_if_drawn(live)
    count = max(len(live.data), DEFAULT_POINTS)
    while True:
        shape = _shape_after(live.last_shape)
        live.last_shape = shape
        data = make_points(shape, count)
        if _can_replace(live, data):
            edits.rerun(live, data, panels)
            return live.words("now-dataset", name=shape)


def _shape_after(shape: str | None) -> str:
    if shape is None:
        return SHAPES[0]
    return SHAPES[(SHAPES.index(shape) + 1) % len(SHAPES)]


def _can_replace(live: LiveAct, data: Dataset) -> bool:
    """The points must be new, and must have known classes if the picture shows those."""
    if live.look.truth and data.classes is None:
        return False
    return not np.array_equal(data.points, live.data.points)


def next_view(live: LiveAct) -> str:
    """Each pair of columns in turn, then the principal components."""
    _require_plot(live)
    projection = live.timeline.panels[0].projection
    if projection.kind != "flattened":
        raise InputError(live.words("one-view"))
    columns = projection.data.columns
    pair = _pair_after(projection.view, len(columns))
    if pair is None:
        live.look_from((None, None))
        return live.words("now-components")
    x, y = pair
    live.look_from((x + 1, y + 1))
    return live.words("now-view", x=printable(columns[x]), y=printable(columns[y]))


def _pair_after(pair: tuple[int, int] | None, columns: int) -> tuple[int, int] | None:
    """None, (0, 1), (0, 2), …, (1, 2), …, and after the last pair None again."""
    if pair is None:
        return 0, 1
    x, y = sorted(pair)
    if y + 1 < columns:
        return x, y + 1
    if x + 2 < columns:
        return x + 1, x + 2
    return None


def toggle_layer(live: LiveAct, layer: str) -> None:
    panels = live.timeline.panels
    told_in_exhibits = live.version.result is not None and not panels
    if not (told_in_exhibits and layer in _EXHIBIT_LAYERS):
        _require_plot(live)
    if layer == "regions" and panels[0].projection.kind == "flattened":
        raise InputError(live.words("flat-regions"))
    live.look = live.look.toggled(layer)


def _require_plot(live: LiveAct) -> None:
    if live.beat.exhibit:
        raise InputError(live.words("no-plot"))


def _settings_to_vary(live: LiveAct) -> list[Settings]:
    """Each panel's settings without a given start, which would override any change."""
    return [replace(each, centers=None, start_labels=None) for each in live.panel_settings]


def _rerun(live: LiveAct, panels: Sequence[Settings]) -> None:
    """Run the same points with new settings. With no points yet, only note the settings."""
    waiting = live.version.waiting
    if waiting and len(live.data) == 0:
        edits.wait(live, live.sketch(), waiting, panels[0])
    else:
        edits.rerun(live, live.data, panels)
