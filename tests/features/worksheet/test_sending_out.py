"""A file for each student, and the key as a spreadsheet."""

import csv
import json
import re
from pathlib import Path

import numpy as np
import pytest
from pypdf import PdfReader

import kmeans_anim as ka
from kmeans_anim.errors import InputError
from kmeans_anim.features.worksheet.file_names import file_names

CLASS = """Name,Quiz,Student ID,Email
Wang Wei,71,00431,w1@example.org
Ann Lee,=1+1,00432,a@example.org
Wang Wei,93,00433,w2@example.org
"""


def text_of(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def rows_of(path, delimiter=","):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def test_each_student_gets_a_sheet_a_key_and_a_row(cli, folder):
    (folder / "class.csv").write_text(CLASS)
    outputs = "-o out/{name}.pdf --answers keys/{name}/key.pdf --answers key.csv"
    problems = json.loads(cli(f"worksheet --students class.csv --json {outputs}").stdout)
    assert problems == ka.worksheet(students=["Wang Wei", "Ann Lee", "Wang Wei (2)"]).json()

    rows = rows_of("key.csv")
    labels = ["Wang Wei (00431)", "Ann Lee", "Wang Wei (00433)"]
    assert [row["sheet"] for row in rows] == labels
    assert [row["Student ID"] for row in rows] == ["00431", "00432", "00433"]
    assert rows[1]["Quiz"] == "'=1+1"
    assert {path.stem for path in (folder / "out").iterdir()} == set(labels)
    for row, problem in zip(rows, problems, strict=True):
        for file in (row["file"], f"keys/{row['sheet']}/key.pdf"):
            text = text_of(file)
            assert [label for label in labels if label in text] == [row["sheet"]]
            assert row["code"] in text
        final = problem["iterations"][-1]
        for cluster, center in enumerate(final["centers"]):
            members = np.array([*"ABCDEFGH"])[np.equal(final["labels"], cluster)]
            assert row[f"cluster {cluster}"] == " ".join(members)
            assert [float(row[f"center {cluster} {axis}"]) for axis in "xy"] == center
        assert float(row["sse"]) == pytest.approx(problem["sse"])


def test_a_list_with_semicolons_gets_a_key_for_the_same_spreadsheet(folder):
    (folder / "class.csv").write_text("Name;SSE\nAnn Lee;4,5\n")
    ka.worksheet(students="class.csv", seed=3).save(answers="key.csv")
    (row,) = rows_of("key.csv", ";")
    assert (row["SSE"], row["sse_2"], row["center 1 x"]) == ("4,5", "50", "3,2")


def test_namesakes_are_never_told_apart_by_their_marks(folder):
    (folder / "class.csv").write_text("Name,Quiz\nAnn,71\nAnn,93\n")
    with pytest.warns(UserWarning, match="gets a number"):
        written = ka.worksheet(students="class.csv").save("{name}.json")
    assert [path.name for path in written] == ["Ann.json", "Ann (2).json"]


def test_file_names_suit_every_system():
    labels = ["../x", "a/b", "a\\b", "A:B", "CON", "nul.x", "Jr.", "Jr", "-rf", "{step}", "..."]
    labels += ["Zoë", "ZOE\u0308", "王" * 200, "王" * 201]
    names = file_names(labels)
    assert names[:9] == ["_x", "a_b", "a_b (2)", "A_B (3)", "_CON", "_nul.x", "Jr", "Jr (2)", "rf"]
    assert names[9:] == ["_step_", "_", "Zoë", "ZOE\u0308 (2)", "王" * 40, "王" * 40 + " (2)"]


def test_a_failure_leaves_no_file_and_no_folder(folder, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    # The PDFs have been written by then.
    monkeypatch.setattr("kmeans_anim.features.worksheet.worksheets.write_answers", full_disk)
    with pytest.raises(InputError, match="No space"):
        ka.worksheet(count=2).save("a/b/{name}.pdf", answers=["key.csv", "c/{name}.pdf"])
    assert not list(folder.iterdir())


def test_no_student_s_file_replaces_the_key_or_the_class_list(folder):
    with pytest.raises(InputError, match="a file each"):
        ka.worksheet(students=["Key"]).save("{name}.pdf", answers="key.pdf")
    (folder / "class.csv").write_text("Ann\nclass\n")
    with pytest.raises(InputError, match="is the input file"):
        ka.worksheet(students="class.csv").save(answers="{name}.csv")
    assert [path.name for path in folder.iterdir()] == ["class.csv"]


def test_the_code_changes_with_the_problem_and_with_nothing_else():
    def code(*given, **options):
        return ka.worksheet(*given, students=["Ann Lee"], **options).sheets[0].code

    assert code() == code(lang="ru", paper="letter", title="Week 3") == "Y3F3R"
    points = [(1, 2), (3, 4), (5, 9)]
    codes = [code(), code(seed=1), code(9), code(k=3), code(iterations=2), code(dimensions=1)]
    codes += [code(points, centers="1,2;3,4"), code(points, centers="1,2;5,9")]
    codes += [code(points, start_labels="1,1,2"), code(points, start_labels="1,2,2")]
    assert len(set(codes)) == len(codes)
    assert all(re.fullmatch(r"[A-Z]\d[A-Z]\d[A-Z]", each) for each in codes)


def test_the_help_leads_with_the_class_and_the_files(cli):
    options = re.findall(r"│ (--[a-z]+)", cli("worksheet --help").stdout)
    assert options[:5] == ["--students", "--names", "--count", "--output", "--answers"]


@pytest.mark.parametrize(
    ("path", "fix"), [("sh/{Name}.pdf", "write {name}"), ("sheets/", "sheets/{name}.pdf")]
)
def test_a_slip_in_asking_for_a_file_each_is_named(path, fix):
    with pytest.raises(InputError, match=re.escape(fix)):
        ka.worksheet(students=["Ann Lee"]).save(path)


def test_points_without_a_start_may_be_a_class_list():
    with pytest.raises(InputError, match="--students"):
        ka.worksheet([[1, 2], [3, 4], [5, 7]])


def test_namesakes_need_the_order_kept():
    with pytest.warns(UserWarning, match="Keep the list's order"):
        ka.worksheet(students=["Ann Lee", "Ann Lee"])
