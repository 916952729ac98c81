import re
from base64 import b64decode
from io import BytesIO

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from PIL import Image
from support import ROOT, pixels_at, scene_of

import kmeans_anim as ka

DATA = ka.Dataset(ka.generate("blobs", 60).points, ("<script>", 'a "&" b'))


@pytest.mark.parametrize("make", [ka.fit, ka.compare, ka.elbow])
def test_a_result_shows_its_last_picture_and_its_tables(make):
    result = make(DATA, 3)
    page = result._repr_html_()
    (png,) = re.findall(r'base64,([^"]+)', page)
    assert np.array_equal(Image.open(BytesIO(b64decode(png))), pixels_at(scene_of(result)))
    assert "<table>" in page and "<script>" not in page


def test_column_names_stay_text():
    assert ">&lt;script&gt;</th>" in ka.fit(DATA, 3)._repr_html_()


SOLUTIONS = {
    "assign": """
def assign(points, centers):
    return ((points[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)
""",
    "update": """
def update(points, labels, centers):
    centers = centers.astype(float)
    for cluster in set(labels):
        centers[cluster] = points[labels == cluster].mean(axis=0)
    return centers
""",
}
# Right for the lab's first points, but not for whole numbers or an empty cluster.
HASTY_UPDATE = """
def update(points, labels, centers):
    centers = centers.copy()
    for cluster in range(len(centers)):
        members = points[labels == cluster]
        centers[cluster] = members.sum(axis=0) / len(members)
    return centers
"""
SPRAY = f"""
import sys
sys.path.append({str(ROOT / "tests" / "widget")!r})
from fake_browser import FakeBrowser
browser = FakeBrowser(drawing)
browser.drag(*(browser.at(x, 3) for x in range(1, 10)))
browser.drag(*(browser.at(x, 6) for x in range(1, 10)))
_ = browser.press(" ")
"""


def read_lab():
    return nbformat.read(ROOT / "docs" / "lab.ipynb", 4)


def shown_by(cell):
    outputs = cell.get("outputs", ())
    return "".join(each.get("text", "") + str(each.get("data", "")) for each in outputs)


def test_the_lab_gives_no_answer_away_and_installs_nothing_by_a_bare_name():
    cells = {cell.id: cell for cell in read_lab().cells}
    assert not any(cell.get("outputs") for cell in cells.values())
    assert all("NotImplementedError" in cells[name].source for name in SOLUTIONS)
    text = "\n".join(cell.source for cell in cells.values())
    assert not re.search(r"argmin|\bmean\b|average|nearest", text)
    installs = re.findall("pip install .*", text)
    assert installs and all(".whl" in line or "git+" in line for line in installs)
    assert sum(map(int, re.findall(r"\((\d+) minutes\)", text))) == 45


def test_the_lab_runs_with_model_solutions_and_finds_a_hasty_one(folder, monkeypatch):
    monkeypatch.delenv("MPLBACKEND")
    notebook = read_lab()
    cells = {cell.id: cell for cell in notebook.cells}
    for name, source in SOLUTIONS.items():
        cells[name].source = source
    added = {
        "spray": SPRAY,
        "drawn": cells["starts"].source,
        "hasty": HASTY_UPDATE + cells["harder"].source,
    }
    notebook.cells += [nbformat.v4.new_code_cell(source, id=name) for name, source in added.items()]
    shown = {cell.id: shown_by(cell) for cell in NotebookClient(notebook).execute().cells}

    assert all("widget-view" in shown[name] for name in ("play", "watch", "draw"))
    assert "[0 0 1 1]" in shown["try-assign"]
    assert "Every iteration is a k-means step" in shown["run"]
    assert shown["harder"].count(": right\n") == 4
    assert "Draw some points" in shown["starts"]
    assert "Final SSEs" in shown["drawn"] and "Every iteration is a k-means step" in shown["drawn"]
    assert "truncated" in shown["hasty"] and "empty cluster" in shown["hasty"]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("return ((", "((", "assign must return n labels, not None"),
        ("argmin(axis=1)", "argmin(axis=1) + 1", "assign must return labels from 0 to 3"),
        ("return centers", "return centers.mean(axis=1)", r"update must return shape \(4, 2\)"),
    ],
)
def test_the_labs_loop_names_the_function_that_returns_the_wrong_thing(right, wrong, message):
    cells = {cell.id: cell.source for cell in read_lab().cells}
    solutions = "".join(SOLUTIONS.values()).replace(right, wrong)
    with pytest.raises(AssertionError, match=message):
        exec("\n".join([cells["imports"], solutions, cells["run"]]), {})


# Right, though the labels are floats and the sum is added up in one of the points.
PLAIN_SOLUTIONS = """
def assign(points, centers):
    labels = np.zeros(len(points))
    for row, point in enumerate(points):
        labels[row] = ((point - centers) ** 2).sum(axis=1).argmin()
    return labels

def update(points, labels, centers):
    centers = centers.astype(float)
    for cluster in set(labels):
        total, *others = [point for point, label in zip(points, labels) if label == cluster]
        for point in others:
            total += point
        centers[cluster] = total / (len(others) + 1)
    return centers
"""


def run_harder_cases(solutions):
    cells = {cell.id: cell.source for cell in read_lab().cells}
    exec("\n".join([cells["imports"], solutions, cells["run"], cells["harder"]]), {})


def test_the_lab_takes_float_labels_and_code_that_changes_its_arguments(capsys):
    run_harder_cases(PLAIN_SOLUTIONS)
    assert capsys.readouterr().out.count(": right\n") == 4


def test_the_lab_names_the_case_in_which_code_crashes(capsys):
    with pytest.raises(IndexError):
        run_harder_cases(
            PLAIN_SOLUTIONS.replace("(point - centers)", "(point - centers)[:, [0, 1]]")
        )
    assert capsys.readouterr().out.endswith("one column: ")
