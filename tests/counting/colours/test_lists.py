"""The vector code for single lists, against plain Python."""

from random import Random

import numpy as np
import pytest
from numba import int32, njit

from queenkit.counting.colours.copying import CACHE_LINE, CHUNK, OTHER_STEP, copy_safe
from queenkit.counting.colours.lists import PADDING, RISING, Lists, bit_of
from queenkit.counting.colours.transposing import STRIP, transpose_in_place


@njit
def copied(lists, low, high, stop, to, step):
    return copy_safe((lists.low, lists.high), (int32(low), int32(high)), 0, stop, to, step)


@njit
def transposed(lists, stop):
    transpose_in_place(lists, 0, stop)


def lists_of(words):
    padded = np.full(1000, PADDING, np.int64)
    padded[: len(words)] = words
    return Lists(padded.astype(np.int32), (padded >> 32).astype(np.int32), np.zeros(0, np.uint32))


@pytest.mark.parametrize("step", sorted({CACHE_LINE, OTHER_STEP}))
@pytest.mark.parametrize("safe_share", [0, 0.2, 0.5, 1])
def test_a_copy_keeps_just_the_safe_placements_in_their_order(step, safe_share):
    random, low, high, to = Random(step), 1 << 5, 1 << 9, 503
    queen = high << 32 | low
    for length in range(6 * CHUNK):
        words = [random.getrandbits(63) & ~queen for _ in range(length)]
        for index in range(length):
            if random.random() >= safe_share:
                words[index] |= random.choice([low, high << 32])
        lists = lists_of(words)
        stop = copied(lists, low, high, length, to, step)
        found = lists.high[to:stop].astype(np.int64) << 32 | lists.low[to:stop].view(np.uint32)
        assert found.tolist() == [word | queen for word in words if not word & queen]


def test_a_transposed_strip_has_the_same_bit_of_each_diagonal_for_a_placement():
    """The order of the placements within a strip does not matter, so long as it is one order."""
    held = np.random.default_rng(0).random((3 * STRIP, 2 * RISING)) < 0.4
    lists = lists_of((held * bit_of(np.arange(2 * RISING))).sum(axis=1))
    transposed(lists, len(held))
    halves = (np.unpackbits(half[: len(held)].view(np.uint8)) for half in lists[:2])
    free = np.concatenate([half.reshape(-1, RISING, STRIP) for half in halves], axis=1)
    for found, expected in zip(free, ~held.reshape(-1, STRIP, 2 * RISING), strict=True):
        assert sorted(found.T.tolist()) == sorted(expected.tolist())
