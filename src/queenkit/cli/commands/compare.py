import json
from dataclasses import asdict
from typing import Annotated

import typer

from queenkit import Board, compare
from queenkit.classic.catalogue import METHODS, method_for, work
from queenkit.cli.options import Json, RequiredSize
from queenkit.cli.progress import progress_display
from queenkit.cli.terminal import remark

ROW = "{:<16}{:>10}{:>13}{:>12}{:>12}{:>10}"


def command(
    n: RequiredSize,
    named: Annotated[
        list[str] | None,
        typer.Option(
            "--method", metavar="M", help="Run this method even if it is slow; repeatable."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Run the classic methods side by side, and count what each does."""
    n = Board(n).n
    methods = [method_for(name, n) for name in dict.fromkeys(named)] if named else METHODS.values()
    if not as_json:
        print(ROW.format("method", "solutions", "tests", "placements", "calls", "seconds"))
    for method in methods:
        if not named and n > method.quick:
            mend = f"--method {method.name} runs it" if n <= method.limit else "past its limit"
            skipped = f"{method.name:<16}skipped: about {work(method, n)}; {mend}"
            remark(skipped) if as_json else print(skipped, flush=True)
            continue
        with progress_display(method.name) as progress:
            (run,) = compare(n, methods=[method.name], progress=progress)
        counts = (f"{it:,}" for it in (run.solutions, run.tests, run.placements, run.calls))
        table = ROW.format(run.method, *counts, f"{run.seconds:.3f}")
        print(json.dumps(asdict(run)) if as_json else table, flush=True)
