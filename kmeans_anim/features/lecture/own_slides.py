"""What a lecturer's own PDF and their own PowerPoint deck have in common."""

import shlex
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from kmeans_anim.drawing.colours import Colour
from kmeans_anim.errors import Advice, InputError
from kmeans_anim.features.lecture.marker import MarkerReader
from kmeans_anim.features.lecture.staging import Staging, check_fonts, messages_at
from kmeans_anim.limits import MIN_SIDE
from kmeans_anim.results.act import Act
from kmeans_anim.text import listed, printable


def where_scenes_are(slides: Iterable[int]) -> str:
    """A sentence from which the lecturer can tell that no scene is missing."""
    numbers = [str(number) for number in sorted(set(slides))]
    if len(numbers) == 1:
        return f"The scene is on slide {numbers[0]}."
    return f"Scenes are on slides {', '.join(numbers)}."


def read_slides_file(path: Path) -> bytes:
    """The whole file, so that its author may save it again while we play it."""
    name = printable(path)
    try:
        return path.read_bytes()
    except FileNotFoundError:
        raise InputError(
            f"There is no '{name}'; name your slides, or to write that file, put -o before it."
        ) from None
    except OSError as error:
        raise InputError(f"Could not read '{name}': {error.strerror}.") from None


def check_count(path: Path, count: int, things: str, limit: int) -> None:
    if count > limit:
        raise InputError(
            f"'{printable(path)}' has {count:,} {things}, and the limit is {limit:,}; divide it."
        )


def check_near_misses(path: Path, slides: Iterable[int], *, has_scenes: bool) -> None:
    """Name the slides whose marker is mistyped. With no scene at all, that is an error."""
    numbers = [str(number) for number in sorted(set(slides))]
    if not numbers:
        return
    noun = "slide" if len(numbers) == 1 else "slides"
    message = (
        f"{printable(path)}, {noun} {listed(numbers)}: A command in brackets is no scene; write it "
        "like [[kmeans-anim run]], and in LaTeX put that in braces: {[[kmeans-anim run]]}"
    )
    if not has_scenes:
        raise InputError(message)
    warnings.warn(message, Advice, stacklevel=1)


def read_commands(
    path: Path, marked: Mapping[int, str], numbers: Sequence[int], staging: Staging
) -> dict[int, tuple[str, ...]]:
    """The command of each slide that has a marker. `marked` holds their text, by index."""
    if not marked:
        raise InputError(
            f"No slide of '{printable(path)}' has a scene; type a command such as "
            "[[kmeans-anim run --k 3]] on one, as text and not in a picture or the notes."
        )
    reader = MarkerReader(staging.commands.vocabulary(), path.parent)
    commands: dict[int, tuple[str, ...]] = {}
    for index, text in marked.items():
        with messages_at(path, f"slide {numbers[index]}"):
            commands[index] = reader.command_in(text)
    return commands


def scene_of_slide(
    path: Path,
    number: int,
    command: Sequence[str],
    staging: Staging,
    heading: str,
    background: Colour,
) -> Act:
    with messages_at(path, f"slide {number}"):
        try:
            act = staging.scene(command, path.parent, heading, background)
        except InputError as error:
            # What we read may differ from what was typed, and only its writer can tell.
            read = printable(shlex.join(["kmeans-anim", *command]))
            # A library's message may have no full stop.
            reason = str(error) if str(error).endswith((".", "?")) else f"{error}."
            raise InputError(f"{reason} The slide reads: {read}") from None
    check_fonts(act)
    return act


def size_within(shape: tuple[float, float], bounds: tuple[int, int]) -> tuple[int, int]:
    """The largest frame of this shape that fits in `bounds`. Videos need even sides."""
    scale = min(bounds[0] / shape[0], bounds[1] / shape[1])
    width, height = (max(MIN_SIDE, 2 * round(side * scale / 2)) for side in shape)
    return width, height
