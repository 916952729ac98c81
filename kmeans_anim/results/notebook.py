"""What a result shows on the last line of a notebook's cell: its picture and its report."""

from collections.abc import Iterable, Iterator
from html import escape

from kmeans_anim.drawing.scene import Scene
from kmeans_anim.export.still import Still
from kmeans_anim.options import Look
from kmeans_anim.results.report import Block, Line
from kmeans_anim.story.timeline import Timeline

# marimo styles no table, and would run one number into the next.
_CELL_STYLE = "padding:0.3em 0.6em;text-align:right"


def result_html(timeline: Timeline, look: Look, report: Iterable[Block]) -> str:
    pictures = _pictures(Scene(timeline, look))
    parts = "\n".join([*pictures, *map(_block, report)])
    # These classes keep MathJax from reading a column called "$x$" as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{parts}</div>'


def _pictures(scene: Scene) -> Iterator[str]:
    """The last picture, after any that marks a mistake."""
    timeline = scene.timeline
    for index, beat in enumerate(timeline.beats):
        marks_a_mistake = any(shot.targets is not None for shot in beat.shots)
        if marks_a_mistake or index == timeline.last:
            yield Still.of(scene, index).html


def _block(block: Block) -> str:
    if isinstance(block, Line):
        lead = f"<b>{escape(block.lead)}</b> " if block.lead else ""
        return f"<p>{lead}{escape(block.text)}</p>" if any(block) else ""
    rows = "".join(_row("td", row) for row in block.rows)
    return f"<table><thead>{_row('th', block.header)}</thead><tbody>{rows}</tbody></table>"


def _row(tag: str, cells: Iterable[str]) -> str:
    tagged = [f'<{tag} style="{_CELL_STYLE}">{escape(cell)}</{tag}>' for cell in cells]
    return f"<tr>{''.join(tagged)}</tr>"
