import json
import time
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from queenkit import Board, InputError, count, forecast
from queenkit.api.words import first_conflict
from queenkit.cli.options import BoardSource, Json, Method, Size, Unique
from queenkit.cli.progress import progress_display
from queenkit.cli.reading import ReaderOptions, one_board
from queenkit.cli.terminal import Status, duration, remark
from queenkit.counting.published import published
from queenkit.machine import thread_count


def command(
    n: Size = None,
    source: BoardSource = None,
    unique: Unique = False,
    method: Method = None,
    threads: Annotated[
        int | None, typer.Option(metavar="T", help="How many threads; all usable cores by default.")
    ] = None,
    as_json: Json = False,
    checkpoint: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep finished work here, and resume it.")
    ] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Count on this Dask scheduler's workers.")
    ] = None,
    recheck: Annotated[
        int, typer.Option(metavar="K", help="Recount K random pieces independently.")
    ] = 0,
    only_forecast: Annotated[
        bool, typer.Option("--forecast", help="Estimate the time and the count from a sample.")
    ] = False,
    *,
    reader: ReaderOptions,
) -> Status:
    """Count the solutions, up to n = 30."""
    board, threads = one_board(n, source, reader), thread_count(threads)
    if conflict := first_conflict(board):
        remark(f"No completion: {conflict}.")
    if only_forecast:
        if unique or method or checkpoint or cluster or recheck:
            raise InputError("--forecast goes only with a board, --threads and --json.")
        _print_forecast(board, threads, as_json)
        return Status.YES
    began = time.perf_counter()
    with progress_display("Counting") as progress:
        found = count(
            board,
            unique=unique,
            method=method,
            threads=threads,
            checkpoint=checkpoint,
            cluster=cluster,
            progress=progress,
            recheck=recheck,
        )
    if recheck:
        remark("The recheck found no mismatch.")
    expected = None if board.queens or board.blocked else published(board.n, unique)
    matches = None if expected is None else found == expected
    facts = {
        "n": board.n,
        "count": found,
        "unique": unique,
        "seconds": round(time.perf_counter() - began, 3),
        "threads": None if cluster else 1 if method else threads,
        "matches_published": matches,
    }
    print(json.dumps(facts) if as_json else found)
    if matches is False:
        remark(
            f"MISMATCH: counted {found}, but the published count is {expected}. Do not trust it."
        )
    return Status.NO if matches is False else Status.YES


def _print_forecast(board: Board, threads: int, as_json: bool) -> None:
    with progress_display("Sampling") as progress:
        guess = forecast(board, threads=threads, progress=progress)
    if as_json:
        print(json.dumps({"n": board.n, **asdict(guess)}))
        return
    (low, high), times = guess.estimate_interval, map(duration, guess.cpu_seconds_interval)
    sample = f"{guess.sampled_pieces:,} pieces drawn from {guess.pieces:,}"
    print(f"An estimate, not a count, from {sample}. Ranges are 95% confidence intervals.")
    print(f"solutions  about {guess.estimate:.3g} ({low:.3g} to {high:.3g})")
    print(f"CPU time   about {duration(guess.cpu_seconds)} ({' to '.join(times)})")
    print(f"wall time  about {duration(guess.wall_seconds)} with --threads {threads} here")
    print(f"memory     at most {guess.memory_bytes >> 20:,} MB of lists")
