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
from contextvars import ContextVar
from importlib.util import find_spec
from pathlib import Path

from kmeans_anim.errors import Advice, InputError
from kmeans_anim.text import counted, folded, printable

STEP_FIELD = "{step}"
SUFFIXES = (".gif", ".mp4", ".html", ".pptx", ".pdf", ".png", ".svg", ".csv", ".json")
# A file of these formats holds one picture.
IMAGE_SUFFIXES = (".png", ".svg")
_FEWEST_STEP_DIGITS = 2
_FILES_NAMED_IN_ERROR = 3


def checked_outputs(
    outputs: Iterable[str | os.PathLike[str]], sources: Sequence[str | None]
) -> list[Path]:
    """Return each distinct path, once it is known to be writable and not one of `sources`."""
    paths: dict[Path, Path] = {}
    for path in map(Path, outputs):
        _check_format(path)
        check_place(path, sources)
        paths.setdefault(_real_path(path), path)
    return list(paths.values())


def _check_format(path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(
            f"Cannot tell the format of '{printable(path)}'; end it in {', '.join(SUFFIXES)}."
        )
    if STEP_FIELD in path.name and suffix not in IMAGE_SUFFIXES:
        raise InputError(f"Only .png and .svg make a file per step; take {STEP_FIELD} out.")
    if suffix == ".mp4" and not find_spec("av"):
        raise InputError(
            "MP4 needs PyAV, which is not installed; write a .gif or .html instead, or run: "
            "python -m pip install --only-binary av av"
        )


def check_place(path: Path, sources: Sequence[str | None]) -> None:
    """Refuse a path that cannot be written, or that is one of the input files."""
    try:
        _check_folder(path.parent)
        _check_replaceable(path, sources)
    except FileNotFoundError:
        # There is no file to replace.
        pass
    except OSError as error:
        raise unwritable(path, error) from None


def _check_folder(folder: Path) -> None:
    name = printable(folder)
    if not folder.is_dir():
        raise InputError(f"The folder '{name}' does not exist; create it or choose another.")
    if not os.access(folder, os.W_OK):
        raise InputError(f"The folder '{name}' is read-only; choose another with -o.")


def _check_replaceable(path: Path, sources: Sequence[str | None]) -> None:
    name = printable(path)
    status = path.stat()
    if any(_is_source(path, source) for source in sources if source is not None):
        raise InputError(f"'{name}' is the input file; choose another name for the output.")
    if not stat.S_ISREG(status.st_mode):
        raise InputError(f"'{name}' is a folder or a device; choose another name.")
    if not os.access(path, os.W_OK):
        raise InputError(f"'{name}' is read-only; choose another name.")
    # On Windows this fails while another program has the file locked.
    path.open("r+b").close()


def _is_source(path: Path, source: str) -> bool:
    """Whether this is the input file under any name, or the file that "-" is redirected from."""
    try:
        ours = path.stat()
        theirs = os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
    except (OSError, ValueError):
        return False
    if ours.st_ino != 0:
        return os.path.samestat(ours, theirs)
    # Some cloud and network drives give every file the number 0, and most ignore letter case.
    may_be_it = source == "-" or folded(os.path.realpath(path)) == folded(os.path.realpath(source))
    return may_be_it and _is_same_size_and_age(ours, theirs)


def _is_same_size_and_age(one: os.stat_result, other: os.stat_result) -> bool:
    return one.st_size == other.st_size and one.st_mtime_ns == other.st_mtime_ns


def _real_path(path: Path) -> Path:
    """Follow every link. `Path.resolve` would raise on a loop of them."""
    return Path(os.path.realpath(path))


def unwritable(what: object, error: OSError) -> InputError:
    """The error to show when writing `what` failed, with the fix."""
    if isinstance(error, PermissionError) or error.errno == errno.EBUSY:
        fix = "close the file in any program that has it open, or choose another name"
    elif error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        fix = "free some space or choose another place"
    else:
        fix = "choose another name"
    return InputError(f"Could not write '{printable(what)}': {error.strerror or error}; {fix}.")


@contextmanager
def new_file(name: str) -> Iterator[Path]:
    """Yield `name` in the current folder, numbered if that is taken.

    An empty file holds the name against other runs, and goes again if nothing is written.
    """
    path = _create_with_free_name(Path(name))
    try:
        yield path
    finally:
        with suppress(OSError):
            if path.stat().st_size == 0:
                path.unlink()


def _create_with_free_name(wanted: Path) -> Path:
    path = wanted
    number = 1
    while True:
        try:
            path.touch(exist_ok=False)
            return path
        except OSError as error:
            if not os.path.lexists(path):
                raise unwritable(path, error) from None
        number += 1
        path = wanted.with_stem(f"{wanted.stem}-{number}")


class Drafts:
    """Temporary files, each beside the file that it will become."""

    def __init__(self, sources: Sequence[str | None]) -> None:
        # The draft of each path that was asked for.
        self.by_path: dict[Path, Path] = {}
        self._sources = sources
        self._real_paths: set[Path] = set()
        self._step_patterns: list[Path] = []

    def for_path(self, path: Path) -> Path:
        """Return the name under which to write what will become `path`."""
        check_place(path, self._sources)
        target = _real_path(path)
        if target in self._real_paths:
            raise InputError(f"Two outputs would both be '{printable(path)}'; rename one.")
        self._real_paths.add(target)
        self.by_path[path] = target.with_name(f".kmeans-anim-{os.urandom(6).hex()}.part")
        return self.by_path[path]

    def for_steps(self, pattern: Path, steps: int) -> list[Path]:
        """A draft for each step, numbered so that the names sort."""
        self._step_patterns.append(pattern)
        digits = max(_FEWEST_STEP_DIGITS, len(str(steps - 1)))
        names = [pattern.name.replace(STEP_FIELD, f"{step:0{digits}}") for step in range(steps)]
        return [self.for_path(pattern.with_name(name)) for name in names]

    def put_in_place(self) -> None:
        """If one file cannot be replaced, those before it get their earlier content back."""
        try:
            for path, draft in self.by_path.items():
                _replace(path, draft)
        except BaseException:
            self._undo_up_to(path)
            raise

    def _undo_up_to(self, last: Path) -> None:
        for path, draft in self.by_path.items():
            was_moved = not draft.exists()
            if was_moved:
                _restore(_real_path(path), _backup_of(draft))
            if path == last:
                return

    def point_out_leftovers(self) -> None:
        """Warn of images from an earlier, longer run: they would pass for this one's last steps."""
        for pattern in self._step_patterns:
            images = _step_images(pattern)
            left = [path for path in images if _real_path(path) not in self._real_paths]
            if not left:
                continue
            names = printable(left[0])
            if len(left) > 1:
                names += f" to {printable(left[-1])}"
            advice = f"{counted(len(left), 'image')} left from an earlier run: {names}."
            warnings.warn(advice, Advice, stacklevel=1)

    def clear_away(self) -> None:
        for draft in self.by_path.values():
            for path in (draft, _backup_of(draft)):
                with suppress(OSError):
                    path.unlink()


def _step_images(pattern: Path) -> list[Path]:
    """The files named as `pattern` is, with a number for its {step}."""
    literal_parts = [re.escape(part) for part in pattern.name.split(STEP_FIELD)]
    name = re.compile("[0-9]{2,4}".join(literal_parts))
    return sorted(path for path in pattern.parent.glob("*") if name.fullmatch(path.name))


def _backup_of(draft: Path) -> Path:
    return draft.with_suffix(".old")


def _replace(path: Path, draft: Path) -> None:
    """Move a draft to its place, keeping a backup of the file that was there."""
    target = _real_path(path)
    try:
        if target.exists():
            shutil.copymode(target, draft)
            _duplicate(target, _backup_of(draft))
        draft.replace(target)
    except OSError as error:
        raise unwritable(path, error) from None


def _duplicate(path: Path, copy: Path) -> None:
    try:
        copy.hardlink_to(path)
    except OSError:
        # Memory sticks and some network drives have no links.
        shutil.copy2(path, copy)


def _restore(target: Path, backup: Path) -> None:
    with suppress(OSError):
        if backup.exists():
            backup.replace(target)
        else:
            target.unlink()


_open_drafts: ContextVar[Drafts | None] = ContextVar("open_drafts", default=None)


@contextmanager
def drafts(sources: Sequence[str | None] = ()) -> Iterator[Drafts]:
    """Put every draft in place if the block succeeds, and none of them if it does not.

    A block inside another adds its drafts to that one's, so that they all succeed or fail together.
    """
    outer = _open_drafts.get()
    if outer is not None:
        yield outer
        return
    made = Drafts(sources)
    token = _open_drafts.set(made)
    try:
        yield made
        made.put_in_place()
    except OSError as error:
        latest = list(made.by_path)[-_FILES_NAMED_IN_ERROR:]
        raise unwritable("', '".join(map(str, latest)), error) from None
    finally:
        _open_drafts.reset(token)
        made.clear_away()
    made.point_out_leftovers()
