"""One student's problem, with its answer."""

import hashlib
from dataclasses import dataclass
from typing import Any

from kmeans_anim.clustering.step import labels_of
from kmeans_anim.features.worksheet.students import Student
from kmeans_anim.results.run import Run
from kmeans_anim.story.shots import lloyd_steps, seed_steps

# Letters and digits take turns in a code, so that it is never a word, a number or a date.
_LETTERS = "ACEFHJKMNPRTUVWXY"
_DIGITS = "234679"
_CODE_PATTERN = (_LETTERS, _DIGITS, _LETTERS, _DIGITS, _LETTERS)


@dataclass(frozen=True)
class Sheet:
    """A problem and whose it is. `run` is its solution."""

    student: Student
    run: Run
    # If not, the sheet has a number in place of a name.
    named: bool

    @property
    def name(self) -> str:
        return self.student.name

    @property
    def code(self) -> str:
        """Five characters, such as K7M4P, that follow from the points and the start alone."""
        run = self.run
        weights = None if run.data.weights is None else run.data.weights.tolist()
        problem = (run.points.tolist(), weights, run.settings.centers, run.settings.start_labels)
        digest = hashlib.shake_128(repr(problem).encode()).digest(len(_CODE_PATTERN))
        choices = zip(_CODE_PATTERN, digest, strict=True)
        return "".join(signs[byte % len(signs)] for signs, byte in choices)

    def json(self) -> dict[str, Any]:
        steps = lloyd_steps(self.run)
        assigns = steps[::2]
        # The last assign changes nothing, so it stands for its own update.
        updates = [*steps[1::2], steps[-1]]
        return {
            "name": self.name,
            "points": self.run.points.tolist(),
            "centers": seed_steps(self.run)[-1].centers.tolist(),
            "sse": self.run.sse,
            "iterations": [
                {"labels": labels_of(assign).tolist(), "centers": update.centers.tolist()}
                for assign, update in zip(assigns, updates, strict=True)
            ],
        }
