"""Count, list, find, complete, check, draw and learn the N-queens problem."""

from queenkit.api.classic import compare, trace
from queenkit.api.count import count, forecast
from queenkit.api.find import find
from queenkit.api.hint import hint
from queenkit.api.solutions import solutions
from queenkit.board import Board
from queenkit.errors import InputError, VerificationError
from queenkit.notation import parse, read
from queenkit.picture import png, svg

__all__ = [
    "Board",
    "InputError",
    "VerificationError",
    "compare",
    "count",
    "find",
    "forecast",
    "hint",
    "parse",
    "png",
    "read",
    "solutions",
    "svg",
    "trace",
]
