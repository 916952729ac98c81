import re
from pathlib import Path

import numpy as np
import pytest
from driver import Driver
from hypothesis import given, settings
from hypothesis import strategies as st
from pptx import Presentation

import kmeans_anim as ka
from kmeans_anim.drawing.line_breaks import Span
from kmeans_anim.errors import Advice, InputError
from kmeans_anim.features.lecture.script.problems import Problems, ScriptError
from kmeans_anim.features.lecture.script.reader import read_slides
from kmeans_anim.features.lecture.text_slides.content import Formula, Paragraph
from kmeans_anim.features.lecture.text_slides.slide import Slide

pytestmark = pytest.mark.filterwarnings("ignore:Took column")

SAMPLE = Path(__file__).with_name("script-0.2.0.md")
LEADS = ["", "# ", "## ", "- ", "  - ", "1. ", "> ", "> > ", "> - ", "    ", "---\n", "$$x$$\n"]
ODD_LEADS = ["> " * 30, "===\n", "```\n", "<div>", "[a]: ", "| ", "<!--"]
POINTS = "a,b\n0,0\n0,1\n9,9\n9,8\n"


def acts_of(text, **options):
    Path("my.md").write_text(text, encoding="utf-8")
    return ka.lecture("my.md", **options).acts


def scene(line):
    return f"# Title\n\n## Scene\n```kmeans-anim\n{line}\n```\n"


def test_a_stored_script_gives_the_same_slides():
    acts = ka.lecture(SAMPLE).acts
    assert [
        (type(act.subject).__name__, act.look.title or act.subject.text.heading, act.notes)
        for act in acts
    ] == [
        ("Slide", "Clustering", "Say hello."),
        ("Slide", "What we minimise", "A quote is a speaker note.\n• It may have a list."),
        ("Slide", "What we minimise", ""),
        ("ProfiledRun", "A bad start", "Before the scene.\nAfter the scene."),
        ("Slide", "Two scenes", ""),
        ("ProfiledComparison", "Two scenes", ""),
        ("ProfiledRun", "Its own title", ""),
        ("Slide", "Two scenes", ""),
        ("Slide", "Questions?", ""),
    ]
    slides = [act.subject.text for act in acts if isinstance(act.subject, Slide)]
    assert [slide.opening for slide in slides] == [True] + [False] * 5
    spans = Span("Each point counts by its "), Span("squared", True)
    assert slides[1].body == (
        Paragraph((*spans, Span(" distance to its center.")), 1, "•"),
        Paragraph((Span("x_i is a point"),), 2, "1."),
        Paragraph((Span("costs $5 or $6, <b>as typed</b>"),), 2, "2."),
        Formula(r"J = \sum_i \|x_i - \mu_{c_i}\|^2"),
        Paragraph((Span("See the book (https://example.org/a_b)."),)),
    )
    expected = ka.fit(ka.generate("blobs", 60), init="random")
    assert np.array_equal(acts[3].result.centers, expected.centers)
    assert (acts[3].look.ask, acts[3].look.pages, acts[5].look.pages) == (True, "key", "last")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("one  \ntwo", ["one", "two"]),
        ("聚类\n分析", ["聚类分析"]),
        ("a <!-- hidden --> b\n\n<!--\nhidden\n\n-->", ["a  b"]),
        ("<script>alert(1)</script>", ["<script>alert(1)</script>"]),
        ("[1]: MacQueen", ["[1]: MacQueen"]),
        ("<https://example.org/я>", ["https://example.org/я"]),
        ("Before\n$$\na\n- b\n=\nc\n$$\nafter", ["Before", "a - b = c", "after"]),
        ("- item\n\n  $$x$$\n\n  more\n-", ["item", "x", "more", ""]),
        ("bell \a &#27;", [r"bell \x07 �"]),
    ],
)
def test_markdown_is_shown_sensibly(text, lines):
    (page,) = read_slides(f"## H\n{text}", Problems())
    assert list(page.text.lines) == lines


@settings(max_examples=400)
@given(
    st.lists(
        st.tuples(
            st.sampled_from([*LEADS, *ODD_LEADS]),
            st.sampled_from(["{}", "*{}*", "`{}`", "[{}](u)", "[u]({})", "![{}](u)", "<{}>"]),
            st.sampled_from(["\n", "\n\n", "  \n"]),
        ),
        min_size=1,
        max_size=7,
    )
)
def test_no_word_is_lost_without_an_error(lines):
    text = "".join(lead + form.format(f"w{n}w") + end for n, (lead, form, end) in enumerate(lines))
    problems = Problems()
    try:
        pages = read_slides(text, problems)
    except ScriptError as error:
        assert 1 <= error.line <= text.count("\n")
        return
    if not problems.is_fatal:
        shown = " ".join(" ".join([p.heading, *p.text.lines, *p.notes]) for p in pages)
        assert set(re.findall(r"w\dw", shown)) == set(re.findall(r"w\dw", text))


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 1, "no slides"),
        ("# A\n\n![cat](cat.png)", 3, "image"),
        ("# A\n\n| a | b |\n|---|---|\n| 1 | 2 |", 3, "table"),
        ("# A\n\n```python\nx = 1\n\n## B", 3, "never closed"),
        ("# A\n\n## B\n```\n" + "x" * 120 + "\n```", 3, "too small to read"),
        ("# A\n\n    indented", 3, "Four spaces"),
        ("# A\n- item\n  ```kmeans-anim\n  run\n  ```", 3, "left margin"),
        ("# A\n" + "".join(f"{'  ' * n}- x\n" for n in range(12)), 6, "4 deep"),
        ("# A\n\n$$x = 1\n\ntext", 3, "between $$ and $$"),
        ("# A\n\n$$x$$ and more", 3, "lines of its own"),
        ("# A\n\ntext\n\n$$\\input{other}$$", 5, "Unknown symbol: \\input"),
        ("# A\n\n$$\\frac{1$$", 3, "cannot be drawn"),
        ("# A\n\n$$ $$", 3, "empty"),
        ("# A\n\n$$x_{中}$$", 3, "cannot show '中'"),
        ("# A\n\n## B\n$$" + "x + " * 60 + "1$$", 3, "too small to read"),
        ("# A\n\n## B\n" + "- point\n" * 20, 3, "too small to read"),
        ("# A\n\n## B\n" + "w" * 120, 3, "too small to read"),
        ("# A\n\n## " + "long " * 80, 3, "too small to read"),
        ("## " + "long " * 30 + "\n```kmeans-anim\nrun\n```", 3, "heading is too long"),
        (scene(""), 4, "empty"),
        (scene("run\n\nrun --k 0"), 7, "--k must be"),
        (scene("run —k 3"), 5, "two hyphens: --k"),
        ("# A\n\n<!-- to do\n\n## B", 3, "never closed"),
        ("# A\n```kmeans-anim\nrun\n\ntext", 5, "close the block"),
        (scene("run --kk 3"), 5, "No such option"),
        (scene("run --k three"), 5, "--k"),
        (scene("run --points 3 --k 5"), 5, "--k"),
        (scene("run --help"), 5, "No such option"),
        (scene("run --title 'open"), 5, "quotes"),
        (scene("run missing.csv"), 5, "missing.csv"),
        (scene("lesson"), 5, "Name the lesson"),
        (scene("kmeans-anim"), 5, "starts with run"),
        (scene("lecture my.md"), 5, "starts with run"),
        (scene("worksheet"), 5, "starts with run"),
        (scene("touch made"), 5, "starts with run"),
        (scene("run --k 2 > made"), 5, "made"),
        (scene("run -o made.gif"), 5, "leave out --output"),
        (scene("run --output=made.csv"), 5, "leave out --output"),
        (scene("photo --result made.png"), 5, "leave out --result"),
        (scene("run --json"), 5, "leave out --json"),
        (scene("run -"), 5, "only ordinary files"),
        (scene("photo ."), 5, "only ordinary files"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_fault_is_found_before_anything_plays_and_names_its_line(folder, text, line, words):
    with pytest.raises(InputError, match=f"^my.md, line {line}: .*{re.escape(words)}"):
        acts_of(text)
    assert [path.name for path in folder.iterdir()] == ["my.md"]


def test_paths_are_relative_to_the_script_and_nothing_is_expanded(folder):
    (folder / "course").mkdir()
    (folder / "course" / "my data.csv").write_text(POINTS)
    (folder / "course" / "a.md").write_text(scene(r'run "my data.csv" --k 2 --title $HOME\*#1'))
    act = ka.lecture("course/a.md").acts[1]
    assert sorted(act.subject.centers.tolist()) == [[0, 0.5], [9, 8.5]]
    assert act.look.title == r"$HOME\*#1"


def test_what_s_prints_can_be_pasted(folder, capsys):
    driver = Driver.showing(ka.fit(ka.generate(points=40), 3), title='It\'s "5$"', theme="dark")
    driver.press("n", "l", "s")
    _, act = acts_of(scene(capsys.readouterr().out.splitlines()[-1]))
    assert np.array_equal(act.subject.centers, driver.run.centers)
    assert (act.look.title, act.look.theme, act.look.show) == ('It\'s "5$"', "dark", ("lines",))
    assert act.look.size is None


def test_a_scene_that_waits_for_the_class_can_be_exported(folder):
    Path("my.md").write_text(scene("run --dataset draw\nrun --points 30 --init click"))
    ka.lecture("my.md", size="320x240").save("a.pptx")
    assert len(Presentation("a.pptx").slides) == 3


def test_the_lectures_options_overrule_a_scenes_own(folder):
    options = {"theme": "print", "lang": "ru", "size": (640, 480), "ask": True, "pages": "all"}
    text = scene("lesson rings --theme dark --pages last --size 800x600 --pause 2")
    title, lesson = acts_of(text, title="Week 3", **options)
    for act in (title, lesson):
        assert {name: getattr(act.look, name) for name in options} == options
    assert (title.subject.text.heading, lesson.look.title) == ("Week 3", "Scene")
    assert (title.look.pause, lesson.look.pause) == (1, 2)
    with pytest.raises(TypeError, match="truth"):
        acts_of(text, truth=True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_script_from_notepad_reads(folder, encoding):
    (folder / "a.md").write_bytes(scene("run --points 20").replace("\n", "\r\n").encode(encoding))
    title, run = ka.lecture("a.md").acts
    assert (title.subject.text.heading, len(run.result.points)) == ("Title", 20)


def test_an_unreadable_script_gets_one_line(cli, folder):
    (folder / "old.md").write_bytes("# Лекция".encode("cp1251"))
    assert "save the script as UTF-8" in cli("lecture old.md -o a.pdf", fails=True).output
    assert "--write my.md" in cli("lecture missing.md -o a.pdf", fails=True).output


def test_characters_that_no_font_has_are_pointed_out(folder):
    with pytest.warns(Advice, match="No installed font"):
        acts_of("# A\n\n## B\n\U000e0fff")


def test_write_copies_the_script_but_never_over_a_file(cli, folder):
    assert "kmeans-anim lecture my.md --lang ru" in cli("lecture --write my.md --lang ru").output
    assert "Кластеризация" in (folder / "my.md").read_text(encoding="utf-8")
    (folder / "my.md").write_text("# Mine")
    assert "exists" in cli("lecture --write my.md", fails=True).output
    assert "leave out" in cli("lecture --write other.md -o a.pdf", fails=True).output
    assert "does not exist" in cli("lecture --write nowhere/my.md", fails=True).output
    assert [path.read_text() for path in folder.iterdir()] == ["# Mine"]


def test_with_no_window_it_makes_a_web_page(cli, folder):
    (folder / "my.md").write_text("# Mine")
    assert "Making a web page instead" in cli("lecture my.md --size 320x240").output
    assert "Mine" in (folder / "lecture.html").read_text(encoding="utf-8")


def test_habits_from_other_tools_are_understood(folder):
    command = "python -m kmeans_anim run --k 3 # three"
    title, run = acts_of("---\ntitle: Week 3\nauthor: Me\n---\n" + scene(command))
    assert (title.subject.text.heading, run.result.k) == ("Title", 3)


@pytest.mark.parametrize("text", [r"mean $\mu_j$", "so $$a^2$$", r"\[ x \]", "kmeans-anim run"])
def test_text_that_was_likely_meant_otherwise_gets_a_note(folder, text):
    with pytest.warns(Advice, match="my.md, line 5: ") as notes:
        acts_of(f"# A\n\n## From $5 to $6\n\n{text}\n\n> $x_i$ in a note")
    assert len(notes) == 1
