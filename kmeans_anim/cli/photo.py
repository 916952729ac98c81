"""The `photo` command."""

from kmeans_anim.cli.command import Entry

ENTRIES: tuple[Entry, ...] = ()
