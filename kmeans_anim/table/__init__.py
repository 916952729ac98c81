"""Read a table (source, splitting, header, columns, choice, totals), and write it back."""
