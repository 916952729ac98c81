"""How often `ka.replay` is wrong about seeded student programs, and its memory on wide data.

python benchmarks/replay.py [PROBLEMS] [FIRST_SEED]
"""

import sys
import tracemalloc
from collections import Counter
from pathlib import Path

import numpy as np

import kmeans_anim as ka

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import students


def is_right(points, iterations):
    """Whether these steps are k-means after all, as a bug need not show on every problem."""
    for old, labels, new in iterations:
        squares = ((points[:, None] - old) ** 2).sum(axis=2)
        if not np.allclose(squares[np.arange(len(points)), labels], squares.min(axis=1), atol=0):
            return False
        for cluster in np.unique(labels):
            if not np.allclose(new[cluster], points[labels == cluster].mean(axis=0), 1e-9, 0):
                return False
    # One iteration is enough only if a second would change nothing.
    return len(iterations) > 1 or len(students.iterations_of(points, iterations[0][2])) == 1


def verdict(bug, mistake):
    if mistake is None:
        return "unseen"
    if mistake.cause == "unknown":
        return "unnamed"
    if mistake.cause == bug:
        return "named"
    # These two say what the history shows, and not why.
    return "symptom" if mistake.cause in ("early", "unmoved") else "false cause"


def measure_right_programs(seeds):
    accused = 0
    for seed in seeds:
        rng = np.random.default_rng(seed)
        points, start = students.problem(rng)
        dtype = rng.choice([float, np.float32])
        points = points.astype(dtype)
        iterations = students.iterations_of(
            points,
            start,
            ties=rng.choice(students.TIES),
            empties=rng.choice(students.EMPTIES),
            dtype=dtype,
            shuffled=rng.random() < 0.2,
        )
        for form in students.FORMS:
            history = students.recorded(points, iterations, form)
            accused += ka.replay(points, history).first_mistake is not None
    print(f"Right programs: {accused} accused of {len(seeds) * len(students.FORMS)}\n")


def measure_wrong_programs(seeds):
    verdicts = ("named", "symptom", "unnamed", "unseen", "false cause")
    print(f"| Bug | {' | '.join(verdicts)} |\n{'|---' * (len(verdicts) + 1)}|")
    total = Counter()
    for bug in (*students.BUGS, *students.NAMELESS_BUGS):
        counts = Counter()
        for seed in seeds:
            rng = np.random.default_rng(seed)
            points, start = students.problem(rng)
            if bug == "view":
                start = points[: len(start)]
            iterations = students.iterations_of(points, start, bug, stops=seed % 2)
            if bug != "aliased" and is_right(points, iterations):
                continue
            for form in ("centers", rng.choice(students.FORMS[1:])):
                history = students.recorded(points, iterations, form, bug == "aliased")
                if len(history) > 1:
                    counts[verdict(bug, ka.replay(points, history).first_mistake)] += 1
        print(f"| {bug} | {' | '.join(str(counts[each]) for each in verdicts)} |")
        total += counts
    print(f"| all | {' | '.join(str(total[each]) for each in verdicts)} |\n")


def measure_memory():
    points = np.random.default_rng(0).random((5_000, 784))
    steps = ka.fit(points, centers=points[:10], steps=300).steps
    right = [step.centers for step in steps if step.phase != "assign"]
    wrong = [*right[:-1], right[-1] + 0.01]
    for name, history in (("right", right), ("late mistake", wrong)):
        tracemalloc.start()
        ka.replay(points, history)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"5,000 × 784, {len(history) - 1} iterations, {name}: {peak / 1e6:.0f} MB")


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    first = int(sys.argv[2]) if len(sys.argv) > 2 else 0
    with np.errstate(all="ignore"):
        measure_right_programs(range(first, first + count))
        measure_wrong_programs(range(first, first + count))
    measure_memory()
