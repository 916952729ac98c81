"""The CSV files that releases wrote open whole. Never regenerate these files."""

import json
from pathlib import Path

import pytest

import kmeans_anim as ka

HERE = Path(__file__).parent


@pytest.mark.parametrize(
    ("name", "options", "points", "skipped", "mean"),
    [
        ("points-0.1.0.csv", "", 6, 0, [5, 5]),
        ("result-0.1.0.csv", "", 4, 2, [5.5, 3]),
        ("result-currency-0.1.0.csv", "", 6, 0, [36.6667, 46833.3333]),
        ("points-0.2.1.csv", "", 6, 0, [5, 5, 5, 0.6667]),
        ("result-0.2.1.csv", "--columns all", 7, 1, [39, 18.7714, 188.7143, 3742.8571]),
    ],
)
def test_a_stored_file_opens_whole(cli, name, options, points, skipped, mean):
    result = json.loads(cli(f"run --k 1 --json {options}", str(HERE / name)).stdout)
    assert (result["points"], result["skipped"]) == (points, skipped)
    assert result["centers"][0] == pytest.approx(mean, abs=1e-4)


def test_saved_points_that_happen_to_count_up_keep_their_columns(folder):
    """0.2.1 wrote these with no first line to settle them, as it read them back."""
    rows = "".join(f"{n + 5}.0,{n * n % 7}.5,{n % 5}.25,{n % 2}\n" for n in range(12))
    (folder / "saved.csv").write_text("x1,x2,x3,cluster\n" + rows)
    assert ka.read_table("saved.csv", columns="all").columns == ("x1", "x2", "x3")


@pytest.mark.parametrize("money", [" €", "€", " руб.", " kr"])
def test_a_results_three_decimals_are_decimals_in_any_currency(folder, money):
    """0.1.0 and 0.2.1 read such prices unasked, and wrote them as they stood."""
    rows = f"40,1.859{money},0\n55,1.799{money},1\n"
    (folder / "result.csv").write_text("litres,price,cluster\n" + rows, encoding="utf-8-sig")
    assert ka.read_table("result.csv").points.tolist() == [[40, 1.859], [55, 1.799]]
