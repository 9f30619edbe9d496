"""The methods by name: how each is started, how far it can go, and what it would cost."""

from collections.abc import Callable, Iterable
from math import log10
from random import Random
from typing import Any, NamedTuple

from queenkit.classic import methods
from queenkit.classic.methods import Partial, is_safe
from queenkit.errors import InputError, quoted

PROBES = 300
LARGEST_EXACT, LARGEST_PROBED = 8, 30


class Method(NamedTuple):
    name: str
    function: Callable[..., Iterable[Partial]]
    arguments: Callable[[int], tuple[Any, ...]]
    quick: int
    """The largest n that takes only seconds."""
    limit: int


METHODS = {
    method.name: method
    for method in (
        Method("brute-force", methods.brute_force, lambda n: (n,), quick=7, limit=8),
        Method("filter", methods.filtered, lambda n: (n, n), quick=10, limit=11),
        Method("filter-swapped", methods.filtered_swapped, lambda n: (n, n), quick=7, limit=8),
        Method("extend", methods.extend, lambda n: (n, [()]), quick=10, limit=12),
        Method("depth-first", methods.depth_first, lambda n: (n, ()), quick=10, limit=13),
    )
}


def method_named(name: Any) -> Method:
    if not isinstance(name, str) or name not in METHODS:
        raise InputError(f"{quoted(name)} is not a method: choose from {', '.join(METHODS)}.")
    return METHODS[name]


def method_for(name: Any, n: int) -> Method:
    """The named method, if n is within its limit."""
    method = method_named(name)
    if n > method.limit:
        raise InputError(
            f"{name} goes up to n = {method.limit}; n = {n:,} would take about {work(method, n)}, "
            "so choose a smaller size or leave out the method."
        )
    return method


def work(method: Method, n: int) -> str:
    """Roughly how much a run would do, in words."""
    if method.name == "brute-force":
        return f"{_power_of_ten(n * log10(n))} boards"
    if method.name == "filter-swapped":
        return f"{_power_of_ten(n * log10(n) + log10(n / (n - 1)))} calls"
    if n <= LARGEST_PROBED:
        return f"{_power_of_ten(log10(expected_tests(method, n)))} safety tests"
    # There are about (0.143 n)**n solutions (Simkin, 2021), and each takes a test.
    return f"{_power_of_ten(n * log10(0.143 * n))} safety tests or more"


def expected_tests(method: Method, n: int) -> int:
    """From the number of safe boards at each level: exact up to n = 8, and then an estimate."""
    levels = enumerate(_level_sizes(n))
    if method.name in ("brute-force", "filter-swapped"):  # both repeat each test, equally often
        return round(sum(size * n ** (n - rows) for rows, size in levels))
    return round(sum(size * n for _, size in levels))


def _level_sizes(n: int) -> list[float]:
    if n <= LARGEST_EXACT:
        return [len(methods.filtered(n, rows)) for rows in range(n)]
    # Knuth's estimate: along a random path, multiply the choices met so far.
    random, sizes = Random(0), [0.0] * n
    for _ in range(PROBES):
        board: Partial = ()
        ways = 1 / PROBES
        while len(board) < n and ways:
            sizes[len(board)] += ways
            safe = [column for column in range(n) if is_safe(board, column)]
            board, ways = (*board, random.choice(safe or [0])), ways * len(safe)
    return sizes


def _power_of_ten(exponent: float) -> str:
    if exponent < 12:
        return f"{round(10**exponent, 1 - int(exponent)):,.0f}"
    return f"{10 ** (exponent % 1):.1f} × 10^{int(exponent):,}"
