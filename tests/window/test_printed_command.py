import shlex
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kmeans_anim.results.command_line import CommandLine

WORDS = st.text("a1 -,;.\"'$`\\!%^&<|“’я", min_size=1, max_size=8)


def as_windows_splits(line):
    """cmd.exe's carets and operators, then the C runtime's documented rules for quotes."""
    passed, quoted, escaped = "", False, False
    for letter in line:
        assert quoted or escaped or letter not in "&<|"
        escaped, literal = letter == "^" and not (quoted or escaped), escaped
        quoted ^= letter == '"' and not literal
        passed += "" if escaped else letter
    words, quoted, slashes, rest = [""], False, 0, [*passed]
    while rest:
        letter = rest.pop(0)
        if letter == '"':
            words[-1] = words[-1][: len(words[-1]) - (slashes + 1) // 2]
            if slashes % 2 or (quoted and rest[:1] == ['"'] and rest.pop(0)):
                words[-1] += '"'
            else:
                quoted = not quoted
        elif letter == " " and not quoted:
            words.append("")
        else:
            words[-1] += letter
        slashes = slashes + 1 if letter == "\\" else 0
    return words


@given(WORDS)
def test_any_text_comes_back_from_sh_and_from_cmd(text):
    command = CommandLine("run", {"title": text})
    for platform, split in (("linux", shlex.split), ("win32", as_windows_splits)):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(sys, "platform", platform)
            line = command.line()
        assert split(line) == ["kmeans-anim", "run", "--title", text]


def test_on_windows_one_line_serves_both_shells_unless_it_cannot(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    usual = CommandLine(
        "photo", {"centers": "-1,2;3,4", "title": "It's 50%!"}, r"C:\My photos\a.jpg"
    )
    assert usual.lines() == [
        r'kmeans-anim photo "C:\My photos\a.jpg" --centers "-1,2;3,4" --title "It' + "'s 50%!\""
    ]
    assert CommandLine("run", {"title": "It's $5"}).lines()[1::2] == [
        "kmeans-anim run --title 'It''s $5'",
        'kmeans-anim run --title "It\'s $5"',
    ]
