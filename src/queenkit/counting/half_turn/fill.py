"""The kernel that fills one colour's table, for the half turn.

For each set of first rows it lists the placements on the first lattice. For each group of second
rows it adds the rows that the group shares, starting from those of the group before, and then
counts the last two.
"""

from typing import NamedTuple

from numba import int32, uint64

from queenkit.counting.colours.lists import SLACK, Lists, extended, keep, span_of
from queenkit.counting.colours.transposing import SHEET
from queenkit.counting.half_turn.last_two import LONGEST, Group, count_last_two
from queenkit.counting.half_turn.squares import NO_QUEENS
from queenkit.jit import Array, inlined, kernel, subroutine
from queenkit.jit.bits import count_bits, is_raised, lowest_bit
from queenkit.jit.shuffles import LANES

EMPTY = 0
"""All empty lists share the padding here."""

TOP, LONGEST_LIST = 0, 1
"""What is noted of each level: where its lists stop, and the length of the longest."""


class Words(NamedTuple):
    """Each square as a placement, by row, way and column."""

    first: Array
    second: Array
    """Three tables: for the first queen, for the next, and for all others. The first two may close
    some columns, to take just a share of the placements."""
    windows: Array
    """As in `Group`."""


class Groups(NamedTuple):
    """The sets of second rows, in groups that share all but their last two."""

    listed: Array
    """For each group, the rows that it shares, in the order of listing."""
    kept: Array
    """How many of those begin the group before too, whose lists are still there."""
    members: Array
    """By group and lane: the set's place in the table, or -1."""
    last_rows: Array
    may_pair: Array
    """For each group, as in `Group`. If they are empty, each set is listed whole, on its own."""


class Columns(NamedTuple):
    wanted: Array
    sources: Array
    """The sets that are two columns short."""
    starts: Array
    pairs: Array
    """From `list_pairs`."""


class Scratch(NamedTuple):
    slice: int
    """The most placements of the first lattice that are extended together."""
    lists: Lists
    levels: Array
    free: Array
    squares: Array
    sums: Array
    """As in `Group`."""


@kernel
def fill(
    table: Array,
    words: Words,
    first_rows: Array,
    groups: Groups,
    columns: Columns,
    scratch: Scratch,
    stop: Array,
) -> bool:
    """Add the placements to a table, by first rows, second rows and second columns.

    Where the first lattice has queens, only one of each placement and its mirror image is counted.
    Returns False if the lists do not fit, or if `stop` is raised.
    """
    lists, levels, every = scratch.lists, scratch.levels, (1 << words.first.shape[2]) - 1
    for first in range(len(first_rows)):
        if not _list_first(words.first, first_rows[first], lists, levels, stop):
            return False
        (start, end), top = span_of(lists, every), levels[count_bits(every), TOP]
        if top + scratch.slice + SLACK > len(lists.low):
            return False
        # The lists that grow from a short slice stay in the processor's cache.
        for slices in range((end - start + scratch.slice - 1) // scratch.slice, 0, -1):
            length = (end - start) // slices
            _begin_with(lists, levels, start, length, top)
            if not _fill_slice(table[first], words, groups, columns, scratch, stop):
                return False
            start += length
    return True


@inlined
def _fill_slice(
    table: Array, words: Words, groups: Groups, columns: Columns, scratch: Scratch, stop: Array
) -> bool:
    lists, levels, is_paired = scratch.lists, scratch.levels, len(columns.sources) > 0
    # The lists of the third last row are counted as they are made, and never stored.
    stored = groups.listed.shape[1] - is_paired
    for index in range(len(groups.listed)):
        rows, members = groups.listed[index], groups.members[index]
        for level in range(groups.kept[index], stored):
            row = words.second[min(level, 2), rows[level]]
            if not _add_row(lists, levels, level, row, columns.wanted[-1], stop):
                return False
        if not is_paired:
            _take_lengths(lists, columns.wanted, table[members[0]])
            continue
        last_rows, may_pair = groups.last_rows[index], groups.may_pair[index]
        group = Group(last_rows, may_pair, words.windows, *scratch[3:])
        row = words.second[min(stored, 2), rows[stored]]
        if not _count_group(lists, levels, stored, row, columns, group, stop):
            return False
        _take_sums(scratch.sums, members, table)
    return True


@inlined
def _list_first(words: Array, rows: int, lists: Lists, levels: Array, stop: Array) -> bool:
    """The first queen stands in only one of her two ways."""
    every, level = (1 << words.shape[2]) - 1, 0
    start = keep(lists, 0, EMPTY, EMPTY)
    lists.low[start], lists.high[start] = int32(NO_QUEENS), int32(NO_QUEENS >> 32)
    levels[0, TOP], levels[0, LONGEST_LIST] = keep(lists, 0, start, start + 1), 1
    for row in range(len(words) - 1, -1, -1):
        if rows >> row & 1:
            if not _add_row(lists, levels, level, words[row][: 2 if level else 1], every, stop):
                return False
            level += 1
    return True


@inlined
def _begin_with(lists: Lists, levels: Array, start: int, length: int, to: int) -> None:
    """Copy these placements, as the list of no columns."""
    for index in range(length):
        source, target = uint64(start + index), uint64(to + index)
        lists.low[target], lists.high[target] = lists.low[source], lists.high[source]
    levels[0, TOP], levels[0, LONGEST_LIST] = keep(lists, 0, to, to + length), length


@subroutine
def _add_row(
    lists: Lists, levels: Array, level: int, row: Array, highest: int, stop: Array
) -> bool:
    """Make the next level: the list of each set of one more column, up to the highest."""
    columns, to, longest = (2 << level) - 1, levels[level, TOP], 0
    last_start = _last_start(lists, levels, level, row)
    while columns <= highest:
        if to > last_start or is_raised(stop):
            return False
        end = _extended(lists, row, columns, to)
        if end > to:
            longest, to = max(longest, end - to), keep(lists, columns, to, end)
        else:
            keep(lists, columns, EMPTY, EMPTY)
        carried = columns + (columns & -columns)  # Gosper's rule for the next set of this size
        columns = carried | ((carried ^ columns) >> (lowest_bit(columns) + 2))
    levels[level + 1, TOP], levels[level + 1, LONGEST_LIST] = to, longest
    return True


@subroutine
def _count_group(
    lists: Lists, levels: Array, level: int, row: Array, columns: Columns, group: Group, stop: Array
) -> bool:
    start, every = levels[level, TOP], (1 << row.shape[1]) - 1
    if start > _last_start(lists, levels, level, row):
        return False
    for index in range(len(columns.sources)):
        used = columns.sources[index]
        pairs = columns.pairs[columns.starts[index] : columns.starts[index + 1]]
        if len(pairs):
            end = _extended(lists, row, used, start)
            if end - start > LONGEST or is_raised(stop):
                return False
            count_last_two(lists, start, end, every ^ used, pairs, len(row), group)
    return True


@inlined
def _last_start(lists: Lists, levels: Array, level: int, row: Array) -> int:
    """The last place from which any list of the next level is sure to fit."""
    return int(
        len(lists.low) - (level + 1) * len(row) * levels[level, LONGEST_LIST] - SLACK - SHEET
    )


@inlined
def _extended(lists: Lists, row: Array, columns: int, to: int) -> int:
    for way in range(len(row)):
        to = extended(lists, row[way], columns, to)
    return to


@inlined
def _take_lengths(lists: Lists, wanted: Array, counts: Array) -> None:
    for index in range(len(wanted)):
        start, stop = span_of(lists, wanted[index])
        counts[index] += stop - start


@inlined
def _take_sums(sums: Array, members: Array, table: Array) -> None:
    """Add each lane to its row of the table, and clear the sums."""
    for start in range(0, table.shape[1], 256):  # so many stay in the first cache
        part = sums[start * LANES : min(start + 256, table.shape[1]) * LANES]
        for lane in range(LANES):
            if members[lane] >= 0:
                counts = table[members[lane]][start:]
                for index in range(len(part) // LANES):
                    counts[uint64(index)] += part[uint64(index * LANES + lane)]
        for index in range(len(part)):
            part[uint64(index)] = 0
