"""Turn a list on its side, so that each diagonal has a bit for each placement that leaves it free.

chunk   the placements that fill a vector, before they are turned
strip   two chunks, which are turned together and become a lane for each diagonal
sheet   those of a strip that a lane counts at once: all of them, or half
"""

from typing import Any

import numpy as np

from queenkit.counting.colours.copying import CHUNK
from queenkit.counting.colours.lists import Lists, pad
from queenkit.jit import inlined
from queenkit.jit.shuffles import BYTES, COUNTED_BITS, LANE_BYTES, shuffler, zeros_across
from queenkit.jit.vectors import HAS_GFNI, load_wide, store

STRIP = 2 * CHUNK

SHEET = COUNTED_BITS * LANE_BYTES

HALF_BYTES = 4
"""Of a word."""

Quarters = tuple[Any, Any, Any, Any]
"""Four vectors, with a lane for each of the 64 diagonals."""

ALTERNATE_BITS = 0x5555_5555
ALTERNATE_TWOS = 0x3333_3333
ALTERNATE_FOURS = 0x0F0F_0F0F


@inlined
def pad_to_transpose(lists: Lists, stop: int) -> int:
    """Pad the list that stops here to a whole strip. Return where the next may start."""
    pad(lists, stop)
    pad(lists, stop + CHUNK)
    return whole_strips(stop)


@inlined
def whole_strips(index: int) -> int:
    return (index + STRIP - 1) & -STRIP


@inlined
def transpose_in_place(lists: Lists, start: int, stop: int) -> None:
    """The falling diagonals take the place of the low halves, and the rising ones of the high."""
    for at in range(start, stop, STRIP):
        first, second, third, fourth = transposed(lists, at, 2)
        store(lists.low, at, first)
        store(lists.low, at + CHUNK, second)
        store(lists.high, at, third)
        store(lists.high, at + CHUNK, fourth)


# The bytes of two vectors: by vector, half, 16 bytes, 8 bytes, and byte.
_PLACES = np.arange(2 * BYTES).reshape(2, 2, -1, 2, 8)
_first_words, _second_words = (
    shuffler(np.moveaxis(_PLACES[:, :, :, part], 0, -1).ravel().tolist()) for part in range(2)
)
"""Each takes half of a chunk, as whole words whose bytes come from the two halves by turns."""
_first_lanes, _second_lanes = (
    shuffler(np.moveaxis(_PLACES[:, half], -1, 1).ravel().tolist()) for half in range(2)
)
"""Each takes half of the words of two vectors, and makes a lane of each of the eight bytes."""


@inlined
def _by_zipping(lists: Lists, start: int, chunks: int) -> Quarters:
    """Each byte is then one diagonal. A second chunk goes in the high nibbles."""
    first, second = _in_nibbles(lists, start)
    third, fourth, used = first >> 4, second >> 4, ALTERNATE_FOURS
    if chunks == 2:
        one, other = _in_nibbles(lists, start + CHUNK)
        first, third = _zipped(first, one, 4, ALTERNATE_FOURS)
        second, fourth = _zipped(second, other, 4, ALTERNATE_FOURS)
        used = -1
    return (first ^ -1) & used, (second ^ -1) & used, (third ^ -1) & used, (fourth ^ -1) & used


@inlined
def _in_nibbles(lists: Lists, start: int) -> tuple[Any, Any]:
    """Zip a chunk bit by bit, and then two bits by two: each nibble is now one diagonal."""
    low, high = load_wide(lists.low, start), load_wide(lists.high, start)
    one, other = _zipped(_first_words(low, high), _second_words(low, high), 1, ALTERNATE_BITS)
    one, other = _first_lanes(one, other), _second_lanes(one, other)
    return _zipped(one, other, 2, ALTERNATE_TWOS)


@inlined
def _zipped(one: Any, other: Any, width: int, mask: int) -> tuple[Any, Any]:
    """The fields under the mask of both vectors, side by side; and then the other fields."""
    swapped = ((one >> width) ^ other) & mask
    return one ^ (swapped << width), other ^ swapped


# The bytes of one half of a strip: by eight placements, placement, direction, and byte.
_OF_HALF = np.arange(2 * BYTES).reshape(-1, 8, 2, 2)
_falling, _rising = (
    shuffler(np.moveaxis(_OF_HALF[:, :, direction], -1, 0).ravel().tolist())
    for direction in range(2)
)
"""Each brings together the same byte of eight placements."""
# What those become, for both halves: by half, byte, eight placements, and bit.
_ACROSS = np.arange(2 * BYTES).reshape(2, 2, -1, 8)
_first_byte, _second_byte = (
    shuffler(np.moveaxis(_ACROSS[:, byte], -1, 0).ravel().tolist()) for byte in range(2)
)
"""Each makes sixteen lanes, whose diagonals come from the two halves by turns."""


@inlined
def _by_gfni(lists: Lists, start: int, chunks: int) -> Quarters:
    """Where there is GFNI a sheet is a strip, so two chunks are always wanted."""
    low = load_wide(lists.low, start), load_wide(lists.low, start + CHUNK)
    high = load_wide(lists.high, start), load_wide(lists.high, start + CHUNK)
    falling = zeros_across(_falling(*low)), zeros_across(_falling(*high))
    rising = zeros_across(_rising(*low)), zeros_across(_rising(*high))
    first, second = _first_byte(*falling), _second_byte(*falling)
    return first, second, _first_byte(*rising), _second_byte(*rising)


transposed = _by_gfni if HAS_GFNI else _by_zipping
"""One chunk or two, from this placement on."""
