"""Sort the rows of a text into grids, lists and squares, and pass over the rest.

What a row is may depend on its neighbours: `0 1 0 0` is a list alone, and a row of a grid among
its like. So the rows that could belong to a grid are tried as one first.
"""

import re
from collections.abc import Iterable, Iterator

from queenkit.errors import InputError
from queenkit.notation.cells import Cells, cells_of, heading_width, is_rule
from queenkit.notation.grid import Paragraph, is_plain, read_grids
from queenkit.notation.items import ONE_NUMBER, Item, item_in
from queenkit.notation.lists import entries_of
from queenkit.notation.reading import BESIDE, Options, Row
from queenkit.notation.rows import RUNS

NO_CELLS = re.compile(
    r"""\s*+(?: [0-9]{1,3} [\s,;.]++ [0-9]{1,3}  # a pair
              | [A-Za-z] [1-9] [0-9]? [.:)]?     # a square, or a title such as Q1
              | [Rr]ow \s* [0-9]+ : \s* [1-9]?[0-9]  # a row and its column
              | [0-9]++ [\s,;]++ [01\s,;]*+ [2-9] [0-9]*+ [\s,;]++ [0-9] .*  # a list
              | [01]*+ [2-9] [0-9]*+             # a number
              | \S \s [wb] \s - .*               # the FEN of one square
         ) [\s,;]*+""",
    re.VERBOSE,
)

Run = list[tuple[Row, Cells | None]]
"""Rows that may belong to grids, and the gaps and frames among them."""


def items_of(rows: Iterable[Row], options: Options) -> Iterator[Item]:
    run: Run = []
    before: Row | None = None
    for row in rows:
        cells = _cells(row, options)
        if cells or (is_rule(row.text) and (run or row.text.strip())):
            run.append((row, cells))
        elif not _is_aside(row, options):
            yield from _sorted(before, run, options)
            before, run = None if _heads(row, run[::-1]) else row, []
    yield from _sorted(before, run, options)


def _cells(row: Row, options: Options) -> Cells | None:
    if row.bracket in RUNS or not row.text.strip(" ") or NO_CELLS.fullmatch(row.text):
        return None
    cells = cells_of(row, options)
    return None if cells and row.bracket == BESIDE and len(cells.tokens) < 4 else cells


def _is_aside(row: Row, options: Options) -> bool:
    """Words beside or inside brackets do not come between the rows of a board."""
    return row.bracket in (BESIDE, "(") and item_in(row, options) is None


def _heads(row: Row, run: Run) -> bool:
    """Whether the row names the columns of the grid that the run begins with."""
    first = next((cells for _, cells in run if cells and not is_plain(cells)), None)
    if not first or not (width := heading_width(row.text)):
        return False
    is_tall = sum(cells is not None for _, cells in run) >= width
    return is_tall and 0 <= len(first.tokens) - width <= 2


def _sorted(before: Row | None, run: Run, options: Options) -> Iterator[Item]:
    """The items of one row and of the run that follows it."""
    if before and not _heads(before, run):
        yield item_in(before, options)
    paragraphs = _paragraphs(run)
    rows = [cells.row for paragraph in paragraphs for cells in paragraph if not is_plain(cells)]
    try:
        grids = list(read_grids(paragraphs, options))
    except InputError:
        if not _could_be_lists(rows, options):
            raise
        grids = []
    yield from grids or (item_in(row, options) for row, _ in run)


def _paragraphs(run: Run) -> list[Paragraph]:
    """A count such as 1 or 10 parts grids as a gap does; but `01` above `10` is a grid."""
    written = [row.text.strip() for row, _ in run if row.text.strip()]
    is_tiny_grid = [len(text) for text in written] == [2, 2]
    paragraphs: list[Paragraph] = [[]]
    for row, cells in run:
        is_count = cells and len(cells.tokens) < 3 and ONE_NUMBER.fullmatch(row.text)
        if cells and (is_tiny_grid or not is_count):
            paragraphs[-1].append(cells)
        elif is_count or not row.text.strip():
            paragraphs.append([])
    return [paragraph for paragraph in paragraphs if paragraph]


def _could_be_lists(rows: list[Row], options: Options) -> bool:
    """Several rows of only 0s and 1s are a grid gone wrong, unless a base says they are lists."""
    if any(entries_of(row.text, row.line) is None for row in rows):
        return False
    is_binary = not any(re.search("[2-9]", row.text) for row in rows)
    return len(rows) <= 1 or options.base is not None or not is_binary
