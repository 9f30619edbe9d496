"""The symmetry rules, and the batches that they are cut into."""

import zlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from math import comb

import numpy as np
import oracle
import pytest

from queenkit.counting.colours import numbering
from queenkit.counting.colours.lines import EVEN, ODD, Lines
from queenkit.counting.colours.numbering import numbering_of
from queenkit.counting.colours.symmetry import blocks_of, may_fit, white_sizes


def weighed_cells(n):
    """The white rows, the white columns and the weight of each cell that is counted."""
    even, odd = Lines(n, EVEN), Lines(n, ODD)

    def lines(evens, odds):
        return frozenset([*even.within(evens).tolist(), *odd.within(odds).tolist()])

    for block in blocks_of(n):
        evens, odds, odd_columns = (run.sets for run in block[2:])
        columns = [lines(block.even_columns, it) for it in odd_columns]
        halved = list(zip(columns, block.tied(odd_columns).tolist(), strict=True))
        for (i, j), weight in np.ndenumerate(block.weights(evens, odds)):
            rows = lines(evens[i], odds[j])
            yield from ((rows, it, weight / (1 + is_tied)) for it, is_tied in halved)


def orbit(n, rows, columns):
    """A quarter turn and a mirror each swap the colours of an even board."""
    everything, cells = frozenset(range(n)), set()

    def recoloured(*cell):
        return cell if n % 2 else tuple(everything - lines for lines in cell)

    for _ in range(4):
        rows, columns = recoloured(columns, frozenset(n - 1 - row for row in rows))
        cells |= {(rows, columns), (columns, rows)}
    return frozenset(cells)


@pytest.mark.parametrize("n", [4, 5, 6, 7, 8, 9, 10, 11, 12])
def test_each_orbit_of_cells_weighs_as_many_as_it_has(n):
    weights = Counter()
    for rows, columns, weight in weighed_cells(n):
        weights[orbit(n, rows, columns)] += weight
    assert all(len(cells) == weight for cells, weight in weights.items())
    evens, odds = (n + 1) // 2, n // 2
    sizes = {*white_sizes(n), *(evens - size for size in white_sizes(n) if n % 2 == 0)}
    assert weights.total() == sum((comb(evens, size) * comb(odds, size)) ** 2 for size in sizes)


@pytest.mark.parametrize("n", range(4, 10))
def test_the_weighed_cells_hold_the_solutions(n):
    def cell_of(solution):
        white = [(row, at) for row, at in enumerate(solution) if (row + at) % 2]
        return frozenset(row for row, _ in white), frozenset(at for _, at in white)

    solutions = Counter(map(cell_of, oracle.solutions(n)))
    found = sum(weight * solutions[rows, columns] for rows, columns, weight in weighed_cells(n))
    assert found == solutions.total()


@pytest.mark.parametrize("n", range(4, 12))
def test_a_colour_that_is_too_crowded_has_no_placement(n):
    even, odd, ruled_out = Lines(n, EVEN), Lines(n, ODD), 0
    for size, white in product(range(len(odd) + 1), (True, False)):
        evens, odds = (size, size) if white else (len(even) - size, len(odd) - size)
        if not may_fit(n, evens, odds, white=white):
            sets = product(even.sets(evens), odd.sets(odds))
            lines = [[*even.within(one), *odd.within(other)] for one, other in sets]
            assert not any(oracle.count_colour(*cell, white) for cell in product(lines, repeat=2))
            ruled_out += 1
    assert ruled_out


@pytest.mark.parametrize("n", range(21, 31))
def test_the_batches_tile_their_blocks(n):
    blocks, cuts, sizes = numbering_of(n)
    block, *ends = cuts[np.lexsort(cuts.T[::-1])].T
    even_start, even_stop, odd_start, odd_stop = ends
    whole = np.array([(*it.even_rows[1:], *it.odd_rows[1:]) for it in blocks])[block].T
    # In this order each batch begins where the one before ended, as in reading a page.
    new_block = np.append(True, block[1:] != block[:-1])
    new_row = new_block | (even_start != np.roll(even_start, 1))
    assert np.array_equal(block[new_block], np.arange(len(blocks)))
    assert np.array_equal(odd_start, np.where(new_row, whole[2], np.roll(odd_stop, 1)))
    assert np.array_equal(
        even_start[new_row], np.where(new_block, whole[0], np.roll(even_stop, 1))[new_row]
    )
    assert np.array_equal(even_stop[~new_row], np.roll(even_stop, 1)[~new_row])
    assert np.array_equal(odd_stop[np.roll(new_row, -1)], whole[3][np.roll(new_row, -1)])
    assert np.array_equal(even_stop[np.roll(new_block, -1)], whole[1][np.roll(new_block, -1)])
    assert (even_start < even_stop).all()
    assert (odd_start < odd_stop).all()
    assert (np.diff(sizes) <= 0).all()
    assert sizes[-1] > 0


def test_threads_that_ask_at_once_share_one_numbering():
    numbering._built.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(numbering_of, [26] * 4)
    assert all(other is first for other in others)


def fingerprint(n):
    blocks, cuts, sizes = numbering_of(n)
    sets = [(it.even_columns, it.even_rows.sets[0], *it.odd_columns[1:]) for it in blocks]
    parts = sets, cuts, sizes, Lines(n, EVEN).numbers, Lines(n, ODD).numbers
    return zlib.crc32(b"".join(np.asarray(part, "<i8").tobytes() for part in parts))


PLAN_VERSION_2 = """
    f61ff3eb 8ee0bc5b 9e623ba9 79db3238 3550a4fb a00a0900 4c6f6b91 5c6ced0c 634830fe
    1ff1b8ed 9171cdd9 e3250a38 06313197 82c3672f fa0eb9a0 70f34008 697c7d56 7428e14a
    2c80b9a9 1b9cdd04 8822a415 62cbd8c7 b88b36ec b5b0a8e2 80bc753d 2cd892d6 41883d86
"""


@pytest.mark.parametrize("n", range(4, 31))
def test_batch_numbers_keep_their_meaning(n):
    """Checkpoints hold these numbers. A new numbering needs a new plan version beside this one."""
    assert f"{fingerprint(n):08x}" == PLAN_VERSION_2.split()[n - 4]
