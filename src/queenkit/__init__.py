"""Count, list, find, complete, check, draw and learn the N-queens problem."""

from importlib import import_module
from typing import TYPE_CHECKING

from queenkit.board import Board
from queenkit.errors import InputError, VerificationError

# Each function loads on first use, so that a small question is answered at once.
_HOMES = {
    "compare": "api.classic",
    "count": "api.count",
    "find": "api.find",
    "forecast": "api.count",
    "hint": "api.hint",
    "parse": "notation.reader",
    "png": "picture",
    "read": "notation.reader",
    "solutions": "api.solutions",
    "svg": "picture",
    "trace": "api.classic",
}

if TYPE_CHECKING:
    from queenkit.api.classic import compare, trace
    from queenkit.api.count import count, forecast
    from queenkit.api.find import find
    from queenkit.api.hint import hint
    from queenkit.api.solutions import solutions
    from queenkit.notation.reader import parse, read
    from queenkit.picture import png, svg
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'queenkit' has no attribute {name!r}")
        globals()[name] = function = getattr(import_module(f"queenkit.{_HOMES[name]}"), name)
        return function

    def __dir__() -> list[str]:
        return __all__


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
