"""Remakes gallery.md, its pictures and the README's, each by the command that it shows."""

import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image, ImageOps

import kmeans_anim as ka
from kmeans_anim.story.words import words_in

DOCS = Path(__file__).parent
IMAGES = DOCS / "images"
SIZE = (640, 360)
BEAMER = r"""
\documentclass[aspectratio=169,14pt]{beamer}
\usetheme{Frankfurt}
\beamertemplatenavigationsymbolsempty
\begin{document}
\begin{frame}{Watch it work}
  \centering\texttt{[[kmeans-anim run -{}-dataset blobs -{}-k 5]]}
\end{frame}
\end{document}
"""
NOTEBOOK_CELL = 'import kmeans_anim as ka\n\nka.animate(ka.fit(ka.generate("moons"), k=2)).live()'
PENGUINS = "sample_data/penguins.csv --columns all --standardize --k 3"
COMMANDS = {
    "penguins": ("A real table", f"run {PENGUINS} --truth species"),
    "profile": ("Its clusters explained", f"run {PENGUINS} --profile"),
    "photo": ("A photograph", "photo --k 8"),
    "line": ("One column", "run --dataset iris --columns petal_length_cm --k 2"),
    "print": ("Black and white", "run --dataset blobs --points 150 --theme print"),
    "code": ("The algorithm, line by line", "run --dataset blobs --show code"),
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


def page_image(pdf, number):
    return pypdfium2.PdfDocument(pdf)[number - 1].render(scale=4).to_pil()


def page(name, command, number):
    """The top of one page of a command's PDF."""
    with TemporaryDirectory() as folder:
        pdf = Path(folder, "pages.pdf")
        make(command, pdf)
        image = ImageOps.fit(page_image(pdf.read_bytes(), number), SIZE, centering=(0.5, 0))
    image.save(IMAGES / f"{name}.png")
    shrink(IMAGES / f"{name}.png")


def own_slides():
    """A Beamer slide beside the scene that takes its place. It needs pdflatex."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "slides.tex").write_text(BEAMER)
        latex = ["pdflatex", "-interaction=batchmode", "slides.tex"]
        subprocess.run(latex, cwd=folder, check=True, capture_output=True)
        ka.lecture(folder / "slides.pdf", pages="last").save(folder / "live.pdf")
        pages = [page_image((folder / pdf).read_bytes(), 1) for pdf in ("slides.pdf", "live.pdf")]
    gap = 20
    both = Image.new("RGB", (2 * SIZE[0] + gap, SIZE[1]), "white")
    for index, image in enumerate(pages):
        framed = ImageOps.expand(image.resize((SIZE[0] - 2, SIZE[1] - 2)), 1, "gray")
        both.paste(framed, (index * (SIZE[0] + gap), 0))
    both.save(IMAGES / "own-slides.png")
    shrink(IMAGES / "own-slides.png")


def notebook():
    """The widget in real JupyterLab. It needs what the tests need."""
    sys.path.insert(0, str(DOCS.parent / "tests" / "widget"))
    import notebook_servers as servers

    with TemporaryDirectory() as name, servers.jupyterlab(Path(name)) as lab:
        lab.write("moons.ipynb", NOTEBOOK_CELL)
        with servers.chromium() as browser:
            tab = servers.new_page(browser, width=1000)
            lab.open(tab, "moons.ipynb")
            canvas = servers.painted_canvas(lab.run(tab, 0))
            has_ended = "canvas => canvas.ariaLabel.includes('Converged')"
            tab.wait_for_function(has_ended, arg=canvas.element_handle())
            tab.locator(".jp-Cell").first.screenshot(path=IMAGES / "notebook.png")
    shrink(IMAGES / "notebook.png")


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
    own_slides()
    notebook()
    words = words_in("en")
    sections = [
        "# Gallery",
        "Find a picture for your class, and copy its command. Each shows its last frame.",
        "## Commands",
        *(entry(name, *details) for name, details in COMMANDS.items()),
        "## Lessons",
        "A lesson ends on its takeaway, and prints the plain command behind it for you to vary.",
        *(
            entry(name, words(f"lesson-{name}"), f"lesson {name}", words(f"lesson-{name}-takeaway"))
            for name in ka.lesson_names()
        ),
    ]
    (DOCS / "gallery.md").write_text("\n\n".join(sections) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
