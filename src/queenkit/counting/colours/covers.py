"""Choose the order in which to add each set's rows, so that sets share their listing.

Any two rows of a set may be its last, and sets that differ only in those are counted from one
list. So cover the sets with few subsets that are two rows smaller, those with subsets that are one
row smaller again, and so on. A queen near the middle fits less often than one at the edge, so
subsets of central rows have shorter lists, and are preferred.

The choice changes the time that a count takes, and never its result.
"""

from __future__ import annotations

from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from queenkit.counting.colours.group import SMALL_GROUP
from queenkit.counting.colours.lines import MOST_LINES, Lines, Sets
from queenkit.counting.colours.set_cover import Family, assigned
from queenkit.jit import Array
from queenkit.jit.shuffles import LANES

EDGE_COST = 0.7
"""An edge row makes the lists that hold it cost this much more than a middle row does."""


class Cover(NamedTuple):
    chains: Array
    """For each set, its subsets of 0, 1, 2 ... rows. Those that begin alike are neighbours."""
    starts: Array
    """Where each group begins, and the last ends. A group shares all but its last two rows."""

    @classmethod
    def of_chains(cls, chains: Array) -> Cover:
        """A group has a lane for each of its sets. A set with no two last rows stands alone."""
        listed = chains[:, -3] if chains.shape[1] > 2 else chains[:, -1]
        places = np.arange(len(chains))
        run_starts = np.maximum.accumulate(places * (listed != listed[places - 1]))
        starts = np.flatnonzero((places - run_starts) % LANES == 0)
        return cls(chains, np.append(starts, len(chains)))

    @property
    def sets(self) -> Sets:
        return self.chains[:, -1]

    def only(self, sets: Sets) -> Cover:
        """The sets must be among its own, each once."""
        if len(sets) == len(self.chains):
            return self
        is_kept = np.zeros(1 << MOST_LINES, bool)
        is_kept[sets] = True
        return Cover.of_chains(self.chains[is_kept[self.sets]])

    def regrouped(self) -> Cover:
        """Move sets to other groups that can count them, where that makes their own group small."""
        if self.chains.shape[1] <= 3:
            return self
        shared, sizes = self.chains[self.starts[:-1], :-2], np.diff(self.starts)
        fits = shared[:, -1] & ~self.sets[:, None] == 0
        group_of, may_move = np.repeat(np.arange(len(sizes)), sizes), fits.sum(axis=1) > 1
        for group in np.argsort(sizes, kind="stable").tolist():
            members = np.flatnonzero((group_of == group) & may_move)
            moves = _moves_out_of(group, fits[members], np.bincount(group_of).tolist())
            group_of[members[list(moves)]] = list(moves.values())
        last_two = self.sets ^ shared[group_of, -1]
        chains = np.column_stack([shared[group_of], self.sets ^ last_two & -last_two, self.sets])
        return Cover.of_chains(chains[np.lexsort(chains.T[::-1])])

    def parts(self, most: int) -> list[Cover]:
        """Of similar lengths, with at most `most` sets each. Groups stay whole where they can."""
        sets = len(self.chains)
        if sets <= most:
            return [self]
        if most <= LANES:
            ends = [*range(0, sets, most), sets]
        else:
            even = np.linspace(0, sets, 1 - (-sets // (most - LANES)))
            ends = sorted({*self.starts[np.searchsorted(self.starts, even)]})
        return [Cover.of_chains(self.chains[start:stop]) for start, stop in pairwise(ends)]


def cover_of(lines: Lines, sets: Sets, steps: int) -> Cover:
    """More steps of search give a better cover."""
    size = int(sets[0]).bit_count()
    chains = np.zeros((len(sets), size + 1), np.int64)
    chains[:, size] = sets
    if size >= 2:
        chains[:, size - 2] = _subsets(lines, sets, 2, LANES, steps)
        last_two = sets ^ chains[:, size - 2]
        chains[:, size - 1] = sets ^ (last_two & -last_two)
    for rows in range(size - 3, 0, -1):
        chains[:, rows] = _subsets(lines, chains[:, rows + 1], 1, len(lines), steps // 16)
    return Cover.of_chains(chains[np.lexsort(chains.T[::-1])])


def _moves_out_of(group: int, fits: Array, sizes: list[int]) -> dict[int, int]:
    """A new group for each of enough members to make this one small, or no moves at all.

    A group that is small stays so, and is filled before a large one.
    """
    moves, needed = dict[int, int](), sizes[group] - SMALL_GROUP
    for member, its_groups in enumerate(fits if 0 < needed <= len(fits) else ()):
        others = (other for other in its_groups.nonzero()[0].tolist() if other != group)
        if with_room := [other for other in others if sizes[other] not in (SMALL_GROUP, LANES)]:
            moves[member] = max(with_room, key=lambda it: (sizes[it] < SMALL_GROUP, sizes[it]))
            sizes[moves[member]] += 1
            if len(moves) == needed:
                return moves
    return {}


def _subsets(lines: Lines, sets: Sets, fewer: int, most: int, steps: int) -> Sets:
    """A subset of each set, which is so many rows smaller."""
    size = int(sets[0]).bit_count()
    ranks = np.searchsorted(lines.sets(size), sets)
    subset_of = assigned(
        _family(lines, size, fewer), np.flatnonzero(np.bincount(ranks)), most, steps
    )
    return lines.sets(size - fewer)[subset_of[ranks]]


@cache
def _family(lines: Lines, size: int, fewer: int) -> Family:
    supersets = lines.supersets(size, fewer)
    subsets = np.argsort(supersets, axis=None, kind="stable") // supersets.shape[1]
    from_middle = (2 * lines.numbers + 1) / lines.n - 1
    costs = np.exp(lines.bits(lines.sets(size - fewer)) @ np.log1p(EDGE_COST * from_middle**2))
    subsets = subsets.reshape(len(lines.sets(size)), -1)
    return Family(subsets.astype(np.uint16), supersets.astype(np.uint16), costs)
