"""Which solutions are there?"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from queenkit.api.classic import by_method
from queenkit.api.count import Progress, is_countable
from queenkit.api.find import verified
from queenkit.board import Board, as_board
from queenkit.board.symmetry import is_least, symmetries_of
from queenkit.errors import InputError
from queenkit.machine import thread_count
from queenkit.search import small
from queenkit.search.remainder import Remainder, free_rows

if TYPE_CHECKING:
    from queenkit.jit import Array

LARGEST_EMPTY = 60
MOST_THREADS = 8
"""More would only wait for the reader."""


def solutions(
    board: Board | int,
    *,
    unique: bool = False,
    method: str | None = None,
    progress: Progress | None = None,
) -> Iterator[Board]:
    """The solutions that keep the board's queens, lazily and in lexicographic order.

    `unique` keeps the least of those that the board's own symmetries turn into each other.
    `method` names a classic method, which has its own order and reports to `progress`.
    """
    board = as_board(board)
    if method is not None:
        return map(Board.from_columns, by_method(board, method, unique, progress or (lambda *_: 0)))
    if not _is_listable(board):
        return iter(())
    rest = Remainder.of(board)
    found: Iterable[Sequence[int]]
    if len(rest) <= small.MOST_ROWS:
        symmetries = symmetries_of(board)[1:] if unique else []
        found = (cells for cells in small.completions(rest) if is_least(cells, symmetries))
    else:
        found = (cells for block in blocks(board, unique) for cells in block.tolist())
    return (verified(rest.completed(board, cells), board) for cells in found)


def has_blocks(board: Board) -> bool:
    """Whether `blocks` gives whole solutions of this board, sooner than `solutions` would."""
    return not board.queens and free_rows(board) > small.MOST_ROWS and _is_listable(board)


def blocks(board: Board, unique: bool) -> Iterator[Array]:
    """Solutions by the thousand: an array with a row of cells for each."""
    from queenkit.search import listing

    symmetries = symmetries_of(board)[1:] if unique else []
    if board.n <= listing.LARGEST_ROWWISE and not (board.queens or board.blocked):
        found = listing.of_empty_board(board.n, min(thread_count(None), MOST_THREADS))
    else:
        found = listing.of_remainder(Remainder.of(board))
    return (listing.least_only(block, symmetries) for block in found)


def _is_listable(board: Board) -> bool:
    if board.queens or board.blocked:
        return is_countable(board)
    if board.n > LARGEST_EMPTY:
        raise InputError(
            f"Listing goes up to n = {LARGEST_EMPTY}, not {board.n:,}: use find for one solution."
        )
    return True
