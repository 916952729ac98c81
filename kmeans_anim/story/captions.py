"""What is said about each step of a run."""

from collections.abc import Sequence

from kmeans_anim.clustering.fit import Fit
from kmeans_anim.clustering.step import Step
from kmeans_anim.story.timeline import Caption
from kmeans_anim.story.words import Words
from kmeans_anim.text import printable


def subtitle(words: Words, count: int, k: int | None, standardized: bool, starts: int = 1) -> str:
    parts = [
        words("kmeans"),
        f"k = {k}" if k else "",
        words("points", n=count),
        words("standardized") if standardized else "",
        words("best-of", n=starts) if starts > 1 else "",
    ]
    return " · ".join(filter(None, parts))


def data_caption(words: Words, count: int, k: int | None) -> Caption:
    goal = (words("data-goal", n=k),) if k else ()
    return Caption(words("data-heading"), (words("data-line", n=count), *goal))


def seed_caption(words: Words, run: Fit, placed: int) -> Caption:
    start = run.settings.start
    lines: tuple[str, ...]
    if start not in ("k-means++", "farthest"):
        lines = (words(f"start-{start}"),)
    elif run.k == 1:
        lines = (words("start-random"),)
    else:
        stage = "done" if placed == run.k else "next"
        lines = (words("start-placed", placed=placed, k=run.k), words(f"start-{stage}-{start}"))
    return Caption(words("start-heading"), lines)


def phase_caption(
    words: Words, step: Step, lines: tuple[str, ...], ringed_lines: tuple[str, ...] = ()
) -> Caption:
    heading = words("iteration", n=step.iteration)
    pills = (words("assign"), words("update"))
    return Caption(heading, lines, pills, int(step.phase == "update"), ringed_lines)


def step_caption(
    words: Words, run: Fit, step: Step, sses: Sequence[str], empty: Sequence[int], ringed: bool
) -> Caption:
    """Describe an assign or update step. `sses` are the SSE before it, if any, and after it."""
    if len(sses) == 1:
        lines = (words("assign-line"), *empty_lines(words, empty), words("sse", sse=sses[0]))
        return phase_caption(words, step, lines)
    change = words("sse-change", before=sses[0], after=sses[1])
    if step.phase == "update":
        return phase_caption(words, step, (*update_lines(words, step), change))

    def body(switched_key: str) -> tuple[str, ...]:
        switched = words(switched_key if step.switched else "switched-none", n=step.switched)
        if step.stop is None:
            return (words("assign-line"), switched, *empty_lines(words, empty), change)
        last_assign = words("last-assign", switched=switched)
        early = (last_assign,) if step.stop != "converged" else ()
        return (stop_reason(words, run), *early, words("sse-final", sse=sses[1]))

    lines, ringed_lines = body("switched"), body("switched-ringed") if ringed else ()
    if step.stop is None:
        return phase_caption(words, step, lines, ringed_lines)
    if step.stop == "converged":
        heading, badge = words("iteration", n=run.iterations), words("converged")
    else:
        heading, badge = words("closing-heading"), words("stopped")
    return Caption(heading, lines, (badge,), 0, ringed_lines)


def empty_lines(words: Words, empty: Sequence[int], key: str = "is-empty") -> tuple[str, ...]:
    """What to say of clusters with no points, if there are any."""
    form = "one" if len(empty) == 1 else "many"
    return (words(f"{key}-{form}", cluster=int(empty[0]), n=len(empty)),) if empty else ()


def update_lines(words: Words, step: Step) -> tuple[str, ...]:
    if not step.relocated:
        return (words("update-line"),)
    key = "empty-one" if len(step.relocated) == 1 else "empty-many"
    empty = words(key, cluster=int(step.relocated[0]), n=len(step.relocated))
    return (words("update-line"), empty)


def end_status(words: Words, run: Fit) -> str:
    key = "status-converged" if run.stop == "converged" else "status-stopped"
    return words(key, n=run.iterations)


def stop_reason(words: Words, run: Fit) -> str:
    tol, target = (
        f"{value or 0:.10g}".replace(".", words("decimal"))
        for value in (run.settings.tol, run.settings.target_sse)
    )
    return words(f"stop-{run.stop}", n=run.iterations, tol=tol, target=target)


def column_name(name: str, words: Words) -> str:
    """A column with no name goes by its position, which alone would pass for a value."""
    return words("numbered", name=name) if name.isdecimal() and len(name) < 4 else printable(name)
