"""What is said about each step of a run."""

from kmeans_anim.clustering.run import Fit
from kmeans_anim.clustering.step import Step, sse_of
from kmeans_anim.story.timeline import Caption
from kmeans_anim.story.words import Words


def subtitle(words: Words, count: int, k: int | None, standardized: bool) -> str:
    parts = [
        words("kmeans"),
        f"k = {k}" if k else "",
        words("points", n=count),
        words("standardized") if standardized else "",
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


def step_caption(words: Words, run: Fit, before: Step | None, step: Step, ringed: bool) -> Caption:
    """Describe an assign or update step. `before` is None for the first assign."""
    if before is None:
        return phase_caption(words, step, (words("assign-line"), words("sse", sse=sse_of(step))))
    old, new = words.apart(sse_of(before), sse_of(step))
    change = words("sse-change", before=old, after=new)
    if step.phase == "update":
        return phase_caption(words, step, (*update_lines(words, step), change))

    def body(switched_key: str) -> tuple[str, ...]:
        switched = words(switched_key if step.switched else "switched-none", n=step.switched)
        if step.stop is None:
            return (words("assign-line"), switched, change)
        last_assign = words("last-assign", switched=switched)
        early = (last_assign,) if step.stop != "converged" else ()
        return (stop_reason(words, run), *early, words("sse-final", sse=new))

    lines, ringed_lines = body("switched"), body("switched-ringed") if ringed else ()
    if step.stop is None:
        return phase_caption(words, step, lines, ringed_lines)
    badge = words("converged" if step.stop == "converged" else "stopped")
    return Caption(words("iteration", n=run.iterations), lines, (badge,), 0, ringed_lines)


def update_lines(words: Words, step: Step) -> tuple[str, ...]:
    if not step.relocated:
        return (words("update-line"),)
    key = "empty-one" if len(step.relocated) == 1 else "empty-many"
    empty = words(key, cluster=int(step.relocated[0]), n=len(step.relocated))
    return (words("update-line"), empty)


def stop_reason(words: Words, run: Fit) -> str:
    tol, target = (
        f"{value or 0:.10g}".replace(".", words("decimal"))
        for value in (run.settings.tol, run.settings.target_sse)
    )
    return words(f"stop-{run.stop}", n=run.iterations, tol=tol, target=target)
