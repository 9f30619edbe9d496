"""The board."""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Sized
from dataclasses import dataclass
from typing import TYPE_CHECKING

from queenkit.board.columns import columns_of, queens_in
from queenkit.board.conflicts import Conflicts, sharing_a_row
from queenkit.board.squares import MANY, Square, Squares
from queenkit.errors import InputError, quoted, whole_number

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MAX_SIZE = 100_000_000
LARGEST_PRINTED = 100


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """An n×n board with queens on some squares and others blocked. Immutable and hashable.

    Squares are (row, column), from 0 at the top left. A blocked square holds no queen but does
    not stop an attack. The queens may attack each other: `conflicts` tells.
    """

    n: int
    queens: Squares
    blocked: Squares

    def __init__(
        self,
        n: int,
        queens: Iterable[Square] | NDArray[np.integer] = (),
        blocked: Iterable[Square] | NDArray[np.integer] = (),
    ) -> None:
        n = whole_number(n, "The size of a board", 0, MAX_SIZE)
        object.__setattr__(self, "n", n)
        object.__setattr__(self, "queens", Squares.of(n, queens))
        object.__setattr__(self, "blocked", Squares.of(n, blocked))

    @classmethod
    def from_columns(cls, columns: Iterable[int | None] | NDArray[np.integer]) -> Board:
        """The board with a queen in the given column of each row; None leaves a row empty."""
        if not isinstance(columns, Iterable):
            raise InputError(f"Expected a column for each row, not {quoted(columns)}.")
        sized = columns if isinstance(columns, Sized) else list(columns)
        return cls(whole_number(len(sized), "The number of rows", 0, MAX_SIZE), queens_in(sized))

    @property
    def columns(self) -> Sequence[int | None]:
        """The column of each row's queen, or None: a tuple, or past a million rows a view.

        Raises InputError if two queens share a row.
        """
        return columns_of(self.queens)

    @property
    def is_solution(self) -> bool:
        """Whether the board holds n queens and has no conflict."""
        return len(self.queens) == self.n and not self.conflicts()

    def conflicts(self) -> Conflicts:
        """The attacking pairs, then the queens on blocked squares. Has a `len`; iterates lazily."""
        return Conflicts(self.queens, self.blocked)

    def __hash__(self) -> int:
        return hash((self.n, self.queens.checksum(), self.blocked.checksum()))

    def __str__(self) -> str:
        if self.n > LARGEST_PRINTED:
            return self._summary()
        marks = dict.fromkeys(self.blocked, "#") | dict.fromkeys(self.queens, "Q")
        lines = range(self.n)
        return "\n".join("".join(marks.get((row, at), ".") for at in lines) for row in lines)

    def __repr__(self) -> str:
        if len(self.queens) + len(self.blocked) >= MANY:
            return f"<{self._summary()}>"
        if 0 < len(self.queens) == self.n and not self.blocked and not sharing_a_row(self.queens):
            return f"Board.from_columns({list(self.columns)})"
        parts = {"queens": self.queens, "blocked": self.blocked}
        return f"Board({self.n}{''.join(f', {name}={of}' for name, of in parts.items() if of)})"

    def _repr_svg_(self) -> str:
        from queenkit.picture import svg

        return svg(self)

    def _summary(self) -> str:
        return (
            f"Board of size {self.n:,} with {len(self.queens):,} queens "
            f"and {len(self.blocked):,} blocked squares"
        )


def as_board(board: Board | int) -> Board:
    """A size stands for the empty board of that size."""
    return board if isinstance(board, Board) else Board(board)
