"""DIMACS CNF in the direct encoding, so that any SAT solver can check a "no"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from math import comb, isqrt

from queenkit.board import Board
from queenkit.board.conflicts import LINES
from queenkit.notation.reading import Reading, fault

HEADER = "c N-queens: variable row * n + column + 1 is a queen on that square, counting from 0"


def write_dimacs(board: Board) -> Iterator[str]:
    n, blocked = board.n, set(board.blocked.places)
    units = [place + 1 for place in board.queens.places] + [-place - 1 for place in sorted(blocked)]
    lines: dict[tuple[str, int], list[int]] = defaultdict(list)
    for place in range(n * n):
        for kind, line in LINES.items():
            lines[kind, line(place, n)].append(place + 1)
    # On the 1×1 board such a clause would read back as a queen, so its literal stands twice.
    some = [line * (1 + (n == 1)) for (kind, _), line in lines.items() if kind in ("row", "column")]
    rivals = [[it for it in line if it - 1 not in blocked] for line in lines.values()]
    clauses = len(units) + len(some) + sum(comb(len(line), 2) for line in rivals)
    yield f"{HEADER}\np cnf {n * n} {clauses}\n"
    yield from (f"{unit} 0\n" for unit in units)
    yield from (f"{' '.join(map(str, line))} 0\n" for line in some)
    for variables in rivals:
        yield "".join(f"-{one} -{other} 0\n" for one, other in combinations(variables, 2))


def read_dimacs(text: str) -> Reading | None:
    """Read back what `write_dimacs` wrote: its unit clauses are the queens and blocked squares."""
    problem = re.match(rf"{re.escape(HEADER)}\s+p cnf ([0-9]{{1,9}}) ", text)
    if not problem:
        return None
    n = isqrt(int(problem[1]))
    units = [int(unit) for unit in re.findall(r"^(-?[0-9]{1,9}) 0 *$", text, re.MULTILINE)]
    if not all(0 < abs(unit) <= n * n for unit in units):
        raise fault(2, f"a unit clause is off the {n}×{n} board")
    queens = [divmod(unit - 1, n) for unit in units if unit > 0]
    blocked = [divmod(-unit - 1, n) for unit in units if unit < 0]
    return Reading(Board(n, queens, blocked), 1, "DIMACS")
