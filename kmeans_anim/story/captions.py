"""What is said about each step of a run."""

from collections.abc import Sequence

from kmeans_anim.clustering.recorded_run import RecordedRun
from kmeans_anim.clustering.step import Step
from kmeans_anim.story.timeline import Caption
from kmeans_anim.story.words import Words, dotted
from kmeans_anim.text import printable

_STARTS_PICKED_IN_TURN = ("k-means++", "farthest")
# A longer number, such as a year, is a column's name and not its position.
_MOST_DIGITS_IN_A_POSITION = 3


def subtitle(words: Words, count: int, k: int | None, standardized: bool, starts: int = 1) -> str:
    return dotted(
        words("kmeans"),
        f"k = {k}" if k else "",
        words("points", n=count),
        words("standardized") if standardized else "",
        words("best-of", n=starts) if starts > 1 else "",
    )


def data_caption(words: Words, count: int, k: int | None) -> Caption:
    lines = [words("data-line", n=count)]
    if k:
        lines.append(words("data-goal", n=k))
    return Caption(words("data-heading"), tuple(lines))


def seed_caption(words: Words, run: RecordedRun, placed: int) -> Caption:
    """Describe the start when so many centers are `placed`."""
    start = run.settings.start
    if start not in _STARTS_PICKED_IN_TURN:
        lines = [words(f"start-{start}")]
    elif run.k == 1:
        lines = [words("start-random")]
    else:
        stage = "done" if placed == run.k else "next"
        lines = [words("start-placed", placed=placed, k=run.k), words(f"start-{stage}-{start}")]
    return Caption(words("start-heading"), tuple(lines))


def phase_caption(
    words: Words, step: Step, lines: tuple[str, ...], ringed_lines: tuple[str, ...] = ()
) -> Caption:
    """`lines` under the iteration's number, with the pill of its phase lit."""
    heading = words("iteration", n=step.iteration)
    pills = (words("assign"), words("update"))
    lit = 0 if step.phase == "assign" else 1
    return Caption(heading, lines, pills, lit, ringed_lines)


def step_caption(
    words: Words,
    run: RecordedRun,
    step: Step,
    sses: Sequence[str],
    empty: Sequence[int],
    ringed: bool,
) -> Caption:
    """Describe an assign or an update.

    `sses` are the SSE before it, if there is one, and after it. `empty` lists the clusters that
    it leaves empty, and `ringed` says whether its picture can ring the points that switch.
    """
    if len(sses) == 1:
        return _first_assign_caption(words, step, sses[0], empty)
    before, after = sses
    if step.stop:
        return _last_caption(words, run, step, after, ringed)
    change = words("sse-change", before=before, after=after)
    if step.phase == "update":
        return phase_caption(words, step, (*update_lines(words, step), change))
    return _assign_caption(words, step, change, empty, ringed)


def _first_assign_caption(words: Words, step: Step, sse: str, empty: Sequence[int]) -> Caption:
    lines = (words("assign-line"), *empty_lines(words, empty), words("sse", sse=sse))
    return phase_caption(words, step, lines)


def _assign_caption(
    words: Words, step: Step, change: str, empty: Sequence[int], ringed: bool
) -> Caption:
    """Describe an assign that is neither the first nor the last."""

    def lines(switched_key: str) -> tuple[str, ...]:
        switched = _switched_line(words, step, switched_key)
        return (words("assign-line"), switched, *empty_lines(words, empty), change)

    ringed_lines = lines("switched-ringed") if ringed else ()
    return phase_caption(words, step, lines("switched"), ringed_lines)


def _last_caption(words: Words, run: RecordedRun, step: Step, sse: str, ringed: bool) -> Caption:
    """Describe the last assign, and why the run ends there."""
    reason = stop_reason(words, run)
    final_sse = words("sse-final", sse=sse)
    if step.stop == "converged":
        heading = words("iteration", n=run.iterations)
        return Caption(heading, (reason, final_sse), pills=(words("converged"),))

    def lines(switched_key: str) -> tuple[str, ...]:
        switched = _switched_line(words, step, switched_key)
        return (reason, words("last-assign", switched=switched), final_sse)

    return Caption(
        words("closing-heading"),
        lines("switched"),
        pills=(words("stopped"),),
        ringed_lines=lines("switched-ringed") if ringed else (),
    )


def empty_lines(words: Words, empty: Sequence[int], key: str = "is-empty") -> tuple[str, ...]:
    """What to say of clusters with no points, if there are any."""
    if not empty:
        return ()
    form = "one" if len(empty) == 1 else "many"
    return (words(f"{key}-{form}", cluster=int(empty[0]), n=len(empty)),)


def update_lines(words: Words, step: Step) -> tuple[str, ...]:
    return (words("update-line"), *empty_lines(words, step.relocated, "empty"))


def end_status(words: Words, run: RecordedRun) -> str:
    key = "status-converged" if run.stop == "converged" else "status-stopped"
    return words(key, n=run.iterations)


def stop_reason(words: Words, run: RecordedRun) -> str:
    tol = _as_typed(words, run.settings.tol)
    target = _as_typed(words, run.settings.target_sse)
    return words(f"stop-{run.stop}", n=run.iterations, tol=tol, target=target)


def column_name(name: str, words: Words) -> str:
    """A column with no name goes by its position, which alone would pass for a value."""
    if name.isdecimal() and len(name) <= _MOST_DIGITS_IN_A_POSITION:
        return words("numbered", name=name)
    return printable(name)


def _switched_line(words: Words, step: Step, key: str) -> str:
    return words(key, n=step.switched) if step.switched else words("switched-none")


def _as_typed(words: Words, threshold: float | None) -> str:
    return f"{threshold or 0:.10g}".replace(".", words("decimal"))
