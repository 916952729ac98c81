"""The pictures that a scene becomes among a lecturer's own slides."""

from kmeans_anim.drawing.scene import Scene
from kmeans_anim.errors import InputError
from kmeans_anim.export.frames import PlannedFrame, plan_pages, with_storyboard
from kmeans_anim.limits import MAX_EXPORT_PAGES
from kmeans_anim.results.act import Act


def scene_pages(act: Act) -> list[PlannedFrame]:
    """A page for each step that --pages picks, or one for their storyboard."""
    scene = with_storyboard(Scene(act.timeline(), act.look))
    pages = plan_pages([scene])
    if len(pages) > MAX_EXPORT_PAGES:
        raise InputError(
            f"A scene would make {len(pages):,} slides, and the limit is {MAX_EXPORT_PAGES:,}; "
            "lower --steps, or use --pages key."
        )
    return pages
