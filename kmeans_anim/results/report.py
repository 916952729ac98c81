"""The pieces of a summary. They are plain text, for a terminal or a notebook to lay out."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple, TypeAlias

from kmeans_anim.clustering.recorded_run import RecordedRun
from kmeans_anim.story.captions import stop_reason
from kmeans_anim.story.runs import panel_titles
from kmeans_anim.story.truth import agreement_of, known_classes
from kmeans_anim.story.words import Words
from kmeans_anim.text import counted, printable

# A plain hyphen for minus, so that numbers can be pasted into --centers.
ENGLISH = Words("en", minus="-")
_SSE_DIGITS = 6


class Line(NamedTuple):
    text: str = ""
    # In bold, before the text.
    lead: str = ""


class ReportTable(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


Block: TypeAlias = Line | ReportTable


def sse_text(value: float) -> str:
    return ENGLISH.number(value, _SSE_DIGITS)


def ending_line(run: RecordedRun, words: Words = ENGLISH) -> Line:
    ending = "Converged" if run.stop == "converged" else "Stopped"
    return Line(stop_reason(words, run), f"{ending} after {counted(run.iterations, 'iteration')}.")


def truth_report(runs: Sequence[RecordedRun]) -> Iterator[Block]:
    """How well each run's clusters agree with the known classes."""
    for run, title in zip(runs, panel_titles(runs, ENGLISH), strict=True):
        score = agreement_of(run)
        matched = ENGLISH("truth-matched", matched=score.matched, total=score.total)
        ari = ENGLISH("truth-ari", ari=ENGLISH.fixed(score.ari, 3))
        lead = f"{title}: " if title else ""
        yield Line()
        yield Line(f"{lead}{matched} {ari}.")

        classes = known_classes(run.data)
        header = [printable(classes.column), *(f"cluster {cluster}" for cluster in range(run.k))]
        rows = []
        for name, counts in zip(classes.names, score.table, strict=True):
            rows.append([printable(name), *(f"{count:,}" for count in counts)])
        yield ReportTable(header, rows)


def truth_json(run: RecordedRun) -> dict[str, Any]:
    score = agreement_of(run)
    names = known_classes(run.data).names
    return {"truth": {"classes": names, **asdict(score), "table": score.table.tolist()}}
