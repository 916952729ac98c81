"""Class lists as course sites and teachers write them. All the people are made up."""

import json
import re
from pathlib import Path

import pandas as pd
import pytest

import kmeans_anim as ka
from kmeans_anim.errors import Advice

CASES = Path(__file__).parent / "cases"
FIRST_LAST = ["Bea Arlo", "Dov Cruz"]
LAST_FIRST = ["Arlo Bea", "Cruz Dov"]


def read(cli, content, options=""):
    """The names that get a sheet, and the lines that are said to be left out."""
    result = cli(f"worksheet --students - --json {options}", input=content)
    names = [sheet["name"] for sheet in json.loads(result.stdout)]
    notes = " ".join(result.stderr.split())
    assert f"{len(names)} sheet" in notes
    return names, [int(line) for line in re.findall(r"\(line (\d+)\)", notes)]


@pytest.mark.parametrize(
    ("file", "options", "names", "left_out"),
    [
        ("last.txt", "", ["Adams, Ann", "Brown, Bo", "Last, James", "Moore, Cy", "Wu, Di"], []),
        ("canvas.csv", "", ["Arlo, Bea", "Cruz, Dov", "Eng, Fay"], [2, 6]),
        ("name_vorname.csv", "", ["Arlo Bea", "Arlo Dov", "Eng Fay"], []),
        ("name_vorname.csv", "--names 1", ["Arlo", "Arlo (2)", "Eng"], []),
        ("name_vorname.csv", "--names vorname,name", ["Bea Arlo", "Dov Arlo", "Fay Eng"], []),
        ("two_name_columns.csv", "--names 4,5", ["ARLO BEA", "ARLO DOV", "ENG FAY"], []),
    ],
)
def test_saved_lists(cli, file, options, names, left_out):
    assert read(cli, (CASES / f"roster_{file}").read_bytes(), options) == (names, left_out)


EXPORTS = {
    "canvas": (
        "Student,ID,SIS Login ID,Quiz (41)\n,,,Manual Posting\n    Points Possible,,,10.00\n"
        "Bea Arlo,11,barlo,8\nDov Cruz,12,dcruz,\nTest Student,99,ab12,\n",
        FIRST_LAST,
        [2, 3, 6],
    ),
    "moodle": (
        '"First name","Last name","ID number","Email address","Quiz: One (Real)"\n'
        "Bea,Arlo,,b@example.org,-\nDov,Cruz,,d@example.org,7\nOverall average,,,,7\n",
        FIRST_LAST,
        [4],
    ),
    "moodle in German": (
        "Vorname;Nachname;ID-Nummer\nBea;Arlo;1\nDov;Cruz;2\n",
        FIRST_LAST,
        [],
    ),
    "blackboard": (
        '"Last Name"\t"First Name"\t"Username"\t"Student ID"\n"Arlo"\t"Bea"\t"ba"\t"1"\n'
        '"Cruz"\t"Dov"\t"dc"\t"2"\n"Eng_PreviewUser"\t"Fay"\t"fe_previewuser"\t""\n'.encode(
            "utf-16"
        ),
        LAST_FIRST,
        [4],
    ),
    "google classroom": (
        "Last Name,First Name,Email Address,Quiz\nDate,,,4-Jan\nPoints,,,100\nClass average,,,80\n"
        "Arlo,Bea,b@example.org,90\nCruz,Dov,d@example.org,70\n",
        LAST_FIRST,
        [2, 3, 4],
    ),
    "brightspace": (
        "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#01,#ba,Arlo,Bea,#\n"
        "#02,#dc,Cruz,Dov,#\n#d,#demo,ZZStudent,ZZDemo,#\n",
        LAST_FIRST,
        [4],
    ),
    "own sheet": (
        "Stats\nName,Quiz 1\nBea Arlo,4\nDov Cruz,5\n\nAverage,4.5\nMax,5\nMin,4\nStd dev,0.5",
        FIRST_LAST,
        [1, 6, 7, 8, 9],
    ),
    "a mean": ("Name,Quiz\nBea Arlo,4\nDov Cruz,5\nMean,4.5\n", FIRST_LAST, [4]),
    "a count": ("ID,Name\n1,Bea Arlo\n2,Dov Cruz\nTotal,2\n", FIRST_LAST, [4]),
    "a numbered average": ("No,Name\n1,Bea Arlo\n2,Dov Cruz\n3,Class average\n", FIRST_LAST, [4]),
    "one heading": ("Name\nArlo, Bea\nLast, James\n", ["Arlo, Bea", "Last, James"], []),
    "no name": ("ID,Name\n1,Bea Arlo\n2,\n3,Dov Cruz\n", FIRST_LAST, [3]),
    "two lists": ("ID,Name\n1,Bea Arlo\nID,Name\n3,Dov Cruz\n", FIRST_LAST, [3]),
    "a long title": (
        "Title\n" * 7 + "ID,Name\n1,Bea Arlo\n3,Dov Cruz\n",
        FIRST_LAST,
        [*range(1, 8)],
    ),
    "pasted names": ("Bea Arlo\nDov Cruz\nClass average\n", FIRST_LAST, [3]),
    "russian": ("ФИО;Балл\nИванова А.;4\nСредний балл;4\nИтого;4\n", ["Иванова А."], [3, 4]),
    "chinese": ("学号,姓名,成绩\n2027001,王伟,90\n,平均分,90\n", ["王伟"], [3]),
}


@pytest.mark.parametrize("export", EXPORTS)
def test_rows_that_are_no_students_are_left_out_and_named(cli, export):
    content, names, left_out = EXPORTS[export]
    assert read(cli, content) == (names, left_out)


@pytest.mark.parametrize(
    "name", ["Last, James", "First, Mark", "Student, Ana", "Ana, Last", "Last"]
)
@pytest.mark.parametrize("place", range(4))
def test_a_student_is_never_taken_for_the_headings(cli, name, place):
    names = ["Adams, Ann", "Brown, Bo", "Wu, Di"]
    names.insert(place, name)
    assert read(cli, "\n".join(names)) == (names, [])


@pytest.mark.parametrize(
    ("content", "options", "names"),
    [
        ("Max\nMin\nMean\nDate\n", "", ["Max", "Min", "Mean", "Date"]),
        ("Name,Quiz\nAnn,4\nMax,5\nMin,3\n", "", ["Ann", "Max", "Min"]),
        ("Name,Quiz\nAnn Lee,4\nMax,5\n", "", ["Ann Lee", "Max"]),
        ("Name,ID\nAnn Lee,1\nMean,2\nTotal,3\n", "", ["Ann Lee", "Mean", "Total"]),
        (
            "Name,Quiz\nMax Low,4\nSok Mean,5\nAl Points,3\n",
            "",
            ["Max Low", "Sok Mean", "Al Points"],
        ),
        ("Last,First\nLast,James\nDate,Ken\n", "", ["Last James", "Date Ken"]),
        ("Adams,Ann,1001\nLast,James,1002\n", "--names 1,2", ["Adams Ann", "Last James"]),
        ("Last,James,1002\nWu,Di,1003\n", "--names 1,2", ["Last James", "Wu Di"]),
        ("2,Ann\n1,Bo\n", "--names 2", ["Ann", "Bo"]),
    ],
)
def test_students_whose_names_look_like_labels_get_their_sheets(cli, content, options, names):
    assert read(cli, content, options) == (names, [])


def test_a_row_that_is_left_out_changes_no_problem(cli):
    from_export = cli("worksheet --json --students", str(CASES / "roster_canvas.csv")).stdout
    by_name = ka.worksheet(students=["Arlo, Bea", "Cruz, Dov", "Eng, Fay"])
    assert json.loads(from_export) == by_name.json()


def test_python_reads_files_and_data_frames_alike():
    file = CASES / "roster_two_name_columns.csv"
    expected = ["BEA ARLO", "DOV ARLO", "FAY ENG"]
    for students in (file, pd.read_csv(file)):
        assert [sheet.name for sheet in ka.worksheet(students=students, names=[5, 4])] == expected
    with pytest.warns(Advice, match="Left out 2 rows.*'Points Possible'.*'Student, Test'"):
        assert len(ka.worksheet(students=pd.read_csv(CASES / "roster_canvas.csv"))) == 3
    assert len(ka.worksheet(students=pd.Series(["Ann", None, "Bo"]))) == 2


def test_missing_fonts_get_our_note_and_no_other(spawn):
    process = spawn("worksheet -o a.pdf --students", str(CASES / "roster_font_noise.csv"))
    _, errors = process.communicate()
    assert process.returncode == 0
    assert "findfont" not in errors
    assert "Glyph" not in errors


def test_a_guess_at_the_headings_is_pointed_out(cli):
    result = cli("worksheet --students - --names 1 --json", input="Ann,absent\nBo,4\nCy,5\n")
    assert "'Ann, absent' is taken for headings" in result.stderr


@pytest.mark.parametrize(
    "label",
    [
        "Gesamtdurchschnitt",
        "Moyenne globale",
        "Promedio general",
        "Puntos posibles",
        "Общее среднее",
        "总平均",
    ],
)
def test_summaries_in_other_languages_are_left_out(cli, label):
    content = f"Name,Email,Quiz\nBea Arlo,b@example.org,4\nDov Cruz,d@example.org,5\n{label},,4\n"
    assert read(cli, content) == (FIRST_LAST, [4])


ATTEMPTS = "Name,Email,Quiz\nBea Arlo,b@example.org,4\nDov Cruz,d@example.org,5\n"


def test_a_student_who_is_listed_twice_gets_one_sheet(cli):
    assert read(cli, ATTEMPTS + "Bea Arlo,b@example.org,9\n") == (FIRST_LAST, [4])


def test_a_repeated_row_changes_no_namesakes_problem(cli):
    content = ATTEMPTS + "Bea Arlo,b@example.org,9\nBea Arlo,b2@example.org,3\n"
    result = cli("worksheet --students - --json", input=content)
    by_name = cli("worksheet --students - --json", input="Bea Arlo\n" * 3)
    assert json.loads(result.stdout)[-1] == json.loads(by_name.stdout)[-1]
    assert "'Bea Arlo (b2@example.org)'" in " ".join(result.stderr.split())


@pytest.mark.parametrize(
    "content",
    [
        "Name,Course ID\nBea Arlo,7\nDov Cruz,7\nBea Arlo,7\n",
        "Name,ID\nBea Arlo,\nDov Cruz,2\nBea Arlo,\n",
        "Name,ID\nBea Arlo,n/a\nDov Cruz,2\nBea Arlo,n/a\n",
        "Name,ID,Email\nBea Arlo,1,b@example.org\nDov Cruz,2,\nBea Arlo,1,b2@example.org\n",
    ],
)
def test_namesakes_who_may_be_two_people_get_two_sheets(cli, content):
    assert read(cli, content) == ([*FIRST_LAST, "Bea Arlo (2)"], [])


def test_titles_above_a_list_without_headings_get_no_sheets(cli):
    content = (
        "Biology 101,,,1 May\nSection A,,,Essay\nOPEN CLASSROOM,,,100\nClass average,,,85\n"
        "Arlo,Bea,b@example.org,90\nCruz,Dov,d@example.org,80\n"
        "Eng,Fay,f@example.org,90\nWu,Di,w@example.org,80\n"
    )
    assert read(cli, content, "--names 1,2") == ([*LAST_FIRST, "Eng Fay", "Wu Di"], [1, 2, 3, 4])


def test_gradescopes_id_tells_namesakes_apart(cli):
    result = cli("worksheet --students - --json", input="Name,SID\nBea,11\nBea,12\n")
    assert "(12)" in result.stderr
