"""Turns a path with {name} in it into a file for each student."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from kmeans_anim.errors import InputError
from kmeans_anim.export.files import unwritable

NAME_FIELD = "{name}"

# Windows forbids the most characters. Braces would pass for another field.
_FORBIDDEN = re.compile(r'[<>:"/\\|?*{}]')
# On Windows these are devices, whatever follows the dot.
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.I)
# It leaves room for the folder in Windows' 260 characters.
_MOST_BYTES = 120


def is_per_student(path: Path) -> bool:
    return NAME_FIELD in str(path)


def check_name_field(path: Path) -> None:
    if NAME_FIELD in str(path).lower() and not is_per_student(path):
        raise InputError(f"For a file for each student, write {NAME_FIELD} in lower case.")


def with_name(pattern: Path, name: str) -> Path:
    return Path(str(pattern).replace(NAME_FIELD, name))


def file_names(labels: Iterable[str]) -> list[str]:
    """Return a name for each label that Windows, macOS and Linux all accept and tell apart."""
    names = []
    taken = set()
    for label in labels:
        safe = _safe(label)
        name = safe
        number = 1
        while as_compared(name) in taken:
            number += 1
            name = f"{safe} ({number})"
        taken.add(as_compared(name))
        names.append(name)
    return names


def as_compared(name: str) -> str:
    """Windows and macOS ignore letter case in a file's name, and macOS how accents are coded."""
    return unicodedata.normalize("NFD", name.upper().casefold())


def _safe(label: str) -> str:
    name = _FORBIDDEN.sub("_", label)
    name = name.encode()[:_MOST_BYTES].decode(errors="ignore")
    # A dot in front hides a file, and a dash passes for an option. Windows drops a dot at the end.
    name = name.lstrip(".-~ ").rstrip(". ")
    if not name or _DEVICE.fullmatch(name):
        return f"_{name}"
    return name


@contextmanager
def folders_for(paths: Sequence[Path]) -> Iterator[None]:
    """Create the folders that `paths` lack, and remove them again if the block fails."""
    created = []
    try:
        for path in paths:
            for folder in reversed(path.parents):
                is_new = _create(folder)
                if is_new:
                    created.append(folder)
        yield
    except BaseException:
        for folder in reversed(created):
            with suppress(OSError):
                folder.rmdir()
        raise


def _create(folder: Path) -> bool:
    """Create `folder` unless it exists, and tell whether it is new."""
    try:
        if folder.is_dir():
            return False
        folder.mkdir()
    except OSError as error:
        raise unwritable(folder, error) from None
    return True
