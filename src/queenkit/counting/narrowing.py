"""Count pieces within a fixed workspace, by cutting up those that are too large for it.

A piece is too large if its lists outgrow the memory or, from n = 28, if its lines outnumber the
bits of a signature. Sharing out the open squares of one column makes two smaller pieces.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from queenkit.counting.layout import layout_of, most_contested_highest
from queenkit.counting.pieces import count_pieces
from queenkit.counting.symmetry import Case
from queenkit.counting.workspace import NO_ROOM, workspace
from queenkit.jit import Array
from queenkit.search.patience import until_raised


def count_each(case: Case, pieces: Sequence[int], memory: int, stop: Array) -> list[int]:
    """The unweighted count of each piece, given as the columns of its top half."""
    counts = _try_counting(case, pieces, memory, stop)
    return [
        _count_in_parts(restricted(case, piece), piece, memory, stop) if count == NO_ROOM else count
        for piece, count in zip(pieces, counts, strict=True)
    ]


def restricted(case: Case, piece: int) -> Case:
    """The case with every square closed that the piece does not use."""
    rows = (
        cells & (piece if row < case.top_rows else ~piece)
        for row, cells in enumerate(case.rest.open)
    )
    return replace(case, rest=replace(case.rest, open=tuple(rows)))


def _try_counting(case: Case, pieces: Sequence[int], memory: int, stop: Array) -> list[int]:
    columns, counts = np.array(pieces, np.int64), np.full(len(pieces), NO_ROOM)
    if pieces and (layout := layout_of(case)):
        space = workspace(memory)._replace(stop=stop)
        count_pieces(*most_contested_highest(layout, columns), columns, counts, space)
    until_raised(stop)()
    found: list[int] = counts.tolist()
    return found


def _count_in_parts(case: Case, piece: int, memory: int, stop: Array) -> int:
    (count,) = _try_counting(case, [piece], memory, stop)
    if count != NO_ROOM:
        return count
    return sum(_count_in_parts(part, piece, memory, stop) for part in _halved(case))


def _halved(case: Case) -> list[Case]:
    """Cut the first column of the half that has more ways to place its queens.

    The listing begins there, so every list shrinks; and an outer column has the diagonals that
    few others share, so their bits are soon spared.
    """
    cells = case.rest.to_numpy()
    halves = cells[: case.top_rows].sum(axis=0), cells[case.top_rows :].sum(axis=0)
    choices = max(halves, key=lambda half: np.log(half[half > 0]).sum())
    if choices.max() <= 1:
        raise MemoryError("The workspace is too small for a single board.")
    column = int(np.argmax(choices > 1))
    squares = [(int(row), column) for row in np.flatnonzero(cells[:, column])]
    parts = squares[: len(squares) // 2], squares[len(squares) // 2 :]
    return [replace(case, rest=case.rest.closing(part)) for part in parts]
