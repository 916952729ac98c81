"""What pdflatex does to markers, accents and maths."""

import subprocess
from pathlib import Path

import pytest
from pptx import Presentation
from support import needs

import kmeans_anim as ka
from kmeans_anim.errors import Advice, InputError
from kmeans_anim.story.contents import Position

pytestmark = needs("pdflatex")
SCENE = "{[[kmeans-anim run --k 2 --points 20 --pages last]]}"
LATIN_MODERN = r"\usepackage[T1]{fontenc}\usepackage{lmodern}"


def slides(*frames, preamble=r"\usetheme{Madrid}"):
    body = "\n".join(rf"\begin{{frame}}{frame}\end{{frame}}" for frame in frames)
    source = rf"\documentclass{{beamer}}{preamble}\begin{{document}}{body}"
    Path("slides.tex").write_text(source + "\n\\end{document}")
    command = ["pdflatex", "-interaction=batchmode", "slides.tex"]
    # TeX complains of some of these, and makes the PDF all the same.
    subprocess.run(command, check=False, capture_output=True)
    return "slides.pdf"


def test_the_command_says_which_slides_became_scenes_and_which_nearly_did(cli, folder):
    slides(
        rf"{{A}}\begin{{itemize}}\item {SCENE}\end{{itemize}}",
        r"{B}\begin{itemize}\item [[kmeans-anim run --k 4]]\end{itemize}",
        r"{C}Watch \pause [[kmeans-anim run]] it",
        r"{D}Before\\ [[kmeans-anim run]]",
        "{E}[[kmean-anim run]]",
        "{F}[kmeans-anim run]",
        "{G}Try kmeans-anim run --k 3, [k-means animation], [kmeans-anim] or x[kmeans + 1]",
        rf"{{H}}Watch \pause {SCENE} \pause it",
    )
    said = " ".join(cli("lecture slides.pdf -o new.pdf").output.split())
    assert "Scenes are on slides 1, 8." in said
    assert "slides.pdf, slides 2, 3, 4, 5, 6: A command in brackets is no scene" in said
    assert "in braces" in said


def test_a_near_miss_is_named_when_there_is_no_scene_at_all(folder):
    with pytest.raises(InputError, match="slide 2: A command in brackets is no scene"):
        ka.lecture(slides("{A}Text", r"{B}Before\\ [[kmeans-anim run]]"))


def test_a_deck_too_has_its_scenes_and_near_misses_named(cli, folder):
    deck = Presentation()
    for text in ("[kmeans-anim run]", SCENE):
        deck.slides.add_slide(deck.slide_layouts[1]).placeholders[1].text = text
    deck.save("slides.pptx")
    with pytest.warns(Advice, match="slide 1: A command in brackets is no scene"):
        ka.lecture("slides.pptx")
    assert "The scene is on slide 2." in cli("lecture slides.pptx -o a.pptx --size 640x480").output


def test_accents_join_their_letters_in_titles_text_and_markers(folder):
    rows = "".join(f"{row},{row % 3},{row % 2}\n" for row in range(9))
    Path("t.csv").write_text(f"année,État,Größe\n{rows}", encoding="utf-8")
    movie = ka.lecture(
        slides(
            rf"{{Na\"ive Fran\c{{c}}ois, \v{{S}}koda et l'\'Ecole \`a Erd\H{{o}}s}}{SCENE}",
            r"{A}[[kmeans-anim run t.csv --columns ann\'ee,\'Etat,Gr\"o\ss e --k 2]]",
            r"""{B}\texttt{[[kmeans-anim run --title "\`A t\^ete, Espa\~na CAF\'E"]]}""",
            r"{Authors}Dr. M\"uller \texttt{x\^{}a \textasciitilde alice}",
        )
    )
    first, second, third, page = movie.acts
    assert first.look.title == "Naïve François, Škoda et l’École à Erdős"
    assert second.result.dataset.columns == ("année", "État", "Größe")
    assert third.look.title == "À tête, España CAFÉ"
    assert "Dr. Müller x^a ~alice" in " ".join(page.timeline().beats[0].caption.lines)


def test_a_heading_is_its_whole_line_and_no_formula_of_the_body(folder):
    body = r"Minimise \[J=\sum_{i=1}^n\|x_i-\mu_{c_i}\|^2 \left(\frac{a}{b}\right)\int_a^b f\]"
    titles = {
        r"The objective $J(\mu)$": "The objective J(µ)",
        r"The mean $\mu_k$ and $x_i$ in $R^2$": "The mean µk and xi in R²",
        r"Minimising $\|x-\mu\|^2$ step by step": "Minimising ∥x − µ∥² step by step",
        r"Choosing $k$: minimise $\sum_i \|x_i\|^2$?": "Choosing k: minimise ∑i ∥xi∥²?",
        r"$x_i^2$ comes first\\ and $R^2$ second": "x²i comes first and R² second",
    }
    frames = [f"{{{title}}}{{A subtitle}}{body}" for title in titles]
    movie = ka.lecture(slides(*frames, r"\[J=\sum_{i=1}^n\|x_i-\mu_{c_i}\|^2\]", SCENE))
    assert list(movie.contents.headings)[:-1] == [*titles.values(), ""]


def test_an_error_from_the_parser_ends_its_sentence(folder):
    with pytest.raises(InputError, match=r"\w\. The slide reads"):
        ka.lecture(slides("{A}[[kmeans-anim run --points 1,000]]"))


@pytest.mark.parametrize(
    ("fonts", "style"),
    [(LATIN_MODERN, ""), (LATIN_MODERN, r"basicstyle=\ttfamily"), ("", r"basicstyle=\ttfamily")],
)
def test_a_listing_with_its_letters_spread_out_is_read_as_typed(folder, fonts, style):
    code = '[[kmeans-anim run --title "ill fit" \\\n  --k 2 --init k-means++ --points 21]]'
    frame = f"[fragile]{{A b c}}\n\\begin{{lstlisting}}[{style}]\n{code}\n\\end{{lstlisting}}\n"
    movie = ka.lecture(slides(frame, preamble=r"\usepackage{listings}" + fonts))
    (act,) = movie.acts
    assert (act.look.title, act.result.k, len(act.result.points)) == ("ill fit", 2, 21)
    assert list(movie.contents.headings) == ["A b c"]


def test_a_themes_navigation_is_no_heading(folder):
    movie = ka.lecture(slides(SCENE, preamble=r"\usetheme{Berkeley}\title{Course name}"))
    assert movie.acts[0].look.title == ""


def test_frames_keep_their_numbers_after_an_unnumbered_title_and_before_an_appendix(folder):
    paused = r"{A}one \pause two"
    appendix = r"{Backup}\setcounter{framenumber}{1}one \pause two"
    movie = ka.lecture(slides("[noframenumbering]{Title}", paused, SCENE, paused, appendix))
    numbers = [movie.contents.slide_at(Position(act)) for act in range(len(movie.acts))]
    assert numbers == [1, 1, 1, 2, 3, 3, 4, 4]


@pytest.mark.parametrize(
    ("colour", "options", "background"),
    [("203040", {}, "#203040"), ("203040", {"theme": "light"}, None), ("FFFFFF", {}, None)],
)
def test_a_scene_takes_the_colour_of_its_page(folder, colour, options, background):
    preamble = (
        rf"\usetheme{{Madrid}}\definecolor{{ground}}{{HTML}}{{{colour}}}"
        r"\setbeamercolor{background canvas}{bg=ground}"
    )
    own = SCENE.replace("run", "run --background red")
    plain, red = ka.lecture(slides("{A}" + SCENE, "{B}" + own, preamble=preamble), **options).acts
    assert (plain.look.background, red.look.background) == (background, "#ff0000")


@pytest.mark.parametrize("repeats", [2, 4])
def test_a_heading_that_wraps_stays_whole_above_a_lone_marker(folder, repeats):
    heading = " ".join(["Why the starting centers matter so much"] * repeats)
    (act,) = ka.lecture(slides(f"{{{heading}}}{SCENE}", preamble="")).acts
    assert act.look.title == heading


def test_asking_for_a_pdfs_notes_says_that_it_has_none(folder):
    with pytest.warns(Advice, match="A PDF has no speaker notes"):
        ka.lecture(slides(f"{{A}}{SCENE}"), notes=True)


def test_a_paragraph_on_a_slide_with_no_heading_does_not_become_one(folder):
    paragraph = " ".join(["Each point joins the center that is nearest to it."] * 8)
    (act,) = ka.lecture(slides(rf"{paragraph}\par{{\footnotesize{SCENE}}}", preamble="")).acts
    assert len(act.look.title) < 100
