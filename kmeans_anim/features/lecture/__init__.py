"""A lecture: a Markdown script of text slides and scenes, played as one movie."""
