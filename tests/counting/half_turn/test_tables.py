import subprocess
import sys
from collections import Counter
from itertools import product
from random import Random

import numpy as np
import oracle
import pytest

from queenkit.counting.colours.copying import CACHE_LINE
from queenkit.counting.half_turn import sampling
from queenkit.counting.half_turn.numbering import batch_of, sizes_of
from queenkit.counting.half_turn.plan import HalfTurnPlan
from queenkit.counting.half_turn.recount import placements
from queenkit.counting.half_turn.space import space_for
from queenkit.counting.half_turn.tables import Filler, count_of, is_overfull, multiplied
from queenkit.counting.half_turn.tuning import tuning_for
from queenkit.counting.published import HALF_TURN
from queenkit.counting.run.plan import stop_flag
from queenkit.errors import VerificationError
from queenkit.stopping import AbandonedError


def batches(n):
    return [batch_of(n, number) for number, size in enumerate(sizes_of(n)) if size]


def table_of(n, colour, **settings):
    tuning = tuning_for(n)._replace(**settings)
    filler = Filler(n, colour, tuning, stop_flag())
    return filler.table(space_for(tuning).black).copy(), filler.shares


def naive(n, rows, columns, white, placed=()):
    if not rows:
        return 1
    found, row = 0, rows[0]
    for column in {*columns, *(n - 1 - at for at in columns)}:
        queen, image = (row, column), (n - 1 - row, n - 1 - column)
        if (row + column) % 2 == white and not any(
            oracle.attack(queen, other) for other in (*placed, image)
        ):
            found += naive(n, rows[1:], columns, white, (*placed, queen, image))
    return found


@pytest.mark.parametrize("n", [4, 5, 8, 10, 11, 12, 13, 15])
def test_every_cell_against_a_naive_count(n):
    for batch, white in product(batches(n), (False, True)):
        colour = batch.white if white else batch.black
        for place, found in np.ndenumerate(table_of(n, colour)[0]):
            lines = colour.lines_on_board(n, *place)
            assert found == naive(n, *lines, white) == placements(n, *lines, white=white)


@pytest.mark.parametrize("n", [4, 7, 9, 12, 13, 14, 15])
def test_the_colours_of_a_cell_share_out_the_lines(n):
    for batch in batches(n):
        places = np.arange(np.prod(batch.white.shape)).reshape(batch.white.shape)
        for place, facing in np.ndenumerate(batch.facing_black(places)):
            black = batch.black.lines_on_board(n, *place)
            white = batch.white.lines_on_board(n, *np.unravel_index(facing, places.shape))
            for ours, theirs in zip(black, white, strict=True):
                assert sorted(ours + theirs) == [*range(n // 2)]


@pytest.mark.parametrize("n", [4, 6, 11, 13, 20, 22, 24, 28, 31, 33])
def test_the_weights_stand_for_every_cell(n):
    weighed = sum(
        int(np.broadcast_to(it.weights[:, None], it.black.shape).sum()) for it in batches(n)
    )
    lines = range(1, n // 2 + 1)
    odd = sum(1 << (line - 1) for line in lines if line % 2 and n % 2)
    kinds = Counter((it.bit_count(), (it & odd).bit_count()) for it in range(1 << len(lines)))
    more_odd = 2 * odd.bit_count() - len(lines)
    assert weighed == sum(
        sets**2 for (size, odds), sets in kinds.items() if n % 2 == 0 or 2 * odds - size == more_odd
    )


@pytest.mark.parametrize("n", [14, 19, 21, 22, 23, 24])
def test_batches_that_are_skipped_hold_nothing(n):
    skipped = [batch for batch in batches(n) if is_overfull(batch)]
    assert skipped
    for batch in skipped:
        assert not (table_of(n, batch.black)[0].any() and table_of(n, batch.white)[0].any())


@pytest.mark.parametrize("n", range(4, 19))
def test_totals_with_slices_of_a_few_placements(n):
    tuning = tuning_for(n)._replace(slice=3)
    assert sum(count_of(batch, tuning, stop_flag()) for batch in batches(n)) == HALF_TURN[n]


@pytest.mark.parametrize(("words", "fewest"), [(3_000, 2), (75 * CACHE_LINE, 64)])
def test_lists_that_do_not_fit_are_taken_in_shares(words, fewest):
    n, colour = 24, batch_of(24, 38).black
    whole, one = table_of(n, colour)
    with pytest.raises(MemoryError, match="do not fit"):
        table_of(n, colour, arena_words=100)
    shared_out, shares = table_of(n, colour, arena_words=words, slice=1)
    assert one < fewest <= shares
    assert whole.any()
    assert np.array_equal(whole, shared_out)


@pytest.mark.parametrize("n", [25, 30, 34, 37, 39, 41])
def test_cells_of_large_boards_against_the_recount(n):
    HalfTurnPlan(n).recheck(n, stop_flag())


def test_the_outermost_lines_of_the_largest_board():
    """Black has all the inner rows, so white's few queens reach the largest diagonals."""
    colour = batch_of(42, len(sizes_of(42)) - 4).white
    table, random = table_of(42, colour, table_cells=1 << 20, arena_words=1 << 20)[0], Random(0)
    assert table.shape == (1, 120, 1330)
    for place in [
        (0, 0, 0),
        *((0, random.randrange(120), random.randrange(1330)) for _ in range(99)),
    ]:
        assert table[place] == naive(42, *colour.lines_on_board(42, *place), True)


def test_a_recheck_finds_a_wrong_table(monkeypatch):
    part = Filler.part
    monkeypatch.setattr(Filler, "part", lambda *given: part(*given) + 1)
    with pytest.raises(VerificationError, match="the table says"):
        HalfTurnPlan(20).recheck(0, stop_flag())


@pytest.mark.parametrize(("n", "words"), [(17, 1 << 18), (18, 1 << 18), (22, 1_500)])
def test_the_draws_for_large_boards_have_the_count_as_their_mean(n, words, monkeypatch):
    monkeypatch.setattr(sampling, "MOST_CELLS_COUNTED_WHOLE", 0)
    tuning = tuning_for(n)._replace(arena_words=words, slice=9)
    monkeypatch.setattr("queenkit.counting.half_turn.plan.tuning_for", lambda n: tuning)
    draws = np.array([HalfTurnPlan(n).draw(seed, stop_flag()).count for seed in range(400)])
    error = draws.std() / len(draws) ** 0.5
    assert abs(draws.mean() - HALF_TURN[n]) < 3 * error < 0.4 * HALF_TURN[n]


def test_loading_leaves_no_kernel_to_compile_while_a_forecast_is_timed():
    script = """
from queenkit.counting.colours import set_cover
from queenkit.counting.half_turn import groups, plan, tables
plan.HalfTurnPlan(30).load()
kernels = tables.fill, tables.list_pairs, groups._find_safe_pairs, set_cover._cover
assert all(it.signatures for it in kernels)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_raised_flag_ends_a_batch():
    with pytest.raises(AbandonedError):
        HalfTurnPlan(41).count(0b1110000000, stop_flag() + 1)


def test_products_past_64_bits_are_exact_or_refused():
    table, weights = np.full((2, 3, 50), 1 << 30, np.uint32), np.full((1, 50), 4)
    assert multiplied(table, table, weights) == 1200 << 60
    with pytest.raises(OverflowError):
        multiplied(table, 2 * table, weights)
