import ast
import subprocess
import sys

import pytest
from support import ROOT

PACKAGE = ROOT / "kmeans_anim"
ORDER = [
    "base",
    "data",
    "options",
    "table",
    "clustering",
    "story",
    "results",
    "drawing",
    "export",
    "window",
    "entry",
]
BASE = ("arrays", "errors", "limits", "options", "progress", "text")
FIRST_ALLOWED = {"matplotlib": "drawing", "PIL": "data", "rich": "export", "typer": "entry"}


def rank(parts):
    name = parts[0].removesuffix(".py") if parts else "entry"
    return ORDER.index("base" if name in BASE else name if name in ORDER else "entry")


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield node.module.split(".")


def test_no_layer_imports_from_one_above_it():
    for path in PACKAGE.rglob("*.py"):
        own = rank(path.relative_to(PACKAGE).parts)
        for top, *rest in imports_of(path):
            assert top not in ("sklearn", "pandas"), path
            needed = rank(rest) if top == "kmeans_anim" else rank([FIRST_ALLOWED.get(top, "base")])
            assert needed <= own, f"{path} imports {top}.{'.'.join(rest)}"


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [("--help", "numpy"), ("run --help", "numpy"), ("run --json", "matplotlib")],
)
def test_commands_load_only_what_they_need(arguments, unwanted):
    result = python(
        "import sys; from kmeans_anim.cli.app import app\n"
        f"app({arguments.split()}, standalone_mode=False)\n"
        f"print({unwanted!r} in sys.modules, 'matplotlib' in sys.modules)"
    )
    assert result.stdout.endswith("False False\n")


def test_saving_changes_no_matplotlib_state_and_picks_no_backend(folder):
    result = python(
        "import sys, matplotlib as mpl; before = dict(dict.items(mpl.rcParams))\n"
        "import kmeans_anim as ka\n"
        "ka.animate(ka.fit([(0, 0), (1, 1)], 1), size='320x240').save('a.gif', 'a.pdf')\n"
        "print(dict(dict.items(mpl.rcParams)) == before, 'matplotlib.pyplot' in sys.modules)"
    )
    assert result.stdout == "True False\n"
