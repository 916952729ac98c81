"""One student's problem, with its answer."""

from dataclasses import dataclass
from typing import Any

from kmeans_anim.clustering.step import labels_of
from kmeans_anim.results.run import Run
from kmeans_anim.story.shots import lloyd_steps, seed_steps


@dataclass(frozen=True)
class Sheet:
    # The student's if `named`, or else the sheet's number.
    name: str
    run: Run
    named: bool

    def json(self) -> dict[str, Any]:
        steps = lloyd_steps(self.run)
        # The last assign changes nothing, so it stands for its own update.
        iterations = zip(steps[::2], [*steps[1::2], steps[-1]], strict=True)
        return {
            "name": self.name,
            "points": self.run.points.tolist(),
            "centers": seed_steps(self.run)[-1].centers.tolist(),
            "sse": self.run.sse,
            "iterations": [
                {"labels": labels_of(assign).tolist(), "centers": update.centers.tolist()}
                for assign, update in iterations
            ],
        }
