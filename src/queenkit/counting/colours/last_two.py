"""Count the ways to add the last two queens to a list, without listing them.

The list is transposed, so that each diagonal has a bit for each placement that leaves it free. A
square is then the AND of two diagonals, and the ways to add two queens are the bits that their
squares share.

    placement                1 2 3 4
    ↘ diagonal of square A   1 1 0 1
    ↙ diagonal of square A   1 0 1 1      A is free in     1 0 0 1
                                          B, likewise, in  1 1 0 1      two ways

A group of up to sixteen pairs of last rows is counted at once, a pair in each lane of a vector.
The free columns come one by one. Each is held in registers while it is paired with those before it.

Two rows can take two columns in either order, and each order has its own vectors. A small group,
of up to eight, needs half the work: its spare lanes hold its rows in the other order.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import int64, uint8, uint32, uint64

from queenkit.counting.colours.lines import MOST_LINES
from queenkit.counting.colours.transposing import SHEET, STRIP, STRIP_BYTES, WORD_BYTES
from queenkit.jit import Array, inlined
from queenkit.jit.bits import lowest_bit
from queenkit.jit.shuffles import (
    BYTES,
    COUNTED_BITS,
    LANES,
    byte_ones,
    halves_added,
    picked,
    tallied,
)
from queenkit.jit.unrolling import REGISTERS, local_bytes, unrolled
from queenkit.jit.vectors import filled, load_wide, prefetch, store

SHEETS = STRIP // SHEET
"""Of a strip. Whole bytes are cheaper to move, so they are split only to be counted."""

COUNTED = (1 << COUNTED_BITS) - 1

MOST_STRIPS = REGISTERS // SHEETS
"""In one round, for one order. Each adds up to 8 to a byte."""

COLUMN_BYTES = (REGISTERS + 1) * BYTES
"""Of one column's squares. With an odd number of vectors, the columns share the cache well."""

SUMS = BYTES // 2
"""The 16-bit sums of one set of columns: one or two for each lane."""

SUMS_AHEAD = 3 * SUMS
"""The next lists add to the next sets of columns, so their sums are fetched early."""

SMALL_GROUP = LANES // 2


_held, _squares = local_bytes(REGISTERS * BYTES), local_bytes(MOST_LINES * COLUMN_BYTES)


class Group(NamedTuple):
    """The pairs of last rows that are being counted, and the room to count them in."""

    rows: Array
    """Two vectors: each lane's one last row, and its other, as places from the top."""
    may_pair: Array
    """A vector for each distance of two columns: 0 in the lanes whose rows are as far apart."""
    free: Array
    """The transposed lists: by strip and diagonal."""
    sums: Array
    """By the rank of the set of columns. They are 0 between groups."""
    counts: Array
    """The same, with one sum for each lane."""


class LastColumns(NamedTuple):
    """Where the last two queens of one list may go."""

    free: int
    windows: Array
    """For each column, where its falling and its rising diagonals begin in a transposed strip."""
    pairs: Array
    """From `pair_offsets`. Those of a list go by their later column, and then by the earlier."""
    skipped: int
    """How many of the list's own pairs come before the first that is wanted."""
    first_pair: int
    stop_pair: int


class _Column(NamedTuple):
    """A column's diagonals, and the rows of its squares."""

    free: Array
    falling: int
    rising: int
    one_row: Any
    other_row: Any


class _Squares(NamedTuple):
    """Those of the newest column, and those of a column in memory."""

    held: Array
    stored: Array
    start: int


def pair_offsets(distance: Array, rank: Array) -> Array:
    """Two numbers for each pair of columns, given also the rank of the set that it completes."""
    offsets = np.stack([distance * BYTES, rank * SUMS // 4], axis=-1).ravel()
    if offsets.max() > np.iinfo(np.uint16).max:
        raise OverflowError("The offsets of the last columns need more than 16 bits.")
    return offsets.astype(np.uint16)


@inlined
def count_last_two(start: int, stop: int, columns: LastColumns, group: Group, orders: int) -> None:
    """Add to the group's sums the ways to give these transposed placements two more queens."""
    held, stored, windows = _held(), _squares(), columns.windows
    rows = load_wide(group.rows, 0), load_wide(group.rows, LANES)
    while start < stop:
        strips = min((stop - start + STRIP - 1) // STRIP, MOST_STRIPS // orders)
        untried, pair = columns.free, columns.first_pair
        newest, earlier = 0, columns.skipped * COLUMN_BYTES
        while pair < columns.stop_pair:
            at = 2 * lowest_bit(untried)
            falling = start * WORD_BYTES + windows[uint64(at)]
            rising = start * WORD_BYTES + windows[uint64(at + 1)]
            given = _Column(group.free, falling, rising, *rows), _Squares(held, stored, newest)
            if orders == 1:
                _find_in_one_order(strips, given)
            else:
                _find_in_both(strips, given)
            while earlier < newest and pair < columns.stop_pair:
                both = _Squares(held, stored, earlier)
                if orders == 1:
                    _add(group, columns.pairs, pair, _ways_in_one_order(strips, both))
                else:
                    _add(group, columns.pairs, pair, _ways_in_both(strips, both))
                pair, earlier = pair + 1, earlier + COLUMN_BYTES
            earlier -= newest  # 0, unless more pairs are still to be skipped
            untried, newest = untried & (untried - 1), newest + COLUMN_BYTES
        start += strips * STRIP


@unrolled(MOST_STRIPS)
def _find_in_one_order(strip: int, given: tuple[_Column, _Squares]) -> None:
    column, squares = given
    one, other = _free_squares(strip, column)
    _keep(strip, one, other, squares)


@unrolled(MOST_STRIPS // 2)
def _find_in_both(strip: int, given: tuple[_Column, _Squares]) -> None:
    column, squares = given
    one, other = _free_squares(strip, column)
    _keep(2 * strip, one, other, squares)
    _keep(2 * strip + 1, other, one, squares)


@inlined
def _free_squares(strip: int, column: _Column) -> tuple[Any, Any]:
    """The squares of a column lie on neighbouring diagonals, so two loads find them all."""
    at = strip * STRIP_BYTES
    free = load_wide(column.free, at + column.falling) & load_wide(column.free, at + column.rising)
    return picked(free, column.one_row), picked(free, column.other_row)


@inlined
def _keep(place: int, for_earlier: Any, for_later: Any, squares: _Squares) -> None:
    """One row's squares are paired with the earlier columns, and the other's with the later."""
    for sheet in range(SHEETS):
        at, shift = (place * SHEETS + sheet) * BYTES, sheet * COUNTED_BITS
        store(squares.held, at, for_earlier >> shift & COUNTED)
        store(squares.stored, squares.start + at, for_later >> shift & COUNTED)


@unrolled(MOST_STRIPS)
def _ways_in_one_order(strip: int, squares: _Squares) -> Any:
    return _ways(strip, squares)


@unrolled(MOST_STRIPS // 2)
def _ways_in_both(strip: int, squares: _Squares) -> Any:
    return _ways(2 * strip, squares) + _ways(2 * strip + 1, squares)


@inlined
def _ways(place: int, squares: _Squares) -> Any:
    ways = filled(uint8(0))
    for sheet in range(SHEETS):
        at = (place * SHEETS + sheet) * BYTES
        shared = load_wide(squares.held, at) & load_wide(squares.stored, squares.start + at)
        ways = ways + byte_ones(shared)
    return ways


@inlined
def _add(group: Group, pairs: Array, pair: int, ways: Any) -> None:
    distance, target = pairs[uint64(2 * pair)], 4 * int64(pairs[uint64(2 * pair + 1)])
    prefetch(group.sums, target + SUMS_AHEAD)
    before, may_pair = load_wide(group.sums, target), load_wide(group.may_pair, distance)
    store(group.sums, target, tallied(before, ways, may_pair))


@inlined
def take_counts(group: Group, lowest: int, counts: Array) -> int:
    """Move the sums from this rank on into a row for each set of rows. Return the largest."""
    sums, parts, largest = group.sums[lowest * SUMS :], SUMS // LANES, uint32(0)
    if len(counts) <= SMALL_GROUP:
        for at in range(0, counts.shape[1] * SUMS, SUMS):
            store(sums, at, halves_added(load_wide(sums, at)))
    for index in range(counts.shape[1] * LANES):
        count = uint32(0)
        for part in range(parts):
            count = uint32(count + sums[uint64(parts * index + part)])
            sums[uint64(parts * index + part)] = 0
        group.counts[uint64(index)], largest = count, max(largest, count)
    for lane in range(len(counts)):
        row = counts[lane]
        for index in range(len(row)):
            row[uint64(index)] = group.counts[uint64(index * LANES + lane)]
    return int(int64(largest))
