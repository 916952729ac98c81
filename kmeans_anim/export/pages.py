"""What a file shows of the scenes: at which size, and on which pages."""

from collections.abc import Sequence
from dataclasses import replace

from kmeans_anim.drawing.scene import Scene
from kmeans_anim.drawing.storyboard import storyboard
from kmeans_anim.export.frames import Cue
from kmeans_anim.story.timeline import Moment

# Decks and the page fill a projector, so they get its pixels.
PROJECTOR_SIZE = (1920, 1080)


def at_size(scenes: Sequence[Scene], usual: tuple[int, int]) -> list[Scene]:
    """The scenes at one size: the one that the first asks for, or else the `usual` one."""
    size = scenes[0].look.size or usual
    return [
        each
        if each.look.frame_size == size
        else Scene(each.timeline, replace(each.look, size=size))
        for each in scenes
    ]


def chosen_beats(scene: Scene) -> list[int]:
    beats, last, which = scene.timeline.beats, scene.timeline.last, scene.look.pages
    earlier = range(0 if which == "last" else last)
    return [*(index for index in earlier if which == "all" or beats[index].key), last]


def boarded(scene: Scene) -> Scene:
    """With --storyboard, a scene of one page that shows all the chosen beats."""
    beats = chosen_beats(scene)
    return storyboard(scene, beats) if scene.look.storyboard and len(beats) > 1 else scene


def pages(scenes: Sequence[Scene]) -> list[Cue]:
    """Each scene's chosen beats, at rest, numbered from 0."""
    chosen = [(scene, Moment(beat)) for scene in scenes for beat in chosen_beats(scene)]
    return [Cue(scene, moment, page, 1, page) for page, (scene, moment) in enumerate(chosen)]
