"""How the reader fares with rows that are, or only look like, totals and averages.

python benchmarks/summary_rows.py [TABLES]
"""

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

import kmeans_anim as ka

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import summary_tables

KINDS = {
    "Names like Max, words like N and Average, and no summary": summary_tables.with_odd_names,
    "The same with one to four summaries": summary_tables.with_summaries,
    "A sum or a rounded mean below each group": summary_tables.with_subtotals,
    'A sum, first or last, under "World" or no label': summary_tables.with_an_unnamed_sum,
}
OUTCOMES = ("right", "stopped", "lost a row", "took a total")


def main(count, path):
    def read(text):
        path.write_text(text, encoding="utf-8")
        return ka.read_table(path)

    print(f"| {count:,} tables with | {' | '.join(map(str.capitalize, OUTCOMES))} |")
    print("|---|---|---|---|---|")
    for kind, make in KINDS.items():
        tables = (make(random.Random(seed)) for seed in range(count))
        counts = Counter(summary_tables.outcome(read, *table) for table in tables)
        print(f"| {kind} | {' | '.join(f'{counts[outcome]:,}' for outcome in OUTCOMES)} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(int(sys.argv[1]) if sys.argv[1:] else 10_000, Path(folder) / "table.csv")
