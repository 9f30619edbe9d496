"""Read boards from text or from a file."""

import os
import re
from pathlib import Path

from queenkit.board import Board
from queenkit.errors import InputError, quoted
from queenkit.notation.dimacs import read_dimacs
from queenkit.notation.grouping import readings_of
from queenkit.notation.instances import read_instance
from queenkit.notation.reading import Options, Reading, fault
from queenkit.notation.rows import rows_of
from queenkit.notation.sorting import items_of
from queenkit.notation.text import MOST_BYTES, TOO_LONG, decoded, normalised


def parse(
    text: str,
    *,
    size: int | None = None,
    base: int | None = None,
    by_column: bool = False,
    queen: str | None = None,
    blocked: str | None = None,
    empty: str | None = None,
    diagonals: int | None = None,
) -> list[Board]:
    """The boards in a text, in any notation that docs/boards.md describes.

    `size` is the size of the board, and `base` whether numbers count from 0 or 1. With `by_column`
    a list gives the row of each column's queen, and a pair is (column, row). `queen`, `blocked`
    and `empty` say what symbols of a grid mean. `diagonals` keeps so many of an excluded-diagonals
    instance. Raises InputError, naming the line, rather than guess.
    """
    options = Options(size, base, by_column, queen or "", blocked or "", empty or "", diagonals)
    return [reading.board for reading in readings(text, options)]


def read(
    path: str | os.PathLike[str],
    *,
    encoding: str = "utf-8",
    size: int | None = None,
    base: int | None = None,
    by_column: bool = False,
    queen: str | None = None,
    blocked: str | None = None,
    empty: str | None = None,
    diagonals: int | None = None,
) -> list[Board]:
    """The boards in a file. The options are those of `parse`."""
    options = Options(size, base, by_column, queen or "", blocked or "", empty or "", diagonals)
    return [reading.board for reading in readings(text_of(path, encoding), options)]


def text_of(path: str | os.PathLike[str], encoding: str) -> str:
    if not isinstance(path, str | os.PathLike) or not isinstance(encoding, str):
        raise InputError(f"Expected a file's name and an encoding's, not {quoted(path)}.")
    try:
        if Path(path).stat().st_size > MOST_BYTES:
            raise InputError(TOO_LONG)
        with Path(path).open("rb") as stream:
            return decoded(stream, encoding)
    except OSError as error:
        raise InputError(f"Cannot read {os.fspath(path)}: {error.strerror}.") from error


def readings(text: str, options: Options) -> list[Reading]:
    """Each board, with the line where it starts and how it was read."""
    if not isinstance(text, str):
        raise InputError(f"Expected text, not {quoted(text)}.")
    if len(text) > MOST_BYTES:
        raise InputError(TOO_LONG)
    text = normalised(text)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise fault(line, "this is not plain text; if it is UTF-16, say so with --encoding")
    instance = read_dimacs(text) or read_instance(text, options)
    if options.diagonals is not None and not (instance and "diagonals" in instance.how):
        raise InputError("--diagonals is only for an excluded-diagonals instance: leave it out.")
    found = [instance] if instance else readings_of(items_of(rows_of(text), options), options)
    if not found:
        return [_no_rows(text)]
    for board, line, _ in found:
        if options.size not in (None, board.n):
            raise fault(line, f"this board has size {board.n}, not the {options.size} asked for")
    return found


def _no_rows(text: str) -> Reading:
    """The 0×0 board, which only brackets can write; anything else holds no board."""
    if re.fullmatch(r"\s*(\[\s*\]|\[\s*\[\s*\]\s*\]|\(\s*\))\s*", text):
        return Reading(Board(0), 1, "columns")
    words = re.search(r"\S.*", text)
    if not words:
        raise fault(1, "the input is empty; give a grid, a list of columns, or squares")
    line = text.count("\n", 0, words.start()) + 1
    raise fault(line, f"{quoted(words[0])} is not a grid, a list of columns, or squares")
