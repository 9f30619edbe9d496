"""The memory that one thread counts in. It is allocated once; only the pages in use cost any."""

import threading
from math import comb
from typing import Any, NamedTuple

import numpy as np

from queenkit.counting.colours.copying import CACHE_LINE, OTHER_STEP
from queenkit.counting.colours.fill import Scratch
from queenkit.counting.colours.group import SUMS, Group
from queenkit.counting.colours.lines import MOST_LINES
from queenkit.counting.colours.lists import Lists
from queenkit.counting.colours.squares import COLUMN_BYTES
from queenkit.counting.colours.tuning import Tuning
from queenkit.jit import Array
from queenkit.jit.shuffles import BYTES, LANE_BYTES, LANES

MOST_SETS = comb(MOST_LINES, MOST_LINES // 2)


class Space(NamedTuple):
    scratch: Scratch
    white: Array
    black: Array
    """Room for the two tables of a tile."""


_own = threading.local()


def space_for(tuning: Tuning) -> Space:
    step = OTHER_STEP if tuning.step == OTHER_STEP else CACHE_LINE
    sizes = tuning.arena_words, tuning.table_cells, step
    if getattr(_own, "sizes", None) != sizes:
        _own.space, _own.sizes = _allocate(*sizes), sizes
    space: Space = _own.space
    return space


def _allocate(arena_words: int, table_cells: int, step: int) -> Space:
    # Halves that lay a whole number of pages apart would contend for the cache.
    halves = aligned(2 * arena_words + 512, np.int32)
    spans = np.zeros(2 << MOST_LINES, np.uint32)
    lists = Lists(halves[:arena_words], halves[-arena_words:], spans, step)
    group = Group(
        rows=aligned(2 * LANES, f"u{LANE_BYTES}"),
        may_pair=aligned(LANES * BYTES, np.uint8),
        falling=lists.low.view(np.uint8),
        rising=lists.high.view(np.uint8),
        squares=aligned(MOST_LINES * COLUMN_BYTES, np.uint8),
        sums=aligned(MOST_SETS * SUMS, np.uint16),
        counts=aligned(MOST_SETS * LANES, np.uint16),
    )
    group.rows[:] = group.sums[:] = 0
    scratch = Scratch(lists, group, np.zeros(MOST_LINES + 1, np.int64))
    return Space(scratch, aligned(table_cells, np.uint16), aligned(table_cells, np.uint16))


def aligned(items: int, kind: Any) -> Array:
    """A vector that straddles two cache lines would cost two loads."""
    padded = np.empty(items + 64, kind)
    return padded[-padded.ctypes.data % 64 // padded.itemsize :][:items]
