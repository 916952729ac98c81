"""Which key asks for which action, and what each action does to a presentation."""

import re
from collections.abc import Callable
from functools import partial

from kmeans_anim.window import variations
from kmeans_anim.window.presentation import Presentation
from kmeans_anim.window.saving import save

# It may return a message for the screen, or decline with an InputError.
Action = Callable[[], str | None]

# What a Russian layout sends, and what is on the same keys of an English one.
_RUSSIAN = "йцукенгшщзхъфывапролджэячсмитьбю,№"
_ENGLISH = "qwertyuiop[]asdfghjkl;'zxcvbnm,.?#"
_ENGLISH_FOR = dict(zip(_RUSSIAN, _ENGLISH, strict=True))

# Many layouts type "[", "]" and "#" with AltGr or Option. Windows reports AltGr as Ctrl and Alt.
_ALT_BEFORE_A_SIGN = re.compile(r"^(ctrl\+)?alt\+(?=\W$)")

LAYER_KEYS = {
    "regions": ("v",),
    "trails": ("t",),
    "lines": ("l",),
    "rings": ("o",),
    "numbers": ("#",),
    "axes": ("a",),
    "chart": ("e",),
    "captions": ("c",),
    "code": ("p",),
}
KEYS = {
    "toggle": (" ", "space"),
    "forward": ("right", "pagedown"),
    "back": ("left", "pageup", "backspace"),
    "undo": ("u", "ctrl+z", "cmd+z"),
    "redo": ("y", "ctrl+y", "cmd+y"),
    "earlier": ("[",),
    "later": ("]",),
    "contents": ("m",),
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
    "unzoom": ("z",),
    "save": ("s", "ctrl+s", "cmd+s"),
    "fullscreen": ("f", "f5"),
    "blank": ("b", "."),
    "escape": ("escape",),
    "help": ("?", "f1"),
    "quit": ("q", "ctrl+w", "cmd+w"),
    **LAYER_KEYS,
}


def plain_key(key: str) -> str:
    """Name a key as `KEYS` does, whatever Shift, Caps Lock or the layout made of it."""
    # Ctrl-Shift-Z is the one key whose meaning Shift changes. Some clickers send Shift+F5.
    if key in ("ctrl+Z", "cmd+Z"):
        return "ctrl+y"
    name = key.lower().removeprefix("shift+")
    name = _ALT_BEFORE_A_SIGN.sub("", name)
    return _ENGLISH_FOR.get(name, name)


def action_for(key: str) -> str | None:
    """The name of the action that a plain key asks for, if any."""
    for action, keys in KEYS.items():
        if key in keys:
            return action
    return None


def presentation_actions(presentation: Presentation) -> dict[str, Action]:
    """The actions that concern the presentation, and not the window around it."""
    live = presentation.live
    playback = live.playback
    actions: dict[str, Action] = {
        "toggle": presentation.toggle,
        "forward": presentation.forward,
        "back": presentation.back,
        "earlier": presentation.previous_act,
        "later": presentation.next_act,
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
        "worst": partial(variations.worst_start, live),
        "view": partial(variations.next_view, live),
        "dataset": partial(variations.next_dataset, live),
        "save": partial(save, live),
    }
    for layer in LAYER_KEYS:
        actions[layer] = partial(variations.toggle_layer, live, layer)
    return actions
