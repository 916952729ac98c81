"""The steps of the table reader: source, layout, columns, scan, totals and classes."""
