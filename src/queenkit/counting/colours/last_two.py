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
from numba import int64, uint32, uint64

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
from queenkit.jit.unrolling import REGISTERS, in_registers, unrolled
from queenkit.jit.vectors import load_wide, prefetch, store

SHEETS = STRIP // SHEET
"""Of a strip. Whole bytes are cheaper to move, so they are split only to be counted."""

COUNTED = (1 << COUNTED_BITS) - 1

COLUMN_BYTES = (REGISTERS + 1) * BYTES
"""Of one column's squares. With an odd number of vectors, the columns share the cache well."""

SUMS = BYTES // 2
"""The 16-bit sums of one set of columns: one or two for each lane."""

SUMS_AHEAD = 3 * SUMS
"""The next lists add to the next sets of columns, so their sums are fetched early."""

SMALL_GROUP = LANES // 2


Rows = tuple[Any, Any]
"""Those of a `Group`, once loaded."""


class Group(NamedTuple):
    """The pairs of last rows that are being counted, and the room to count them in."""

    rows: Array
    """Two vectors: each lane's one last row, and its other, as places from the top."""
    may_pair: Array
    """A vector for each distance of two columns: 0 in the lanes whose rows are as far apart."""
    free: Array
    """The transposed lists: by strip and diagonal."""
    squares: Array
    """Of the columns so far."""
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
    """The diagonals of a column, and the rows that are wanted of it."""

    free: Array
    falling: int
    rising: int
    rows: Rows


class _Squares(NamedTuple):
    """Those of the newest column, and those of a column in memory: by sheet and order."""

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
def count_last_two(
    start: int, stop: int, columns: LastColumns, group: Group, rows: Rows, orders: int
) -> None:
    """Add to the group's sums the ways to give these transposed placements two more queens."""
    held, windows = in_registers(), columns.windows
    while start < stop:
        # A round has a register for each sheet and order, and each adds up to 8 to a byte.
        sheets = min((stop - start + SHEET - 1) // SHEET, REGISTERS // orders)
        untried, pair = columns.free, columns.first_pair
        newest, earlier = 0, columns.skipped * COLUMN_BYTES
        while pair < columns.stop_pair:
            at, offset = 2 * lowest_bit(untried), start * WORD_BYTES
            falling, rising = offset + windows[uint64(at)], offset + windows[uint64(at + 1)]
            column = _Column(group.free, falling, rising, rows)
            _find(sheets, orders, column, _Squares(held, group.squares, newest))
            while earlier < newest and pair < columns.stop_pair:
                ways = _ways(sheets, orders, _Squares(held, group.squares, earlier))
                _add(group, columns.pairs, pair, ways)
                pair, earlier = pair + 1, earlier + COLUMN_BYTES
            earlier -= newest  # 0, unless more pairs are still to be skipped
            untried, newest = untried & (untried - 1), newest + COLUMN_BYTES
        start += sheets * SHEET


@inlined
def _find(sheets: int, orders: int, column: _Column, squares: _Squares) -> None:
    strips = (sheets + SHEETS - 1) // SHEETS
    if orders == 1:
        _find_in_one_order(strips, (column, squares))
    else:
        _find_in_both_orders(strips, (column, squares))


@unrolled(REGISTERS // SHEETS)
def _find_in_one_order(strip: int, given: tuple[_Column, _Squares]) -> None:
    one, other = _free_squares(strip, given[0])
    _keep(strip * SHEETS, 1, one, other, given[1])


@unrolled(REGISTERS // SHEETS // 2)
def _find_in_both_orders(strip: int, given: tuple[_Column, _Squares]) -> None:
    one, other = _free_squares(strip, given[0])
    _keep(2 * strip * SHEETS, 2, one, other, given[1])
    _keep(2 * strip * SHEETS + 1, 2, other, one, given[1])


@inlined
def _free_squares(strip: int, column: _Column) -> tuple[Any, Any]:
    """The squares of a column lie on neighbouring diagonals, so two loads find them all."""
    at = strip * STRIP_BYTES
    free = load_wide(column.free, at + column.falling) & load_wide(column.free, at + column.rising)
    return picked(free, column.rows[0]), picked(free, column.rows[1])


@inlined
def _keep(place: int, orders: int, for_earlier: Any, for_later: Any, squares: _Squares) -> None:
    """One row's squares are paired with the earlier columns, and the other's with the later."""
    for sheet in range(SHEETS):
        at, shift = (place + sheet * orders) * BYTES, sheet * COUNTED_BITS
        store(squares.held, at, for_earlier >> shift & COUNTED)
        store(squares.stored, squares.start + at, for_later >> shift & COUNTED)


@inlined
def _ways(sheets: int, orders: int, squares: _Squares) -> Any:
    if orders == 1:
        return _ways_in_one_order(sheets, squares)
    return _ways_in_both_orders(sheets, squares)


@unrolled(REGISTERS)
def _ways_in_one_order(sheet: int, squares: _Squares) -> Any:
    return _shared_bits(sheet, squares)


@unrolled(REGISTERS // 2)
def _ways_in_both_orders(sheet: int, squares: _Squares) -> Any:
    return _shared_bits(2 * sheet, squares) + _shared_bits(2 * sheet + 1, squares)


@inlined
def _shared_bits(place: int, squares: _Squares) -> Any:
    held = load_wide(squares.held, place * BYTES)
    return byte_ones(held & load_wide(squares.stored, squares.start + place * BYTES))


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
