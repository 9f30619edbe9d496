"""Count, list, find, complete, check, draw and learn the N-queens problem."""

from queenkit.board import Board
from queenkit.errors import InputError

__all__ = ["Board", "InputError"]
