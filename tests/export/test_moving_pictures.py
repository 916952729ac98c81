import tracemalloc

import av
import numpy as np
import pytest
from PIL import Image
from support import SMALL, count_of, gif_frames, pixels_at, scene_of, small_run

import kmeans_anim as ka
from kmeans_anim.drawing.theme import THEMES
from kmeans_anim.export.palette import Palette


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("k", [1, 5, 40])
def test_gif_shows_the_scene_and_keeps_flat_colours_exact(folder, k, theme):
    run, options = ka.fit(ka.generate(points=120), k, steps=3), {"size": "640x360", "theme": theme}
    ka.animate(run, **options).save("a.gif")
    frames, scene = gif_frames("a.gif"), scene_of(run, **options)
    for index in (0, -1):
        error = np.abs(frames[index][0] - pixels_at(scene, index))
        assert error.mean() < 0.5
        assert (error.max(axis=2) > 60).mean() < 1e-3
    assert all(tuple(pixels[0, -1]) == THEMES[theme].background for pixels, _ in frames)
    assert all(count_of(frames[-1][0], THEMES[theme].colour(style)) for style in range(k))


def test_gif_starts_grey_and_shows_the_starting_centers(folder):
    run = small_run(init="random")
    ka.animate(run, size="480x270", pause=0).save("a.gif")
    frames, scene = gif_frames("a.gif"), scene_of(run, size="480x270")
    assert len(frames) == len(scene.timeline.beats)
    assert np.ptp(frames[0][0], axis=2).max() < 30
    assert np.abs(frames[1][0] - pixels_at(scene, 1)).mean() < 0.5


@pytest.mark.parametrize("fps", [7, 25, 30, 50, 60])
def test_gif_delays_are_playable_and_add_up(folder, fps):
    run = small_run()
    ka.animate(run, size="320x240", fps=fps).save("a.gif")
    delays = [delay for _, delay in gif_frames("a.gif")]
    timeline = scene_of(run).timeline
    assert min(delays) >= 20
    assert delays[-1] >= 2990
    expected = 1000 * (timeline.seconds(1) - timeline.beats[-1].hold + 3)
    assert sum(delays) == pytest.approx(expected, abs=1000 / min(fps, 50))


def test_gif_loops_unless_told_not_to(cli):
    cli(f"run {SMALL} -o loop.gif")
    cli(f"run {SMALL} --no-loop -o once.gif")
    with Image.open("loop.gif") as loop, Image.open("once.gif") as once:
        assert (loop.info["loop"], "loop" in once.info) == (0, False)


def test_the_default_gif_is_small_and_repeatable(cli, folder):
    cli("run -o a.gif")
    cli("run -o b.gif -o b.png")
    assert (folder / "a.gif").stat().st_size < 1_000_000
    assert (folder / "a.gif").read_bytes() == (folder / "b.gif").read_bytes()


def test_a_slides_flat_colours_stay_flat_beside_a_photograph():
    slide = np.random.default_rng(0).integers(256, size=(90, 160, 4), dtype=np.uint8)
    flat = [(10 * row, 200 - 7 * row, 90) for row in range(20)]
    slide[:20, :80, :3] = np.array(flat)[:, None]
    picture = slide.view("<u4")[..., 0]
    palette = Palette.for_photograph(THEMES["light"], picture)
    shown = palette.colours[palette.dithered(picture)]
    assert np.array_equal(shown[:20, :80], slide[:20, :80, :3])


def test_memory_does_not_grow_with_the_frames(folder):
    def peak(pause):
        tracemalloc.start()
        ka.animate(small_run(steps=2), size="480x270", pause=pause).save("a.gif")
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(0.2) + 1_000_000 > peak(6)


@pytest.mark.parametrize("size", [(480, 270), (481, 271)])
def test_mp4_is_the_kind_that_plays_everywhere(folder, monkeypatch, size):
    monkeypatch.setenv("PATH", "")
    run = small_run()
    ka.animate(run, size=size).save("a.mp4")
    with av.open("a.mp4") as video:
        stream = video.streams.video[0]
        assert (stream.codec_context.name, stream.codec_context.pix_fmt) == ("h264", "yuv420p")
        frames = list(video.decode(stream))
    assert np.diff([frame.time for frame in frames]) == pytest.approx(0.04)
    scene = scene_of(run, size=size)
    assert len(frames) == sum(sample.length for sample in scene.timeline.samples(25, 1))
    shown = frames[-1].to_ndarray(format="rgb24", src_colorspace="itu709")[: size[1], : size[0]]
    assert np.abs(shown - pixels_at(scene)).mean() < 3
    content = (folder / "a.mp4").read_bytes()
    assert content.index(b"moov") < content.index(b"mdat")
