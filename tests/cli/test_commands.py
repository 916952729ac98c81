import json
import os
import re
import shlex
import shutil
import sys
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pandas as pd
import pptx
import pytest
from matplotlib.figure import Figure
from sklearn.metrics import adjusted_rand_score
from support import ROOT, SAMPLES, SMALL, gif_frames
from typer.main import get_command

import kmeans_anim as ka
from kmeans_anim.cli.app import app, main

TWENTY = str(SAMPLES / "twenty_points.csv")
BY_HAND = "run --centers 1,5;2.5,1"


def test_json_is_all_that_is_printed_and_no_file_is_made(cli, folder):
    result = json.loads(cli(f"{BY_HAND} --json", TWENTY).stdout)
    expected = {"points": 20, "skipped": 0, "columns": ["x", "y"], "k": 2, "seed": 0}
    assert result.items() >= {**expected, "iterations": 3, "stop": "converged"}.items()
    assert result["sse"] == pytest.approx(43.0588, abs=1e-4)
    assert "".join(map(str, result["labels"])) == "01000001101110111000"
    assert not list(folder.iterdir())


def test_result_files_agree_with_the_summary(cli, folder):
    penguins = str(SAMPLES / "penguins.csv")
    shown = cli("run --k 3 --standardize -o a.json -o a.csv", penguins)
    result = json.loads((folder / "a.json").read_text())
    assert f"after {result['iterations']} iterations" in shown.stdout
    assert "Wrote a.json, a.csv" in shown.stdout
    assert "lines 5, 273" in shown.stderr
    back = ka.read_table("a.csv", truth="cluster")
    labels = np.array(back.classes.names, int)[back.classes.codes]
    assert labels.tolist() == result["labels"]
    assert result["centers"][0] == pytest.approx(back.points[labels == 0].mean(axis=0))


def test_standard_input(cli):
    result = cli("run - --k 1 --json", input="a;b\n1,5;2\n2,5;7\n")
    assert json.loads(result.stdout)["centers"] == [[2, 4.5]]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("run -o a.avi", ".gif, .mp4"),
        ("run -o nowhere/a.gif", "'nowhere' does not exist"),
        ("run iris", "give --dataset iris"),
        ("run -o {step}.gif", "Only .png and .svg"),
        ("run --k 0", "from 1 to 256"),
        ("run --k 257", "from 1 to 256"),
        ("run --steps 10001", "--steps"),
        ("run --points 10000001", "10,000,000"),
        ("run --points -4", "--points"),
        ("run --seed -1", "--seed"),
        ("run --tol nan", "--tol"),
        ("run --pause -1", "--pause"),
        ("run --pause nan", "--pause"),
        ("run --fps 0", "--fps"),
        ("run --size big", "1280x720"),
        ("run --size 9000x9000", "4,096"),
        ("run --init best", "k-means++"),
        ("run --centers 1,2;3", "1,5;2.5,1"),
        ("run --centers 1,inf", "finite"),
        ("run --dataset cats", "moons"),
        ("run --theme pink", "dark"),
        ("run --hide cats", "regions"),
        ("run --show lines --hide lines", "both"),
        ("run --x a", "FILE"),
        ("run --dataset iris --x 1 --x 2", "--columns"),
        ("run --dataset iris --points 9", "whole"),
        ("run --dataset moons --blobs 3", "--dataset blobs"),
        ("run --blobs 0", "--blobs"),
        ("run --pages few", "key"),
        ("run --centers 1;2", "--centers"),
        ("run --start-labels 1,2", "--start-labels"),
        ("run a.csv --dataset blobs", "generated"),
        ("run absent.csv", "absent.csv"),
        ("run --explain", "at most 40"),
        ("run --truth", "no known classes"),
        ("run --dataset draw -o a.gif", "needs the window"),
        ("run --init click --json", "needs the window"),
        ("run --pause 60 --points 9000 --k 30 -o a.mp4", "lower --steps or --pause"),
        ("compare --k 2 --k 3 --k 4 --seed 1 --seed 2 --seed 3", "9 panels"),
        ("elbow --max-k 1", "--max-k"),
        ("lesson cats", "by-hand"),
        ("lesson -o a.gif", "Name the lesson"),
    ],
)
def test_bad_input_gets_one_line_with_the_fix(cli, folder, line, said):
    result = cli(line, fails=True)
    assert said in result.stderr
    assert result.stderr.count("\n") == 1
    assert not result.stdout
    assert not list(folder.iterdir())


def test_without_a_window_a_gif_is_made_under_a_free_name(spawn, folder):
    (folder / "kmeans.gif").write_text("earlier")
    headless = {} if sys.platform == "linux" else {"MPLBACKEND": "agg"}
    process = spawn(f"run {SMALL}", env=headless)
    output, errors = process.communicate()
    assert process.returncode == 0
    assert "No window can open" in errors
    assert "kmeans-2.gif" in output
    assert len(gif_frames("kmeans-2.gif")) > 10
    assert (folder / "kmeans.gif").read_text() == "earlier"


@pytest.mark.parametrize(
    "env",
    [
        {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        {"PYTHONIOENCODING": "cp1252"},
    ],
)
def test_names_print_as_typed_in_any_locale(spawn, folder, env):
    (folder / "данные.csv").write_text("[bold]:cat:\x1b[2J,密度\n1,2\n3,5\n", encoding="utf-8")
    process = spawn("run данные.csv --k 1 --y 密度 --title рост -o итог[b].png", env=env)
    output, errors = process.communicate()
    assert process.returncode == 0, errors
    assert all(name in output for name in ("[bold]:cat:\\x1b[2J", "密度", "итог[b].png"))


def test_the_best_restarts_seed_repeats_it(cli):
    line = "run --dataset blobs --init random"
    best = json.loads(cli(f"{line} --restarts 8 --json").stdout)
    again = json.loads(cli(f"{line} --seed {best['seed']} --json").stdout)
    assert best["seed"] != 0
    assert (again["sse"], again["labels"]) == (min(best["restart_sse"]), best["labels"])
    assert f"--seed {best['seed']}" in cli(f"{line} --restarts 8 -o a.json").stdout


def test_the_summary_has_the_numbers_of_the_json(cli, folder):
    summary = cli("run --dataset blobs --init random --restarts 9 -o a.json").stdout
    result = json.loads((folder / "a.json").read_text())
    sses = sorted(result["restart_sse"])
    expected = [result["iterations"], result["points"], result["k"], result["sse"]]
    expected += [9, sses[0], sses[-1], sses[4], result["seed"]]
    for cluster, center in enumerate(result["centers"]):
        expected += [cluster, *center, result["sizes"][cluster]]
    printed = re.findall(r"-?\d+(?:\.\d+)?", summary.replace(",", ""))
    assert [float(number) for number in printed] == pytest.approx(expected, abs=0.01)


def test_compare_names_the_best_only_at_equal_k(cli):
    assert "Lowest SSE: k-means++" in cli("compare --dataset blobs -o a.csv").stdout
    assert "Lowest" not in cli("compare --k 2 --k 3 -o a.csv").stdout
    panels = json.loads(cli("compare --seed 1 --seed 2 --json").stdout)
    assert [panel["seed"] for panel in panels] == [1, 2]


def test_elbow_suggests_k_or_says_that_it_cannot(cli):
    result = json.loads(cli("elbow --dataset blobs --max-k 7 --json").stdout)
    assert (result["k"], result["suggested_k"]) == ([1, 2, 3, 4, 5, 6, 7], 5)
    assert len(result["sse"]) == len(result["silhouette"]) == 7
    assert "No clear clusters" in cli("elbow -o a.json").stdout


def test_truth_reports_agreement(cli):
    assert "19 of 20" in cli(f"{BY_HAND} --truth class -o a.json", TWENTY).stdout
    result = json.loads(cli("run --dataset moons --k 2 --truth --json").stdout)
    classes = ka.generate("moons").classes.codes
    assert result["truth"]["ari"] == pytest.approx(adjusted_rand_score(classes, result["labels"]))


def test_an_outlier_does_not_round_the_other_centers_away(cli):
    rows = "".join(f"0.{n}1,0.{n}3\n" for n in range(1, 10))
    output = cli("run - --k 2 -o a.json", input=f"a,b\n{rows}90000,70000\n").stdout
    assert re.search(r"0\.510+ +0\.530+ +9", output)


def test_elbow_compares_its_suggestion_with_the_truth(cli):
    assert "500 of 500" in cli("elbow --dataset blobs --truth -o a.png").stdout
    assert json.loads(cli("elbow --dataset blobs --truth --json").stdout)["truth"]["ari"] == 1


def test_panels_are_named_by_the_seeds_asked_for(cli):
    titles = cli("compare --seed 1 --seed 2 --restarts 9 -o a.json").stdout
    assert re.findall(r"(?m)^ seed (\d+)", titles) == ["1", "2"]


def test_centers_override_init_as_in_the_api(cli):
    result = json.loads(cli("run --centers 1,2;8,8 --init box --json").stdout)
    assert result["sse"] == ka.fit(ka.generate(), centers="1,2;8,8", init="box").sse
    assert result["init"] == "given"


@pytest.mark.parametrize("command", ["", *get_command(app).commands])
def test_help_shows_no_python_types_or_bracketed_defaults(cli, command):
    shown = cli(f"{command} --help").stdout
    assert "Usage" in shown and not re.search(r"<\w+>|\[default|TEXT  .*FILE", shown)


def test_windows_leaves_wildcards_in_arguments_alone(folder, monkeypatch, capsys):
    (folder / "a1").touch()
    (folder / "in.csv").write_text("a[1],b\n1,2\n3,5\n")
    monkeypatch.setattr(
        sys, "argv", ["kmeans-anim", "run", "in.csv", "--x", "a[1]", "-k1", "--json"]
    )
    # Only the argument parser is to think that this is Windows.
    monkeypatch.setattr("typer.core.os", SimpleNamespace(**{**vars(os), "name": "nt"}))
    monkeypatch.setattr("kmeans_anim.cli.app.gc", mock.Mock())
    monkeypatch.setattr(app, "registered_commands", app.registered_commands)
    with pytest.raises(SystemExit):
        main()
    assert json.loads(capsys.readouterr().out)["columns"] == ["a[1]", "b"]


def test_version(cli):
    assert cli("--version").stdout == f"kmeans-anim {ka.__version__}\n"


def test_every_command_and_option_is_in_the_manual():
    own_pages = {"lecture": "lecture", "photo": "photo", "worksheet": "homework"}
    for name, command in get_command(app).commands.items():
        pages = {"commands", own_pages.get(name, "commands")}
        manual = "".join((ROOT / "docs" / f"{page}.md").read_text("utf-8") for page in pages)
        assert f"`{name}" in manual
        for option in (o for each in command.params for o in each.opts if o.startswith("--")):
            assert re.search(rf"{option}\b", manual), option


def documented(pattern):
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    texts = (page.read_text(encoding="utf-8") for page in pages)
    return sorted({found for text in texts for found in re.findall(pattern, text)})


@pytest.fixture
def users_files(folder):
    """The files that the manual's examples speak of."""
    shutil.copytree(SAMPLES, "sample_data")
    pd.read_csv(TWENTY).to_excel("marks.xlsx", index=False)
    cities = "".join(f"Омск;5{n},5;7{n},25\n" for n in range(9))
    (folder / "cities.csv").write_text(f"город;lat;lng\n{cities}", encoding="utf-8")
    (folder / "class.csv").write_text("Name,ID\nAnn Lee,1\nBo Chen,2\n")
    marker = "[[kmeans-anim run --points 30 --k 2]]"
    figure = Figure()
    figure.text(0.1, 0.5, marker)
    figure.savefig("slides.pdf")
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[1]).placeholders[1].text = marker
    deck.save("slides.pptx")


@pytest.mark.parametrize("line", documented(r"(?m)(?:^|: `)kmeans-anim ([a-z]+\b[^`\n]*)"))
def test_documented_commands_run(cli, users_files, line):
    if "--dataset draw" in line or "--init click" in line:
        assert "No window can open" in cli("", *shlex.split(line), fails=True).stderr
    elif line.startswith("worksheet"):
        assert "Wrote" in cli("", *shlex.split(line.replace("60", "2"))).stdout
    elif line.startswith("lecture"):
        quick = ["--size", "640x360", "--pause", "0", "--fps", "1"]
        assert "Wrote" in cli("", *shlex.split(line), *quick).stdout
    else:
        assert cli("", *shlex.split(line), "--size", "320x240", "--pause", "0").stdout


@pytest.mark.parametrize("code", documented(r"(?s)```python\n(.*?)```"), ids=lambda c: c[-30:])
def test_documented_python_runs(users_files, monkeypatch, code):
    monkeypatch.setattr(ka.Movie, "show", lambda self, paused=False: None)
    names = {}
    exec(code, names)
    assert names["ka"] is ka


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_in_the_docs_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for file, anchor in re.findall(r'(?:\]\(|src=")(?!http|address|demo)([^)#"]*)#?([^)"]*)', text):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)", target.read_text(encoding="utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
