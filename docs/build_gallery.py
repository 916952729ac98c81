"""Remakes gallery.md, its pictures and the README's, each by the command that it shows."""

import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from kmeans_anim import lesson_names
from kmeans_anim.story.words import words_in

DOCS = Path(__file__).parent
IMAGES = DOCS / "images"
PENGUINS = "sample_data/penguins.csv --columns all --standardize --k 3"
COMMANDS = {
    "penguins": ("A real table", f"run {PENGUINS} --truth species"),
    "profile": ("Its clusters explained", f"run {PENGUINS} --profile"),
    "photo": ("A photograph", "photo --k 8"),
    "line": ("One column", "run --dataset iris --columns petal_length_cm --k 2"),
    "print": ("Black and white", "run --dataset blobs --points 150 --theme print"),
    "dark": ("Dark, with lines", "run --dataset smiley --k 8 --theme dark --show lines"),
    "million": ("A million points", "run --dataset moons --points 1000000 --k 12"),
    "compare": ("Three starts", "compare --dataset uneven --k 3 --seed 1 --seed 2 --seed 3"),
    "elbow": ("Choosing k", "elbow --dataset blobs"),
}


def make(command, path):
    arguments = [sys.executable, "-m", "kmeans_anim", *shlex.split(command), "-o", path]
    subprocess.run(arguments, cwd=DOCS.parent, check=True, capture_output=True)


def shrink(path):
    with Image.open(path) as image:
        small = image.convert("RGB").quantize(dither=Image.Dither.NONE, kmeans=2)
    small.save(path, optimize=True)


def page(name, command, number):
    """One page of a command's PDF. It needs pdftoppm."""
    with TemporaryDirectory() as folder:
        make(command, pdf := Path(folder, "pages.pdf"))
        options = f"-png -singlefile -f {number} -scale-to-x 640 -scale-to-y -1 -H 360".split()
        subprocess.run(["pdftoppm", *options, pdf, IMAGES / name], check=True)
    shrink(IMAGES / f"{name}.png")


def entry(name, heading, command, text=""):
    path = IMAGES / f"{name}.png"
    make(f"{command} --size 640x360", path)
    shrink(path)
    blocks = [
        f"### {heading}",
        text,
        f"![{heading}](images/{path.name})",
        f"```sh\nkmeans-anim {command}\n```",
    ]
    return "\n\n".join(filter(None, blocks))


def main():
    IMAGES.mkdir(exist_ok=True)
    make("run --k 5 --steps 50 --size 960x540", IMAGES / "demo.gif")
    page("lecture", "lecture", 15)
    page("worksheet", "worksheet", 1)
    words = words_in("en")
    sections = [
        "# Gallery",
        "Each picture is the last frame of its command. `docs/build_gallery.py` remakes them.",
        "## Commands",
        *(entry(name, *details) for name, details in COMMANDS.items()),
        "## Lessons",
        *(
            entry(name, words(f"lesson-{name}"), f"lesson {name}", words(f"lesson-{name}-takeaway"))
            for name in lesson_names()
        ),
    ]
    (DOCS / "gallery.md").write_text("\n\n".join(sections) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
