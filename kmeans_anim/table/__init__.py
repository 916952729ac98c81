"""Read a table as people save it, and write it back with its clusters.

`reader` takes these steps in turn:

1. `sources` turns a file into rows: text by `splitting`, and other forms by `binary`,
   `json_tables` and `arff`.
2. `header` finds the names, and `table` holds the rows below them as `columns` of `cells`.
3. `roles` judges each column, and `choice` picks those to cluster.
4. `numbers` reads them, `checks` stops at shifted rows, and `totals` finds the summaries.

`csv_result` writes the table again.
"""
