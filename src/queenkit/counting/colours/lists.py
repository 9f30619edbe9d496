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

from queenkit.counting.colours.copying import CACHE_LINE, CHUNK, copy_safe
from queenkit.jit import Array, inlined, subroutine
from queenkit.jit.bits import lowest_bit
from queenkit.jit.vectors import HAS_GFNI, filled, store

PADDING = -1
"""It holds every diagonal, so no queen can be added to it."""

SLACK = 2 * CHUNK
"""How far past the end of a list a pass may write. No step is longer."""

NO_ROOM = -1

RISING = 32
"""The bits of the falling diagonals come first, and those of the rising ones from here."""


class Lists(NamedTuple):
    low: Array
    high: Array
    """The halves of each placement's word. Kept apart, twice as many fit in a vector."""
    spans: Array
    """For each set of columns, where its list starts and stops."""
    step: int = CACHE_LINE
    """The placements that are read at a time. A list starts on a step, and is padded to one."""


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

    It is quicker for the second lattice, each of whose squares lies `in_one_half` of a word.
    """
    untried = columns
    while untried:
        index, stop = span_of(lists, columns ^ (untried & -untried))
        queen = row[uint64(lowest_bit(untried))]
        low, high = int32(queen), int32(queen >> 32)
        if in_one_half:  # the 0 lets LLVM drop the work on the other half
            halves = (lists.low, lists.high) if low else (lists.high, lists.low)
            to = copy_safe(halves, (int32(low | high), int32(0)), index, stop, to, lists.step)
        else:
            to = copy_safe((lists.low, lists.high), (low, high), index, stop, to, lists.step)
        untried &= untried - 1
    return to


@inlined
def keep(lists: Lists, columns: int, start: int, stop: int) -> int:
    """Note the list of these columns and pad it to a step. Return where the next may start."""
    set_span(lists, columns, start, stop)
    pad(lists, stop)
    if lists.step > CHUNK:
        pad(lists, stop + CHUNK)
    return (stop + lists.step) & -lists.step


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
