"""The live window. It only translates events; the classroom decides what they mean."""
