"""Files and the terminal: one stream of frames, and a writer for each format."""
