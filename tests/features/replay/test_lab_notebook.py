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
    assert "<th>&lt;script&gt;</th>" in ka.fit(DATA, 3)._repr_html_()


def test_the_lab_notebook_runs_and_shows_the_mistake(folder, monkeypatch):
    monkeypatch.delenv("MPLBACKEND")
    notebook = nbformat.read(ROOT / "docs" / "lab.ipynb", 4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    cells = NotebookClient(notebook).execute().cells
    shown = [output.get("data", {}) for cell in cells for output in cell.get("outputs", ())]
    wrong, player, right = (data["text/html"] for data in shown if "text/html" in data)
    assert "never to be cleared" in wrong and wrong.count("<img") == 2
    assert "<iframe" in player and "Every iteration is a k-means step" in right
    assert "image/png" in shown[-1]
