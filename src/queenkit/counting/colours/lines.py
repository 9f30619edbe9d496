"""The even and the odd lines of a board, and sets of them.

A line is a row or a column. A set of lines is a bit mask whose highest bit is the line nearest the
middle of the board, and its rank is its place among the masks with as many bits. Checkpoints rely
on this order.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[Any]
Sets = Integers

EVEN, ODD = 0, 1

MOST_LINES = 15
"""Of one parity: a colour's diagonals then fit in a word, and the rows of a column in a vector."""


@dataclass(frozen=True)
class Lines:
    n: int
    parity: int

    def __len__(self) -> int:
        return (self.n + 1 - self.parity) // 2

    @property
    def every(self) -> int:
        """The set of them all."""
        return (1 << len(self)) - 1

    @property
    def numbers(self) -> Integers:
        """The row or column that each bit stands for."""
        return _outermost_first(self.n, self.parity)

    def sets(self, size: int) -> Sets:
        """Those of so many lines, by rank."""
        return _sets(len(self), size)

    def supersets(self, size: int, fewer: int) -> Integers:
        """For each set of `size - fewer` lines, the rising ranks of its supersets of `size`."""
        return _supersets(len(self), size, fewer)

    def bits(self, sets: Sets | int) -> Integers:
        """A row of ones and zeros for each set."""
        return np.right_shift.outer(sets, np.arange(len(self))) & 1

    def within(self, lines: int) -> Integers:
        """The rows or columns of a set."""
        return np.compress(self.bits(lines), self.numbers)

    def mirrored(self, sets: Sets) -> Sets:
        """For odd n, where a mirror keeps the parity of a line."""
        images: Sets = _mirror_images(self)[sets]
        return images

    def spread(self, sets: Sets | int) -> Integers:
        """The sum of the squares of the lines' distances from the middle, in half squares."""
        return np.asarray(self.bits(sets) @ (2 * self.numbers - (self.n - 1)) ** 2)


@cache
def _outermost_first(n: int, parity: int) -> Integers:
    return np.array(sorted(range(parity, n, 2), key=lambda line: -abs(2 * line - (n - 1))))


@cache
def _mirror_images(lines: Lines) -> Sets:
    """Of every set."""
    bits = np.argmax(lines.numbers[:, None] == lines.n - 1 - lines.numbers, axis=1)
    return np.asarray(lines.bits(np.arange(lines.every + 1)) @ (1 << bits))


@cache
def _sets(lines: int, size: int) -> Sets:
    return np.flatnonzero(np.bitwise_count(np.arange(1 << lines)) == size)


@cache
def _supersets(lines: int, size: int, fewer: int) -> Integers:
    smaller, added = _sets(lines, size - fewer)[:, None], _sets(lines, fewer)
    ranks: Integers = np.searchsorted(_sets(lines, size), (smaller | added)[smaller & added == 0])
    return ranks.reshape(len(smaller), -1)
