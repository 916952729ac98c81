"""A lecture: slides with scenes among them, played as one movie.

`lecture.py` picks the kind. `pdf_*.py` play a lecturer's own PDF, and `deck_*.py` fill their
PowerPoint deck; both find scenes with `marker.py`. `script_lecture.py` plays a Markdown script.
"""
