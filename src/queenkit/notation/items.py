"""What one row is, taken by itself."""

import re
from typing import Any, NamedTuple

from queenkit.errors import quoted
from queenkit.notation.cells import cells_of, heading_width, is_rule
from queenkit.notation.fen import read_fen
from queenkit.notation.grid import read_grids
from queenkit.notation.lists import entries_of
from queenkit.notation.numbers import numbers_in
from queenkit.notation.prose import STATISTIC, looks_like_a_board
from queenkit.notation.reading import BESIDE, Options, Reading, Row, fault
from queenkit.notation.squares import STATED, Placed, placed_in

LABEL = re.compile(
    r"\s*(?:#?[0-9]+\s*[.):]\s(?![0-9]+[.:]\s)|#[0-9]+\s|\W*[^\W\d_].*[:=→]"
    r"|[^\W\d_]{3,}+\s*+#?[0-9]++\s*[-.),;\t])"
)
"""`3.`, `#3`, `Solution 3:`, `q =`, `Board 3 -`."""

HEADING = "#"
"""The label of a row such as `# 1 2 3 4`, which stands above numbered lists."""

ONE_NUMBER = re.compile(r"""[\s,;"']*+([0-9]++)[\s,;"']*+""")
NAMES_A_BOARD = re.compile(r"(?!.*(total|count|number|found))\W*(solution|board|answer)\b", re.I)


class Listed(NamedTuple):
    row: Row
    entries: Any


class Lone(NamedTuple):
    """A number by itself: a string of digits, a count, or one entry of a list that runs down."""

    row: Row
    digits: str


Item = Reading | Listed | Placed | Lone | None
"""None stands for a gap, or a title."""


def item_in(row: Row, options: Options) -> Item:
    """Raises InputError for a row that looks like a board, and cannot be read as one."""
    if not row.text.strip():
        return None
    if row.bracket == "one a line":
        return Listed(row, numbers_in(row.text, row.line))
    if row.bracket != BESIDE and (placed := placed_in(row)):
        return placed
    if re.match(r"\s*#\s+[01]\b", row.text) and heading_width(row.text):
        return Listed(row._replace(label=HEADING), numbers_in(row.text, row.line))
    if label := row.bracket in ("", BESIDE, '"') and LABEL.match(row.text[:200]):
        item = _labelled(row._replace(text=row.text[label.end() :], label=label[0]), options)
    else:
        item = (_labelled if row.bracket == BESIDE else _unlabelled)(row, options)
    if item is None and not heading_width(row.text) and looks_like_a_board(row.text):
        shown = quoted(row.text.strip())
        raise fault(row.line, f"{shown} looks like a board, but is in no notation that we read")
    return item


def _unlabelled(row: Row, options: Options) -> Item:
    if lone := ONE_NUMBER.fullmatch(row.text):
        return Lone(row, lone[1])
    is_pair = not row.label and row.text.count(",") == 1
    if STATISTIC.fullmatch(row.text.strip()) and row.bracket in ("", BESIDE) and not is_pair:
        return None
    if item := read_fen(row) or _inline_grid(row, options):
        return item
    is_empty_list = re.fullmatch(r"_( _)*+", row.text.strip())
    entries = entries_of(row.text, row.line) if is_empty_list or not is_rule(row.text) else None
    is_list = entries is not None and (len(entries) > 1 or is_empty_list)
    return Listed(row, entries) if is_list else None


def _labelled(row: Row, options: Options) -> Item:
    """Beside other words there may as well be a statistic, so only a sure board counts."""
    if re.fullmatch(r"\s*-[0-9.]+.*", row.text[:200]) and not looks_like_a_board(row.text):
        return None
    item = placed_in(row) or _unlabelled(row, options)
    if isinstance(item, Lone):
        return item if len(item.digits) > 3 and NAMES_A_BOARD.match(row.label) else None
    if isinstance(item, Listed):
        return item if len(item.entries) > 3 else None
    if isinstance(item, Placed):
        return item if len(item.numbers) > 2 or STATED.search(row.label) else None
    return item


def _inline_grid(row: Row, options: Options) -> Reading | None:
    """A whole grid on one line: `.Q.. ...Q Q... ..Q.`"""
    parts = re.split(r"[\s,;|]+", row.text[:20_000].replace('"', " ").strip(" ,;"))
    if len(parts) < 2 or any(len(part) != len(parts) for part in parts) or parts[0].isdigit():
        return None
    rows = [cells for part in parts if (cells := cells_of(Row(row.line, part), options))]
    return next(read_grids([rows], options), None) if len(rows) == len(parts) else None
