"""A script's slide of text: its `content`, its `layout`, and its `picture` or `editable` form."""
