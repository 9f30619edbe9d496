"""Solve CSPLib's blocked boards and excluded diagonals, beside CaDiCaL and CP-SAT on one thread.

The folder holds blocked.tar.gz and diagonals.tar.gz, and the authors' answers as blocked.csv
(file, n, answer) and diagonals.csv (file, n, largest_sat_d, largest_d_run). Each diagonals file is
solved on both sides of its threshold. Only solving is timed for a peer, and all of `find` for us.
"""

import argparse
import csv
import tarfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ortools.sat.python import cp_model
from pysat.formula import CNF
from pysat.solvers import Cadical195
from timing import print_table, require

from queenkit import Board, find, parse
from queenkit.board.conflicts import LINES
from queenkit.notation.writer import written


def instances(folder: Path, kind: str, one_in: int) -> Iterator[tuple[Board, bool]]:
    with (folder / f"{kind}.csv").open() as table, tarfile.open(folder / f"{kind}.tar.gz") as files:
        for row in list(csv.DictReader(table))[::one_in]:
            text = files.extractfile(row["file"]).read().decode()
            if kind == "blocked":
                yield parse(text)[0], row["answer"] == "SAT"
                continue
            threshold = int(row["largest_sat_d"])
            for kept in range(threshold, min(threshold + 1, int(row["largest_d_run"])) + 1):
                yield parse(text, diagonals=kept)[0], kept == threshold


def queenkit(board: Board, limit: float) -> tuple[bool | None, float]:
    began = time.process_time()
    return find(board) is not None, time.process_time() - began


def cadical(board: Board, limit: float) -> tuple[bool | None, float]:
    formula = CNF(from_string="".join(written([board], "dimacs")))
    with Cadical195(bootstrap_with=formula.clauses) as solver:
        began, verdict = time.process_time(), None
        while verdict is None and time.process_time() - began < limit:
            solver.conf_budget(100_000)
            verdict = solver.solve_limited()
        return verdict, time.process_time() - began


def cp_sat(board: Board, limit: float) -> tuple[bool | None, float]:
    model, solver, n = cp_model.CpModel(), cp_model.CpSolver(), board.n
    lines = defaultdict(list, {(kind, at): [] for kind in ("row", "column") for at in range(n)})
    for place in sorted(set(range(n * n)) - set(board.blocked.places)):
        queen = model.new_bool_var(str(place))
        for kind, line in LINES.items():
            lines[kind, line(place, n)].append(queen)
    for (kind, _), queens in lines.items():
        (model.add_at_most_one if "diagonal" in kind else model.add_exactly_one)(queens)
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, limit
    began, status = time.process_time(), solver.solve(model)
    verdict = None if status == cp_model.UNKNOWN else status != cp_model.INFEASIBLE
    return verdict, time.process_time() - began


def row(folder: Path, kind: str, one_in: int, solvers: list, limit: float) -> list[object]:
    totals, unfinished, boards = defaultdict(float), defaultdict(int), 0
    for board, is_solvable in instances(folder, kind, one_in):
        boards += 1
        for solver in solvers:
            verdict, seconds = solver(board, limit)
            require(verdict in (None, is_solvable), (solver.__name__, board))
            totals[solver] += seconds
            unfinished[solver] += verdict is None
    peers = (
        f"{totals[it]:.1f} s, {totals[it] / totals[queenkit]:.1f}×"
        + f" ({unfinished[it]} stopped at the limit)" * bool(unfinished[it])
        for it in solvers[1:]
    )
    return [kind, boards, f"{totals[queenkit]:.2f} s", *peers]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--one-in", type=int, default=1, help="take every K-th file")
    parser.add_argument("--alone", action="store_true", help="leave out the peers")
    parser.add_argument("--limit", type=float, default=30, help="seconds for a peer on one board")
    asked = parser.parse_args()
    solvers = [queenkit] if asked.alone else [queenkit, cadical, cp_sat]
    find(Board(40, [], [(row, at) for row in range(21) for at in range(20, 40)]))  # load it all
    rows = (
        row(asked.folder, it, asked.one_in, solvers, asked.limit) for it in ("blocked", "diagonals")
    )
    print_table(["set", "boards", *(solver.__name__ for solver in solvers)], rows)


if __name__ == "__main__":
    main()
