"""Millions of solutions as lines of columns, at the speed they are found."""

import numpy as np
from numba import uint64

from queenkit.jit import Array, kernel

ZERO, SPACE, NEWLINE = b"0 \n"


def column_lines(solutions: Array) -> bytes:
    """The `columns` format of solutions of up to 100 rows, given as the rows of an array."""
    text = np.empty(3 * solutions.size, np.uint8)
    return text[: _write(solutions, text)].tobytes()


@kernel
def _write(solutions: Array, text: Array) -> int:
    end = 0
    for index in range(len(solutions)):
        for row in range(solutions.shape[1]):
            tens = solutions[index, row] // np.uint8(10)
            text[uint64(end)] = ZERO + tens
            end += tens > 0
            text[uint64(end)] = ZERO + solutions[index, row] - 10 * tens
            text[uint64(end + 1)] = SPACE
            end += 2
        text[end - 1] = NEWLINE
    return end
