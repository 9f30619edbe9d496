import threading
from itertools import islice

import oracle
import pytest
from published import ALL, LEVELS, UNIQUE

from queenkit import Board, InputError, compare, count, solutions, trace
from queenkit.classic.catalogue import METHODS, expected_tests


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("n", range(7))
def test_each_method_against_the_oracle(method, n):
    expected = oracle.solutions(n)
    if method == "filter-swapped":
        expected.sort(key=lambda columns: columns[::-1])
    assert [board.columns for board in solutions(n, method=method)] == expected
    assert count(n, method=method) == ALL[n]
    assert count(n, method=method, unique=True) == UNIQUE[n]


@pytest.mark.parametrize("n", [4, 5, 6])
def test_the_counted_work_follows_from_the_published_levels(n):
    levels, runs = LEVELS[n], {run.method: run for run in compare(n)}
    once = (n * sum(levels[:-1]), sum(levels[1:]))
    repeated = [size * n ** (n - rows) for rows, size in enumerate(levels)]
    assert {name: (run.tests, run.placements, run.calls) for name, run in runs.items()} == {
        "brute-force": (sum(repeated[:-1]), ALL[n], 0),
        "filter": (*once, n + 1),
        "filter-swapped": (sum(repeated[:-1]), sum(repeated[1:]), sum(n**k for k in range(n + 1))),
        "extend": (*once, n + 1),
        "depth-first": (*once, sum(levels)),
    }
    assert all(run.tests == expected_tests(METHODS[name], n) for name, run in runs.items())


def test_the_figures_for_eight_queens():
    runs = {run.method: run for run in compare(8)}
    assert list(runs) == ["filter", "extend", "depth-first"]
    assert {run.solutions for run in runs.values()} == {92}
    assert (runs["filter"].calls, runs["filter"].tests, runs["filter"].placements) == (
        9,
        15720,
        2056,
    )
    assert expected_tests(METHODS["filter-swapped"], 8) == 50_889_536


@pytest.mark.parametrize("method", METHODS)
def test_past_its_limit_a_method_says_how_much_work_it_would_be(method):
    assert METHODS[method].limit >= 8
    for n in (METHODS[method].limit + 1, 25, 10**8):
        with pytest.raises(InputError, match=r"would take about \d"):
            solutions(n, method=method)


def test_a_method_takes_a_size_and_has_a_known_name():
    with pytest.raises(InputError, match="not a partial board"):
        count(Board(8, [(0, 0)]), method="filter")
    with pytest.raises(InputError, match="choose from"):
        count(8, method="magic")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("n", [0, 1, 3, 5])
def test_a_trace_tells_the_truth(method, n):
    steps, (work,) = list(trace(n, method=method)), compare(n, methods=[method])
    assert sorted(step.board for step in steps if step.kind == "solution") == oracle.solutions(n)
    assert sum(step.kind == "try" for step in steps) == work.tests == steps[-1].tests
    for step in steps:
        if step.kind == "attacked":
            assert step.attacker in enumerate(step.board)
            assert oracle.attack(step.attacker, step.square)
        if step.kind == "place":
            assert not any(oracle.attack(step.square, it) for it in enumerate(step.board[:-1]))


def test_backtracking_takes_back_each_queen_that_it_places():
    board = []
    for step in trace(6):
        if step.kind == "place":
            board.append(step.square)
        if step.kind == "take back":
            assert board.pop() == step.square
        assert board == list(enumerate(step.board))
    assert board == []


def test_a_trace_is_lazy_and_leaves_no_thread_behind():
    before = set(threading.enumerate())
    steps = trace(8, method="filter-swapped")
    assert len(list(islice(steps, 10))) == 10
    (worker,) = set(threading.enumerate()) - before
    steps.close()
    worker.join(20)
    assert not worker.is_alive()
