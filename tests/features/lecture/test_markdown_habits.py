"""Scripts as people write them for other tools, and scripts far too large."""

import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from pptx import Presentation
from recording import recorded
from support import pixels_at, scene_of

import kmeans_anim as ka
from kmeans_anim.drawing.lettering import advance, outline
from kmeans_anim.drawing.line_breaks import Span
from kmeans_anim.errors import Advice, InputError
from kmeans_anim.features.lecture.script.problems import Problems
from kmeans_anim.features.lecture.script.reader import read_slides
from kmeans_anim.features.lecture.text_slides.content import Code, Formula, Paragraph
from kmeans_anim.features.lecture.text_slides.direction import in_visual_order

HERE = Path(__file__).parent
CASES = HERE / "cases"
CODE = 'for i in range(3):\n\tprint("**i**", $x$)\n\n# ::: notes\n???'


def slides_of(text):
    problems = Problems()
    slides = read_slides(text, problems)
    assert not problems.is_fatal
    return slides


def case(name):
    return (CASES / f"{name}.md").read_text(encoding="utf-8")


def said(text):
    return [(each.heading, *each.text.lines, each.notes) for each in slides_of(text)]


def lecture_of(text, **options):
    Path("my.md").write_text(text, encoding="utf-8")
    return ka.lecture("my.md", **options)


def test_a_script_stored_with_0_2_1_gives_the_same_five_slides():
    title, text, more, run, comparison = ka.lecture(HERE / "script-0.2.1.md").acts
    assert (title.subject.text.heading, title.subject.text.lines) == ("Clustering", ("Week 3",))
    assert text.subject.text.body == (
        Paragraph(
            (Span("Each point counts by its "), Span("squared", True), Span(" distance.")), 1, "•"
        ),
        Paragraph((Span("See the notes (https://example.org/notes)."),), 2, "•"),
        Paragraph((Span("It costs $5, or k dollars."),), 1, "1."),
        Formula(r"J = \sum_i \|x_i - \mu_{c_i}\|^2"),
    )
    assert text.notes == "Ask who has sorted laundry."
    assert more.subject.text.heading == "What we minimize"
    assert more.subject.text.lines == ("A second slide under the same heading. ",)
    assert np.array_equal(run.result.centers, ka.fit(ka.generate("blobs"), init="random").centers)
    assert [len(each.centers) for each in comparison.result.runs] == [2, 5]
    assert {run.look.title, comparison.look.title} == {"A bad start"}


def test_a_quizs_answers_stay_in_the_notes():
    assert said(case("notes_leak")) == [
        ("Quiz", "How many groups?", ["Three; do not say yet."]),
        ("Quiz two", "And now?", ["Four."]),
    ]


@pytest.mark.parametrize(
    "notes",
    [
        "::: notes\nsecret\n:::",
        ":::: {.notes}\n::: inner\nsecret\n:::\n::::",
        "::: notes\nsecret",
        '<aside class="notes">secret</aside>',
        "<div class='notes'>\n\nsecret\n</div>",
        "???\n\nsecret",
        "Note:\nsecret",
        "notes:\nsecret",
        "\n^ secret",
        "\n^secret",
        "\\note{\nsecret}",
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_other_tools_notes_are_never_projected(notes, newline):
    text = f"## A\n- shown\n{notes}\n\n## B\nnext\n".replace("\n", newline)
    assert said(text) == [("A", "shown", ["secret"]), ("B", "next", [])]


def test_notes_end_where_a_scene_begins_and_their_marks_count_only_alone():
    text, scene = slides_of("## A\n1. ???\n\nNote: k > 1\n???\nhm\n```kmeans-anim\nrun\n```")
    assert (text.text.lines, text.notes) == (("???", "Note: k > 1"), ["hm"])
    assert scene.command == "run"


@pytest.mark.parametrize(
    "head",
    [
        "---\n\nmarp: true\n\n---\n<style scoped>\nh1 { color: teal }\n\n</style>",
        "\n---\n# a comment\ntheme: plain\nstyle: |\n  h1 {}\n\nauthors:\n- me\n...",
        "---\nTitle: Week 3\n---",
        "% Week 3\n% The course team",
        "class: center, middle\nname: start",
        "---\ntheme: plain\n---\n\n---\nlayout: cover\nimage: a.png\n---",
        "<!-- a comment -->\n\n---\t\ntitle: Week 3\n---\t",
        "name: start\nclass: center",
        "footer: The course team\nslidenumbers: true",
        '+++\ntitle = "Week 3"\n+++',
    ],
)
def test_front_matter_makes_no_slide(head):
    assert said(f"{head}\n\n# Groups") == said(case("marp_head")) == [("Groups", [])]


def test_a_first_slide_between_rules_is_not_front_matter():
    assert said("---\n\n# Groups\n\nAuthor: me\n\n---\n") == [("Groups", "Author: me", [])]


@pytest.mark.parametrize(
    "text",
    [
        r"Each pass costs $n*k*d$ steps, for the norm $\|x\|$ and the set $\{x_i\}$.",
        r"It is 2$\|a\|$, k$\{b\}$ or $\|c\|$2, and $2 *k* \|n\|$",
        r"\[ J = \sum_i \|x_i\|^2 \]",
        r"So \(a*b*c\), $$\|a\|_2 + b_{*}$$, $2*k*n$ and $ \{a\} $ <b>",
    ],
)
def test_tex_in_a_line_stays_as_typed(text):
    assert said(f"## A\n{text}") == [("A", text, [])]


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("**注意：**这里是均值。", "[注意：]这里是均值。"),
        (
            "**质心（centroid）**是均值。这是**“重点”**内容",
            "[质心（centroid）]是均值。这是[“重点”]内容",
        ),
        ("これは*「重心」*です", "これは[「重心」]です"),
        ('ו**"הממוצע"** ไทย**(ก)**ข', 'ו["הממוצע"] ไทย[(ก)]ข'),
        ("甲 * 乙 * 丙", "甲 * 乙 * 丙"),
        ("From **$5** to **$6**, or **5$** or **US$**", "From [$5] to [$6], or [5$] or [US$]"),
        (r"As in \[1\], **$x_i$**", "As in [1], [$x_i$]"),
    ],
)
def test_the_words_between_asterisks_are_bold(text, marked):
    (slide,) = slides_of(f"## A\n{text}")
    spans = slide.text.body[0].spans
    assert "".join(f"[{each.text}]" if each.bold else each.text for each in spans) == marked


@pytest.mark.parametrize(
    "text",
    [
        "אחת |שתיים| שלוש",
        "אחת |k-means| שלוש 3.5 |ארבע|.",
        "אחת one |two| three (|שתיים|) 25%",
        "one אחת |שתיים| שלוש two",
        "واحد |اثنان| ثلاثة 12",
    ],
)
def test_bold_keeps_the_order_of_right_to_left_words(text):
    """With the weights made equal, the pieces must give the very glyphs of the plain line."""
    line = [Span(each, bool(index % 2)) for index, each in enumerate(text.split("|"))]
    pieces = []
    x = 0.0
    for span in in_visual_order(line):
        pieces.append(outline(span.text).path.vertices[:, 1])
        x += advance(span.text)
    plain = outline(text.replace("|", "")).path.vertices[:, 1]
    assert np.allclose(np.concatenate(pieces), plain)
    assert x == pytest.approx(advance(text.replace("|", "")), rel=0.02)


def test_fenced_code_is_drawn_as_typed_in_monospace(folder):
    (act,) = lecture_of(f"## A\n```python\n{CODE}\n```\n").acts
    lines = tuple(CODE.expandtabs(4).split("\n"))
    assert act.subject.text.body == (Code(lines),)
    ((_, pen),) = recorded(scene_of(act.subject))
    assert [each.text for each in pen.texts][1:] == [line for line in lines if line]

    def width(letter):
        (act,) = lecture_of(f"## \n```\n{letter * 30}|\n```").acts
        return np.flatnonzero((pixels_at(scene_of(act.subject)) < 150).any(axis=(0, 2))).max()

    assert width("i") == width("W")


def test_code_is_editable_monospace_in_powerpoint(folder):
    lecture_of(f"## A\n```python\n{CODE}\n```\n", size="640x360").save("a.pptx")
    _, code = Presentation("a.pptx").slides[0].shapes
    assert [line.rstrip() for line in code.text.split("\n")] == CODE.expandtabs(4).split("\n")
    assert set(code.element.xpath(".//a:latin/@typeface")) == {"Courier New"}


def test_a_heading_is_drawn_just_as_a_scenes_title_is(folder):
    acts = lecture_of("## One deck\ntext\n```kmeans-anim\nrun --points 20\n```").acts
    text, scene = (pixels_at(scene_of(act.subject, title=act.look.title)) for act in acts)
    assert text[:60].min() < 100
    assert np.array_equal(text[:60], scene[:60])


def test_one_message_lists_all_that_cannot_be_shown(folder):
    lines = ["# A", "", "text", "![a](a.png)", "", "| a |", "|---|", "", "$$\\foo$$", "", "$x$"]
    with pytest.raises(InputError) as error:
        lecture_of("\n".join([*lines, "## B", "![b](b.png)"]))
    *rows, route = str(error.value).splitlines()
    places = [row.split(": ")[0].removeprefix("my.md, ") for row in rows]
    assert places == ["lines 4, 13", "line 6", "line 9", "line 11"]
    assert "lecture slides.pdf" in route


def test_one_note_lists_all_that_is_shown_as_typed(folder):
    with pytest.warns(Advice, match=r"(?s)lines 2, 3: TeX.*line 5: HTML.*slides\.pdf") as notes:
        lecture_of("## A\n$a$ and\n$b$\n\n<img src='a.png'>")
    assert len(notes) == 1


@pytest.mark.parametrize(
    ("name", "words"), [("stars", "asterisks"), ("genfrac", ""), ("stdin", "only ordinary files")]
)
def test_what_would_crash_or_wait_is_refused_by_its_line(cli, folder, name, words):
    (folder / "my.md").write_text(case(name))
    output = " ".join(cli("lecture my.md -o a.pdf", fails=True).output.split())
    assert "my.md, line 3: " in output
    assert words in output


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("```kmeans-anim\n" + "run\n" * 100_000 + "```", "1,000 scenes"),
        ("```kmeans-anim\n" + "run\n" * 1_001 + "```", "1,000 scenes"),
        ("## A\n```kmeans-anim\nrun\n```\n" * 100_000, "1,000,000 bytes"),
        ("## A\n" * 5_001, "5,000 slides"),
        ("## A\n$$" + "x+" * 100_000 + "1$$", "1,000 characters"),
        ("## A\n" + "word " * 40_000, "too small to read"),
    ],
    ids=lambda value: value[:24],
)
def test_a_script_past_a_limit_is_refused_before_any_work(folder, text, limit):
    lecture_of("# Loads the libraries")
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=limit):
            lecture_of(text)
        assert tracemalloc.get_traced_memory()[1] < 30e6
    finally:
        tracemalloc.stop()


def test_slides_are_numbered_as_in_our_deck(folder):
    text = "# A\n## B\n```kmeans-anim\nrun --points 30 --k 2\n```\n## C\nend"
    movie = lecture_of(text, size="320x240", notes=True, slide=2)
    movie.save("a.pptx")
    count = len(Presentation("a.pptx").slides)
    assert count > 4
    assert list(movie.contents.headings) == ["A", "B", "C"]
    assert (movie.first_slide, movie.publish_notes) == (2, True)
    assert movie.contents.position_of(count) == (2, 0)
    for number in range(1, count + 1):
        assert movie.contents.slide_at(movie.contents.position_of(number)) == number
    with pytest.raises(InputError, match=f"has {count} slides"):
        lecture_of(text, slide=count + 1)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("cost n*k*d, 2**3 and 4**2", "cost n*k*d, 2**3 and 4**2"),
        ("**cost n*k*d** and é*à*é", "cost n*k*d and é*à*é"),
        ("**S**um of the *k*th", "Sum of the kth"),
        ("这是**重点**内容", "这是重点内容"),
    ],
)
def test_asterisks_inside_a_word_multiply(typed, shown):
    assert said(f"## A\n{typed}") == [("A", shown, [])]


@pytest.mark.parametrize(
    ("typed", "shown", "notes"),
    [
        ("x\n\\note<2>{secret}", "x", ["secret"]),
        ("x \\note[item]{a {b}} y \\note<2->[item]{c\nd}", "x y", ["a {b}", "c", "d"]),
        ('x <aside class="notes">a\nb</aside> y', "x y", ["a", "b"]),
        ("type `<aside class=notes>`", "type <aside class=notes>", []),
        ("type `\\note{this}`", "type \\note{this}", []),
        ('x\n\n[//]: # (secret)\n[comment]: <> (secret)\n[//]: # "secret"', "x", []),
        ("%% secret %%\nx %%secret%%\n\n%%\n## secret\n\n%%", "x", []),
        ("%%time, a %% b and c %% d", "%%time, a %% b and c %% d", []),
        ("[1]: # of points", "[1]: # of points", []),
    ],
)
def test_beamers_notes_and_other_tools_comments_are_not_projected(typed, shown, notes):
    assert said(f"## A\n{typed}\n") == [("A", shown, notes)]


def test_a_deeper_heading_stays_in_the_notes():
    script = "# T\n???\nhi\n## Q\n???\n### Answer\nthree\n\n---\n### R\n???\nhm\n### S"
    assert said(script) == [
        ("T", ["hi"]),
        ("Q", ["### Answer", "three"]),
        ("R", ["hm"]),
        ("S", []),
    ]
