"""Which key asks for which action."""

# What a Russian layout sends from the keys that we use.
_RUSSIAN = dict(zip("йкуыаимтедщсгю,", "qresfbvntlocu.?", strict=True))

LAYER_KEYS = {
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
    "first": ("home",),
    "last": ("end",),
    "faster": ("+", "=", "add"),
    "slower": ("-", "_", "subtract"),
    "replay": ("r",),
    "new": ("n",),
    "more": ("up",),
    "fewer": ("down",),
    "save": ("s", "ctrl+s", "cmd+s"),
    "fullscreen": ("f", "f5"),
    "blank": ("b", "."),
    "escape": ("escape",),
    "help": ("?", "f1"),
    "quit": ("q", "ctrl+w", "cmd+w"),
    **{layer: (key,) for key, layer in LAYER_KEYS.items()},
}
_ACTIONS = {key: action for action, keys in _KEYS.items() for key in keys}


def action_for(key: str | None) -> str | None:
    """Caps Lock and Shift change nothing: some clickers send Shift+F5."""
    name = (key or "").lower().removeprefix("shift+")
    return _ACTIONS.get(_RUSSIAN.get(name, name))
