import numpy as np
import pytest
from numba import njit, uint8

from queenkit.jit.shuffles import BYTES
from queenkit.jit.unrolling import in_registers, unrolled
from queenkit.jit.vectors import filled, load_wide, store

MOST = 5


@unrolled(MOST)
def hold_powers(index, held):
    store(held, index * BYTES, filled(uint8(1 << index)))


@unrolled(MOST)
def added_up(index, held):
    return load_wide(held, index * BYTES)


@njit
def add_powers(steps, sums):
    held = in_registers()
    for start in range(0, len(sums), BYTES):
        hold_powers(steps, held)
        store(sums, start, added_up(steps, held))


@pytest.mark.parametrize(("steps", "expected"), [(1, 1), (2, 3), (4, 15), (5, 31), (9, 31)])
def test_a_loop_takes_its_steps_up_to_the_most_and_starts_each_sum_afresh(steps, expected):
    sums = np.zeros(3 * BYTES, np.uint8)
    add_powers(steps, sums)
    assert set(sums.tolist()) == {expected}
