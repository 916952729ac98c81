import os
import signal
import sys

import pytest
from support import SMALL, small_run, wait_for

import kmeans_anim as ka
from kmeans_anim.drawing.scene import Scene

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
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_ends_quietly(spawn, folder, stop):
    (folder / "a.gif").write_text("earlier")
    default = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    process = spawn("run --k 40 --pause 30 -o a.gif", preexec_fn=default)
    wait_for(lambda: len(list(folder.iterdir())) > 1)
    process.send_signal(stop)
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode
    assert contents(folder) == {"a.gif": b"earlier"}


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


@posix_only
def test_replacing_a_file_keeps_its_link_and_its_permissions(cli, folder):
    (folder / "real.json").touch(mode=0o600)
    (folder / "link.json").symlink_to("real.json")
    cli("run -o link.json")
    assert (folder / "link.json").is_symlink()
    assert (folder / "real.json").read_text().startswith('{"points": 500')
    assert (folder / "real.json").stat().st_mode & 0o777 == 0o600
