"""Count the ways to add the last two queens to a list, without listing them.

The list is transposed, so that each diagonal has a bit for each placement that leaves it free. A
square is then the AND of two diagonals, and the ways to add two queens are the bits that their
squares share.

    placement                1 2 3 4
    ↘ diagonal of square A   1 1 0 1
    ↙ diagonal of square A   1 0 1 1      A is free in     1 0 0 1
                                          B, likewise, in  1 1 0 1      two ways

The free columns come one by one, and each is paired with those before it.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import int64, uint64

from queenkit.counting.colours.group import Group, add_ways
from queenkit.counting.colours.lists import Lists, span_of
from queenkit.counting.colours.squares import (
    COLUMN_BYTES,
    Column,
    Squares,
    find_squares,
    ways_to_pair,
)
from queenkit.counting.colours.transposing import HALF_BYTES, SHEET
from queenkit.jit import Array, inlined, subroutine
from queenkit.jit.bits import lowest_bit
from queenkit.jit.shuffles import LANES
from queenkit.jit.unrolling import REGISTERS, in_registers
from queenkit.jit.vectors import load_wide

SOURCE = np.dtype([(name, np.int64) for name in ("columns", "skipped", "first_pair", "stop_pair")])
"""A set that is two columns short. Of its pairs, some are skipped, and then a run is wanted."""


class LastColumns(NamedTuple):
    """Where the last two queens of some lists may go."""

    sources: Array
    pairs: Array
    """From `pair_offsets`. Those of a source go by their later column, and then by the earlier."""
    windows: Array
    """For each column, where its falling and its rising diagonals begin in a transposed strip."""


@subroutine
def count_last_two(lists: Lists, last: LastColumns, group: Group, is_small: bool) -> None:
    """Add to the group's sums the ways to finish the transposed lists of these sources."""
    rows = load_wide(group.rows, 0), load_wide(group.rows, LANES)
    for source in last.sources:
        start, stop = span_of(lists, source.columns)
        if is_small:  # a constant lets LLVM drop the other number of orders
            _count_list(start, stop, source, last, group, rows, int64(1))
        else:
            _count_list(start, stop, source, last, group, rows, int64(2))


@inlined
def _count_list(
    start: int, stop: int, source: Any, last: LastColumns, group: Group, rows: Any, orders: int
) -> None:
    """In rounds, of as many whole strips as the registers hold."""
    most = REGISTERS // orders
    while stop - start > (most - 1) * SHEET:  # with a constant, no sheet needs a branch
        _count_round(start, most, source, last, group, rows, orders)
        start += most * SHEET
    if start < stop:
        _count_round(start, (stop - start + SHEET - 1) // SHEET, source, last, group, rows, orders)


@inlined
def _count_round(
    start: int, sheets: int, source: Any, last: LastColumns, group: Group, rows: Any, orders: int
) -> None:
    """The pairs that are not wanted come first. They are skipped by starting `earlier` that far on.

    Each column takes its own number of pairs from it, until what is left is an earlier column.
    """
    held, windows, stop_pair = in_registers(), last.windows, source.stop_pair
    untried, pair = ~source.columns, source.first_pair
    newest, earlier = 0, source.skipped * COLUMN_BYTES  # where those columns' squares are
    while pair < stop_pair:
        at, offset = 2 * lowest_bit(untried), start * HALF_BYTES
        falling, rising = offset + windows[uint64(at)], offset + windows[uint64(at + 1)]
        column = Column(group.falling, falling, group.rising, rising, rows)
        find_squares(sheets, orders, column, Squares(held, group.squares, newest))
        while earlier < newest and pair < stop_pair:
            ways = ways_to_pair(sheets, orders, Squares(held, group.squares, earlier))
            add_ways(group, last.pairs, pair, ways)
            pair, earlier = pair + 1, earlier + COLUMN_BYTES
        earlier -= newest
        untried, newest = untried & (untried - 1), newest + COLUMN_BYTES
