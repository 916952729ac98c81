"""The live window. It only translates events; the presentation decides what they mean."""
