"""The eight ways to turn and reflect a board."""

from collections.abc import Callable

from queenkit.board.board import Board
from queenkit.board.squares import Square

Symmetry = Callable[[int, int, int], Square]
"""Takes a row, a column and the last index, n - 1, to the square they move to."""

SYMMETRIES: dict[str, Symmetry] = {
    "identity": lambda row, column, last: (row, column),
    "quarter turn": lambda row, column, last: (column, last - row),
    "half turn": lambda row, column, last: (last - row, last - column),
    "three-quarter turn": lambda row, column, last: (last - column, row),
    "mirror": lambda row, column, last: (row, last - column),
    "flip": lambda row, column, last: (last - row, column),
    "transpose": lambda row, column, last: (column, row),
    "antitranspose": lambda row, column, last: (last - column, last - row),
}


def image(board: Board, symmetry: str) -> Board:
    """The board after the named symmetry."""
    move, last = SYMMETRIES[symmetry], board.n - 1
    return Board(
        board.n,
        (move(row, column, last) for row, column in board.queens),
        (move(row, column, last) for row, column in board.blocked),
    )
