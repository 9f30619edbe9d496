"""Row-by-row bitmask backtracking, which meets solutions in lexicographic order.

Whether a queen leads anywhere is a coin toss, so the usual loop mispredicts a branch at nearly
every step. Here each step writes both possible next entries of the stack, and moves the top by
arithmetic.

    columns  ..Q.Q...     the columns that are taken
    left     .Q.Q....     the squares of the next row attacked towards the left
    right    ....QQ..     and towards the right
    untried  Q.....QQ     the rest
"""

import numpy as np
from numba import uint64

from queenkit.jit import Array, kernel
from queenkit.jit.bits import count_bits, lowest_bit

COLUMNS, LEFT, RIGHT, UNTRIED = range(4)
BUFFER_ROWS = 1 << 14


def solutions_from(n: int, prefix: tuple[int, ...]) -> Array:
    """The solutions of the empty board that begin with these safe columns."""
    stack, placed = np.zeros((n + 2, 4), np.int64), np.zeros(n, np.uint8)
    placed[: len(prefix)] = prefix
    columns = left = right = 0
    for queen in (1 << column for column in prefix):
        columns, left, right = columns | queen, (left | queen) >> 1, (right | queen) << 1
    stack[1] = columns, left, right, (1 << n) - 1 & ~(columns | left | right)
    top, blocks = int(stack[1, UNTRIED] != 0), [np.empty((0, n), np.uint8)]
    while top:
        buffer = np.empty((BUFFER_ROWS, n), np.uint8)
        top, found = _advance(stack, top, placed, buffer)
        blocks.append(buffer[:found])
    return np.concatenate(blocks)


@kernel
def _advance(stack: Array, top: int, placed: Array, solutions: Array) -> tuple[int, int]:
    every_column, found = (1 << len(placed)) - 1, 0
    while top and found < len(solutions):
        entry = stack[uint64(top)]
        untried = entry[UNTRIED]
        queen = untried & -untried
        placed[uint64(count_bits(entry[COLUMNS]))] = lowest_bit(untried)
        columns = entry[COLUMNS] | queen
        left, right = (entry[LEFT] | queen) >> 1, (entry[RIGHT] | queen) << 1
        entry[UNTRIED] = untried ^ queen
        top += untried != queen
        untried = every_column & ~(columns | left | right)
        entry = stack[uint64(top)]
        entry[COLUMNS], entry[LEFT], entry[RIGHT], entry[UNTRIED] = columns, left, right, untried
        top -= untried == 0
        if columns == every_column:
            for row in range(len(placed)):
                solutions[found, row] = placed[row]
            found += 1
    return top, found
