"""Bounds well above real use; past them the work is refused before it starts."""

MAX_POINTS = 10_000_000
MAX_COLUMNS = 1_000
MAX_K = 256
MAX_ITERATIONS = 10_000
MAX_RESTARTS = 1_000
MAX_PANELS = 6
MAX_EXPLAINED_POINTS = 40

# Squared distances, summed over MAX_POINTS, must neither overflow nor vanish in float64.
MAX_MAGNITUDE = 1e145
MIN_EXTENT = 1e-140

MIN_SIDE = 240
MAX_SIDE = 4096
MAX_FPS = 60
MAX_PAUSE = 60
MAX_EXPORT_SECONDS = 1_200
MAX_EXPORT_PAGES = 1_000
# Each takes six of a GIF's 255 colours.
MAX_COLOURS = 32
