"""Which key asks for which action, and what each action does to a presentation."""

from collections.abc import Callable
from functools import partial

from kmeans_anim.window import variations
from kmeans_anim.window.presentation import Presentation
from kmeans_anim.window.saving import save, save_if_drawn

# What a Russian layout sends from the keys that we use.
_RUSSIAN = dict(zip("йкуыаимтедщсгю,ншвцчяхъ", "qresfbvntlocu.?yidwxz[]", strict=True))

_LAYER_KEYS = {
    "v": "regions",
    "t": "trails",
    "l": "lines",
    "o": "rings",
    "e": "chart",
    "c": "captions",
}
_KEYS = {
    "toggle": (" ", "space"),
    "forward": ("right", "pagedown"),
    "back": ("left", "pageup", "backspace"),
    "undo": ("u", "ctrl+z", "cmd+z"),
    "redo": ("y", "ctrl+y", "cmd+y"),
    "earlier": ("[",),
    "later": ("]",),
    "first": ("home",),
    "last": ("end",),
    "faster": ("+", "=", "add"),
    "slower": ("-", "_", "subtract"),
    "replay": ("r",),
    "new": ("n",),
    "more": ("up",),
    "fewer": ("down",),
    "init": ("i",),
    "dataset": ("d",),
    "worst": ("w",),
    "view": ("x",),
    "unzoom": ("z", "0"),
    "save": ("s", "ctrl+s", "cmd+s"),
    "fullscreen": ("f", "f5"),
    "blank": ("b", "."),
    "escape": ("escape",),
    "help": ("?", "f1"),
    "quit": ("q", "ctrl+w", "cmd+w"),
    **{layer: (key,) for key, layer in _LAYER_KEYS.items()},
}
_ACTIONS = {key: action for action, keys in _KEYS.items() for key in keys}


def action_for(key: str | None) -> str | None:
    """Caps Lock and Shift change only undo into redo: some clickers send Shift+F5."""
    if key in ("ctrl+Z", "cmd+Z"):
        return "redo"
    name = (key or "").lower().removeprefix("shift+")
    return _ACTIONS.get(_RUSSIAN.get(name, name))


def actions(show: Presentation) -> dict[str, Callable[[], str | None]]:
    """Each may return a message for the screen, or decline with an InputError."""
    live, playback = show.live, show.live.playback

    def next_dataset() -> str:
        save_if_drawn(live)
        return variations.next_dataset(live)

    return {
        "toggle": show.toggle,
        "forward": show.forward,
        "back": show.back,
        "earlier": partial(show.skip, -1),
        "later": partial(show.skip, 1),
        "first": partial(playback.seek, 0),
        "last": partial(playback.seek, playback.timeline.last),
        "faster": partial(playback.change_speed, 1),
        "slower": partial(playback.change_speed, -1),
        "replay": playback.replay,
        "undo": live.undo,
        "redo": live.redo,
        "new": partial(variations.new_start, live),
        "more": partial(variations.change_k, live, 1),
        "fewer": partial(variations.change_k, live, -1),
        "init": partial(variations.next_init, live),
        "worst": partial(variations.bad_start, live),
        "view": partial(variations.next_view, live),
        "dataset": next_dataset,
        "save": partial(save, live),
        **{name: partial(variations.toggle_layer, live, name) for name in _LAYER_KEYS.values()},
    }
