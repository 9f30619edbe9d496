"""Squares: chess names such as `b4 d5`, and (row, column) pairs."""

import re
from typing import Any, NamedTuple

from queenkit.board import MAX_SIZE, Board
from queenkit.board.names import FILES
from queenkit.board.squares import ascending
from queenkit.notation.lists import base_of
from queenkit.notation.numbers import extremes, number, numbers_in
from queenkit.notation.reading import Options, Reading, Row, fault, remark

NAME = re.compile(r"[Qq♛♕]?([A-Za-z])([0-9]{1,3})(?![0-9])")
NAMES = re.compile(rf"(?:[\s,;|/'\"-]*+{NAME.pattern})++[\s,;|.'\"]*+")
ENTRY = r"""['"]?[0-9]+['"]?\s*+(?::|=>|->)\s*+[0-9]++"""
MAPPING = re.compile(rf"{ENTRY}(?:\s*+,\s*+{ENTRY})*+,?")
DOTTED_PAIR = re.compile(r"[0-9]+ \. [0-9]+")
WORDED_PAIR = re.compile(
    r"(?:.{0,30}\b)?row\W{0,3}([0-9]+)(?::|\D{0,30}col[a-z]*)\W{0,3}([0-9]+)\W?", re.IGNORECASE
)
STATED = re.compile(r"""\b(n|size|base)['"]?\s*[=:]\s*([0-9]+)""", re.IGNORECASE)


class Placed(NamedTuple):
    """Squares whose board is not known yet."""

    row: Row
    numbers: Any
    """Two for each square: a row and a column, or for names a rank and a file, from 1."""
    are_names: bool


def placed_in(row: Row) -> Placed | None:
    """The squares in a row of names, of pairs, or of `row: column` entries."""
    text = row.text.strip()
    if row.bracket in ("pairs", "two a line") or DOTTED_PAIR.fullmatch(text):
        return Placed(row, numbers_in(text, row.line), False)
    if row.bracket in ("{", "[") and MAPPING.fullmatch(text):
        return Placed(row, numbers_in(text, row.line), False)
    if worded := WORDED_PAIR.fullmatch(text):
        return Placed(row, [number(it, row.line) for it in worded.groups()], False)
    if not NAMES.fullmatch(text):
        return None
    names = ((int(rank), FILES.index(file.lower()) + 1) for file, rank in NAME.findall(text))
    return Placed(row, [part for name in names for part in name], True)


def read_squares(placed: Placed, options: Options) -> Reading:
    line, numbers = placed.row.line, placed.numbers
    stated = {key.lower(): number(value, line) for key, value in STATED.findall(placed.row.label)}
    size = stated.get("n", stated.get("size", options.size))
    least, most = extremes(numbers)
    pairs = _distinct_pairs(numbers, line)
    base = 1 if placed.are_names else options.base
    if base is None and stated.get("base") in (0, 1):
        base = stated["base"]
    n = default_size(most + 1 - (min(least, 1) if base is None else base), len(pairs))
    n = n if size is None else size
    if n > MAX_SIZE:
        raise fault(line, f"a board of size {n:,} is over the limit of {MAX_SIZE:,}")
    if placed.are_names:
        for rank, file in pairs:
            if not 1 <= rank <= n or file > n:
                raise fault(line, f"{FILES[file - 1]}{rank} is off the {n}×{n} board")
        return Reading(
            Board(n, [(n - rank, file - 1) for rank, file in pairs]), line, "chess names"
        )
    # Without a size, a number as high as n may as well belong to a larger board that counts from 0.
    highest = min(most, n - 1) if size is None and base is None and least > 0 else most
    base = base_of(least, highest, n, len(pairs) >= n, line, Options(base=base))
    step = -1 if options.by_column else 1
    if isinstance(pairs, list):
        squares: Any = [(pair[0] - base, pair[1] - base)[::step] for pair in pairs]
    else:
        pairs -= base
        squares = pairs[:, ::step]
    how = f"({', '.join(('row', 'column')[::step])}) pairs from {base}"
    return Reading(Board(n, squares), line, how)


def default_size(smallest: int, queens: int) -> int:
    """The smallest board that holds the squares if they could fill it, and else a chessboard."""
    return max(smallest, 4) if queens >= max(smallest, 4) else max(smallest, 8)


def _distinct_pairs(numbers: Any, line: int) -> Any:
    if isinstance(numbers, list):
        pairs: Any = list(dict.fromkeys(zip(numbers[::2], numbers[1::2], strict=True)))
    else:
        import numpy as np

        pairs, keys = numbers.reshape(-1, 2), numbers[::2] << 32 | numbers[1::2]
        if len(distinct := ascending(keys)) < len(keys):
            pairs = np.stack(np.divmod(distinct, 1 << 32), axis=1)
    if repeats := len(numbers) // 2 - len(pairs):
        remark(line, f"{repeats} repeated square{'s count' if repeats > 1 else ' counts'} once")
    return pairs
