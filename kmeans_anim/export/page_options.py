"""What a lecture tells its web page, beyond the pictures."""

from typing import NamedTuple

from kmeans_anim.story.contents import Contents


class PageOptions(NamedTuple):
    # Without contents, the slides are numbered as a deck of the same scenes would be.
    contents: Contents | None = None
    first_slide: int = 1
    publish_notes: bool = False
