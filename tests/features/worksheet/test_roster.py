import json

import openpyxl
import pytest

from kmeans_anim.errors import InputError
from kmeans_anim.features.worksheet.roster import read_roster

BOTH = ["Ann Lee", "Bo Chen"]


def names_from(cli, folder, content, options=""):
    (folder / "class.csv").write_bytes(content.encode() if isinstance(content, str) else content)
    result = cli(f"worksheet --students class.csv --json {options}")
    return [sheet["name"] for sheet in json.loads(result.stdout)]


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("Ann Lee\nBo Chen", "", BOTH),
        ("\ufeff Ann  Lee \r\n\r\n \r\nBo Chen\r\n", "", BOTH),
        ("Ann Lee\r\nBo Chen\r\n".encode("utf-16"), "", BOTH),
        ("Иванова Анна\nПётр\n".encode("cp1251"), "--encoding cp1251", ["Иванова Анна", "Пётр"]),
        ("王伟\nمريم\nअनु\nअन\n", "", ["王伟", "مريم", "अनु", "अन"]),
        ("Lee, Ann\nChen, Bo\nCher\n", "", ["Lee, Ann", "Chen, Bo", "Cher"]),
        ('"Lee, Ann"\n"Chen, Bo"\n', "", ["Lee, Ann", "Chen, Bo"]),
        ("Lee\tAnn\nChen\tBo\n", "", ["Lee, Ann", "Chen, Bo"]),
        ("007\n1024\n", "", ["007", "1024"]),
        ("Student 1\nStudent 2\n", "", ["Student 1", "Student 2"]),
        ("Name\nAnn Lee\nBo Chen\n", "", BOTH),
        ("Name\nAnn Lee\n", "--no-header", ["Name", "Ann Lee"]),
        ("Nom\nAnn Lee\nBo Chen\n", "--header", BOTH),
        ("id,student_name,mark\n1,Ann Lee,4\n,,\n2,Bo Chen,5\n", "", BOTH),
        ("First name,Last name,Email address\nAnn,Lee,a@example.org\nBo,Chen,\n", "", BOTH),
        ("Students\n\nStudent,Name\n17,Ann Lee\n18,Bo Chen\n", "", BOTH),
        ('Name;Note\nAnn Lee;"a, b, c,\nd, e"\nBo Chen;f, g\n', "", BOTH),
        ("sep=;\nName;Mark\nAnn Lee;4,5\nBo Chen;3,5\n", "", BOTH),
        ("Группа 12\n№;ФИО;Балл\n1;Иванова А. П.;4,5\n", "", ["Иванова А. П."]),
        ("学号,姓名\n2027001,王伟\n", "", ["王伟"]),
        ("1,Ann Lee\n2,Bo Chen\n", "--names 2", BOTH),
        ("Nr,Nom\n1,Ann Lee\n2,Bo Chen\n", "--names 2", BOTH),
        ("Nr,Nom\n1,Ann Lee\n2,Bo Chen\n", "--names nom", BOTH),
        ("Name,Login\nAnn Lee,al\nBo Chen,bc\n", "--names 2", ["al", "bc"]),
        ("Ann\x1b[31m\n", "", ["Ann\\x1b[31m"]),
    ],
)
def test_lists_are_read_as_people_save_them(cli, folder, content, options, expected):
    assert names_from(cli, folder, content, options) == expected


def test_a_workbook_is_read(cli, folder):
    book = openpyxl.Workbook()
    for row in (
        ["Class of 2027"],
        [],
        ["No", "Name", "Surname"],
        [1, "Ann", "Lee"],
        [2, "Bo", "Chen"],
    ):
        book.active.append(row)
    book.save("class.xlsx")
    assert names_from(cli, folder, (folder / "class.xlsx").read_bytes()) == BOTH


def test_namesakes_get_a_sheet_each(cli):
    result = cli("worksheet --students - --json", input="王伟\nAnn\n王伟\nANN\n王伟\nAnn (2)\n")
    sheets = json.loads(result.stdout)
    expected = ["王伟", "Ann", "王伟 (2)", "ANN (2)", "王伟 (3)", "Ann (2) (2)"]
    assert [sheet["name"] for sheet in sheets] == expected
    assert len({str(sheet["points"]) for sheet in sheets}) == 6
    assert "A repeated name gets a number" in result.stderr


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("\n \n", "", "has no names"),
        ("Name\n", "", "has no names"),
        ("Nr,Nom,Note\n1,Ann Lee,4\n2,Bo Chen,5\n", "", "give --names a position, or one of 'Nr'"),
        ("Nr,Nom\n1,Ann Lee\n", "--names login", "no column 'login'"),
        ('Ann\n"Bo\nCy\n', "", "quote that is never closed"),
        ("".join(f"S{n}\n" for n in range(1001)), "", "more than 1,000 names"),
    ],
    ids=range(6),
)
def test_a_list_that_cannot_be_read_is_refused(cli, content, options, message):
    assert message in cli(f"worksheet --students - {options}", input=content, fails=True).stderr


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Nombre,Apellido 1,Apellido 2\nAna,García,López\n", ["Ana García López"]),
        (
            "Voornaam;Tussenvoegsel;Achternaam\nJan;van der;Berg\nEva;;Smit\n",
            ["Jan van der Berg", "Eva Smit"],
        ),
        ("Name,ID\nAnn Lee,1\nPage 1 of 2,\nName,ID\nPage,2\nPage 2/2,\n", ["Ann Lee", "Page"]),
    ],
)
def test_names_are_whole_and_headings_and_page_numbers_get_no_sheet(cli, folder, content, expected):
    assert names_from(cli, folder, content) == expected


@pytest.mark.parametrize("heading", ["Name", "Full name", "Student"])
def test_two_lists_side_by_side_are_refused(folder, heading):
    (folder / "class.csv").write_text(f"No,{heading},No,{heading}\n1,Ann Lee,2,Bo Chen\n")
    with pytest.raises(InputError, match="side by side"):
        read_roster(folder / "class.csv")
    assert read_roster(folder / "class.csv", names=4).students[0].name == "Bo Chen"
