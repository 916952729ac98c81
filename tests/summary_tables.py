"""Random small tables with and without totals. Each maker returns lines and a count of points."""

import statistics

from kmeans_anim.errors import InputError

PLAIN_NAMES = [*"ABCDEFGHIJKLM", "Ann", "Bob", "Eve", "Ravi", "Li"]
ODD_NAMES = ["Max", "Min", "N", "Suma", "Soma", "Media", "All", "Total Wine", "Average Joe", "Low"]
ANSWERS = [["Y", "N"], ["Poor", "Average", "Good"], ["Total", "Partial"], ["Min", "Mean", "Max"]]
SUMMARIES = {
    "Total": sum,
    "Итого": sum,
    "Suma": sum,
    "Average": statistics.mean,
    "Media": statistics.mean,
    "Median": statistics.median,
    "Max": max,
    "Highest": max,
    "Min": min,
    "St. Dev.": statistics.stdev,
    "N": len,
}


def ordinary_rows(rng, odd_names):
    """Return a small table of ratings, marks or lengths, with a column of answers somewhere."""
    count, answers = rng.randint(4, 15), rng.choice(ANSWERS)
    names = rng.sample(ODD_NAMES, odd_names) + rng.sample(PLAIN_NAMES, count - odd_names)
    rng.shuffle(names)
    low, high, scale = rng.choice([(1, 5, 1), (1, 5, 1), (30, 100, 1), (10, 99, 10)])
    numbers = [[rng.randint(low, high) / scale for _ in "ab"] for _ in names]
    line = rng.choice(["{0},{1:g},{2:g},{3}", "{0},{3},{1:g},{2:g}", "{0},{1:g},{2:g}"])
    rows = [
        line.format(name, *pair, rng.choice(answers))
        for name, pair in zip(names, numbers, strict=True)
    ]
    return [line.replace(":g", "").format("name", "a", "b", "answer"), *rows], numbers, line


def with_odd_names(rng):
    """Return rows with names like Max, and words like N and Average, but no summary."""
    rows, numbers, _ = ordinary_rows(rng, rng.randint(1, 3))
    return rows, len(numbers)


def with_summaries(rng):
    """Return such rows with one to four summaries, about half of them labelled like names."""
    rows, numbers, line = ordinary_rows(rng, rng.randint(0, 3))
    for label in rng.sample(list(SUMMARIES), rng.randint(1, 4)):
        pair = (round(SUMMARIES[label](column), 2) for column in zip(*numbers, strict=True))
        rows.append(line.format(label, *pair, ""))
    return rows, len(numbers)


def random_numbers(rng, count):
    low, high, scale = rng.choice([(1, 5, 1), (0, 30, 1), (30, 100, 1), (100, 90_000, 100)])
    return [[rng.randint(low, high) / scale for _ in "ab"] for _ in range(count)]


def summary(label, statistic, numbers, places):
    values = (round(statistic(column), places) for column in zip(*numbers, strict=True))
    return ",".join([*label, *(f"{value:.10g}" for value in values)])


def with_subtotals(rng):
    """Return groups of rows, each with its sum or its mean, which may be rounded to a whole."""
    label = rng.choice(["Subtotal", "Team {} total", "Average", "Team {} average", "Suma"])
    statistic, places = (statistics.mean, rng.randint(0, 2)) if "verage" in label else (sum, 2)
    sizes = [rng.randint(2, 8) for _ in range(rng.randint(2, 5))]
    rows, numbers = ["name,a,b"], iter(random_numbers(rng, sum(sizes)))
    for team, size in enumerate(sizes):
        group = [next(numbers) for _ in range(size)]
        rows += [f"P{team}{index},{a:g},{b:g}" for index, (a, b) in enumerate(group)]
        rows.append(summary([label.format(team)], statistic, group, places))
    return rows, sum(sizes)


def with_an_unnamed_sum(rng):
    """Return rows and their sum, first or last, under "World", an empty label or none."""
    numbers, label = random_numbers(rng, rng.randint(6, 30)), rng.choice([[], [""], ["World"]])
    rows = [f"P{at}," * len(label) + f"{a:g},{b:g}" for at, (a, b) in enumerate(numbers)]
    rows.insert(rng.choice([0, len(rows), len(rows)]), summary(label, sum, numbers, 2))
    return ["name," * len(label) + "a,b", *rows], len(numbers)


def outcome(read, rows, count):
    """Say how the function `read` fares with a table of `count` points."""
    try:
        found = len(read("\n".join(rows)))
    except InputError as error:
        assert "--keep-totals" in str(error), rows
        return "stopped"
    if found == count:
        return "right"
    return "lost a row" if found < count else "took a total"
