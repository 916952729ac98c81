"""Slides as real programs write them."""

import subprocess
from io import BytesIO

from PIL import Image
from pptx import Presentation
from pptx.oxml import parse_xml
from pptx.util import Inches

BEAMER = r"""
\documentclass{beamer}
PREAMBLE
\usetheme{Madrid}
\title{Clustering}\author{Course team}\date{Week 3}
\begin{document}
\frame{\titlepage}
\section{Why cluster}
\begin{frame}{Three reasons}
  First reason \pause and second $\sum_i x_i^2$ \hyperlink{live<2>}{\beamerbutton{demo}}
\end{frame}
\section{Live}
\begin{frame}[label=live]{Watch it work}
  \begin{itemize}
    \item {[[kmeans-anim run --k 3 --points 40 --seed 2 --title ``It's a fine day'']]}
    \pause \item more
  \end{itemize}
\end{frame}
\begin{frame}{Predict first}
  What happens? \pause

  \parbox{2.1cm}{[[kmeans-anim run --dataset blobs --standardize --profile --init k-means++
    --points 40 --k 2]]}
\end{frame}
\begin{frame}{A table}
  \begin{tabular}{lp{3cm}l} left & \texttt{[[kmeans-anim run my\_data.csv --x bill\_length
    --y "body mass" --k 4]]} & right \end{tabular}
\end{frame}
\begin{frame}{The end} Type kmeans-anim run --k 3 at home. \end{frame}
\end{document}
"""
DATA = "other,bill_length,body mass\n" + "".join(f"1,{n % 7},{n * n}\n" for n in range(12))
SECTIONS = """
<p:extLst xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main">
<p:ext uri="{521415D9-36F7-43E2-AB2F-B90AF26B5E84}">
<sectionLst xmlns="http://schemas.microsoft.com/office/powerpoint/2010/main">
<section name="Start" id="{11111111-1111-1111-1111-111111111111}">
<sldIdLst><sldId id="256"/><sldId id="257"/></sldIdLst></section>
<section name="Rest" id="{22222222-2222-2222-2222-222222222222}">
<sldIdLst><sldId id="258"/><sldId id="259"/><sldId id="260"/></sldIdLst></section>
</sectionLst></p:ext></p:extLst>"""


def run(folder, *command):
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


def beamer(folder, preamble=""):
    (folder / "my_data.csv").write_text(DATA)
    (folder / "beamer.tex").write_text(BEAMER.replace("PREAMBLE", preamble))
    # The second pass writes the outline.
    for _ in range(2):
        run(folder, "pdflatex", "-interaction=batchmode", "beamer.tex")
    return folder / "beamer.pdf"


def chromium(folder, *sections, css=""):
    style = "@page {size: 1280px 720px; margin: 0} section {break-after: page; font: 30px serif}"
    body = "".join(sections)
    page = f"<meta charset=utf-8><style>{style} {css}</style>{body}"
    (folder / "web.html").write_text(page, encoding="utf-8")
    options = ["--headless", "--no-sandbox", "--no-pdf-header-footer", "--print-to-pdf=web.pdf"]
    run(folder, "chromium", f"--user-data-dir={folder / 'chromium'}", *options, "web.html")
    return folder / "web.pdf"


def libreoffice(path, suffix):
    """Convert `path`, into a folder beside it."""
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    options = ["--headless", "--convert-to", suffix, "--outdir", "converted"]
    run(path.parent, "soffice", profile, *options, path.name)
    return path.parent / "converted" / f"{path.stem}.{suffix}"


def png(colour):
    file = BytesIO()
    Image.new("RGB", (40, 30), colour).save(file, "png")
    return file


def deck(folder):
    """Five slides in two sections. The second, third and fourth are scenes."""
    file = Presentation()
    titles = ["Clustering", "Watch it work", "In a table", "", "The end"]
    slides = [file.slides.add_slide(file.slide_layouts[1]) for _ in titles]
    for slide, title in zip(slides, titles, strict=True):
        slide.shapes.title.text = title
    first, runs, table, group, last = slides

    first.placeholders[1].text = "Type kmeans-anim run --k 9 at home."
    picture = first.shapes.add_picture(png("red"), Inches(1), Inches(4), Inches(3))
    picture.click_action.target_slide = runs

    paragraph = runs.placeholders[1].text_frame.paragraphs[0]
    for index, text in enumerate(["Try [", "[Kmeans-", "anim run –", "k 3 --points\u00a030]]"]):
        piece = paragraph.add_run()
        piece.text = text
        piece.font.bold = bool(index % 2)
    runs.shapes.add_picture(png("blue"), Inches(1), Inches(4))
    runs.notes_slide.notes_text_frame.text = "Ask who will win."
    runs.background.fill.solid()

    cells = table.shapes.add_table(1, 3, Inches(1), Inches(2), Inches(4.5), Inches(2)).table
    cells.cell(0, 0).text = "left side of the table"
    cells.cell(0, 1).text = "[[kmeans-anim run --dataset blobs --standardize --k 2 --pages last]]"
    cells.cell(0, 2).text = "right side of the table"

    box = group.shapes.add_group_shape().shapes.add_textbox(0, Inches(3), Inches(9), Inches(1))
    box.text = "[[kmeans-anim lesson\vrings --title “Two rings” --pages last]]"

    last.notes_slide.notes_text_frame.text = "[[kmeans-anim run --k 0]]"
    file.element.append(parse_xml(SECTIONS))
    file.save(folder / "slides.pptx")
    return folder / "slides.pptx"
