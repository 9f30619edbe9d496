"""A quick refutation: ignoring diagonals, every free row still needs a column of its own.

A search would try every order of 21 rows in 20 columns before it saw that they do not fit.
"""

from queenkit.search.remainder import Remainder


def has_matching(rest: Remainder) -> bool:
    # If every line has at least half its cells open, there is one, and SciPy need not load.
    cells = rest.to_numpy()
    if 2 * min(cells.sum(axis=0).min(), cells.sum(axis=1).min()) >= len(rest):
        return True

    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import maximum_bipartite_matching

    return bool((maximum_bipartite_matching(csr_array(cells)) >= 0).all())
