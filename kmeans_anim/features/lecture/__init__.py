"""A lecture: slides with scenes among them, played as one movie.

`opening.py` picks one of three routes, each of which begins at its own `lecture.py`:

- `pdf/` plays a lecturer's own PDF, and `deck/` fills their PowerPoint deck. Both find their
  scenes with `marker.py`.
- `script/` plays Markdown, such as that in `built_in/`, and `text_slides/` draws its text.
"""
