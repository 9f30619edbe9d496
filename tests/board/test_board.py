import pickle
from functools import partial
from itertools import combinations

import numpy as np
import oracle
import pytest
import region_oracle
from hypothesis import given
from hypothesis import strategies as st

from queenkit import Board, InputError, find
from queenkit.board import conflicts
from queenkit.board.rules import attacked, rules_of

EVERYWHERE = [(row, column) for row in range(6) for column in range(6)]
SQUARES = st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=9)


@pytest.mark.parametrize("many", [2000, 0], ids=["plain", "NumPy"])
@given(SQUARES, SQUARES)
def test_conflicts_against_the_oracle(many, queens, blocked):
    pairs = {pair for pair in combinations(sorted(queens), 2) if oracle.attack(*pair)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(conflicts, "MANY", many)
        found = Board(6, queens, blocked).conflicts()
        assert found.attacking_pairs == len(pairs)
        assert len(found) == len(list(found)) == len(pairs) + len(queens & blocked)
        assert {conflict[:2] for conflict in found if conflict.line != "blocked"} == pairs


@given(SQUARES, SQUARES)
def test_a_board_is_a_value(queens, blocked):
    board = Board(6, queens, blocked)
    for same in (
        eval(repr(board)),
        pickle.loads(pickle.dumps(board)),
        Board(6, [*queens] * 2, blocked),
    ):
        assert (same, hash(same)) == (board, hash(board))
    assert (board.queens, board.blocked) == (queens, blocked)


def test_conflicts_that_the_first_release_pickled_can_be_read():
    found = Board(4, [(0, 0), (1, 1)]).conflicts()
    del vars(found)["_on_map"]
    assert list(pickle.loads(pickle.dumps(found))) == [((0, 0), (1, 1), "diagonal")]


def test_columns_and_printing():
    board = Board.from_columns([1, 3, None, None])
    assert (board.columns, board.is_solution) == ((1, 3, None, None), False)
    assert str(Board(2, [(0, 1)], [(1, 0)])) == ".Q\n#."
    assert Board.from_columns(np.array([1, 3, 0, 2])).is_solution
    with pytest.raises(InputError, match="share a row"):
        _ = Board(4, [(0, 0), (0, 1)]).columns
    with pytest.raises(AttributeError):
        board.n = 5


def test_a_huge_board_is_short_to_print_and_counts_its_pairs_without_listing_them():
    huge = find(1_000_004)
    assert max(len(repr(huge)), len(str(huge)), len(repr(huge.columns))) < 200
    assert huge.columns[:2] == (1, 3)
    one_column = Board.from_columns(np.zeros(1_000_000, int))
    assert one_column.conflicts().attacking_pairs == 499_999_500_000


@pytest.mark.parametrize("queens", [[(4, 0)], [(-1, 0)], [(0.0, 1)], [(True, 1)], [3], 7, "a1"])
def test_bad_squares(queens):
    with pytest.raises(InputError):
        Board(4, queens)


MAP = ["AABBBC", "ADDBCC", "ADEECC", "ADEFFC", "AAEFFF", "AEEFFF"]


@given(SQUARES, SQUARES)
def test_conflicts_on_a_map_against_the_oracle(queens, blocked):
    board = Board(6, queens, blocked, MAP)
    pairs = [pair for pair in combinations(sorted(queens), 2) if region_oracle.attack(*pair, MAP)]
    assert [it[:2] for it in board.conflicts() if it.line != "blocked"] == pairs
    assert len(board.conflicts()) == len(pairs) + len(queens & blocked)
    assert eval(repr(board)) == pickle.loads(pickle.dumps(board)) == board
    assert board != Board(6, queens, blocked)


@given(SQUARES)
def test_the_rules_against_the_oracle(queens):
    for regions in None, Board(6, regions=MAP).regions:
        attack = partial(region_oracle.attack, rows=MAP) if regions else oracle.attack
        expected = {it for it in EVERYWHERE if any(attack(it, queen) for queen in queens)}
        assert attacked(EVERYWHERE, queens, rules_of(regions)) == expected


def test_a_map_is_the_same_under_any_labels():
    board = Board(2, regions=["xy", "yy"])
    assert board.regions == ("XY", "YY")
    for labels in ["🟥🟦", "🟦🟦"], [["red", 0], [0, 0]], np.array([[5, 1], [1, 1]]), ["aA", "AA"]:
        same = Board(2, regions=labels)
        assert (same, hash(same), same.regions) == (board, hash(board), ("AB", "BB"))
    assert str(Board(2, [(0, 0)], [(1, 1)], board.regions)) == "X* Y\nY  Y#"


@pytest.mark.parametrize(
    ("n", "regions", "words"),
    [
        (2, ["AA", "AA"], "needs 2 regions"),
        (2, ["AB", "CC"], "has 3"),
        (2, ["AB"], "2 rows"),
        (2, ["AB", "A"], "2 labels"),
        (2, {"AB", "BA"}, "2 rows"),
        (2, [[[], []], "AB"], "label"),
        (2, 5, "2 rows"),
        (27, [range(27)] * 27, "up to n = 26"),
    ],
)
def test_bad_maps(n, regions, words):
    with pytest.raises(InputError, match=words):
        Board(n, regions=regions)


@pytest.mark.filterwarnings("ignore:the matrix subclass")
def test_arrays_of_other_kinds_give_the_board_that_they_show():
    assert list(Board(4, np.matrix([[2, 0], [0, 1]])).queens) == [(0, 1), (2, 0)]
    masked = np.ma.array([1, 3, 0, 2], mask=[0, 1, 0, 0])
    assert Board.from_columns(masked).columns == (1, None, 0, 2)
    assert Board(4, dict.fromkeys([(0, 1)])) == Board(4, [(0, 1)])


@pytest.mark.parametrize(
    "make",
    [
        lambda: Board.from_columns({0: 1, 1: 3, 2: 0, 3: 2}),
        lambda: Board.from_columns({1, 3, 0, 2}),
        lambda: Board.from_columns(np.array(3)),
        lambda: Board.from_columns(np.eye(4, dtype=int)),
        lambda: Board(4, [{3, 1}]),
        lambda: Board(4, [{0: 1, 2: 3}]),
        lambda: Board(4, blocked={(0, 0): True, (1, 1): False}),
        lambda: Board(4, np.ma.array([[0, 1], [2, 0]], mask=[[0, 0], [1, 1]])),
    ],
)
def test_what_would_silently_be_another_board(make):
    with pytest.raises(InputError):
        make()
