"""Copy the placements of a list that leave a square free, with a queen on it.

A vector of placements is tested at once, and the safe ones are packed to its front. The whole
vector is then written, and the next overwrites what was not wanted of it.
"""

from typing import Any

from queenkit.jit import Array, inlined
from queenkit.jit.bits import count_bits
from queenkit.jit.vectors import (
    HAS_VBMI2,
    WIDEST,
    both_packed,
    load_wide,
    packed_together,
    prefetch,
    store,
    zero_lanes,
)

CHUNK = WIDEST // 32
"""The placements in a vector."""

CACHE_LINE = 16
"""In halves of a word."""

STEP = 2 * CHUNK if HAS_VBMI2 else CACHE_LINE
"""The placements that are read at a time by `copy_few_safe`: whole cache lines of each half."""

AHEAD = 256
"""Neighbouring sets of columns read neighbouring lists, so what lies this far on is needed soon.

A level outgrows the cache, and the processor cannot foresee so many short reads by itself.
"""

IN_CACHE = 8192
"""Lists that stop before this are those of a small board. They are short, and need no fetching."""

Halves = tuple[Array, Array]
Queen = tuple[int, int]
"""The halves of the placements' words, and of a queen's, in the same order."""


@inlined
def copy_safe(halves: Halves, queen: Queen, index: int, stop: int, to: int) -> int:
    """Read a list a cache line at a time. Return where the copies stop."""
    while True:  # reading an empty list's padding is cheaper than a branch
        _fetch_ahead(halves, index)
        for _ in range(CACHE_LINE // CHUNK):
            to, index = _copy_chunk(halves, queen, index, to), index + CHUNK
        if index >= stop:
            return to


@inlined
def copy_few_safe(halves: Halves, queen: Queen, index: int, stop: int, to: int) -> int:
    """The same, but quicker for a list of which few are safe. It must be padded to a STEP."""
    while stop <= IN_CACHE:
        to, index = _copy_chunk(halves, queen, index, to), index + CHUNK
        if index >= stop:
            return to
    return _copy_by_steps(halves, queen, index, stop, to)


@inlined
def _copy_chunk(halves: Halves, queen: Queen, index: int, to: int) -> int:
    one, other, safe = _chunk_at(halves, queen, index)
    one, other = both_packed(one | queen[0], other | queen[1], safe)
    _write(halves, one, other, to)
    return to + count_bits(safe)


@inlined
def _copy_by_two_chunks(halves: Halves, queen: Queen, index: int, stop: int, to: int) -> int:
    """Writing costs most, and what is left of two chunks nearly always fits in one."""
    while True:
        _fetch_ahead(halves, index)
        _fetch_ahead(halves, index + CHUNK)
        one, other, safe = _chunk_at(halves, queen, index)
        next_one, next_other, next_safe = _chunk_at(halves, queen, index + CHUNK)
        safe |= next_safe << CHUNK
        one, next_one = packed_together(one, next_one, safe)
        other, next_other = packed_together(other, next_other, safe)
        _write(halves, one | queen[0], other | queen[1], to)
        if count_bits(safe) > CHUNK:
            _write(halves, next_one | queen[0], next_other | queen[1], to + CHUNK)
        to, index = to + count_bits(safe), index + STEP
        if index >= stop:
            return to


_copy_by_steps = _copy_by_two_chunks if HAS_VBMI2 else copy_safe


@inlined
def _fetch_ahead(halves: Halves, index: int) -> None:
    prefetch(halves[0], index + AHEAD)
    prefetch(halves[1], index + AHEAD)


@inlined
def _chunk_at(halves: Halves, queen: Queen, index: int) -> tuple[Any, Any, int]:
    """Its halves, and a bit for each placement that leaves the queen's square free."""
    one, other = load_wide(halves[0], index), load_wide(halves[1], index)
    return one, other, zero_lanes((one & queen[0]) | (other & queen[1]))


@inlined
def _write(halves: Halves, one: Any, other: Any, to: int) -> None:
    store(halves[0], to, one)
    store(halves[1], to, other)
