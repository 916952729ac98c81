"""Output files: checked before any work, and put in place all together or not at all."""

import errno
import os
import re
import shutil
import stat
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from itertools import count
from pathlib import Path

from kmeans_anim.errors import Advice, InputError
from kmeans_anim.text import counted, printable

STEP_FIELD = "{step}"
SUFFIXES = (".gif", ".mp4", ".html", ".pptx", ".pdf", ".png", ".svg", ".csv", ".json")


def checked_outputs(
    outputs: Iterable[str | os.PathLike[str]], sources: Sequence[str | None]
) -> list[Path]:
    """Return each distinct path, once it is known to be writable and not one of `sources`."""
    paths: dict[str, Path] = {}
    for path in map(Path, outputs):
        _check_format(path)
        check_place(path, sources)
        paths.setdefault(os.path.realpath(path), path)
    return list(paths.values())


def _check_format(path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(
            f"Cannot tell the format of '{printable(path)}'; end it in {', '.join(SUFFIXES)}."
        )
    if STEP_FIELD in path.name and suffix not in (".png", ".svg"):
        raise InputError(f"Only .png and .svg make a file per step; take {STEP_FIELD} out.")
    if suffix == ".mp4" and not find_spec("av"):
        raise InputError(
            "MP4 needs PyAV, which is not installed; write a .gif or .html instead, or run: "
            "python -m pip install --only-binary av av"
        )


def check_place(path: Path, sources: Sequence[str | None]) -> None:
    """Refuse a path that cannot be written, or that is one of the input files."""
    name, folder = printable(path), printable(path.parent)
    try:
        if not path.parent.is_dir():
            raise InputError(f"The folder '{folder}' does not exist; create it or choose another.")
        if not os.access(path.parent, os.W_OK):
            raise InputError(f"The folder '{folder}' is read-only; choose another with -o.")
        status = path.stat()
        if any(_is_source(status, source) for source in sources):
            raise InputError(f"'{name}' is the input file; choose another name for the output.")
        if not stat.S_ISREG(status.st_mode):
            raise InputError(f"'{name}' is a folder or a device; choose another name.")
        if not os.access(path, os.W_OK):
            raise InputError(f"'{name}' is read-only; choose another name.")
        # On Windows this fails while another program has the file locked.
        path.open("r+b").close()
    except FileNotFoundError:
        pass
    except OSError as error:
        raise unwritable(path, error) from None


def _is_source(status: os.stat_result, source: str | None) -> bool:
    """Whether this is the input file under any name, or what "-" is redirected from."""
    if source is not None:
        with suppress(OSError, ValueError):
            theirs = os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
            return os.path.samestat(status, theirs)
    return False


def unwritable(what: object, error: OSError) -> InputError:
    fix = "choose another name"
    if isinstance(error, PermissionError) or error.errno == errno.EBUSY:
        fix = "close the file in any program that has it open, or choose another name"
    elif error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        fix = "free some space or choose another place"
    return InputError(f"Could not write '{printable(what)}': {error.strerror or error}; {fix}.")


@contextmanager
def new_file(name: str) -> Iterator[Path]:
    """Yield `name` in the current folder, numbered if that is taken.

    An empty file holds the name against other runs, and goes again if nothing is written.
    """
    wanted = path = Path(name)
    for number in count(2):
        try:
            path.touch(exist_ok=False)
            break
        except OSError as error:
            if not os.path.lexists(path):
                raise unwritable(path, error) from None
        path = wanted.with_stem(f"{wanted.stem}-{number}")
    try:
        yield path
    finally:
        with suppress(OSError):
            if not path.stat().st_size:
                path.unlink()


class Drafts:
    """Temporary files, each beside the file that it will become."""

    def __init__(self, sources: Sequence[str | None]) -> None:
        self.by_path: dict[Path, Path] = {}
        self._sources = sources
        self._targets: dict[Path, Path] = {}
        self._patterns: list[Path] = []

    def for_path(self, path: Path) -> Path:
        check_place(path, self._sources)
        target = Path(os.path.realpath(path))
        if target in self._targets.values():
            raise InputError(f"Two outputs would both be '{printable(path)}'; rename one.")
        self._targets[path] = target
        self.by_path[path] = target.with_name(f".kmeans-anim-{os.urandom(6).hex()}.part")
        return self.by_path[path]

    def for_steps(self, pattern: Path, steps: int) -> list[Path]:
        """A draft for each step, numbered so that the names sort."""
        self._patterns.append(pattern)
        numbers = (str(step).zfill(max(2, len(str(steps - 1)))) for step in range(steps))
        return [
            self.for_path(pattern.with_name(pattern.name.replace(STEP_FIELD, n))) for n in numbers
        ]

    def put_in_place(self) -> None:
        """If one file cannot be replaced, those before it get their earlier content back."""
        begun = []
        try:
            for path, draft in self.by_path.items():
                target, earlier = self._targets[path], draft.with_suffix(".old")
                if target.exists():
                    shutil.copymode(target, draft)
                    _duplicate(target, earlier)
                begun.append((draft, earlier, target))
                draft.replace(target)
        except BaseException as error:
            for draft, earlier, target in begun:
                if not draft.exists():
                    _restore(earlier, target)
            if isinstance(error, OSError):
                raise unwritable(path, error) from None
            raise

    def point_out_leftovers(self) -> None:
        """Images of an earlier, longer run would pass for the last steps of this one."""
        written = set(self._targets.values())
        for pattern in self._patterns:
            like = re.compile("[0-9]{2,4}".join(map(re.escape, pattern.name.split(STEP_FIELD))))
            alike = (path for path in pattern.parent.glob("*") if like.fullmatch(path.name))
            if left := sorted(p for p in alike if Path(os.path.realpath(p)) not in written):
                names = " to ".join(dict.fromkeys(map(printable, (left[0], left[-1]))))
                advice = f"{counted(len(left), 'image')} left from an earlier run: {names}."
                warnings.warn(advice, Advice, stacklevel=1)

    def clear_away(self) -> None:
        for draft in self.by_path.values():
            for path in (draft, draft.with_suffix(".old")):
                with suppress(OSError):
                    path.unlink()


def _duplicate(path: Path, copy: Path) -> None:
    try:
        copy.hardlink_to(path)
    except OSError:
        # Memory sticks and some network drives have no links.
        shutil.copy2(path, copy)


def _restore(earlier: Path, target: Path) -> None:
    with suppress(OSError):
        if earlier.exists():
            earlier.replace(target)
        else:
            target.unlink()


@contextmanager
def drafts(sources: Sequence[str | None] = ()) -> Iterator[Drafts]:
    """Put every draft in place if the block succeeds, and none of them if it does not."""
    made = Drafts(sources)
    try:
        yield made
        made.put_in_place()
    except OSError as error:
        raise unwritable("', '".join(map(str, [*made.by_path][-3:])), error) from None
    finally:
        made.clear_away()
    made.point_out_leftovers()
