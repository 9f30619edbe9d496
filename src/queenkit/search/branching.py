"""The kernel of the exact search: always branch on the row or column with the fewest open cells.

A *line* is a free row, 0 to k - 1, or a free column, k to 2k - 1. Each has a mask of its open
cells, so a column that is running out is noticed as early as a row.
"""

from typing import NamedTuple

from numba import uint64

from queenkit.jit import Array, inlined, kernel
from queenkit.jit.bits import count_bits, lowest_bit

LINE_BITS = 8
"""A line's rank is its number of open cells, above this many bits that say which line it is."""

NO_LINE = 1 << 20
LINE, UNTRIED, FREE_ROWS, FREE_COLUMNS = range(4)
DEPTH, RANDOM = range(2)


class State(NamedTuple):
    closes: Array
    """By row, column and line: the cells that a queen there attacks."""
    open: Array
    """By depth and line."""
    branches: Array
    """By depth: the LINE branched on, its UNTRIED cells, the FREE_ROWS and the FREE_COLUMNS."""
    placed: Array
    """The column of each row's queen."""
    registers: Array
    """The DEPTH, which is -1 once the search is over, and the RANDOM state, 0 for none."""


@kernel
def tabulate_attacks(rows: Array, columns: Array, open_rows: Array, closes: Array) -> None:
    size = len(rows)
    for i in range(size):
        for j in range(size):
            for other_i in range(size if open_rows[i] >> j & 1 else 0):
                distance, cells = abs(rows[other_i] - rows[i]), open_rows[other_i]
                while cells:
                    other_j = lowest_bit(cells)
                    cells &= cells - 1
                    on_diagonal = abs(columns[other_j] - columns[j]) == distance
                    if (other_i == i) + (other_j == j) + on_diagonal == 1:
                        closes[i, j, other_i] |= 1 << other_j
                        closes[i, j, size + other_j] |= 1 << other_i


@kernel
def begin(state: State, open_rows: Array) -> None:
    size, lines, best = len(open_rows), state.open[0], NO_LINE
    for line in range(size):
        lines[line], lines[size + line] = open_rows[line], 0
        for row in range(size):
            lines[size + line] |= (open_rows[row] >> line & 1) << row
    for line in range(2 * size):
        best = min(best, count_bits(lines[line]) << LINE_BITS | line)
    everything = (2 << size - 1) - 1
    _branch(state, 0, best, everything, everything)
    state.registers[DEPTH] = 0


@kernel
def advance(state: State, steps: int, solutions: Array) -> int:
    """Search on for so many steps, or until `solutions` is full. Return how many were found.

    If `solutions` has no rows, they are only counted.
    """
    size, found = len(state.placed), 0
    depth, random = state.registers[DEPTH], state.registers[RANDOM]
    while steps and depth >= 0:
        branch = state.branches[uint64(depth)]
        line, untried = branch[LINE], branch[UNTRIED]
        if not untried:
            depth -= 1
            continue
        steps -= 1
        random = _next_random(random)
        cell = lowest_bit(untried & -1 << (random & 63) or untried)
        branch[UNTRIED] = untried ^ 1 << cell
        row, column = (line, cell) if line < size else (cell, line - size)
        state.placed[uint64(row)] = column
        rows, columns = branch[FREE_ROWS] ^ 1 << row, branch[FREE_COLUMNS] ^ 1 << column
        if not rows:
            found += 1
            for index in range(size if len(solutions) else 0):
                solutions[found - 1, index] = state.placed[index]
            if found == len(solutions):
                break
            continue
        before, after = state.open[uint64(depth)], state.open[uint64(depth + 1)]
        closed = state.closes[uint64(row), uint64(column)]
        best = _close(before, closed, after, rows, 0, NO_LINE)
        if best >> LINE_BITS:
            best = _close(before, closed, after, columns, size, best)
            _branch(state, depth + 1, best, rows, columns)
            depth += best >> LINE_BITS > 0
    state.registers[DEPTH], state.registers[RANDOM] = depth, random
    return found


@inlined
def _close(before: Array, closed: Array, after: Array, lines: int, first: int, best: int) -> int:
    """Close the attacked cells of some lines, and return the lowest rank so far."""
    while lines:
        line = first + lowest_bit(lines)
        lines &= lines - 1
        after[uint64(line)] = cells = before[uint64(line)] & ~closed[uint64(line)]
        best = min(best, count_bits(cells) << LINE_BITS | line)
    return best


@inlined
def _branch(state: State, depth: int, rank: int, rows: int, columns: int) -> None:
    branch, line = state.branches[uint64(depth)], rank & (1 << LINE_BITS) - 1
    branch[LINE], branch[UNTRIED] = line, state.open[uint64(depth), uint64(line)]
    branch[FREE_ROWS], branch[FREE_COLUMNS] = rows, columns


@inlined
def _next_random(state: int) -> int:
    """Marsaglia's 32-bit xorshift, which leaves 0 at 0."""
    state ^= state << 13 & 0xFFFFFFFF
    state ^= state >> 17
    return state ^ state << 5 & 0xFFFFFFFF
