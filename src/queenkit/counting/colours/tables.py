"""One colour's table: how many placements it has, by first rows, second rows and odd columns.

Each colour has two lattices of squares. The first lies on the even columns, and the second on the
odd ones. White's first lattice has the odd rows, and black's the even rows.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from math import prod
from typing import NamedTuple

import numpy as np

from queenkit.counting.colours.covers import Cover
from queenkit.counting.colours.fill import LEAST_COUNTED, Columns, Lattices, fill
from queenkit.counting.colours.group import pair_offsets
from queenkit.counting.colours.last_two import SOURCE
from queenkit.counting.colours.lines import EVEN, ODD, Lines, Sets
from queenkit.counting.colours.lists import NO_ROOM, RISING, diagonals_of, words_of
from queenkit.counting.colours.space import space_for
from queenkit.counting.colours.tuning import Tuning
from queenkit.counting.run.plan import Stop
from queenkit.jit import Array
from queenkit.jit.shuffles import LANE_BYTES
from queenkit.stopping import until_raised

MOST_SHARES = 1 << 24
"""More than any first lattice has placements."""


class Colour(NamedTuple):
    lattices: Lattices
    columns: Columns
    tuning: Tuning

    @classmethod
    def of(cls, first_rows: Lines, even_columns: int, odd_columns: Sets, tuning: Tuning) -> Colour:
        """The sets of odd columns must have consecutive ranks."""
        columns = _columns(Lines(first_rows.n, ODD), odd_columns)
        return cls(_lattices(first_rows, even_columns), columns, tuning)

    def counts(self, first_rows: Sets, cover: Cover, stop: Stop) -> Array:
        """The whole table, in 64 bits."""
        shape = self._shape(first_rows, cover)
        counts = np.zeros(shape, np.int64)
        for table in self.shares(first_rows, cover, np.empty(prod(shape), np.uint16), stop):
            counts += table
        return counts

    def shares(self, first_rows: Sets, cover: Cover, room: Array, stop: Stop) -> Iterator[Array]:
        """Tables of 16 bits that add up to the whole one. Each overwrites the one before.

        Nearly always there is just one. If a count or a list outgrows its room, the placements of
        the first lattice are split into two shares, and so on.
        """
        self._check(first_rows, cover)
        if not len(self.columns.sources):  # all rows are listed, so no sets are counted together
            cover = cover._replace(starts=np.arange(len(cover.sets) + 1))
        shape, scratch = self._shape(first_rows, cover), space_for(self.tuning).scratch
        table, waiting = room[: prod(shape)].reshape(shape), [(0, 1)]
        while waiting:
            share, shares = waiting.pop()
            largest = fill(
                table, self.lattices, first_rows, cover, self.columns, share, shares, scratch, stop
            )
            until_raised(stop)()
            if largest != NO_ROOM and largest < self.tuning.full:
                yield table
            elif shares < MOST_SHARES:
                waiting += [(share + shares, 2 * shares), (share, 2 * shares)]
            else:
                raise MemoryError("The lists or the counts of a single placement do not fit.")

    def _shape(self, first_rows: Sets, cover: Cover) -> tuple[int, int, int]:
        return len(first_rows), len(cover.sets), len(self.columns.wanted)

    def _check(self, first_rows: Sets, cover: Cover) -> None:
        """The kernel trusts that each lattice has as many rows as columns, all on the board."""
        first, second = self.lattices.first, self.lattices.second
        for sets, size, lines in (
            (first_rows, first.shape[1], len(first)),
            (cover.sets, int(self.columns.wanted[0]).bit_count(), len(second)),
        ):
            if (np.bitwise_count(sets) != size).any() or (sets >> lines).any():
                raise ValueError(f"Each set of rows must have {size} of the {lines} lines.")


def _lattices(first_rows: Lines, even_columns: int) -> Lattices:
    whole = _whole_lattices(first_rows)
    chosen = Lines(first_rows.n, EVEN).bits(even_columns)
    return whole._replace(first=whole.first.compress(chosen, axis=1))


@cache
def _whole_lattices(first_rows: Lines) -> Lattices:
    n = first_rows.n
    second_rows, odd_columns = Lines(n, 1 - first_rows.parity), Lines(n, ODD).numbers
    top_diagonals = diagonals_of(np.array([second_rows.parity]), odd_columns)
    return Lattices(
        first=words_of(first_rows.numbers, Lines(n, EVEN).numbers),
        second=words_of(second_rows.numbers, odd_columns),
        places=second_rows.numbers // 2,
        windows=np.concatenate(top_diagonals).T.ravel() % RISING * LANE_BYTES,
    )


def _columns(lines: Lines, wanted: Sets) -> Columns:
    size = int(wanted[0]).bit_count()
    lowest = int(lines.sets(size).searchsorted(wanted[0]))
    if not np.array_equal(wanted, lines.sets(size)[lowest : lowest + len(wanted)]):
        raise ValueError("The sets of odd columns must have consecutive ranks.")
    if size < LEAST_COUNTED:
        return Columns(wanted, lowest, np.zeros(0, SOURCE), np.zeros(0, np.uint16))
    return Columns(wanted, lowest, _sources(lines, size, lowest, len(wanted)), _pairs(lines, size))


@lru_cache(maxsize=16)
def _sources(lines: Lines, size: int, lowest: int, wanted: int) -> Array:
    """The pairs of a smaller set lead to rising ranks, so the wanted ones are a run."""
    targets = lines.supersets(size, 2)
    offsets = np.arange(0, targets.size, targets.shape[1])
    first, last = (offsets + (targets < rank).sum(axis=1) for rank in (lowest, lowest + wanted))
    sources = np.stack([lines.sets(size - 2), first - offsets, first, last], axis=1)
    return np.ravel(sources[first < last]).view(SOURCE)


@cache
def _pairs(lines: Lines, size: int) -> Array:
    """Every pair of columns that can be added to each set of `size - 2`."""
    targets = lines.supersets(size, 2)
    added = lines.sets(size)[targets] ^ lines.sets(size - 2)[:, None]
    one, other = np.nonzero(lines.bits(added.ravel()))[1].reshape(-1, 2).T
    distances = abs(lines.numbers[one] - lines.numbers[other]) // 2
    return pair_offsets(distances, targets.ravel())
