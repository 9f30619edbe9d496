"""Count the ways to add the last two queens to a list, without listing them.

The method and the transposed lists are those of `colours/last_two.py`: each lane of a vector has
a pair of last rows. Two things differ. A row may meet a column in two ways, so the squares go by
*slot*, which is a column and a way. And whether two last queens attack each other depends on more
than how far apart they are, so a table has the answer for each two slots.
"""

from typing import Any, NamedTuple

from numba import int64, uint8, uint64

from queenkit.counting.colours.copying import CHUNK
from queenkit.counting.colours.lists import Lists, pad
from queenkit.counting.colours.transposing import SHEET, transposed
from queenkit.counting.half_turn.lanes import lane_sums, load_sums, only_lanes
from queenkit.jit import Array, inlined, kernel
from queenkit.jit.bits import lowest_bit
from queenkit.jit.shuffles import BYTES, LANES, byte_ones, picked
from queenkit.jit.vectors import filled, load_wide, store

MOST_SHEETS = 15
"""In one round. Each adds up to 16 to a byte."""

FREE_BYTES = 4 * BYTES
"""Of a transposed sheet."""

SLOT_BYTES = (2 * MOST_SHEETS + 1) * BYTES
"""Of a slot's squares. The odd vector keeps the slots from contending for the cache."""

COLUMN_BITS = 5
SLOTS = 1 << COLUMN_BITS

LONGEST = 1 << 21
"""Of a list. Two of 21 columns can be filled in under 2,048 ways, so a sum fits in 32 bits."""


class Group(NamedTuple):
    """The pairs of last rows that are being counted, and the room to count them in."""

    rows: Array
    """Two vectors: each lane's one last row, and its other, as places in a window."""
    may_pair: Array
    """By the slot of the one row and that of the other: the lanes where the two are safe."""
    windows: Array
    """For each slot, where the two diagonals of its squares begin in a transposed sheet."""
    free: Array
    """By sheet and diagonal."""
    squares: Array
    """By slot and sheet, two vectors: the free squares of the one row, and of the other."""
    sums: Array
    """By set of columns and lane."""


@kernel
def list_pairs(sets: Array, places: Array, every: int, starts: Array, pairs: Array) -> None:
    """For each set of columns, list the pairs that complete it to a set that has a place.

    A pair is one number: the place, and then the two columns.
    """
    to = 0
    for index in range(len(sets)):
        starts[index], ones = to, every ^ sets[index]
        while ones:
            one, others = lowest_bit(ones), ones & (ones - 1)
            ones = others
            while others:
                other, others = lowest_bit(others), others & (others - 1)
                place = places[sets[index] | 1 << one | 1 << other]
                pairs[to] = (place << COLUMN_BITS | one) << COLUMN_BITS | other
                to += place >= 0
    starts[len(sets)] = to


@inlined
def count_last_two(
    lists: Lists, start: int, stop: int, free: int, pairs: Array, ways: int, group: Group
) -> None:
    """Add to the group's sums the ways to put two more queens in these free columns."""
    for past in range(0, SHEET, CHUNK):
        pad(lists, stop + past)
    while start < stop:
        sheets = min((stop - start + SHEET - 1) // SHEET, MOST_SHEETS)
        for sheet in range(sheets):
            quarters = transposed(lists, start + sheet * SHEET, SHEET // CHUNK)
            for index, quarter in enumerate(quarters):
                store(group.free, sheet * FREE_BYTES + index * BYTES, quarter)
        _find_free_squares(sheets, free, ways, group)
        if ways == 1:
            _count_pairs_of_one_way(sheets, pairs, group)
        else:
            _count_pairs_of_two_ways(sheets, pairs, group)
        start += sheets * SHEET


@inlined
def _count_pairs_of_one_way(sheets: int, pairs: Array, group: Group) -> None:
    """Two rows can take two columns in either order."""
    squares = group.squares
    for pair in pairs:
        one, other, target = _unpacked(pair)
        straight = crossed = filled(uint8(0))
        for at in range(0, 2 * sheets * BYTES, 2 * BYTES):
            here, there = one * SLOT_BYTES + at, other * SLOT_BYTES + at
            straight = straight + _both_free(squares, here, there + BYTES)
            crossed = crossed + _both_free(squares, there, here + BYTES)
        found = _if_safe(straight, one, other, group) + _if_safe(crossed, other, one, group)
        store(group.sums, target, load_sums(group.sums, target) + lane_sums(found))


@inlined
def _count_pairs_of_two_ways(sheets: int, pairs: Array, group: Group) -> None:
    for pair in pairs:
        one, other, target = _unpacked(pair)
        straight = _in_four_ways(sheets, 2 * one, 2 * other, group)
        crossed = _in_four_ways(sheets, 2 * other, 2 * one, group)
        store(group.sums, target, load_sums(group.sums, target) + straight + crossed)


@inlined
def _in_four_ways(sheets: int, one: int, other: int, group: Group) -> Any:
    """With the one row in this slot or the next, and likewise the other row."""
    squares = group.squares
    aa = ab = ba = bb = filled(uint8(0))
    for at in range(0, 2 * sheets * BYTES, 2 * BYTES):
        here, there = one * SLOT_BYTES + at, other * SLOT_BYTES + at + BYTES
        one_a, one_b = load_wide(squares, here), load_wide(squares, here + SLOT_BYTES)
        other_a, other_b = load_wide(squares, there), load_wide(squares, there + SLOT_BYTES)
        aa, ab = aa + byte_ones(one_a & other_a), ab + byte_ones(one_a & other_b)
        ba, bb = ba + byte_ones(one_b & other_a), bb + byte_ones(one_b & other_b)
    first = _if_safe(aa, one, other, group) + _if_safe(ab, one, other + 1, group)
    second = _if_safe(ba, one + 1, other, group) + _if_safe(bb, one + 1, other + 1, group)
    return lane_sums(first) + lane_sums(second)


@inlined
def _find_free_squares(sheets: int, free: int, ways: int, group: Group) -> None:
    one_row, other_row = load_wide(group.rows, 0), load_wide(group.rows, LANES)
    while free:
        column, free = lowest_bit(free), free & (free - 1)
        for slot in range(ways * column, ways * column + ways):
            plus, minus = group.windows[uint64(2 * slot)], group.windows[uint64(2 * slot + 1)]
            for sheet in range(sheets):
                at, to = sheet * FREE_BYTES, slot * SLOT_BYTES + 2 * sheet * BYTES
                both = load_wide(group.free, at + plus) & load_wide(group.free, at + minus)
                store(group.squares, to, picked(both, one_row))
                store(group.squares, to + BYTES, picked(both, other_row))


@inlined
def _both_free(squares: Array, here: int, there: int) -> Any:
    return byte_ones(load_wide(squares, here) & load_wide(squares, there))


@inlined
def _if_safe(counts: Any, one: int, other: int, group: Group) -> Any:
    return only_lanes(counts, group.may_pair[uint64(one * SLOTS + other)])


@inlined
def _unpacked(pair: int) -> tuple[int, int, int]:
    """The two columns, and where the sums of their set begin."""
    pair = int64(pair)
    return pair >> COLUMN_BITS & SLOTS - 1, pair & SLOTS - 1, (pair >> 2 * COLUMN_BITS) * LANES
