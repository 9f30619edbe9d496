import pickle
from itertools import combinations

import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st

from queenkit import Board, InputError, find
from queenkit.board import conflicts
from queenkit.board.conflicts import attacked_squares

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
    everywhere = [(row, column) for row in range(6) for column in range(6)]
    attacked = [it for it in everywhere if any(oracle.attack(it, queen) for queen in queens)]
    assert attacked_squares(board.queens) == attacked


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
