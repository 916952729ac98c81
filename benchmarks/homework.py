"""A class's sheets and keys, against our default GIF."""

from pathlib import Path
from tempfile import TemporaryDirectory

from timing import medians, ours

CASES = (
    (30, "-o a.pdf", "sheets in one PDF"),
    (30, "-o a.pdf --answers b.pdf", "sheets and their key"),
    (30, "-o out/{name}.pdf --answers key.csv", "a PDF each, and a CSV key"),
    (300, "-o out/{name}.pdf --answers key.csv", "a PDF each, and a CSV key"),
    (300, "--answers key.csv", "the CSV key alone"),
)


def write_class_list(path, students):
    rows = [f"Student,No {n},{20_000 + n},s{n}@example.org\n" for n in range(students)]
    path.write_text("First name,Last name,ID number,Email address\n" + "".join(rows))


def rows():
    with TemporaryDirectory() as name:
        folder = Path(name)
        for students, outputs, what in CASES:
            write_class_list(folder / "class.csv", students)
            work = ours(folder, f"worksheet --students class.csv {outputs}")
            repeats = 3 if students < 100 else 1
            time, default = medians(repeats, work, ours(folder, "run -o a.gif"))
            title = f"{students} students: {what} ({work.megabytes:.0f} MB)"
            yield title, "our default GIF", time, default
