"""The `columns` format for millions of numbers, written as fast as they are found."""

import numpy as np
from numba import uint64

from queenkit.jit import Array, kernel

ZERO, SPACE, NEWLINE = b"0 \n"


def column_lines(solutions: Array) -> bytes:
    """A line for each row of an array of numbers below 100."""
    text = np.empty(3 * solutions.size, np.uint8)
    return text[: _write_lines(solutions, text)].tobytes()


def spaced(numbers: Array) -> str:
    """Numbers of up to nine digits, with spaces between."""
    text = np.empty(10 * len(numbers), np.uint8)
    return text[_write_backwards(numbers.astype(np.uint32), text) : -1].tobytes().decode()


@kernel
def _write_lines(solutions: Array, text: Array) -> int:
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


@kernel
def _write_backwards(numbers: Array, text: Array) -> int:
    start = len(text)
    for index in range(len(numbers) - 1, -1, -1):
        number, end = np.int64(numbers[index]), start - 1
        text[end], start = SPACE, end
        while number or start == end:
            start -= 1
            text[uint64(start)] = ZERO + number % 10
            number //= 10
    return start
