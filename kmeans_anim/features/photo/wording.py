"""The words about a photograph, for both the pictures and the report."""

from kmeans_anim.arrays import Bytes
from kmeans_anim.features.photo.photograph import Photograph, index_bits
from kmeans_anim.story.words import Words

SHARE_DECIMALS = 1


def hex_code(colour: Bytes) -> str:
    return f"#{colour.tobytes().hex().upper()}"


def size_lines(words: Words, photograph: Photograph, k: int) -> tuple[str, ...]:
    """Work out the picture's size in bits, before and after it is reduced to k colours."""
    before = photograph.bits()
    after = photograph.bits(k)
    sizes = {"pixels": photograph.pixels, "depth": photograph.depth}
    return (
        words("photo-before", **sizes, bits=words("photo-bits", n=before)),
        words("photo-after", **sizes, index=index_bits(k), k=k, bits=words("photo-bits", n=after)),
        words("photo-ratio", share=words.percent(after / before, SHARE_DECIMALS)),
    )
