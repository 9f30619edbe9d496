"""Count what a method does, without a line of that in the method itself.

A copy of the method's function is given names of its own, in which the safety test and the
function's own name lead here first.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from queenkit.classic import methods
from queenkit.classic.catalogue import Method, expected_tests
from queenkit.classic.methods import Partial, attacker

TESTS_PER_REPORT = 20_000

OnTest = Callable[[Partial, int, int | None], object]
"""Takes the board, the column that was tried, and the row of its attacker, or None."""


@dataclass
class Work:
    """What one run of a classic method did."""

    method: str
    solutions: int = 0
    tests: int = 0
    """Uses of the safety test."""
    placements: int = 0
    """Safe partial boards kept. Brute force keeps only whole ones."""
    calls: int = 0
    """Of the recursive function. Brute force has none."""
    seconds: float = 0.0


def watched(method: Method, n: int, work: Work, on_test: OnTest) -> Iterator[Partial]:
    """The method's solutions, with `work` kept up to date as it runs."""
    is_recursive = method.function is not methods.brute_force

    def is_safe(board: Partial, column: int) -> bool:
        row = attacker(board, column)
        work.tests += 1
        work.placements += row is None and (is_recursive or len(board) == n - 1)
        on_test(board, column, row)
        return row is None

    def call(*arguments: Any) -> Any:
        work.calls += is_recursive
        return function(*arguments)

    names = vars(methods) | {"is_safe": is_safe, method.function.__name__: call}
    function: Any = FunctionType(method.function.__code__, names)
    for solution in call(*method.arguments(n)):
        work.solutions += 1
        yield solution


def with_progress(
    method: Method, n: int, work: Work, progress: Callable[[int, int], object]
) -> Iterator[Partial]:
    """The method's solutions. Progress is in safety tests, out of an estimate."""
    expected, began = max(1, expected_tests(method, n)), time.perf_counter()

    def report(*_: object) -> None:
        if work.tests % TESTS_PER_REPORT == 0:
            progress(min(work.tests, expected - 1), expected)

    yield from watched(method, n, work, report)
    work.seconds = time.perf_counter() - began
    progress(expected, expected)
