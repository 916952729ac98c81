"""The words about a photograph, for both the pictures and the report."""

from copy import copy

from kmeans_anim.arrays import Bytes
from kmeans_anim.features.photo.photograph import Photograph, index_bits
from kmeans_anim.story.words import Words


def hex_code(colour: Bytes) -> str:
    return f"#{colour.tobytes().hex().upper()}"


def percent(words: Words, share: float) -> str:
    if 0 < share < 0.0005:
        return f"<{words.fixed(0.1, 1)}%"
    return f"{words.fixed(100 * share, 1)}%"


def photo_words(words: Words) -> Words:
    """The same words, but a phrase `pixel-KEY` stands in for the run's `KEY`."""
    own = {k.removeprefix("pixel-"): v for k, v in words.phrases.items() if k.startswith("pixel-")}
    words = copy(words)
    words.phrases = words.phrases | own
    return words


def size_lines(words: Words, photograph: Photograph, k: int) -> tuple[str, ...]:
    before, after = photograph.bits(), photograph.bits(k)
    sizes = {"pixels": photograph.pixels, "depth": photograph.depth}
    return (
        words("photo-before", **sizes, bits=words("photo-bits", n=before)),
        words("photo-after", **sizes, index=index_bits(k), k=k, bits=words("photo-bits", n=after)),
        words("photo-ratio", share=percent(words, after / before)),
    )
