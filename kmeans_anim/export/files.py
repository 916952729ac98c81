"""Output files: checked before any work, and put in place whole or not at all."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from kmeans_anim.errors import InputError
from kmeans_anim.text import printable

STEP_FIELD = "{step}"
SUFFIXES = (".gif", ".mp4", ".html", ".pptx", ".pdf", ".png", ".svg", ".csv", ".json")


def checked_outputs(
    outputs: Iterable[str | os.PathLike[str]], sources: list[str | None]
) -> list[Path]:
    """Return each distinct path, once it is known to be writable and not one of `sources`."""
    paths: dict[str, Path] = {}
    for output in outputs:
        path = Path(output)
        try:
            _check(path, sources)
        except OSError as error:
            raise unwritable(path, error) from None
        paths.setdefault(os.path.realpath(path), path)
    return list(paths.values())


def _is_source(path: Path, source: str | None) -> bool:
    """Whether `path` is the input file under any name, or what "-" is redirected from."""
    if source is not None:
        with suppress(OSError, ValueError):
            status = os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
            return os.path.samestat(path.stat(), status)
    return False


def _check(path: Path, sources: list[str | None]) -> None:
    name, folder = printable(path), printable(path.parent)
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"Cannot tell the format of '{name}'; end it in {', '.join(SUFFIXES)}.")
    if STEP_FIELD in path.name and path.suffix.lower() not in (".png", ".svg"):
        raise InputError(f"Only .png and .svg make a file per step; take {STEP_FIELD} out.")
    if not path.parent.is_dir():
        raise InputError(f"The folder '{folder}' does not exist; create it or choose another.")
    if not os.access(path.parent, os.W_OK):
        raise InputError(f"The folder '{folder}' is read-only; choose another with -o.")
    if not path.exists():
        return
    if any(_is_source(path, source) for source in sources):
        raise InputError(f"'{name}' is the input file; choose another name for the output.")
    if not path.is_file():
        raise InputError(f"'{name}' is a folder or a device; choose another name.")
    if not os.access(path, os.W_OK):
        raise InputError(f"'{name}' is read-only; choose another name.")


def unwritable(what: object, error: OSError) -> InputError:
    fix = "close any program that has it open, or choose another place"
    if not isinstance(error, PermissionError):
        fix = "free some space or choose another name"
    return InputError(f"Could not write '{printable(what)}': {error.strerror or error}; {fix}.")


def step_path(pattern: Path, step: int, last: int) -> Path:
    number = str(step).zfill(max(2, len(str(last))))
    return pattern.with_name(pattern.name.replace(STEP_FIELD, number))


def free_path(name: str) -> Path:
    """Return `name` in the current folder, numbered if that is taken."""
    wanted = Path(name)
    numbered = (wanted.with_stem(f"{wanted.stem}-{n}") if n > 1 else wanted for n in count(1))
    return next(path for path in numbered if not os.path.lexists(path))


class Drafts:
    """Temporary files, each beside the file that it will become."""

    def __init__(self) -> None:
        self.by_path: dict[Path, Path] = {}

    def for_path(self, path: Path) -> Path:
        draft = path.resolve().with_name(f".kmeans-anim-{os.urandom(6).hex()}.part")
        self.by_path[path] = draft
        return draft


@contextmanager
def drafts() -> Iterator[Drafts]:
    """Put every draft in place if the block succeeds, and none of them if it does not."""
    made, path = Drafts(), None
    try:
        yield made
        for path, draft in made.by_path.items():
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path.resolve())
    except OSError as error:
        raise unwritable(path or "', '".join(map(str, [*made.by_path][-3:])), error) from None
    finally:
        for draft in made.by_path.values():
            with suppress(OSError):
                draft.unlink()
