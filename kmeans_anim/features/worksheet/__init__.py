"""Hand exercises: a problem for each student, on paper, with its key."""
