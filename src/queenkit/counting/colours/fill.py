"""The kernel that fills one colour's table.

For each set of first rows it lists the placements on the first lattice. For each group of the
cover it adds the group's shared rows of the second lattice, starting from those of the group
before, and then counts the last two.
"""

from typing import NamedTuple

from numba import boolean, uint64

from queenkit.counting.colours.covers import Cover
from queenkit.counting.colours.group import (
    SMALL_GROUP,
    Group,
    added_row,
    set_last_rows,
    take_counts,
)
from queenkit.counting.colours.last_two import LastColumns, count_last_two
from queenkit.counting.colours.lists import (
    NO_ROOM,
    Lists,
    add_row,
    extended,
    has_room,
    keep,
    set_span,
    span_of,
)
from queenkit.counting.colours.transposing import pad_to_transpose, transpose_in_place, whole_strips
from queenkit.jit import Array, inlined, kernel, subroutine
from queenkit.jit.bits import count_bits, is_raised

AT_ONCE = 4096
"""Short lists are made, and then counted, until they hold about so many placements together.

A load must wait for any unaligned store that it overlaps, so a new list is slow to read.
"""

LEAST_COUNTED = 3
"""With fewer second rows all are listed, and each set must be a group of its own.

Transposing overwrites a list, and with two rows it would be the first lattice's, which is reused.
"""


class Lattices(NamedTuple):
    """Where a colour's queens may stand. Rows and columns go by their bits in a set."""

    first: Array
    """By row, and by each of the colour's even columns: the square's diagonals, as a word."""
    second: Array
    """The same, by row and odd column."""
    places: Array
    """Of each row of the second lattice, from the top."""
    windows: Array
    """As in `LastColumns`."""


class Columns(NamedTuple):
    """The sets of odd columns that are wanted, and the ways to reach them with two last columns."""

    wanted: Array
    lowest: int
    """The rank of the first."""
    sources: Array
    pairs: Array
    """As in `LastColumns`."""


class Scratch(NamedTuple):
    lists: Lists
    group: Group
    tops: Array
    """Where the lists with each number of second rows stop."""


@kernel
def fill(
    table: Array,
    lattices: Lattices,
    first_rows: Array,
    cover: Cover,
    columns: Columns,
    share: int,
    shares: int,
    scratch: Scratch,
    stop: Array,
) -> int:
    """Count the placements by first rows, second rows and odd columns. Return the largest count.

    Of the placements on the first lattice, only one in `shares` is used, from number `share` on.
    Returns NO_ROOM if the lists do not fit, or if `stop` is raised.
    """
    (chains, starts), (lists, _, tops) = cover, scratch
    size, largest = chains.shape[1] - 1, 0
    # The lists of the third last row are counted as they are made, and never stored.
    stored = size - 3 if size >= LEAST_COUNTED else size
    for first in range(len(first_rows)):
        tops[0] = _list_first(lattices.first, first_rows[first], share, shares, lists)
        if tops[0] == NO_ROOM:
            return NO_ROOM
        for group in range(len(starts) - 1):
            begin, end = starts[group], starts[group + 1]
            chain, counts, is_new = chains[begin], table[first, begin:end], group == 0
            for level in range(1, stored + 1):
                is_new = is_new or chain[level] != chains[begin - 1, level]
                if is_new:
                    row, top = lattices.second[added_row(chain, level)], tops[level - 1]
                    tops[level] = add_row(lists, row, level, columns.wanted[-1], top, boolean(True))
                    if tops[level] == NO_ROOM:
                        return NO_ROOM
            if size < LEAST_COUNTED:
                found = _take_lengths(lists, columns.wanted, counts[0])
            else:
                found = _count_group(lattices, chains[begin:end], columns, scratch, counts)
            if found == NO_ROOM or is_raised(stop):
                return NO_ROOM
            largest = max(largest, found)
    return largest


@inlined
def _list_first(words: Array, rows: int, share: int, shares: int, lists: Lists) -> int:
    """Leave the first lattice's placements at the front, as the list of no columns."""
    every_column = (1 << words.shape[1]) - 1
    lists.low[0] = lists.high[0] = 0  # the one placement of no queens
    top = keep(lists, 0, 0, 1)
    for row in range(len(words) - 1, -1, -1):
        if rows >> row & 1:
            top = add_row(
                lists, words[row], count_bits(rows >> row), every_column, top, boolean(False)
            )
            if top == NO_ROOM:
                return NO_ROOM
    kept, (start, stop) = 0, span_of(lists, every_column)
    for index in range(start + share, stop, shares):
        lists.low[kept], lists.high[kept] = lists.low[index], lists.high[index]
        kept += 1
    return keep(lists, 0, 0, kept)


@inlined
def _take_lengths(lists: Lists, wanted: Array, counts: Array) -> int:
    """With so few second rows, the placements are simply listed."""
    largest = 0
    for index in range(len(wanted)):
        start, stop = span_of(lists, wanted[index])
        counts[index], largest = stop - start, max(largest, stop - start)
    return largest


@subroutine
def _count_group(
    lattices: Lattices, chains: Array, columns: Columns, scratch: Scratch, counts: Array
) -> int:
    """Count sets of rows that differ only in their last two. Return the largest count."""
    (lists, group, tops), sources, listed = scratch, columns.sources, chains.shape[1] - 3
    set_last_rows(group, chains, lattices.places)
    words, top, counted = lattices.second[added_row(chains[0], listed)], tops[listed - 1], 0
    while counted < len(sources):
        made, begin = counted, whole_strips(top)
        end = begin
        while made < len(sources) and end < begin + AT_ONCE and has_room(lists, top, end):
            used = sources[uint64(made)].columns
            stop = extended(lists, words, used, end, True)
            set_span(lists, used, end, stop)
            made, end = made + 1, pad_to_transpose(lists, stop)
        if made == counted:
            break
        transpose_in_place(lists, begin, end)
        last = LastColumns(sources[counted:made], columns.pairs, lattices.windows)
        count_last_two(lists, last, group, len(chains) <= SMALL_GROUP)
        counted = made
    largest = take_counts(group, columns.lowest, counts)  # which also clears the sums
    return largest if counted == len(sources) else NO_ROOM
