"""List the safe placements of one colour, a row at a time.

All that is kept of a placement is one word, with a bit for each diagonal that it holds. Placements
that fill the same columns form a list, so adding a queen to them is one pass with no branch.

    the list of columns {0, 2, 5}  =  that of {2, 5}, with a queen added in column 0
                                   +  that of {0, 5}, with a queen added in column 2
                                   +  that of {0, 2}, with a queen added in column 5
"""

from typing import NamedTuple

import numpy as np
from numba import int32, int64, uint64

from queenkit.jit import Array, inlined, subroutine
from queenkit.jit.bits import count_bits, lowest_bit
from queenkit.jit.vectors import (
    HAS_GFNI,
    WIDEST,
    both_packed,
    filled,
    load_wide,
    prefetch,
    store,
    zero_lanes,
)

CHUNK = WIDEST // 32
"""The placements in a vector."""

STEP = 16
"""The placements that are read at a time, a cache line of each half.

A list starts on a whole step, and is padded to one.
"""

PADDING = -1
"""It holds every diagonal, so no queen can be added to it."""

SLACK = 2 * CHUNK
"""How far past the end of a list a pass may write."""

AHEAD = 448
"""Neighbouring sets of columns read neighbouring lists, so what lies this far on is needed soon.

A level outgrows the cache, and the processor cannot foresee so many short reads by itself.
"""

IN_CACHE = 8192
"""Lists that stop before this are those of a small board. They are short, and need no fetching."""

NO_ROOM = -1

RISING = 32
"""The bits of the falling diagonals come first, and those of the rising ones from here."""


class Lists(NamedTuple):
    low: Array
    high: Array
    """The halves of each placement's word. Kept apart, twice as many fit in a vector."""
    spans: Array
    """For each set of columns, where its list starts and stops."""


def diagonals_of(rows: Array, columns: Array) -> tuple[Array, Array]:
    """The two diagonals of each square, numbered within its colour."""
    rows = rows[:, None]
    return (rows - columns + RISING - 2) // 2, RISING + (rows + columns) // 2


def words_of(rows: Array, columns: Array) -> Array:
    """Each square, as a placement of one queen."""
    falling, rising = map(bit_of, diagonals_of(rows, columns))
    words: Array = falling | rising
    return words


def bit_of(diagonals: Array) -> Array:
    """The word of each diagonal: even ones in the low half, in the order cheapest to transpose.

    A square of the second lattice has two even diagonals or two odd ones, so it is all in one half.
    """
    place = diagonals // 2 if HAS_GFNI else diagonals // 2 % 4 * 8 + diagonals // 8
    words: Array = np.int64(1) << (diagonals % 2 * 32 + place)
    return words


@subroutine
def add_row(lists: Lists, row: Array, size: int, highest: int, top: int, in_one_half: bool) -> int:
    """Make the list of each set of `size` columns up to the highest, from `top` on.

    Return where they stop.
    """
    columns, to = (1 << size) - 1, top
    while columns <= highest:
        if not has_room(lists, top, to):
            return NO_ROOM
        stop = extended(lists, row, columns, to, in_one_half)
        to, columns = keep(lists, columns, to, stop), _next_set(columns)
    return to


@inlined
def has_room(lists: Lists, top: int, to: int) -> bool:
    """A new list is no longer than all the older ones together, which stop at `top`."""
    return to + top + SLACK <= len(lists.low)


@inlined
def extended(lists: Lists, row: Array, columns: int, to: int, in_one_half: bool = False) -> int:
    """Write the placements that fill these columns, the last queen being in this row.

    It is quicker if each square of the row is known to lie `in_one_half` of a word.
    """
    untried = columns
    while untried:
        index, stop = span_of(lists, columns ^ (untried & -untried))
        queen = row[uint64(lowest_bit(untried))]
        low, high = int32(queen), int32(queen >> 32)
        if in_one_half:  # the 0 lets LLVM drop the work on the other half
            one, other = (lists.low, lists.high) if low else (lists.high, lists.low)
            to = _copy_safe(one, other, int32(low | high), int32(0), index, stop, to)
        else:
            to = _copy_safe(lists.low, lists.high, low, high, index, stop, to)
        untried &= untried - 1
    return to


@inlined
def _copy_safe(
    ones: Array, others: Array, queen_one: int, queen_other: int, index: int, stop: int, to: int
) -> int:
    """Copy the placements that leave a square free, with a queen on it. All go by their halves."""
    halves, queen = (ones, others), (queen_one, queen_other)
    while stop <= IN_CACHE:
        to, index = _copy_chunk(halves, queen, index, to), index + CHUNK
        if index >= stop:
            return to
    while True:  # reading an empty list's padding is cheaper than a branch
        prefetch(ones, index + AHEAD)
        prefetch(others, index + AHEAD)
        for _ in range(STEP // CHUNK):
            to, index = _copy_chunk(halves, queen, index, to), index + CHUNK
        if index >= stop:
            return to


@inlined
def _copy_chunk(halves: tuple[Array, Array], queen: tuple[int, int], index: int, to: int) -> int:
    one, other = load_wide(halves[0], index), load_wide(halves[1], index)
    safe = zero_lanes((one & queen[0]) | (other & queen[1]))
    one, other = both_packed(one | queen[0], other | queen[1], safe)
    store(halves[0], to, one)
    store(halves[1], to, other)
    return to + count_bits(safe)


@inlined
def keep(lists: Lists, columns: int, start: int, stop: int) -> int:
    """Note and pad the list of these columns. Return where the next one may start."""
    set_span(lists, columns, start, stop)
    for past in range(0, STEP, CHUNK):
        pad(lists, stop + past)
    return (stop + STEP) & -STEP


@inlined
def pad(lists: Lists, stop: int) -> None:
    store(lists.low, stop, filled(int32(PADDING)))
    store(lists.high, stop, filled(int32(PADDING)))


@inlined
def set_span(lists: Lists, columns: int, start: int, stop: int) -> None:
    lists.spans[uint64(2 * columns)], lists.spans[uint64(2 * columns + 1)] = start, stop


@inlined
def span_of(lists: Lists, columns: int) -> tuple[int, int]:
    return int64(lists.spans[uint64(2 * columns)]), int64(lists.spans[uint64(2 * columns + 1)])


@inlined
def _next_set(columns: int) -> int:
    """The next larger mask with as many bits (Gosper's rule)."""
    carried = columns + (columns & -columns)
    return carried | ((carried ^ columns) >> (lowest_bit(columns) + 2))
