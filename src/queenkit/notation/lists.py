"""Lists of columns: `[1, 3, 0, 2]`, `(2 4 1 3)`, `2413`, `1 _ _ 2`."""

import re
from typing import Any

from queenkit.board import Board
from queenkit.notation.numbers import LONG_TEXT, extremes, number, numbers_in
from queenkit.notation.reading import Options, Reading, fault

SEPARATORS = " \t\n,;|:/-<>⟨⟩'\"→&"
NO_QUEEN = r"_+|\?|null|none|nil|\."
ENTRY = re.compile(rf"[0-9]+(?:\.0*(?![0-9]))?|{NO_QUEEN}|(?<=[,;])\s*(?=[,;])", re.IGNORECASE)
NEGATIVE = re.compile(r"(?<![0-9])(?<![0-9] )-[0-9]+|(?<=[0-9] )-[0-9]+")
PLAIN = str.maketrans("", "", SEPARATORS + "0123456789")


def entries_of(text: str, line: int) -> Any:
    """The numbers of a row, with None for a row left empty; or None if it is no such list."""
    if len(text) > LONG_TEXT and "-" not in text and not text.translate(PLAIN):
        is_unbroken = ",," not in text and ";;" not in text
        if is_unbroken and re.search("[0-9]", text):
            return numbers_in(text, line)
    text = text.strip(" \t,;").removeprefix("list ")
    if len(set(re.findall(r"\t+", text))) > 1:  # empty cells of a sheet, not tabs for looks
        text = text.replace("\t", ",")
    if re.fullmatch(r"[0-9]+(?:\.[0-9]+){3,}+", text):
        text = text.replace(".", " ")
    if ENTRY.sub("", text).strip(SEPARATORS) or re.search(r"[0-9]\.0*[1-9]|\.\.", text):
        return None
    entries = ENTRY.findall(text)
    if len(entries) > 1 and (negative := NEGATIVE.search(text)):
        raise fault(line, f"{negative[0][:20]} is off the board; write _ for a row with no queen")
    if re.fullmatch(r"[0-9_?]+", text) and not text.isdigit():
        entries = list(text)
    digits = (entry.partition(".")[0] for entry in entries)
    return [number(it, line) if it.isdigit() else None for it in digits] or None


def is_permutation(entries: Any) -> bool:
    if not isinstance(entries, list) or None in entries:
        return False
    return sorted(entries) in (list(range(len(entries))), list(range(1, len(entries) + 1)))


def read_list(entries: Any, line: int, options: Options) -> Reading:
    n = len(entries)
    numbers = [it for it in entries if it is not None] if isinstance(entries, list) else entries
    if not len(numbers):
        return Reading(Board(n), line, "columns")
    least, most = extremes(numbers)
    if most > n:
        raise fault(line, f"{most} is off the board, as a list of {n} stands for a {n}×{n} board")
    base = base_of(least, most, n, len(numbers) == n, line, options)
    if isinstance(entries, list):
        columns: Any = [None if entry is None else entry - base for entry in entries]
    else:
        columns = entries - base
    board = Board.from_columns(columns)
    if options.by_column:
        board = _transposed(board)
    return Reading(board, line, f"{'rows' if options.by_column else 'columns'} from {base}")


def base_of(least: int, most: int, n: int, is_full: bool, line: int, options: Options) -> int:
    """Whether numbers on an n×n board count from 0 or from 1."""
    base = options.base
    if base is None and least > 0 and most < n and not is_full:
        raise fault(line, "these numbers could count from 0 or 1: say which with --base 0 or 1")
    base = min(least, 1) if base is None else base
    if most >= n + base or least < base:
        off = most if most >= n + base else least
        raise fault(line, f"{off} is off the {n}×{n} board, counting from {base}")
    return base


def _transposed(board: Board) -> Board:
    import numpy as np

    return Board(board.n, np.stack(np.divmod(board.queens.to_numpy(), board.n)[::-1], axis=1))
