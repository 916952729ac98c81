"""Prints a lecture's speaker notes in the terminal, which the class does not see."""

from kmeans_anim.export.terminal import say
from kmeans_anim.text import printable
from kmeans_anim.window.presentation import Presentation


class NotesPrinter:
    """Prints each slide's notes when the presentation comes to it."""

    def __init__(self, presentation: Presentation) -> None:
        self._presentation = presentation
        # The act and the notes that the terminal shows last.
        self._printed: tuple[int, str] | None = None

    def follow(self) -> None:
        """Print the current slide's notes, unless they are the last thing printed."""
        presentation = self._presentation
        if presentation.contents is None:
            return
        live = presentation.live
        current = (presentation.index, live.notes)
        if current == self._printed:
            return
        self._printed = current
        # A slide without notes gets its heading too, or the previous notes would pass for its own.
        slide = live.words("slide", number=str(presentation.slide))
        heading = printable(presentation.contents.headings[presentation.index])
        say()
        say(f"== {slide}: {heading}" if heading else f"== {slide}")
        for line in live.notes.splitlines():
            say(printable(line))
