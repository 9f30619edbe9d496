"""A group of up to sixteen pairs of last rows, with a lane of a vector for each, and its sums.

Two rows can take two columns in either order, and each order has its own vectors. A small group,
of up to eight, needs half the work: its spare lanes hold its rows in the other order.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import int64, uint8, uint32, uint64

from queenkit.jit import Array, inlined
from queenkit.jit.bits import lowest_bit
from queenkit.jit.shuffles import BYTES, LANE_BYTES, LANES, halves_added, tallied
from queenkit.jit.vectors import filled, load_wide, prefetch, store

SUMS = BYTES // 2
"""The 16-bit sums of one set of columns: one or two for each lane."""

SUMS_AHEAD = 3 * SUMS
"""The next lists add to the next sets of columns, so their sums are fetched early."""

SMALL_GROUP = LANES // 2


class Group(NamedTuple):
    """The pairs of last rows that are being counted, and the room to count them in."""

    rows: Array
    """Two vectors: each lane's one last row, and its other, as places from the top."""
    may_pair: Array
    """A vector for each distance of two columns: 0 in the lanes whose rows are as far apart."""
    falling: Array
    rising: Array
    """The bytes of the lists' halves. Once transposed, they go by strip and diagonal."""
    squares: Array
    """Of the columns so far."""
    sums: Array
    """By the rank of the set of columns. They are 0 between groups."""
    counts: Array
    """The same, with one sum for each lane."""


def pair_offsets(distance: Array, rank: Array) -> Array:
    """Two numbers for each pair of columns, given also the rank of the set that it completes."""
    offsets = np.stack([distance * BYTES, rank * SUMS // 4], axis=-1).ravel()
    if offsets.max() > np.iinfo(np.uint16).max:
        raise OverflowError("The offsets of the last columns need more than 16 bits.")
    return offsets.astype(np.uint16)


@inlined
def added_row(chain: Array, level: int) -> int:
    """The row that a chain adds at this level."""
    return lowest_bit(chain[level] ^ chain[level - 1])


@inlined
def set_last_rows(group: Group, chains: Array, places: Array) -> None:
    size = chains.shape[1] - 1
    for distance in range(LANES):
        store(group.may_pair, distance * BYTES, filled(uint8(1)))
    for lane, chain in enumerate(chains):
        one, other = places[added_row(chain, size - 1)], places[added_row(chain, size)]
        _set_lane(group, lane, one, other)
        if len(chains) <= SMALL_GROUP:
            _set_lane(group, SMALL_GROUP + lane, other, one)


@inlined
def _set_lane(group: Group, lane: int, one: int, other: int) -> None:
    group.rows[lane], group.rows[LANES + lane] = one, other
    for byte in range(LANE_BYTES):
        group.may_pair[abs(one - other) * BYTES + lane * LANE_BYTES + byte] = 0


@inlined
def add_ways(group: Group, pairs: Array, pair: int, ways: Any) -> None:
    """Add a byte of ways for each part of a lane, unless its two queens would share a diagonal."""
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
