"""A small file that would unpack to gigabytes is refused before that takes any memory."""

import io
import struct
import tracemalloc
import zipfile
import zlib

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from scipy.io import savemat

from kmeans_anim.errors import InputError
from kmeans_anim.table import unpacking
from kmeans_anim.table.reader import read_table

SHEET = "xl/worksheets/sheet1.xml"
NUMBER = b'<table:table-cell office:value-type="float" office:value="1" %s/>'


def assert_refused(path, said):
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=said):
            read_table(path)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 100_000_000


def workbook(path, changes):
    """Save a small workbook, and pass the parts that `changes` names through its functions."""
    engine = "odf" if path.suffix == ".ods" else "openpyxl"
    pd.DataFrame({"a": [1.5, 2], "b": [7, 4]}).to_excel(path, index=False, engine=engine)
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for name, change in changes.items():
        parts[name] = change(parts.get(name, b""))
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def claim_size(path, part, size):
    """Rewrite the size of `part` in the archive's directory, 22 bytes before its name."""
    content = bytearray(path.read_bytes())
    struct.pack_into("<I", content, content.rindex(part.encode()) - 22, size)
    path.write_bytes(content)


@pytest.mark.parametrize(("name", "part"), [("a.xlsx", SHEET), ("a.ods", "content.xml")])
def test_a_huge_part(tmp_path, name, part):
    path = workbook(tmp_path / name, {})
    claim_size(path, part, 3_000_000_000)
    assert_refused(path, "limit of 1 GB")


def test_a_part_that_hides_its_size(tmp_path):
    path = workbook(tmp_path / "a.xlsx", {SHEET: lambda xml: xml + b" " * 1_000_000})
    claim_size(path, SHEET, 100)
    assert_refused(path, "damaged")


@pytest.mark.parametrize("target", [b"/xl/worksheets/sheet7.xml", b"worksheets/sheet7.xml"])
def test_a_far_cell_in_a_sheet_that_is_not_numbered_by_its_place(tmp_path, target):
    sheet = b'<worksheet><sheetData><row><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    changes = {
        "xl/worksheets/sheet7.xml": lambda _: sheet + b"</worksheet>",
        "xl/_rels/workbook.xml.rels": lambda xml: xml.replace(b"/" + SHEET.encode(), target),
    }
    assert_refused(workbook(tmp_path / "a.xlsx", changes), "reaches out to XFD1048576")


def test_a_long_text_in_many_cells(tmp_path):
    cells = b"<row>" + b'<c t="s"><v>0</v></c>' * 40_000 + b"</row></sheetData>"
    text = b"<si><t>" + b"x" * 30_000 + b"</t></si>"
    changes = {
        SHEET: lambda xml: xml.replace(b"</sheetData>", cells),
        "xl/sharedStrings.xml": lambda _: b"<sst>" + text * 2 + b"</sst>",
    }
    assert_refused(workbook(tmp_path / "a.xlsx", changes), "limit of 1 GB")


def ods_with(path, rows, cells):
    row = b'<table:table-row table:number-rows-repeated="%d">%s</table:table-row>' % (rows, cells)
    end = b"</table:table>"
    return workbook(path, {"content.xml": lambda xml: xml.replace(end, row + end)})


@pytest.mark.parametrize(
    "cells",
    [
        NUMBER % b'table:number-columns-repeated="90"',
        b'<table:table-cell table:number-columns-repeated="90"/>' + NUMBER % b"",
        b'<table:table-cell office:value-type="string"><text:p><text:s text:c="9000"/></text:p>'
        b"</table:table-cell>",
    ],
    ids=["numbers", "blanks", "spaces"],
)
def test_repeated_cells(tmp_path, cells):
    assert_refused(ods_with(tmp_path / "a.ods", 1_000_000, cells), "the limit of")


def test_the_empty_rows_that_libreoffice_writes_are_harmless(tmp_path):
    blanks = b'<table:table-cell table:number-columns-repeated="16384"/>'
    assert len(read_table(ods_with(tmp_path / "a.ods", 1_048_000, blanks))) == 2


def packed_matlab(path, shape, extra_bytes=0):
    """Save a matrix that claims to have `shape`, with zeros after it."""
    file = io.BytesIO()
    savemat(file, {"X": np.zeros((3, 2))})
    header, variable = file.getvalue()[:128], file.getvalue()[128:]
    variable = variable.replace(struct.pack("=ii", 3, 2), struct.pack("=ii", *shape))
    packed = zlib.compress(variable + bytes(extra_bytes))
    path.write_bytes(header + struct.pack("=II", 15, len(packed)) + packed)
    return path


@pytest.mark.parametrize("shape", [(200_000_000, 2), (9_000_000, 50)])
def test_a_huge_matrix(tmp_path, shape):
    assert_refused(packed_matlab(tmp_path / "a.mat", shape), "100,000,000 numbers")


def test_a_matrix_that_hides_its_size(tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_UNPACKED_BYTES", 1_000_000)
    assert_refused(packed_matlab(tmp_path / "a.mat", (3, 2), 2_000_000), "unpacks to more")


def test_a_huge_sparse_matrix(tmp_path):
    matrix = scipy.sparse.csc_array(([1.0], ([0], [0])), shape=(5_000_000, 900))
    savemat(tmp_path / "a.mat", {"X": matrix})
    assert_refused(tmp_path / "a.mat", "5,000,000 by 900, over the limit")
