"""The memory that one thread counts in. It is allocated once; only the pages in use cost any."""

import threading
from typing import NamedTuple

import numpy as np

from queenkit.counting.colours.lists import Lists
from queenkit.counting.colours.space import aligned
from queenkit.counting.half_turn.fill import Scratch
from queenkit.counting.half_turn.last_two import FREE_BYTES, MOST_SHEETS, SLOT_BYTES, SLOTS
from queenkit.counting.half_turn.tuning import Tuning
from queenkit.jit import Array
from queenkit.jit.shuffles import LANES


class Space(NamedTuple):
    scratch: Scratch
    pairs: Array
    black: Array
    white: Array
    """Room for the two tables of a batch."""


_own = threading.local()


def space_for(tuning: Tuning) -> Space:
    if getattr(_own, "tuning", None) != tuning:
        _own.space, _own.tuning = _allocate(tuning), tuning
    space: Space = _own.space
    return space


def _allocate(tuning: Tuning) -> Space:
    words = tuning.arena_words
    # Halves that lay a whole number of pages apart would contend for the cache.
    halves = aligned(2 * words + 512, np.int32)
    scratch = Scratch(
        tuning.slice,
        Lists(halves[:words], halves[-words:], np.zeros(2 << tuning.lines, np.uint32)),
        levels=np.zeros((tuning.lines + 1, 2), np.int64),
        free=aligned((MOST_SHEETS + 1) * FREE_BYTES, np.uint8),  # a window may pass a sheet's end
        squares=aligned(SLOTS * SLOT_BYTES, np.uint8),
        sums=aligned(tuning.column_sets * LANES, np.uint32),
    )
    black, white = np.empty((2, tuning.table_cells), np.uint32)
    return Space(scratch, np.empty(tuning.pairs + 1, np.uint32), black, white)
