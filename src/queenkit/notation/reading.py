"""What the grammars share: the reader's options, a row of text, and a board with its origin."""

import logging
from dataclasses import dataclass
from typing import NamedTuple

from queenkit.board import MAX_SIZE, Board
from queenkit.errors import InputError, quoted, whole_number
from queenkit.notation.text import normalised


@dataclass(frozen=True)
class Options:
    size: int | None = None
    base: int | None = None
    by_column: bool = False
    queen: str = ""
    blocked: str = ""
    empty: str = ""
    diagonals: int | None = None

    def __post_init__(self) -> None:
        for name, most in ("size", MAX_SIZE), ("base", 1), ("diagonals", None):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, whole_number(value, f"The {name}", 0, most))
        for name in ("queen", "blocked", "empty"):
            if not isinstance(value := getattr(self, name) or "", str):
                raise InputError(f"--{name} takes the symbols as text, not {quoted(value)}.")
            object.__setattr__(self, name, normalised(value))
        symbols = [*set(self.queen), *set(self.blocked), *set(self.empty)]
        if len(symbols) != len(set(symbols)):
            raise InputError("--queen, --blocked and --empty must name different symbols.")


BESIDE = "beside"


class Row(NamedTuple):
    """A line of text, or what stands between a pair of innermost brackets."""

    line: int
    text: str
    bracket: str = ""
    """The bracket or quote around it, BESIDE if it stands next to one, or the kind of run."""
    parent: int = 0
    """Tells apart the brackets around those; 0 for none."""
    label: str = ""
    """What stands before it on its line, such as "Solution 3:"."""


class Reading(NamedTuple):
    board: Board
    line: int
    how: str


def fault(line: int, message: str) -> InputError:
    return InputError(f"Line {line}: {message}.")


def remark(line: int, message: str) -> None:
    logging.getLogger("queenkit").info("Line %d: %s.", line, message)
