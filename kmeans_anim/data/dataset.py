"""Points, with what is known about them."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass, field
from os import PathLike
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from kmeans_anim.arrays import Floats, Ints, as_points, check_size
from kmeans_anim.data.lookup import find_name, same_names
from kmeans_anim.errors import InputError
from kmeans_anim.text import counted, printable

# New columns for a CSV result, each with a value for every point. NaN is an empty cell.
Columns = Mapping[str, NDArray[Any]]


@dataclass(frozen=True, eq=False)
class Classes:
    """The known class of each point: `codes` index `names`, and -1 means unknown."""

    column: str
    names: tuple[str, ...]
    codes: Ints


@dataclass(frozen=True, eq=False)
class Dataset:
    """Finite points in a read-only (n, d) array of float64, and what is known about them."""

    points: Floats
    columns: tuple[str, ...] = ()
    # The file that the points came from, which no output may replace; "-" is standard input.
    source: str | None = None
    classes: Classes | None = None
    # How many times each point counts; None is once.
    weights: Floats | None = field(default=None, repr=False)
    # What each point's row is called.
    names: Sequence[str] | None = field(default=None, repr=False)
    # Lines of the file, from 1: each point's, and those whose rows gave no point.
    lines: Ints | None = field(default=None, repr=False)
    skipped: Sequence[int] = ()
    # What the reader decided, as sentences for the user.
    notes: tuple[str, ...] = ()
    # The two columns, from 0, that were named as the view of more than two.
    view: tuple[int, int] | None = None
    # Reads the table's measurements that are not clustered, with NaN for a gap.
    other_columns: Callable[[], Mapping[str, Floats]] = field(default=dict, repr=False)
    # Yields the source table's rows with new columns.
    labelled_rows: Callable[[Columns], Iterable[Sequence[object]]] | None = field(
        default=None, repr=False
    )
    # What separates the cells of those rows in a CSV file.
    delimiter: str = ","

    def __post_init__(self) -> None:
        points = as_points(self.points, allow_empty=True)
        width = points.shape[1]
        columns = tuple(map(str, self.columns)) or _usual_names(width)
        weights = None if self.weights is None else np.asarray(self.weights, np.float64)
        # A frozen dataclass refuses plain assignment.
        vars(self).update(points=points, columns=columns, weights=weights)
        if len(columns) != width:
            raise InputError(f"The points have {counted(width, 'column')}; give as many names.")
        self._check_one_each("weights", weights)
        self._check_one_each("names", self.names)
        self._check_one_each("classes", self.classes.codes if self.classes else None)
        if weights is not None and not (np.isfinite(weights) & (weights > 0)).all():
            raise InputError("Every weight must be a finite number above 0.")

    def _check_one_each(self, what: str, values: Sized | None) -> None:
        if values is not None and len(values) != len(self):
            raise InputError(f"There are {counted(len(self), 'point')}; give as many {what}.")

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A copy of an array is writeable, so pickle and deepcopy would unlock the points."""
        vars(self).update(state)
        self.points.flags.writeable = False

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, index: Any) -> Any:
        return self.points[index]

    @property
    def shape(self) -> tuple[int, ...]:
        return self.points.shape

    @property
    def dimensions(self) -> int:
        return len(self.columns)

    def column_index(self, option: str, wanted: str | int) -> int:
        """Return the index, from 0, of the column that the user gave `option`."""
        return find_name(option, wanted, self.columns, "clustered column")

    @property
    def named_view(self) -> tuple[int | None, int | None]:
        """The `view` as --x and --y would give it: by position from 1, or not at all."""
        if self.view is None:
            return None, None
        return self.view[0] + 1, self.view[1] + 1

    def matching(self, values: Any, what: str) -> Floats:
        """Return other points in these columns: by name if they have names. A bare row is one."""
        order = self._order_in([str(name) for name in getattr(values, "columns", ())], what)
        if order:
            values = np.asarray(values)[:, order]
        points = as_points([values] if np.isscalar(values) else values, what)
        width = self.dimensions
        if points.shape == (width, 1) and np.ndim(values) == 1:
            points = points.T
        if points.shape[1] != width:
            raise InputError(f"The {what} need {counted(width, 'column')}, like the data.")
        return points

    def _order_in(self, names: list[str], what: str) -> list[int] | None:
        """Return where each column stands among `names`, or None if they go by position."""
        found = [same_names(column, names) for column in self.columns]
        if not any(found):
            return None
        for column, indices in zip(self.columns, found, strict=True):
            if not indices:
                raise InputError(f"The {what} have no column '{printable(column)}'; add it.")
        order = [indices[0] for indices in found]
        return order if len(set(order)) == len(order) else None

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.points, dtype=dtype, copy=copy)


# What users may give as points.
Points: TypeAlias = Dataset | ArrayLike | Iterable[Iterable[float]]


def as_dataset(source: Any) -> Dataset:
    """Return `source` as a Dataset. A data frame keeps its names; masked rows are skipped."""
    if isinstance(source, Dataset):
        return source
    if isinstance(source, str | PathLike):
        raise InputError("The points must be numbers; read a file with ka.read_table first.")
    if hasattr(source, "dropna"):
        return _from_frame(source.to_frame() if source.ndim == 1 else source)
    if hasattr(source, "mask") and np.ndim(source):
        return _from_masked(source)
    return Dataset(source, getattr(source, "columns", ()))


def _usual_names(width: int) -> tuple[str, ...]:
    if width <= 2:
        return ("x", "y")[:width]
    return tuple(f"x{number}" for number in range(1, width + 1))


def _from_masked(array: Any) -> Dataset:
    is_masked = np.ma.getmaskarray(array).reshape(len(array), -1).any(axis=1)
    skipped = np.flatnonzero(is_masked) + 1
    return Dataset(array.data[~is_masked], skipped=tuple(skipped.tolist()))


def _from_frame(frame: Any) -> Dataset:
    check_size(frame.shape, "points")
    fix = "give numeric columns with no gaps, like frame[['a', 'b']].dropna()."
    for name, column in frame.items():
        problem = _problem_with(column)
        if problem:
            raise InputError(f"The column '{printable(name)}' {problem}; {fix}")
    has_row_names = frame.index.dtype.kind == "O"
    names = tuple(map(str, frame.index)) if has_row_names else None
    return Dataset(frame.to_numpy(np.float64), tuple(frame.columns), names=names)


def _problem_with(column: Any) -> str:
    """Say why a frame's column cannot be clustered, or return nothing if it can."""
    if column.dtype.kind in "mM":
        return "holds dates or times"
    if column.isna().any():
        return "has gaps"
    try:
        column.to_numpy(np.float64)
    except (TypeError, ValueError):
        return "holds text"
    return ""
