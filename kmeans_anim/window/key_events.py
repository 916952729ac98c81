"""Where a key goes: to a slide's number, to the list of contents, or to its action."""

from functools import partial

from kmeans_anim.window.contents_menu import ContentsMenu
from kmeans_anim.window.keys import action_for
from kmeans_anim.window.state import WindowState

_LONGEST_SLIDE_NUMBER = 6


def press_key(state: WindowState, key: str) -> None:
    """`key` is named as `keys.plain_key` names it."""
    action = action_for(key)
    if key.isdecimal():
        _type_number(state, state.digits + key)
    elif state.digits and key in ("enter", "backspace", "escape"):
        _press_in_number(state, key)
    elif isinstance(state.cover, ContentsMenu) and key == "enter":
        state.pick_from_contents(state.cover.selected_act)
    elif isinstance(state.cover, ContentsMenu) and key in ContentsMenu.KEYS:
        state.cover.move(key)
    elif action:
        state.act(action)


def _press_in_number(state: WindowState, key: str) -> None:
    if key == "enter":
        state.attempt(partial(state.presentation.go_to_slide, int(state.digits)))
    elif key == "backspace":
        _type_number(state, state.digits[:-1])
    else:
        _type_number(state, "")


def _type_number(state: WindowState, digits: str) -> None:
    state.end_drag()
    state.cover = None
    words = state.presentation.live.words
    if state.presentation.contents is None:
        state.show_message(words("no-slides"))
        return
    digits = digits[:_LONGEST_SLIDE_NUMBER]
    state.show_message(words("go-to-slide", number=digits) if digits else "")
    state.digits = digits
