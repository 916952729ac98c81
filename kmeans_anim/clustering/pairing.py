"""The best one-to-one pairing of a table's rows with its columns (the Hungarian method)."""

import numpy as np

from kmeans_anim.arrays import Ints


def best_pairing_total(table: Ints) -> int:
    """Return the largest sum of entries of which no two share a row or a column."""
    table = table[table.any(axis=1)][:, table.any(axis=0)]
    if not table.size:
        return 0
    if len(table) > table.shape[1]:
        table = table.T
    pairing = _Pairing(table)
    for row in range(len(table)):
        pairing.add(row)
    return int(table[np.arange(len(table)), pairing.column_of].sum())


class _Pairing:
    """A cheapest pairing of the rows added so far, with the prices that prove it cheapest."""

    def __init__(self, table: Ints) -> None:
        self._costs = -table.astype(np.float64, order="C")
        self._prices = np.zeros(table.shape[1])
        self._row_of = np.full(table.shape[1], -1)
        self.column_of = np.full(len(table), -1)

    def add(self, new_row: int) -> None:
        """Make room for a row by the cheapest chain of moves that ends at a free column."""
        lengths = self._costs[new_row] - self._prices
        reached_from = np.full(len(lengths), new_row)
        settled = np.zeros(len(lengths), bool)
        # Lengths are whole numbers, so this only breaks ties, in favour of ending the search.
        taken = (self._row_of >= 0) / 2
        while True:
            column = int((lengths + taken).argmin())
            row = self._row_of[column]
            if row < 0:
                break
            settled[column], taken[column] = True, np.inf
            onward = self._costs[row] - self._prices
            onward += lengths[column] - onward[column]
            reached_from[onward < lengths] = row
            np.minimum(lengths, onward, out=lengths)

        self._prices[settled] += lengths[settled] - lengths[column]
        while column >= 0:
            row = self._row_of[column] = reached_from[column]
            self.column_of[row], column = column, int(self.column_of[row])
