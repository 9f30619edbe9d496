"""Turn sorted rows into boards: join the squares that belong together, and set aside counts."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import Any

from queenkit.notation.cells import Cells
from queenkit.notation.grid import read_grids
from queenkit.notation.items import HEADING, Item, Listed, Lone
from queenkit.notation.lists import is_permutation, read_list
from queenkit.notation.reading import Options, Reading, fault, remark
from queenkit.notation.squares import Placed, default_size, read_squares


def readings_of(items: Iterable[Item], options: Options) -> list[Reading]:
    joined: list[Reading | Listed | Placed | Lone] = []
    for _, group in groupby(map(_pair_or_list, _without_loose_gaps(items)), _kind):
        run = list(group)
        joined += _joined_squares([item for item in run if isinstance(item, Placed)])
        joined += _without_numbering([item for item in run if isinstance(item, Listed)])
        joined += _joined_numbers([item for item in run if isinstance(item, Lone)])
        joined += [item for item in run if isinstance(item, Reading)]
    has_others = any(not isinstance(item, Placed) for item in joined if not isinstance(item, Lone))
    readings: list[Reading] = []
    for item in joined:
        if isinstance(item, Placed) and has_others and _is_title(item):
            remark(item.row.line, "took this for a title, not for squares")
        elif isinstance(item, Placed):
            readings.append(read_squares(item, options))
        elif isinstance(item, Listed) and item.row.label != HEADING:
            readings.append(_read_listed(item, options))
        elif isinstance(item, Reading):
            readings.append(item)
    lones = [item for item in joined if isinstance(item, Lone)]
    return sorted([*readings, *_digit_strings(lones, readings, options)], key=lambda it: it.line)


def _without_loose_gaps(items: Iterable[Item]) -> Iterator[Item]:
    """Gaps part boards of several lines, but not lists, nor anything in double spacing."""
    items = list(items)
    is_spaced = all(one is None or other is None for one, other in pairwise(items))
    is_in_lists = False
    for item in items:
        if item is not None or not (is_spaced or is_in_lists):
            yield item
            is_in_lists = isinstance(item, Listed) and len(item.entries) > 2


def _pair_or_list(item: Item) -> Item:
    if isinstance(item, Listed) and len(item.entries) == 2 and None not in item.entries:
        return Placed(item.row, item.entries, False)
    return item


def _kind(item: Item) -> object:
    return (item.are_names, item.row.parent) if isinstance(item, Placed) else type(item)


def _joined_squares(run: list[Placed]) -> Iterator[Placed | Listed | Reading]:
    """A line of squares is a board, unless the lines hold one each, or one board between them."""
    if not run:
        return
    first = run[0]
    is_alone = len(run) == 1 and len(first.numbers) == 2 and not first.row.parent
    if is_alone and not first.are_names and first.row.bracket != "(" and max(first.numbers) <= 2:
        yield Listed(first.row, first.numbers)
        return
    lines = [_merged(list(line)) for _, line in groupby(run, lambda placed: placed.row.line)]
    whole = _merged(lines)
    if _is_tiny_grid(run):
        rows = [Cells(placed.row, [str(it) for it in placed.numbers]) for placed in run]
        yield from read_grids([rows], Options())
    elif first.row.parent or all(len(line.numbers) == 2 for line in lines) or _is_full(whole):
        yield whole
    else:
        yield from lines


def _is_tiny_grid(run: list[Placed]) -> bool:
    """Two rows of two 0s and 1s."""
    are_rows = (len(it.numbers) == 2 and max(it.numbers) < 2 and not it.are_names for it in run)
    return len(run) == 2 and run[0].row.bracket != "(" and all(are_rows)


def _merged(run: list[Placed]) -> Placed:
    if len(run) == 1:
        return run[0]
    if all(isinstance(placed.numbers, list) for placed in run):
        return run[0]._replace(numbers=[it for placed in run for it in placed.numbers])

    import numpy as np

    return run[0]._replace(numbers=np.concatenate([placed.numbers for placed in run]))


def _is_full(placed: Placed) -> bool:
    """Whether there is exactly one queen for each row."""
    rows = placed.numbers[::2]
    return (
        len(rows) >= 4
        and is_permutation(rows)
        and default_size(max(placed.numbers), len(rows)) == len(rows)
    )


def _is_title(placed: Placed) -> bool:
    """`Q1` above a grid, or `r1,r2,r3,r4` above a table."""
    ranks, files = placed.numbers[::2], placed.numbers[1::2]
    is_heading = placed.are_names and len(set(files)) == 1 and is_permutation(ranks)
    return len(ranks) == 1 or is_heading


def _without_numbering(run: list[Listed]) -> list[Listed]:
    """Drop a first column that numbers the lists, and a heading that numbers their entries."""
    widths = [len(listed.entries) for listed in run]
    is_headed = len(run) > 1 and _counts_up(run[0].entries) and {*widths[1:]} == {widths[0] + 1}
    body = run[is_headed:]
    if not (is_headed or body[1:]) or not _counts_up([listed.entries[0] for listed in body]):
        return run
    bare = [listed._replace(entries=listed.entries[1:]) for listed in body]
    if not is_headed and _permutations(bare) <= _permutations(body):
        return run
    remark(body[0].row.line, "took the first number of each line for the number of its solution")
    return bare


def _counts_up(entries: Any) -> bool:
    return is_permutation(entries) and entries == sorted(entries)


def _permutations(run: list[Listed]) -> int:
    return sum(is_permutation(listed.entries) for listed in run)


def _joined_numbers(run: list[Lone]) -> list[Lone] | list[Listed]:
    """Four or more small numbers, one below another, are one list."""
    if len(run) < 4 or any(len(lone.digits) > 3 or lone.row.label for lone in run):
        return run
    return [Listed(run[0].row, [int(lone.digits) for lone in run])]


def _read_listed(listed: Listed, options: Options) -> Reading:
    start, end = listed.row.text[:100].lstrip(" "), listed.row.text[-100:].rstrip(" ")
    has_gaps = isinstance(listed.entries, list) and re.search(r"[,;]\s*[,;]", listed.row.text)
    has_margin = start.startswith((",", ";")) or (has_gaps and end.endswith((",", ";")))
    if has_margin and not is_permutation(listed.entries):
        raise fault(listed.row.line, "an empty cell at the end of a list is unclear; write _ in it")
    return read_list(listed.entries, listed.row.line, options)


def _digit_strings(lones: list[Lone], others: list[Reading], options: Options) -> Iterator[Reading]:
    """A lone number is a board if it is like the other boards; else it is a count or a size."""
    lengths = [len(lone.digits) for lone in lones]
    sizes = {reading.board.n for reading in others} or {max(lengths, default=0)}
    boards = len(others) + sum(length in sizes for length in lengths)
    for index, (row, digits) in enumerate(lones):
        entries = [int(digit) for digit in digits[:11]]
        is_like_others = len(digits) in sizes and (len(digits) > 3 or not others)
        if is_like_others or (len(digits) > 3 and is_permutation(entries)):
            if len(digits) > 10:
                raise fault(
                    row.line, "a board of over 10 rows needs separators between its numbers"
                )
            yield read_list(entries, row.line, options)
        elif len(digits) > 3 and digits != str(boards) and not row.label:
            if not others and 0 < index < len(lones) - 1:
                raise fault(row.line, f"this has {len(digits)} digits, unlike the boards around it")
            remark(row.line, f"took {digits[:20]} for a count, not for a board")
