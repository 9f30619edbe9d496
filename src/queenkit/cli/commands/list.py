import sys
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from queenkit import Board, solutions
from queenkit.api.solutions import blocks, has_blocks
from queenkit.cli.options import BoardSource, Method, Size, Unique
from queenkit.cli.progress import progress_display
from queenkit.cli.reading import ReaderOptions, one_board
from queenkit.cli.terminal import Status, no_solution
from queenkit.cli.writing import OutputOptions, destination, write_solutions
from queenkit.errors import whole_number


def command(
    n: Size = None,
    source: BoardSource = None,
    unique: Unique = False,
    method: Method = None,
    limit: Annotated[int | None, typer.Option(metavar="K", help="Stop after K solutions.")] = None,
    *,
    writer: OutputOptions,
    reader: ReaderOptions,
) -> Status:
    """List the solutions in lexicographic order, up to n = 60."""
    board, form = one_board(n, source, reader), writer.form or "columns"
    limit = sys.maxsize if limit is None else min(whole_number(limit, "The limit"), sys.maxsize)
    if limit and form == "columns" and method is None and has_blocks(board):
        return (
            Status.YES if _write_blocks(board, unique, limit, writer.output) else no_solution(board)
        )
    # A bar would be drawn among the solutions on a terminal, so there it lasts only to the first.
    with progress_display("Listing", shown=method is not None) as progress:
        found = solutions(board, unique=unique, method=method, progress=progress)
        if not limit:
            return Status.YES
        if (first := next(found, None)) is None:
            return no_solution(board)
        chosen = islice(chain([first], found), limit)
        if writer.output or not sys.stdout.isatty():
            write_solutions(chosen, form, writer.output)
            return Status.YES
    write_solutions(chosen, form, writer.output)
    return Status.YES


def _write_blocks(board: Board, unique: bool, limit: int, output: Path | None) -> bool:
    """Write columns without making a Board of each solution. Return whether there was any."""
    from queenkit.notation.digits import column_lines

    found = (block for block in blocks(board, unique) if len(block))
    if (first := next(found, None)) is None:
        return False
    with destination(output) as stream:
        for block in chain([first], found):
            stream.write(column_lines(block[:limit]))
            stream.flush()
            if (limit := limit - len(block)) <= 0:
                break
    return True
