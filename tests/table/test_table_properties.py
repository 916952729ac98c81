"""Seeded random tables read back exactly, and no bytes crash the reader."""

import csv
import io
import random
import re

import numpy as np
import pandas as pd
import pytest

from kmeans_anim.errors import InputError
from kmeans_anim.table.csv_result import write_csv
from kmeans_anim.table.reader import read_table

NAMES = ["height", "Масса", "含糖率", "cost_$", "size, net", 'say "hi"', "a;b", "=rate"]
WORDS = ["oak", "New York", "Lee, Ann", "=1+1", "ёж", 'the "big" one', "two\nlines", "a;b"]
# fmt: off
PIECES = [
    *'0123456789,,,,;;\t  \n\n\n\n\r"".-+e#%$()_|\'\0\xa0\x1c\x85−１²', "1,234", "1.234", "0.5",
    "NA", "nan", "inf", "1e999", "1e308", "1e-320", "Total", "Max", "a", "id", "cm", "2019", "2020",
    "sep=;\n", "# ", "---",
]
# fmt: on


def random_table(rng):
    """Return a table's text, its points, their columns' names and the lines to be skipped."""
    delimiter = rng.choice(",;\t ")
    mark = rng.choice(".,")
    has_header, has_words, has_ids = (rng.random() < 0.6 for _ in range(3))
    names = rng.sample(NAMES, 2)
    ending = rng.choice(["\n", "\r\n", "\r"])
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    file = io.StringIO()

    def write(first, word, cells):
        row = [first] * has_ids + [word] * has_words + cells
        csv.writer(file, delimiter=delimiter, quoting=quoting, lineterminator="\n").writerow(row)

    file.write(rng.choice(["", "", f"sep={delimiter}\n", "# 3 trials\n", "Results\n\n"]))
    if has_header:
        write("id", "kind", names)
        if rng.random() < 0.3:
            write("-", "-", ["cm", "kg"])
    points, skipped = [], []
    scale, places = 10 ** rng.randint(0, 6), rng.choice([1, 2, 4, 7])
    for index in range(rng.randint(4, 30)):
        cells = [f"{rng.gauss(0, scale):.{places}f}" for _ in range(2)]
        if index > 2 and rng.random() < 0.1:
            cells[rng.randrange(2)] = rng.choice(["NA", "inf", "?"] + [""] * (delimiter != " "))
            skipped.append(file.getvalue().count("\n") + 1)
        else:
            points.append([float(cell) for cell in cells])
        word = rng.choice([word for word in WORDS if delimiter != " " or "\n" not in word])
        write(index + 1, word, [cell.replace(".", mark) for cell in cells])
        file.write("\n" * (rng.random() < 0.05))
    positions = [str(has_ids + has_words + offset) for offset in (1, 2)]
    text = rng.choice(["", "\ufeff"]) + file.getvalue().replace("\n", ending)
    return text, points, tuple(names if has_header else positions), tuple(skipped)


def random_bytes(rng):
    kind = rng.randrange(4)
    if kind == 0:
        start = rng.choice([b"", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x93NUMPY\x01\x00"])
        return start + rng.randbytes(rng.randrange(100))
    if kind == 1:
        return "".join(rng.choices(PIECES, k=rng.randrange(60))).encode()
    pieces = list(random_table(rng)[0])
    for _ in range(rng.randint(1, 6)):
        pieces[rng.randrange(len(pieces))] = rng.choice(PIECES)
    return "".join(pieces).encode()


def outcome(path, **options):
    try:
        data = read_table(path, **options)
    except InputError as error:
        return str(error)
    classes = data.classes and (data.classes.names, data.classes.codes.tolist())
    return data.points.tolist(), data.columns, data.skipped, data.notes, classes


def test_random_tables_and_their_results_read_back(tmp_path):
    source, result = tmp_path / "table.txt", tmp_path / "result.csv"
    for seed in range(300):
        text, points, columns, skipped = random_table(random.Random(seed))
        source.write_bytes(text.encode())
        assert outcome(source)[:3] == (points, columns, skipped), (seed, text)
        write_csv(result, read_table(source), {"cluster": np.arange(len(points)) % 3})
        assert outcome(result)[0] == points, (seed, text)


@pytest.mark.filterwarnings("error")
def test_arbitrary_bytes_give_points_or_one_line_of_explanation(tmp_path):
    path = tmp_path / "anything"
    for seed in range(600):
        path.write_bytes(random_bytes(random.Random(seed)))
        try:
            data = read_table(path)
        except InputError as error:
            assert "\n" not in str(error) and str(error).endswith("."), seed
        else:
            assert np.isfinite(data.points).all(), seed
            write_csv(tmp_path / "result.csv", data, {"cluster": np.zeros(len(data), int)})


def test_a_table_reads_the_same_however_often_its_rows_are_repeated(tmp_path):
    path = tmp_path / "table.txt"
    for seed in range(40):
        text, points, columns, skipped = random_table(random.Random(seed))
        path.write_bytes(text.encode())
        lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n)", text)
        body = "".join(lines[read_table(path).lines[0] - 1 :]).removeprefix("\ufeff")
        path.write_bytes((text + body * 199).encode())
        data = read_table(path, x=columns[0], y=columns[1])
        assert (data.points.tolist(), len(data.skipped)) == (points * 200, len(skipped) * 200), seed


@pytest.mark.parametrize("row", ['{},"a\nb",2.5', "{};oak;2,5", "{},,2.5", "{}  oak  2.5"])
def test_no_row_of_a_long_file_is_lost(tmp_path, row):
    rows = [row.format(index * 3) for index in range(12_000)]
    rows[7_000] = row.format("NA")
    (tmp_path / "long.csv").write_bytes("\n".join(rows).encode())
    data = read_table(tmp_path / "long.csv")
    assert data.points.tolist() == [[index * 3, 2.5] for index in range(12_000) if index != 7_000]
    assert data.skipped == (7_000 * (row.count("\n") + 1) + 1,)


def printed_frame(rng):
    """Return a table as pandas prints it, with spaces in names and with gaps, and its frame."""
    people = ["Pat", "Jo", "Al Wu", "Ann van Dam", "Eve", "Bernadette", "Li Na", "Oz"]
    titles = rng.choice(
        [["a", "b", "c"], ["height (cm)", "mass (kg)", "t"], ["Quiz 1", "Quiz 2", "Final"]]
    )
    count, places = rng.randint(4, 20), rng.randint(0, 2)
    numbers = [[round(rng.uniform(5, 500), places) for _ in titles] for _ in range(count)]
    for row in numbers[2:]:
        if rng.random() < 0.2:
            row[rng.randrange(3)] = np.nan
    frame = pd.DataFrame(numbers, columns=titles)
    frame.insert(0, "Name", rng.choices(people, k=count))
    return frame.to_string(na_rep=rng.choice(["", "NaN"]), index=rng.random() < 0.5), frame


def test_printed_tables_are_read_by_their_columns(tmp_path):
    for seed in range(300):
        text, frame = printed_frame(random.Random(seed))
        (tmp_path / "printed.txt").write_bytes(text.encode())
        wanted = frame.iloc[:, 1:3].dropna()
        expected = wanted.to_numpy().tolist(), tuple(wanted.columns)
        assert outcome(tmp_path / "printed.txt")[:2] == expected, text
