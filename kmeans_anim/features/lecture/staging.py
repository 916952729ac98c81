"""What every kind of lecture shares: its options, and the making of a scene from a command."""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol, TypeAlias, TypeVar

from kmeans_anim.drawing import fonts
from kmeans_anim.drawing.colours import WHITE, Colour
from kmeans_anim.errors import Advice, InputError
from kmeans_anim.options import Look
from kmeans_anim.results.act import Act
from kmeans_anim.text import printable

PictureOptions: TypeAlias = Mapping[str, Any]
Item = TypeVar("Item")

_USUAL: PictureOptions = {"pages": "key"}
# One file or window has one of each, so a scene has no say in them.
_OF_THE_WHOLE_LECTURE = ("size", "fps", "loop", "storyboard")


class SceneCommands(Protocol):
    """What a lecture needs of the command line, which lies in a layer above it."""

    def vocabulary(self) -> frozenset[str]:
        """The names of the scene commands, of their options, and of those options' choices."""

    def run(
        self,
        words: Sequence[str],
        folder: Path,
        picture: Callable[[PictureOptions], PictureOptions],
    ) -> Act:
        """Run a command with its file in `folder`. `picture` may change its picture options."""


@dataclass(frozen=True)
class Staging:
    """How a lecture is to be shown."""

    commands: SceneCommands
    # Only those that the user gave. They overrule a scene's own.
    options: PictureOptions
    first_slide: int = 1
    publish_notes: bool = False

    @cached_property
    def look(self) -> Look:
        return Look.of(**{**_USUAL, **self.options})

    def scene(
        self, words: Sequence[str], folder: Path, heading: str, background: Colour = WHITE
    ) -> Act:
        """Cluster what a command says. It has its slide's heading and background by default."""

        def picture(own: PictureOptions) -> PictureOptions:
            kept = {name: own[name] for name in own if name not in _OF_THE_WHOLE_LECTURE}
            options = {**_USUAL, **kept, **self.options, "title": own.get("title", heading)}
            if background != WHITE and "theme" not in options:
                options.setdefault("background", f"#{bytes(background).hex()}")
            return options

        act = self.commands.run(words, folder, picture)
        fonts.require_language(act.look.lang)
        return act


def check_fonts(act: Act, *texts: str) -> None:
    """Say what to install, if the act's words or these would be drawn as boxes."""
    data = act.subject.dataset
    columns = () if data is None else data.columns
    advice = fonts.advice_for(printable(" ".join([act.look.title, *columns, *texts])))
    if advice:
        warnings.warn(advice, Advice, stacklevel=1)


@contextmanager
def messages_at(path: Path, place: str) -> Iterator[None]:
    """Begin any error or warning with the file's name and a place in it, such as "slide 4"."""
    where = f"{printable(path)}, {place}"
    try:
        with warnings.catch_warnings(record=True) as caught:
            yield
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    for warning in caught:
        warnings.warn(f"{where}: {warning.message}", warning.category, stacklevel=1)


class LazyList(Sequence[Item]):
    """Makes each item when it is first asked for, so that the first slide waits for no other."""

    def __init__(self, count: int, make: Callable[[int], Item]) -> None:
        self._indices = range(count)
        self._make = make
        self._made: dict[int, Item] = {}

    def __len__(self) -> int:
        return len(self._indices)

    def __iter__(self) -> Iterator[Item]:
        return (self[index] for index in self._indices)

    def __getitem__(self, which: Any) -> Any:
        if isinstance(which, slice):
            return [self[index] for index in self._indices[which]]
        index = self._indices[which]
        if index not in self._made:
            self._made[index] = self._make(index)
        return self._made[index]
