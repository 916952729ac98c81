"""A Markdown script. Its text passes through `other_tools`, `dialect`, `markup` and `reader`."""
