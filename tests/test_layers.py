import ast
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter

import pytest
from support import ROOT

PACKAGE = ROOT / "kmeans_anim"
BASE = ("arrays", "errors", "interrupts", "limits", "options", "progress", "text")
CORE = ["base", "data", "table", "clustering", "story", "drawing", "export", "results"]
CORE += ["window", "widget"]
# Each imports only from those before it.
LAYERS = [*CORE, "movie", "features", "api", "lessons", "cli", "__main__"]
FIRST_ALLOWED = {"matplotlib": "drawing", "PIL": "data", "rich": "export", "typer": "cli"}
FEATURES = sorted(path.parent.name for path in PACKAGE.glob("features/*/__init__.py"))
# The interface that later layers call, and so names in its annotations.
NAMES_LATER_LAYERS = "kmeans_anim.story.exhibit"

SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): ast.parse(path.read_text("utf-8"))
    for path in PACKAGE.rglob("*.py")
    if path.name != "__init__.py"
}


def layer_of(module):
    if module == "matplotlib.colors":
        # The options take colours as matplotlib spells them.
        return "base"
    top, *rest = module.split(".")
    if top != "kmeans_anim":
        return FIRST_ALLOWED.get(top, "base")
    if not rest:
        return "api"
    return "base" if rest[0] in BASE else rest[0]


def imports_of(module):
    """Every import, also those inside functions and those for annotations."""
    tree = SOURCES[module]
    statements = tree.body if module == NAMES_LATER_LAYERS else ast.walk(tree)
    for node in statements:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{module} has a relative import"
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                yield submodule if submodule in SOURCES else node.module


def test_no_layer_imports_from_a_later_one():
    """So the core imports no feature, and no feature imports the command line."""
    upward = [
        f"{module} imports {imported}"
        for module in SOURCES
        for imported in imports_of(module)
        if LAYERS.index(layer_of(imported)) > LAYERS.index(layer_of(module))
    ]
    assert upward == []


def test_the_core_does_not_even_name_the_features_folder():
    for module, tree in SOURCES.items():
        if layer_of(module) in CORE:
            assert "features." not in ast.unparse(tree), module


def test_no_modules_and_no_features_import_each_other():
    between_modules = {module: set(imports_of(module)) for module in SOURCES}
    between_features = {feature: set() for feature in FEATURES}
    for module, imports in between_modules.items():
        if layer_of(module) == "features":
            own = module.split(".")[2]
            used = {each.split(".")[2] for each in imports if layer_of(each) == "features"}
            between_features.setdefault(own, set()).update(used - {own})
    for graph in (between_modules, between_features):
        assert set(TopologicalSorter(graph).static_order()) >= set(graph)


@pytest.mark.parametrize("feature", FEATURES)
def test_each_feature_has_one_folder_and_its_tests_have_another(feature):
    assert {"elbow", "lecture", "photo", "profile", "replay", "worksheet"} <= set(FEATURES)
    assert any((ROOT / "tests" / "features" / feature).glob("test_*.py"))


def test_the_tests_oracles_stay_out_of_the_package():
    for module in SOURCES:
        assert not {each.split(".")[0] for each in imports_of(module)} & {"sklearn", "pandas"}


def test_each_types_name_has_one_meaning():
    homes = defaultdict(list)
    for module, tree in SOURCES.items():
        for node in tree.body:
            if isinstance(node, ast.ClassDef):
                homes[node.name.lstrip("_")].append(module)
    assert {name: modules for name, modules in homes.items() if len(modules) > 1} == {}


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        ("--help", "numpy"),
        ("run --help", "numpy"),
        ("run --json --profile", "matplotlib"),
        ("photo --json", "matplotlib"),
        ("elbow --json --max-k 3", "matplotlib"),
    ],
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
