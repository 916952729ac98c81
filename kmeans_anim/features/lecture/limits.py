"""Bounds well above any real lecture; past them it is refused before the work starts."""

MAX_SCRIPT_BYTES = 1_000_000
MAX_SCRIPT_LINES = 50_000
MAX_SLIDES = 5_000
MAX_SCENES = 1_000
MAX_FORMULA_CHARACTERS = 1_000
MAX_MARKER_CHARACTERS = 2_000
# Several times what fits on a slide in the smallest type.
MAX_SLIDE_CHARACTERS = 10_000
MAX_SLIDE_BLOCKS = 100
MAX_LIST_DEPTH = 4
MAX_EMPHASIS_DEPTH = 50
# python-pptx unpacks a whole deck into memory.
MAX_UNPACKED_DECK_BYTES = 1_000_000_000
