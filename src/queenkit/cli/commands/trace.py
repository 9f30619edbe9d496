import json

from queenkit import trace
from queenkit.cli.options import Json, Method, RequiredSize


def command(n: RequiredSize, method: Method = None, as_json: Json = False) -> None:
    """Print each step of a classic method; depth-first by default."""
    name = method or "depth-first"
    for step in trace(n, method=name):
        if as_json:
            print(json.dumps(step._asdict()))
            continue
        # Backtracking has one board, which the indent follows. The others move between boards.
        is_elsewhere = step.kind == "try" and step.board and name != "depth-first"
        indent = "  " * (step.square[0] if step.square else n)
        print(f"{indent}{step}{f' below {list(step.board)}' if is_elsewhere else ''}")
