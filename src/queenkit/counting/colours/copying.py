"""Copy the placements of a list that leave a square free, with a queen on it.

A vector of placements is tested at once, and the safe ones are packed to its front. The whole
vector is then written, and the next overwrites what was not wanted of it.
"""

from queenkit.jit import Array, inlined
from queenkit.jit.bits import count_bits
from queenkit.jit.vectors import (
    HAS_VBMI2,
    WIDEST,
    load_wide,
    packed,
    packed_together,
    prefetch,
    store,
    zero_lanes,
)

CHUNK = WIDEST // 32
"""The placements in a vector."""

CACHE_LINE = 16
"""The placements in one cache line of a half."""

OTHER_STEP = 2 * CHUNK if HAS_VBMI2 else CHUNK
"""A step is the placements that are read at a time. It is a cache line, or else this many."""

AHEAD = 256
"""Neighbouring sets of columns read neighbouring lists, so what lies this far on is needed soon.

A level outgrows the cache, and the processor cannot foresee so many short reads by itself.
"""

Halves = tuple[Array, Array]
Queen = tuple[int, int]
"""The halves of the placements' words, and of a queen's, in the same order."""


@inlined
def copy_safe(halves: Halves, queen: Queen, index: int, stop: int, to: int, step: int) -> int:
    """Return where the copies stop. The list must be padded to a whole step."""
    if step == CACHE_LINE:
        return _copy_in_turn(halves, queen, index, stop, to, CACHE_LINE)
    return _copy_otherwise(halves, queen, index, stop, to, OTHER_STEP)


@inlined
def _copy_in_turn(halves: Halves, queen: Queen, index: int, stop: int, to: int, step: int) -> int:
    """The step is a constant: a cache line, or a chunk for lists that stay in the cache.

    Keep the loop in one piece. If it were short, LLVM would copy its first turn, which slows it.
    """
    ones, others = halves
    while True:  # reading an empty list's padding is cheaper than a branch
        if step == CACHE_LINE:
            prefetch(ones, index + AHEAD)
            prefetch(others, index + AHEAD)
        for _ in range(step // CHUNK):
            one, other = load_wide(ones, index), load_wide(others, index)
            safe = zero_lanes((one & queen[0]) | (other & queen[1]))
            one, other = packed(one | queen[0], safe), packed(other | queen[1], safe)
            store(ones, to, one)
            store(others, to, other)
            to, index = to + count_bits(safe), index + CHUNK
        if index >= stop:
            return to


@inlined
def _copy_together(halves: Halves, queen: Queen, index: int, stop: int, to: int, step: int) -> int:
    """Writing costs most, and what is left of two chunks nearly always fits in one."""
    ones, others = halves
    while True:
        for line in range(0, step, CACHE_LINE):
            prefetch(ones, index + line + AHEAD)
            prefetch(others, index + line + AHEAD)
        one, next_one = load_wide(ones, index), load_wide(ones, index + CHUNK)
        other, next_other = load_wide(others, index), load_wide(others, index + CHUNK)
        safe = zero_lanes((one & queen[0]) | (other & queen[1]))
        safe |= zero_lanes((next_one & queen[0]) | (next_other & queen[1])) << CHUNK
        one, next_one = packed_together(one, next_one, safe)
        other, next_other = packed_together(other, next_other, safe)
        store(ones, to, one | queen[0])
        store(others, to, other | queen[1])
        if count_bits(safe) > CHUNK:
            store(ones, to + CHUNK, next_one | queen[0])
            store(others, to + CHUNK, next_other | queen[1])
        to, index = to + count_bits(safe), index + step
        if index >= stop:
            return to


_copy_otherwise = _copy_together if HAS_VBMI2 else _copy_in_turn
