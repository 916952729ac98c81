"""The options that commands share, in groups. Each is a keyword of the Python API.

Only help lives here: defaults and checks are the API's, which gets just the options given.
"""

from typing import Annotated, Any, TypedDict

import typer

from kmeans_anim.options import (
    DATASETS,
    DEFAULT_BLOBS,
    DEFAULT_POINTS,
    INITS,
    LANGUAGES,
    LAYERS,
    THEMES,
    Look,
    Settings,
)

DATA = "Data"
CLUSTERING = "Clustering"
PICTURE = "Picture"
OUTPUT = "Output"
FILES = "Reading awkward files"
# In the order of the help.
PANELS = (CLUSTERING, DATA, OUTPUT, PICTURE, FILES)


def option(panel: str, metavar: str, text: str, *names: str, usual: object = None) -> Any:
    text = text if usual is None else f"{text.removesuffix('.')} ({usual})."
    return typer.Option(
        *names, help=text, metavar=metavar, rich_help_panel=panel, show_default=False
    )


def flag(panel: str, name: str, text: str) -> Any:
    return option(panel, " ", text, name)


def argument(metavar: str, text: str) -> Any:
    return typer.Argument(metavar=metavar, help=text, show_default=False)


# `run` takes each of these once, and `compare` as often as there are panels.
K = option(CLUSTERING, "N", "Number of clusters.", "--k", "-k", usual=Settings.k)
INIT = option(CLUSTERING, "NAME", f"How to start: {', '.join(INITS)}.", usual=Settings.init)
CENTERS = option(CLUSTERING, "POINTS", 'Starting centers in the data\'s units, like "1,5;2.5,1".')
SEED = option(CLUSTERING, "N", "The same seed gives the same picture.", usual=Settings.seed)
RESTARTS = option(CLUSTERING, "N", "Try this many starts and keep the best.", usual=1)
PROFILE = flag(OUTPUT, "--profile", "End on the silhouettes, and on what each cluster is like.")
START_LABELS = option(CLUSTERING, "GROUPS", "Start from each point's group, like 1,1,2,2.")
EXPLAIN = flag(OUTPUT, "--explain", "Name the points and print every distance and mean.")


class ReadingOptions(TypedDict, total=False):
    x: Annotated[list[str], option(DATA, "COLUMN", "Across, by name or position from 1.", "--x")]
    y: Annotated[list[str], option(DATA, "COLUMN", "Up, by name or position from 1.", "--y")]
    missing: Annotated[list[str], option(FILES, "VALUE", "Numbers that mean missing: -999,-200.")]
    sheet: Annotated[str, option(FILES, "NAME", "Worksheet, by name or position.")]
    encoding: Annotated[str, option(FILES, "NAME", "Such as cp1251.", usual="UTF-8")]
    decimal: Annotated[str, option(FILES, "MARK", "How to read 1,234: point or comma.")]
    header: Annotated[
        bool, flag(FILES, "--header/--no-header", "Whether the first row holds names.")
    ]
    keep_totals: Annotated[
        bool, flag(FILES, "--keep-totals/--drop-totals", "For rows that may be totals.")
    ]


class SourceOptions(ReadingOptions, total=False):
    file: Annotated[
        str, argument("FILE", "A table, such as a CSV file or a spreadsheet; - is standard input.")
    ]
    dataset: Annotated[
        str, option(DATA, "NAME", f"Without a FILE: {', '.join(DATASETS)}.", usual="uniform")
    ]
    points: Annotated[int, option(DATA, "N", "How many to generate.", usual=DEFAULT_POINTS)]
    blobs: Annotated[
        int, option(DATA, "N", "How many blobs --dataset blobs has.", usual=DEFAULT_BLOBS)
    ]
    columns: Annotated[
        str, option(DATA, "LIST", "Cluster on these: names, positions or ranges like 3-6, or all.")
    ]
    truth: Annotated[str, option(DATA, "COLUMN", "Show the known classes in this column.")]
    names: Annotated[str, option(DATA, "COLUMN", "What each row is called.")]


class FittingOptions(TypedDict, total=False):
    standardize: Annotated[
        bool, flag(DATA, "--standardize", "Cluster on z-scores; report in the file's units.")
    ]
    steps: Annotated[int, option(CLUSTERING, "N", "Most iterations.", usual=Settings.max_iter)]
    tol: Annotated[float, option(CLUSTERING, "NUMBER", "Also stop when no center moves this far.")]
    target_sse: Annotated[
        float, option(CLUSTERING, "NUMBER", "Also stop when SSE falls below this.")
    ]


class PictureOptions(TypedDict, total=False):
    size: Annotated[
        str, option(PICTURE, "WxH", "In pixels.", usual="1280x720; 1920x1080 for pptx and html")
    ]
    pause: Annotated[
        float, option(PICTURE, "SECONDS", "Time per iteration.", usual=f"{Look.pause:g}")
    ]
    fps: Annotated[int, option(PICTURE, "N", "Frames a second in exports.", usual=Look.fps)]
    theme: Annotated[str, option(PICTURE, "NAME", f"{', '.join(THEMES)}.", usual=Look.theme)]
    colors: Annotated[
        str, option(PICTURE, "LIST", 'The clusters\' colours, like "navy,#e69f00,tab:green".')
    ]
    background: Annotated[
        str, option(PICTURE, "COLOR", "Slide's colour, or none in png, svg, pdf, your own pptx.")
    ]
    lang: Annotated[str, option(PICTURE, "CODE", f"{', '.join(LANGUAGES)}.", usual=Look.lang)]
    title: Annotated[str, option(PICTURE, "TEXT", "A line above the picture.")]
    show: Annotated[list[str], option(PICTURE, "LAYERS", f"Add {', '.join(LAYERS)} or all.")]
    hide: Annotated[list[str], option(PICTURE, "LAYERS", "Leave these out.")]
    ask: Annotated[bool, flag(PICTURE, "--ask", "Stop on a question before the early steps.")]
    pages: Annotated[
        str,
        option(
            OUTPUT,
            "WHICH",
            "Steps in a deck or a PDF: all, key or last.",
            usual="all; in a lecture, key",
        ),
    ]
    storyboard: Annotated[bool, flag(OUTPUT, "--storyboard", "Put those steps on one page.")]
    loop: Annotated[bool, flag(PICTURE, "--loop/--no-loop", "Whether a GIF repeats.")]


class Destination(TypedDict, total=False):
    output: Annotated[
        list[str],
        option(
            OUTPUT,
            "FILE",
            "Write a file and open no window; repeatable. The suffix picks the format: gif, mp4, "
            "html, pptx, pdf, png, svg, csv or json. Put {step} in a png or svg name for a file "
            "per step.",
            "--output",
            "-o",
        ),
    ]
    json: Annotated[bool, flag(OUTPUT, "--json", "Print only the result; open no window.")]
    paused: Annotated[bool, flag(OUTPUT, "--paused", "Open the window paused.")]
