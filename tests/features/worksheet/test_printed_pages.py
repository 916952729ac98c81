import io
import json
import re
import subprocess

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader
from recording import RecordingPen
from support import needs, needs_cjk_font

import kmeans_anim as ka
from kmeans_anim.errors import InputError
from kmeans_anim.features.worksheet import printed
from kmeans_anim.features.worksheet.key import summary_pages, worked_pages
from kmeans_anim.features.worksheet.questions import question_page
from kmeans_anim.story.words import words_in
from kmeans_anim.story.working import workings

HAN = [(2, 10), (2, 5), (8, 4), (5, 8), (7, 5), (6, 4), (1, 2), (4, 9)]


def texts(path):
    """Each page's text, without the spaces, about which extractors differ."""
    return ["".join(page.extract_text().split()) for page in PdfReader(path).pages]


def pixels(path, page=1, dpi=72):
    command = ["pdftoppm", "-r", str(dpi), "-f", str(page), "-l", str(page), str(path)]
    return np.array(Image.open(io.BytesIO(subprocess.check_output(command)))).astype(int)


def written(point):
    return f"({point[0]:g},{point[1]:g})"


def test_each_student_has_a_page_and_the_key_has_the_answers(cli):
    result = cli("worksheet --count 4 -o sheets.pdf --answers key.pdf --json")
    assert "4 sheets. Wrote sheets.pdf, key.pdf" in result.stderr
    summary, *keys = texts("key.pdf")
    sheets = json.loads(result.stdout)
    for sheet, question, key in zip(sheets, texts("sheets.pdf"), keys, strict=True):
        for page in (question, key):
            assert f"Sheet{sheet['name']}" in page
            for letter, point in zip("ABCDEFGH", sheet["points"], strict=True):
                assert letter + written(point) in page
        places = set(re.findall(r"\([\d.]+,[\d.]+\)", question))
        assert places == set(map(written, sheet["points"]))
        for iteration in sheet["iterations"]:
            assert all(f"={written(center)}" in key for center in iteration["centers"])
        labels, centers = sheet["iterations"][-1].values()
        answer = "".join(
            "".join(np.array([*"ABCDEFGH"])[np.equal(labels, cluster)]) + written(center)
            for cluster, center in enumerate(centers)
        )
        code = re.search(r"[A-Z]\d[A-Z]\d[A-Z]", question)[0]
        assert code in key
        assert f"{sheet['name']}{code}{answer}{sheet['sse']:g}" in summary


def test_the_tables_do_not_tell_how_many_iterations_it_takes(folder):
    for iterations in (2, 3, 4):
        ka.worksheet(iterations=iterations).save("a.pdf")
        assert re.findall(r"Iteration(\d)", texts("a.pdf")[0]) == [*"123456"]


def test_a_start_from_groups_leaves_their_means_to_the_student(folder):
    points = [(1, 4), (1, 3), (0, 4), (5, 1), (6, 2), (4, 0)]
    ka.worksheet(points, start_labels=[1, 1, 2, 2, 1, 2]).save("a.pdf", answers="key.pdf")
    assert "Cluster0:A,B,E" in texts("a.pdf")[0]
    assert "2.6667" not in texts("a.pdf")[0]
    assert "(8,9)/3=(2.6667,3)" in texts("key.pdf")[0]


def test_a_textbook_problem_keeps_its_names_and_is_worked_once(folder):
    data = ka.Dataset(HAN, names=["A1", "A2", "A3", "B1", "B2", "B3", "C1", "C2"])
    ka.worksheet(data, centers=HAN[::3], students=["Ann", "$x_1$"]).save("a.pdf", answers="k.pdf")
    first, second = texts("a.pdf")
    assert "Ann" in first
    assert "$x_1$" in second
    assert "center1=B1=(5,8)" in first
    assert "".join(texts("k.pdf")).count("FinalSSE14.3333") == 1


@needs("pdftoppm")
def test_points_are_drawn_where_the_grid_says(folder):
    sheets = ka.worksheet()
    sheets.save("a.pdf")
    plot = pixels("a.pdf", dpi=288)[280:1100, 150:1000, 0]
    grid = (plot > 200) & (plot < 240)
    # The grid's last lines are at 10, and its lines are evenly spaced.
    xs, ys = (np.flatnonzero(grid.sum(axis=axis) > 400) for axis in (0, 1))
    unit = np.median(np.diff(xs)[np.diff(xs) > 5]) + 1
    found = set()
    for x, y in np.ndindex(10, 10):
        column, row = round(xs[-1] - (10 - x) * unit), round(ys[0] + (10 - y) * unit)
        if not plot[row - 2 : row + 3, column - 2 : column + 3].any():
            found.add((x, y))
    points = set(map(tuple, sheets.json()[0]["points"]))
    # A center's badge may happen to lie on a crossing.
    assert points <= found
    assert len(found - points) <= 2


WIDE = 1000.25 * (np.arange(40)[:, None] % 6) + np.arange(240).reshape(40, 6) % 4


@needs("pdftoppm")
@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    "options",
    [
        {"points": 3, "students": ["Wolfeschlegelsteinhausenbergerdorff " * 9], "title": "T " * 99},
        {"points": 20, "k": 6, "paper": "letter", "lang": "ru"},
        pytest.param({"points": 12, "k": 3, "dimensions": 1, "lang": "zh"}, marks=needs_cjk_font),
        {"points": WIDE, "centers": WIDE[:6], "paper": "letter"},
        {"points": [5, 5, 5, 5, 5.01, 9], "centers": "5;-400"},
        {"points": [(3, 3)], "centers": "3,3"},
        {"points": [(1e9, 1e-7), (1e9 + 1, 3e-7), (1e9 + 5, 0)], "start_labels": "a,b,a"},
    ],
)
def test_pages_are_black_and_white_vectors_within_the_margins(folder, options):
    ka.worksheet(**options).save("a.pdf", answers="key.pdf")
    size = (612, 792) if "paper" in options else (595, 842)
    assert len(PdfReader("a.pdf").pages) == 1
    for name in ("a.pdf", "key.pdf"):
        for number, page in enumerate(PdfReader(name).pages[:2], 1):
            assert (round(page.mediabox.width), round(page.mediabox.height)) == size
            assert not page.images
            picture = pixels(name, number)
            assert not np.ptp(picture, axis=2).any()
            assert (picture < 128).any()
            picture[28:-28, 28:-28] = 255
            assert (picture == 255).all()


def test_sixty_final_answers_take_one_page_and_more_are_shared_out():
    (sheet,) = ka.worksheet()
    working = workings(sheet.run)
    _, body = printed.heading_and_body("letter")
    words = words_in("en", "kmeans_anim.features.worksheet")
    for count, expected in ((60, 1), (200, 3)):
        pages = summary_pages([sheet] * count, [working] * count, "", body, words)
        assert len([*pages]) == expected


def test_with_no_output_named_nothing_is_replaced(cli, folder):
    (folder / "sheets.pdf").write_text("mine")
    assert "Wrote sheets-2.pdf, key.pdf" in cli("worksheet").stdout
    assert (folder / "sheets.pdf").read_text() == "mine"


def test_the_inputs_are_never_replaced(cli, folder):
    (folder / "class.pdf").write_text("Ann\nBo\n")
    (folder / "points.json").write_text("x,y\n1,5\n2,3\n8,1\n")
    for line in (
        "--students class.pdf --answers class.pdf",
        "points.json --centers 1,5 -o points.json",
    ):
        assert "is the input file" in cli(f"worksheet {line}", fails=True).stderr
    assert (folder / "class.pdf").read_text() == "Ann\nBo\n"


def test_the_sheets_and_the_key_appear_together_or_not_at_all(folder, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    (folder / "a.pdf").write_text("last week")
    monkeypatch.setattr("kmeans_anim.features.worksheet.printer.Printer.key", full_disk)
    with pytest.raises(InputError, match="No space"):
        ka.worksheet().save("a.pdf", answers="key.pdf")
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"a.pdf": "last week"}


def drawn(run, is_key, lang="en", largest=9):
    """A pen for each page of a sheet or of its key."""
    words = words_in(lang, "kmeans_anim.features.worksheet")
    arguments = (run, workings(run, words), printed.heading_and_body("a4")[1], largest, words)
    pens = []
    for page in worked_pages(*arguments) if is_key else [question_page(*arguments)]:
        pens.append(RecordingPen())
        for paint in page:
            paint(pens[-1])
    return pens


def row_of(pen, name):
    """The texts of the first row of the tables that starts with `name`."""
    y = min(text.y for text in pen.texts if text.text == name and text.y > 290)
    return [text.text for text in sorted(pen.texts, key=lambda text: text.x) if text.y == y]


def test_the_key_is_the_sheet_filled_in():
    (sheet,) = ka.worksheet(seed=2)
    (question,) = drawn(sheet.run, is_key=False)
    (key,) = drawn(sheet.run, is_key=True)
    first_band = {text[:3] for text in question.texts if 290 < text.y < 510}
    assert len(first_band) > 30
    assert first_band <= {text[:3] for text in key.texts}

    problem = sheet.json()
    for index, (name, point) in enumerate(zip("ABCDEFGH", problem["points"], strict=True)):
        expected = []
        centers = problem["centers"]
        before = problem["iterations"][0]["labels"][index]
        for iteration in problem["iterations"]:
            label = iteration["labels"][index]
            expected += [f"{square:g}" for square in np.square(np.subtract(centers, point)).sum(1)]
            expected.append(str(label) if label == before else f"{label}*")
            centers = iteration["centers"]
            before = label
        assert row_of(key, name)[2:] == expected
    final = [written(center) for center in problem["iterations"][-1]["centers"]]
    assert [text.replace(" ", "") for text in row_of(key, "center")[1:]] == final


@pytest.mark.parametrize("is_key", [False, True])
def test_each_ring_is_on_its_center_and_has_its_number(is_key):
    (sheet,) = ka.worksheet(12, 3)
    centers = sheet.run.centers if is_key else np.array(sheet.json()["centers"])
    (pen, *_) = drawn(sheet.run, is_key)
    points = np.array([disc.place for disc in pen.discs if disc.radius == 2.5])
    rings = np.array([disc.place for disc in pen.discs if disc.fill is None])
    for axis in range(2):
        to_page = np.polyfit(sheet.run.points[:, axis], points[:, axis], 1)
        assert np.polyval(to_page, centers[:, axis]) == pytest.approx(rings[:, axis])
    ties = [line.corners for line in pen.strokes if len(line.corners) == 2]
    for cluster, ring in enumerate(rings):
        badges = [tuple(end) for rim, end in ties if np.isclose(np.hypot(*(rim - ring)), 5.5)]
        assert [text.text for text in pen.texts if (text.x, text.y) in badges] == [str(cluster)]


def test_the_options_on_a_key_make_its_sheets_again(cli):
    made = cli("worksheet --points 9 --k 3 --iterations 2 --seed 7 --answers key.pdf --json").stdout
    options = re.findall(r"(--[a-z]+)(\d+)", texts("key.pdf")[0])
    assert cli("worksheet --json", *np.ravel(options)).stdout == made


def test_a_long_key_goes_on_overleaf_and_cuts_no_number():
    points = np.random.default_rng(0).normal(0, 5000, (40, 2)).round(3)
    run = ka.worksheet(points, centers=points[:6]).sheets[0].run
    pens = drawn(run, is_key=True, largest=None)
    printed_texts = {text.text for pen in pens for text in pen.texts}
    assert len(pens) > 1
    assert f"Iteration {run.iterations}" in printed_texts
    for assignment in workings(run).parts[::2]:
        assert {square for row in assignment.rows for square in row.squares} <= printed_texts


def test_a_key_tells_of_ties_and_empty_clusters(folder):
    ka.worksheet([0, 1, 2, 9], centers="0;2;-400").save(answers="key.pdf")
    (key,) = texts("key.pdf")
    assert "0†" in key
    assert "Iteration1:cluster2wasempty,soittakesthefarthestpoint,D." in key


def test_a_sheet_gives_the_weights_that_its_key_uses(folder):
    data = ka.Dataset([(0, 0), (4, 0), (9, 9)], weights=[3, 1, 2])
    ka.worksheet(data, centers="0,0;9,9").save("a.pdf", answers="key.pdf")
    assert "A3×(0,0)" in texts("a.pdf")[0]
    assert "weight" in texts("a.pdf")[0]
    assert "(4,0)/4=(1,0)" in texts("key.pdf")[0]
    assert "FinalSSE12" in texts("key.pdf")[0]
