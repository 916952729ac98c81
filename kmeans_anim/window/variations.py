"""The keys that answer "what if?". Each changes a live act, and returns a line that says how."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from kmeans_anim.clustering.fit import fit_run
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.data.generators import make_points
from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_K
from kmeans_anim.options import DEFAULT_POINTS, INITS, SEED_STRIDE, Settings
from kmeans_anim.text import printable
from kmeans_anim.window.live_act import LiveAct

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
# A bad start is the worst of this many, or of fewer where the class would have to wait.
_MOST_STARTS, _FEWEST_STARTS, _DISTANCES = 100, 5, 5_000_000


def new_start(live: LiveAct) -> None:
    seeds = [settings.seed for settings in _panel_settings(live)]
    _rerun(live, lambda each: _seeded(each, seed=each.seed + max(seeds) - min(seeds) + 1))


def change_k(live: LiveAct, change: int) -> None:
    if not all(1 <= each.k + change <= MAX_K for each in _panel_settings(live)):
        raise InputError(live.words("k-range", most=MAX_K))
    version = live.version
    if version.waiting in ("draw", "place"):
        live.wait(
            live.sketch, version.waiting, _seeded(version.settings, k=version.settings.k + change)
        )
    else:
        _rerun(live, lambda each: _seeded(each, k=each.k + change))


def next_init(live: LiveAct) -> str:
    first, *others = _panel_settings(live)
    if any(each.start != first.start for each in others):
        raise InputError(live.words("starts-differ"))
    init = INITS[(INITS.index(first.init) + 1) % len(INITS)]
    _rerun(live, lambda each: _seeded(each, init=init))
    return live.words("now-init", name=live.words(f"init-{init}"))


def bad_start(live: LiveAct) -> str:
    settings, data = _panel_settings(live)[0], live.version.data
    if not (live.editable and len(data)):
        raise InputError(live.words("needs-one-run"))
    count = min(max(_DISTANCES // (data.points.size * settings.k), _FEWEST_STARTS), _MOST_STARTS)
    tried = _seeded(settings, seed=settings.seed + 1, restarts=count)
    sses = fit_run(data, tried).restart_sses
    seed = tried.seed + int(np.argmax(sses)) * SEED_STRIDE
    live.show(live.fitted(data, replace(tried, seed=seed, restarts=1)))
    if math.isclose(max(sses), min(sses)):
        return live.words("starts-alike", count=count)
    worst, best = map(live.words.one_precision([max(sses), min(sses)]), [max(sses), min(sses)])
    return live.words("worst-start", count=count, worst=worst, best=best)


def next_dataset(live: LiveAct) -> str:
    """The next shape, with enough points to show it, and no fewer than now."""
    _panel_settings(live)
    if not live.timeline.panels:
        raise InputError(live.words("no-dataset"))
    now = live.version.data
    count = max(len(now), DEFAULT_POINTS)
    while True:
        live.shape = (live.shape + 1) % len(SHAPES)
        data = make_points(SHAPES[live.shape], count)
        if not np.array_equal(data.points, now.points) and (data.classes or not live.look.truth):
            break
    _rerun(live, _seeded, data)
    return live.words("now-dataset", name=SHAPES[live.shape])


def next_view(live: LiveAct) -> str:
    """The principal components, then each pair of columns."""
    _check_plots(live)
    projection = live.timeline.panels[0].projection
    if projection.kind != "flat":
        raise InputError(live.words("one-view"))
    columns = projection.data.columns
    x, y = sorted(projection.view or (0, 0))
    x, y = (x, y + 1) if y + 1 < len(columns) else (x + 1, x + 2)
    if y == len(columns):
        live.look_from((None, None))
        return live.words("now-components")
    live.look_from((x + 1, y + 1))
    return live.words("now-view", x=printable(columns[x]), y=printable(columns[y]))


def toggle_layer(live: LiveAct, layer: str) -> None:
    # A run told in exhibits alone, such as a photograph's, has these two layers as well.
    if live.timeline.panels or layer not in ("captions", "trails") or not _panel_settings(live):
        _check_plots(live)
    if layer == "regions" and live.timeline.panels[0].projection.kind == "flat":
        raise InputError(live.words("flat-regions"))
    live.look = live.look.toggled(layer)


def _check_plots(live: LiveAct) -> None:
    if live.beat.exhibit:
        raise InputError(live.words("no-plot"))


def _panel_settings(live: LiveAct) -> Sequence[Settings]:
    result = live.version.result
    if result is not None:
        return result.panel_settings
    if live.version.waiting:
        return [live.version.settings]
    raise InputError(live.words("no-run"))


def _seeded(settings: Settings, **changes: Any) -> Settings:
    """`settings` without a given start, which would override what has changed."""
    return replace(settings, centers=None, start_labels=None, **changes)


def _rerun(
    live: LiveAct, varied: Callable[[Settings], Settings], data: Dataset | None = None
) -> None:
    version, panels = live.version, [*map(varied, _panel_settings(live))]
    data = version.data if data is None else data
    if version.result is not None:
        live.show(version.result.rerun(data, panels))
    elif len(data):
        live.show(live.fitted(data, panels[0]))
    elif version.waiting:
        live.wait(live.sketch, version.waiting, panels[0])
