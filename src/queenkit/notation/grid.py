"""Grids: gather rows of cells into square boards, and decide what their symbols mean."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from queenkit.board import Board
from queenkit.errors import quoted
from queenkit.notation.cells import (
    BLANK,
    BLOCKED,
    EMPTIES,
    PLAIN_QUEENS,
    QUEENS,
    Cells,
    are_consecutive,
    is_rule,
)
from queenkit.notation.reading import Options, Reading, fault, remark

Paragraph = list[Cells]


def read_grids(paragraphs: Sequence[Paragraph], options: Options) -> Iterator[Reading]:
    """A paragraph holds whole boards, or else a part of one that gaps run through."""
    _settle_labels([cells for rows in paragraphs for cells in rows if not is_plain(cells)])
    rows: list[Cells] = []
    for paragraph in paragraphs:
        rows += paragraph
        if len(rows) >= _width(rows) - _margin(rows) or _is_divider(rows):
            yield from _boards(rows, options)
            rows = []
    yield from _boards(rows, options)


def is_plain(cells: Cells) -> bool:
    """Whether a row could as well be a divider, a frame, or an empty row of a sheet."""
    is_uniform = len(set(cells.tokens)) == 1 and not cells.label
    return is_uniform and (cells.tokens[0] == BLANK or is_rule(cells.tokens[0]))


def _is_divider(rows: Paragraph) -> bool:
    return all(map(is_plain, rows)) or [cells.symbols for cells in rows] == ["..."]


def _width(rows: Paragraph) -> int:
    return next((len(cells.tokens) for cells in rows if not is_plain(cells)), len(rows[0].tokens))


def _margin(rows: Paragraph) -> int:
    """How many blank columns stand beside these rows."""
    written = [cells.symbols for cells in rows if cells.symbols.strip()]
    left = min((len(symbols) - len(symbols.lstrip()) for symbols in written), default=0)
    right = min((len(symbols) - len(symbols.rstrip()) for symbols in written), default=0)
    return left + right if len(written) == _width(rows) - left - right > 3 else 0


def _settle_labels(rows: Paragraph) -> None:
    """Take a 1 or a 0 at the end of a row as its label, where the next label is beside it."""
    for label, following in ("1", "2"), ("0", "1"):
        for index, cells in enumerate(rows):
            beside = [it for it in rows[max(0, index - 1) : index + 2] if it.label == following]
            for end in (0, -1) if beside and cells.label in ("", label) else ():
                if len(cells.tokens) > len(beside[0].tokens) and cells.tokens[end] == label:
                    cells.label = cells.tokens.pop(end)


def _boards(rows: Paragraph, options: Options) -> Iterator[Reading]:
    if not rows or (_is_divider(rows) and not _is_square(rows)):
        return
    rows = _without_dividers(_without_margins(rows))
    width = _width(rows)
    for cells in rows:
        if len(cells.tokens) != width:
            usual = Counter(len(cells.tokens) for cells in rows).most_common(1)[0][0]
            odd = next(cells for cells in rows if len(cells.tokens) != usual)
            count = len(odd.tokens)
            raise fault(odd.row.line, f"this row has {count} squares, and the others have {usual}")
    if width == 1 and (rows[1:] or rows[0].label or rows[0].row.text.startswith("  ")):
        raise fault(rows[0].row.line, "this row has one square; write . for each empty one")
    if len(rows) % width:
        shape = f"{len(rows)} row{'s' * (len(rows) > 1)} of {width} squares"
        shape += ", counting the empty rows" * any(map(is_plain, rows))
        raise fault(rows[0].row.line, f"the grid that starts here has {shape}; it must be square")
    for first in range(0, len(rows), width):
        yield _board(rows[first : first + width], options)


def _is_square(rows: Paragraph) -> bool:
    is_readable = all(cells.tokens[0] in EMPTIES | BLOCKED for cells in rows)
    is_mark = len(rows) == 1 and rows[0].tokens != ["#"]
    return is_readable and not is_mark and all(len(cells.tokens) == len(rows) for cells in rows)


def _without_margins(rows: Paragraph) -> Paragraph:
    """Drop the blank cells that a separator at the end of each row, or a sheet, puts around it."""
    written = [cells for cells in rows if not is_plain(cells)]
    if any(EMPTIES.intersection(cells.tokens) - {BLANK} for cells in written):
        if not any(BLANK in cells.symbols.strip() for cells in written):
            for cells in written:
                cells.tokens = list(cells.symbols.strip())
        return rows
    if any("\t" in cells.row.text for cells in written):  # editors trim the tabs at a line's end
        longest = max(len(cells.tokens) for cells in written)
        for cells in written:
            cells.tokens += BLANK * (longest - len(cells.tokens))
    if _margin(rows) and len(rows) != _width(rows):
        left = min(len(cells.symbols) - len(cells.symbols.lstrip()) for cells in written)
        for cells in written:
            cells.tokens = cells.tokens[left : left + len(written)]
    return rows


def _without_dividers(rows: Paragraph) -> Paragraph:
    """A plain row as wide as the grid is part of it if the grid is not square without it."""
    width, sure = _width(rows), [cells for cells in rows if not is_plain(cells)]
    used = {symbol for cells in sure for symbol in cells.symbols}
    fitting = [
        cells
        for cells in rows
        if not is_plain(cells)
        or (len(cells.tokens) == width and cells.tokens[0] in used | EMPTIES | BLOCKED)
    ]
    runs = [len(list(run)) for plain, run in groupby(fitting, is_plain) if not plain]
    stand_between = all(run % width == 0 for run in runs) or len(fitting) % width
    if not sure or len(sure) % width or not stand_between:
        return fitting
    for cells in fitting:
        if is_plain(cells) and cells.tokens[0] in used - {BLANK}:
            remark(cells.row.line, "took this for a divider, as the grid is square without it")
    return sure


def _board(rows: Paragraph, options: Options) -> Reading:
    labels = [cells.label for cells in rows]
    if any(labels) and not are_consecutive(labels):
        odd = next(cells for cells in rows if cells.label)
        raise fault(odd.row.line, f"{quoted(odd.label)} is no square, nor one of a run of labels")
    lines = [cells.symbols for cells in rows]
    queens, blocked = _meanings(rows, options)

    def squares(symbols: frozenset[str]) -> Iterator[tuple[int, int]]:
        for symbol in map(re.escape, symbols):
            for row, line in enumerate(lines):
                yield from ((row, found.start()) for found in re.finditer(symbol, line))

    how = "grid" + (f" with {'/'.join(sorted(queens))} for a queen" if queens - {"Q"} else "")
    return Reading(Board(len(rows), squares(queens), squares(blocked)), rows[0].row.line, how)


def _meanings(rows: Paragraph, options: Options) -> tuple[frozenset[str], frozenset[str]]:
    """The symbols that are queens, and those that are blocked squares."""
    symbols = frozenset().union(*(cells.tokens for cells in rows))
    unnamed = symbols - set(options.queen + options.blocked + options.empty)
    queens = symbols & set(options.queen) or unnamed & QUEENS or unnamed & PLAIN_QUEENS
    blocked = symbols & set(options.blocked) | unnamed & BLOCKED
    empties = symbols & set(options.empty) | unnamed & EMPTIES
    unknown = symbols - queens - blocked - empties
    if not empties and len(unknown) == 1 and (queens - PLAIN_QUEENS or options.queen):
        return queens, blocked  # a board has empty squares, and no other symbol is left for them
    if unknown:
        symbol = min(unknown)
        line = next(cells.row.line for cells in rows if symbol in cells.tokens)
        shown = quoted(symbol)
        raise fault(
            line,
            f"{shown} could be a queen, a blocked square or an empty one: "
            f"say which with --queen {shown}, --blocked {shown} or --empty {shown}",
        )
    return queens, blocked
