import errno
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from support import SMALL, small_run, wait_for

import kmeans_anim as ka
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.errors import InputError
from kmeans_anim.export.files import check_place, new_file

SUFFIXES = ["gif", "mp4", "html", "pptx", "pdf", "png", "svg", "csv", "json"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and links")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_an_interruption_leaves_every_earlier_file_intact(folder, monkeypatch):
    names = [f"a.{suffix}" for suffix in SUFFIXES]
    for name in names:
        (folder / name).write_text("earlier")
    before, picture = contents(folder), Scene.picture

    def interrupted(scene, moment):
        if moment.beat == 4:
            raise KeyboardInterrupt
        return picture(scene, moment)

    monkeypatch.setattr(Scene, "picture", interrupted)
    for chosen in (names, ["a.pdf"], ["{step}.png"], ["{step}.svg"]):
        with pytest.raises(KeyboardInterrupt):
            ka.animate(small_run(), size="320x240").save(*chosen)
        assert contents(folder) == before


@posix_only
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_ctrl_c_ends_quietly(spawn, folder, stop):
    (folder / "a.gif").write_text("earlier")
    stop = getattr(signal, stop)
    default = lambda: signal.signal(stop, signal.SIG_DFL)  # noqa: E731
    process = spawn("run --k 40 --pause 30 -o a.gif", preexec_fn=default)
    wait_for(lambda: len(list(folder.iterdir())) > 1)
    process.send_signal(stop)
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode
    assert contents(folder) == {"a.gif": b"earlier"}


@pytest.mark.parametrize("renderer_does", ["nothing", "raise another error"])
@pytest.mark.parametrize("name", ["a.gif", "a.png", "a.pdf"])
def test_ctrl_c_stops_even_if_the_renderer_catches_it(
    cli, folder, monkeypatch, renderer_does, name
):
    (folder / name).write_text("earlier")
    picture = Scene.picture

    def interrupted(scene, moment):
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            if renderer_does != "nothing":
                raise ValueError("Invalid affine transformation matrix") from None
        return picture(scene, moment)

    monkeypatch.setattr(Scene, "picture", interrupted)
    # The tests may have been started with the signal ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        cli(f"run --size 320x240 -o {name}", fails=True)
        assert signal.getsignal(signal.SIGINT) == signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, before)
    assert contents(folder) == {name: b"earlier"}


@posix_only
@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_full_disk_gets_a_message_and_spares_the_earlier_file(spawn, folder, suffix):
    import resource

    (folder / f"a.{suffix}").write_text("earlier")
    process = spawn(
        f"run {SMALL} -o a.{suffix}",
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200)),
    )
    errors = process.communicate()[1]
    assert errors.startswith(f"Error: Could not write 'a.{suffix}'")
    assert errors.count("\n") == 1
    assert contents(folder) == {f"a.{suffix}": b"earlier"}


@posix_only
def test_the_input_is_refused_by_any_path(cli, spawn, folder):
    (folder / "in.csv").write_text("a,b\n1,2\n3,5\n")
    (folder / "soft.csv").symlink_to("in.csv")
    os.link("in.csv", "hard.csv")
    for output in ("in.csv", "./in.csv", f"../{folder.name}/in.csv", "soft.csv", "hard.csv"):
        assert "input file" in cli("run in.csv --k 1 -o", output, fails=True).stderr
    with (folder / "in.csv").open() as redirected:
        assert "input file" in spawn("run - --k 1 -o in.csv", stdin=redirected).communicate()[1]
    assert (folder / "in.csv").read_text() == "a,b\n1,2\n3,5\n"


def without_inode(stat):
    """As on some cloud and network drives."""

    def patched(*arguments, **options):
        fields, more = stat(*arguments, **options).__reduce__()[1]
        return os.stat_result((fields[0], 0, *fields[2:]), more)

    return patched


def test_where_every_inode_is_0_only_the_input_is_the_input(cli, folder, monkeypatch):
    (folder / "in.csv").write_text("a,b\n1,2\n3,5\n")
    (folder / "out.csv").write_text("earlier")
    monkeypatch.setattr(Path, "stat", without_inode(Path.stat))
    monkeypatch.setattr(os, "fstat", without_inode(os.fstat))
    cli("run in.csv --k 1 -o out.csv")
    assert "cluster" in (folder / "out.csv").read_text()
    for output in ("in.csv", f"../{folder.name}/in.csv"):
        assert "input file" in cli("run in.csv --k 1 -o", output, fails=True).stderr
    with (folder / "in.csv").open() as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        check_place(Path("out.csv"), ["-"])
        with pytest.raises(InputError, match="input file"):
            check_place(Path("in.csv"), ["-"])


def test_where_every_inode_is_0_the_input_is_known_in_any_letter_case(folder, monkeypatch):
    source = folder / "in.csv"
    source.write_text("a,b\n1,2\n3,5\n")
    shutil.copy2(source, "copy.csv")
    # On a drive that ignores letter case, it is there already.
    with suppress(FileExistsError):
        Path("IN.csv").hardlink_to(source)
    monkeypatch.setattr(Path, "stat", without_inode(Path.stat))
    with pytest.raises(InputError, match="input file"):
        check_place(Path("IN.csv"), ["in.csv"])
    check_place(Path("copy.csv"), ["in.csv"])


@posix_only
def test_replacing_a_file_keeps_its_link_and_its_permissions(cli, folder):
    (folder / "real.json").touch(mode=0o600)
    (folder / "link.json").symlink_to("real.json")
    cli("run -o link.json")
    assert (folder / "link.json").is_symlink()
    assert (folder / "real.json").read_text().startswith('{"points": 500')
    assert (folder / "real.json").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("links", [True, False])
@pytest.mark.parametrize("locked", ["a.png", "c.json"])
def test_a_locked_file_leaves_all_as_they_were(cli, folder, monkeypatch, locked, links):
    for name in ("a.png", "c.json"):
        (folder / name).write_text(f"earlier {name}")
    before, replace = contents(folder), Path.replace

    def as_on_windows(source, target):
        if Path(target).name == locked:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    def no_links(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(Path, "replace", as_on_windows)
    if not links:
        monkeypatch.setattr(Path, "hardlink_to", no_links)
    errors = cli(f"run {SMALL} -o a.png -o new.csv -o c.json", fails=True).stderr
    assert f"'{locked}'" in errors and "close the file" in errors
    assert contents(folder) == before


def test_a_folder_in_the_way_of_one_step_replaces_nothing(cli, folder):
    (folder / "s00.png").write_text("earlier")
    (folder / "s03.png").mkdir()
    assert "'s03.png' is a folder" in cli(f"run {SMALL} -o s{{step}}.png", fails=True).stderr
    assert sorted(path.name for path in folder.iterdir()) == ["s00.png", "s03.png"]
    assert (folder / "s00.png").read_text() == "earlier"


def test_two_outputs_cannot_share_a_name(cli, folder):
    assert "both be 's01.png'" in cli(f"run {SMALL} -o s{{step}}.png -o s01.png", fails=True).stderr
    assert contents(folder) == {}


def test_images_of_a_longer_run_are_pointed_out_and_kept(cli, folder):
    (folder / "s[1]final.png").touch()
    assert "earlier" not in cli(f"run {SMALL} -o s[1]{{step}}.png").stderr
    count = len(contents(folder)) - 1
    note = cli(f"run {SMALL} --pages last -o s[1]{{step}}.png").stderr
    assert f"{count - 1} images left from an earlier run: s[1]01.png to s[1]{count - 1:02}" in note
    assert len(contents(folder)) == count + 1


def test_a_free_name_is_held_against_other_runs(folder):
    (folder / "a.gif").write_text("earlier")
    with new_file("a.gif") as one, new_file("a.gif") as other:
        assert (one.name, other.name) == ("a-2.gif", "a-3.gif")
        other.write_text("new")
    assert contents(folder) == {"a.gif": b"earlier", "a-3.gif": b"new"}


@posix_only
def test_a_loop_of_links_gets_a_message(cli, folder):
    (folder / "loop.gif").symlink_to("loop.gif")
    (folder / "s01.svg").symlink_to("s01.svg")
    for name in ("loop.gif", "s{step}.svg", "loop.gif/a.png"):
        assert cli(f"run {SMALL} -o", name, fails=True).stderr.count("\n") == 1
    assert len(list(folder.iterdir())) == 2


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("options", ["--json", "-o a.csv"])
def test_a_full_standard_output_gets_a_message(folder, options):
    command = [sys.executable, "-m", "kmeans_anim", "run", *options.split()]
    with Path("/dev/full").open("w") as full:
        buffered = os.environ | {"PYTHONUNBUFFERED": ""}
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, env=buffered)
    assert re.fullmatch("Error: .*standard output.*free some space.*\n", done.stderr)
    assert done.returncode == 2


def test_without_pyav_only_mp4_is_refused(cli, folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    assert "needs PyAV" in cli("run absent.csv -o a.gif -o a.mp4", fails=True).stderr
    cli(f"run {SMALL} -o a.gif")
    assert list(contents(folder)) == ["a.gif"]


def test_a_table_of_several_scenes_is_refused(folder):
    movie = ka.Movie(ka.animate(small_run()).acts * 2)
    for name in ("a.csv", "a.json"):
        with pytest.raises(InputError, match="2 scenes"):
            movie.save("a.png", name)
    assert contents(folder) == {}


def test_a_long_job_shows_a_count_and_the_time_left(spawn):
    environment = {"FORCE_COLOR": "1", "TERM": "xterm"}
    shown = spawn(f"run {SMALL} -o a.gif", env=environment).communicate()[1]
    assert re.search(r"Drawing .* (\d+) of \1 .*0:00.* left", shown)
