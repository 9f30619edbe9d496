"""Find a column's free squares in transposed placements, and pair them with another column's.

Pairing is mostly loading, so the newest column is held in registers, one for each sheet and order.
Only a loop that is written out can index those, so each number of orders has its own loops.
"""

from typing import Any, NamedTuple

from queenkit.counting.colours.transposing import HALF_BYTES, SHEET, STRIP
from queenkit.jit import Array, inlined
from queenkit.jit.shuffles import BYTES, COUNTED_BITS, byte_ones, picked
from queenkit.jit.unrolling import REGISTERS, unrolled
from queenkit.jit.vectors import load_wide, store

SHEETS = STRIP // SHEET
"""Of a strip. Whole bytes are cheaper to move, so they are split only to be counted."""

COUNTED = (1 << COUNTED_BITS) - 1

COLUMN_BYTES = (REGISTERS + 1) * BYTES
"""Of one column's squares. With an odd number of vectors, the columns share the cache well."""


class Column(NamedTuple):
    falling: Array
    falling_start: int
    rising: Array
    rising_start: int
    """The transposed lists, and where its diagonals begin in the first strip."""
    rows: tuple[Any, Any]
    """The two vectors of a group's rows."""


class Squares(NamedTuple):
    """Those of the newest column, and those of a column in memory: by sheet and order."""

    held: Array
    stored: Array
    start: int


@inlined
def find_squares(sheets: int, orders: int, column: Column, squares: Squares) -> None:
    """Hold them for the columns before this one, and store them for those after it."""
    strips = (sheets + SHEETS - 1) // SHEETS
    if orders == 1:
        _find_in_one_order(strips, (column, squares))
    else:
        _find_in_both_orders(strips, (column, squares))


@unrolled(REGISTERS // SHEETS)
def _find_in_one_order(strip: int, given: tuple[Column, Squares]) -> None:
    one, other = _free_squares(strip, given[0])
    _keep(strip * SHEETS, 1, one, other, given[1])


@unrolled(REGISTERS // SHEETS // 2)
def _find_in_both_orders(strip: int, given: tuple[Column, Squares]) -> None:
    one, other = _free_squares(strip, given[0])
    _keep(2 * strip * SHEETS, 2, one, other, given[1])
    _keep(2 * strip * SHEETS + 1, 2, other, one, given[1])


@inlined
def _free_squares(strip: int, column: Column) -> tuple[Any, Any]:
    """The squares of a column lie on neighbouring diagonals, so two loads find them all."""
    at = strip * STRIP * HALF_BYTES
    falling = load_wide(column.falling, column.falling_start + at)
    free = falling & load_wide(column.rising, column.rising_start + at)
    return picked(free, column.rows[0]), picked(free, column.rows[1])


@inlined
def _keep(place: int, orders: int, held: Any, stored: Any, squares: Squares) -> None:
    for sheet in range(SHEETS):
        at, shift = (place + sheet * orders) * BYTES, sheet * COUNTED_BITS
        store(squares.held, at, held >> shift & COUNTED)
        store(squares.stored, squares.start + at, stored >> shift & COUNTED)


@inlined
def ways_to_pair(sheets: int, orders: int, squares: Squares) -> Any:
    """By byte. Each register adds up to 8, so a byte cannot overflow."""
    if orders == 1:
        return _ways_in_one_order(sheets, squares)
    return _ways_in_both_orders(sheets, squares)


@unrolled(REGISTERS)
def _ways_in_one_order(sheet: int, squares: Squares) -> Any:
    return _shared_bits(sheet, squares)


@unrolled(REGISTERS // 2)
def _ways_in_both_orders(sheet: int, squares: Squares) -> Any:
    return _shared_bits(2 * sheet, squares) + _shared_bits(2 * sheet + 1, squares)


@inlined
def _shared_bits(place: int, squares: Squares) -> Any:
    held = load_wide(squares.held, place * BYTES)
    return byte_ones(held & load_wide(squares.stored, squares.start + place * BYTES))
