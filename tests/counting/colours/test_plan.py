"""Whole counts, covers, draws and rechecks."""

from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest
from published import ALL

from queenkit import InputError, VerificationError, count
from queenkit.counting.colours import covers, sampling, tables, tiles
from queenkit.counting.colours.covers import cover_of
from queenkit.counting.colours.lines import EVEN, Lines
from queenkit.counting.colours.numbering import numbering_of
from queenkit.counting.colours.plan import ColourPlan
from queenkit.counting.colours.symmetry import SetRange
from queenkit.counting.colours.tiles import tiles_of
from queenkit.counting.colours.tuning import tuning_for
from queenkit.counting.run.plan import stop_flag
from queenkit.stopping import AbandonedError

SEEDED = {17: 112726812.8, 22: 6529153897883.428, 25: 4382253390425828.5}


@pytest.mark.parametrize("n", range(4, 17))
def test_whole_counts_agree_with_the_join(n):
    plan = ColourPlan(n)
    found = sum(plan.count(batch, stop_flag()) for batch in range(plan.batches))
    assert found == count(n, engine="join") == ALL[n]


@pytest.mark.parametrize("n", [3, 31, 32])
def test_sizes_past_the_limits_are_refused(n):
    with pytest.raises(InputError, match="from 4 to 30"):
        ColourPlan(n)


@pytest.mark.parametrize("n", range(19, 31))
def test_a_tile_is_the_weighted_sum_of_its_cells(n):
    """The ends of the runs, where the ties are."""
    blocks = [it for it in numbering_of(n).blocks if it.even_columns.bit_count() == (n + 2) // 4]
    block = blocks[len(blocks) * 2 // 5]
    even_rows, odd_rows = (SetRange(it.listed, it.stop - 2, it.stop) for it in block[2:4])
    block = block._replace(even_rows=even_rows, odd_rows=odd_rows)
    (tile,) = tiles_of(block, tuning_for(n)._replace(cover_steps=0))
    white, black = tile.cells(np.arange(2), np.arange(2), stop_flag())
    weights = block.weights(tile.even_rows, tile.odd_rows)[:, :, None]
    expected = (white * black * weights // (1 + block.tied(block.odd_columns.sets))).sum()
    assert tile.count(stop_flag()) == expected > 0


@pytest.mark.parametrize("seed", range(30))
def test_a_cover_has_each_set_once_and_builds_it_a_row_at_a_time(seed):
    random = Random(seed)
    lines = Lines(random.randint(4, 30), EVEN)
    every = lines.sets(random.randint(0, len(lines))).tolist()
    sets = sorted(random.sample(every, random.randint(1, min(len(every), 300))))
    cover, most = cover_of(lines, np.array(sets), random.choice([0, 500])), random.randint(1, 80)
    cover = cover.regrouped() if seed % 2 else cover
    assert sorted(cover.sets) == sets
    assert (np.bitwise_count(cover.chains) == np.arange(cover.chains.shape[1])).all()
    assert not (cover.chains[:, :-1] & ~cover.chains[:, 1:]).any()
    assert np.array_equal(np.concatenate([part.chains for part in cover.parts(most)]), cover.chains)
    for part in cover.parts(most):
        assert 0 < len(part.sets) <= most
        for group in np.split(part.chains, part.starts[1:-1]):
            assert 0 < len(group) <= 16
            assert (group[:, :-2] == group[0, :-2]).all()


def test_more_steps_give_fewer_groups():
    lines = Lines(24, EVEN)
    hasty, patient = (cover_of(lines, lines.sets(7), steps) for steps in (0, 5000))
    assert len(patient.starts) < len(hasty.starts)


def test_regrouping_makes_more_groups_small_and_no_more_groups():
    lines = Lines(28, EVEN)
    cover = cover_of(lines, lines.sets(8)[:600], 500)
    before, after = np.diff(cover.starts), np.diff(cover.regrouped().starts)
    assert len(after) <= len(before)
    assert (after <= 8).sum() > (before <= 8).sum() + len(before) / 5


@pytest.mark.parametrize(("n", "estimate"), SEEDED.items())
def test_a_seed_draws_what_it_drew_in_the_second_release(n, estimate, monkeypatch):
    """At odd n mirror images tie but for the last bit of their costs, which varies by processor.

    So the costs are rounded here, as they were when the release gave these values.
    """
    family = covers._family

    def rounded(*given):
        return family(*given)._replace(costs=family(*given).costs.round(6))

    monkeypatch.setattr(covers, "_family", rounded)
    monkeypatch.setattr(tiles, "_shared_cover", tiles._shared_cover.__wrapped__)
    assert ColourPlan(n).draw(7, stop_flag()).count == pytest.approx(estimate, rel=1e-12)


@pytest.mark.parametrize("n", [14, 15, 16])
def test_draws_are_unbiased(n, monkeypatch):
    monkeypatch.setattr(sampling, "SAMPLED_CELLS", 8_000)
    draws = [ColourPlan(n).draw(seed, stop_flag()).count for seed in range(400)]
    error = stdev(draws) / len(draws) ** 0.5
    assert abs(fmean(draws) - ALL[n]) < 3 * error < ALL[n] / 4


@pytest.mark.parametrize("n", [4, 5, 6, 7, 13, 18, 23, 28])
def test_a_recheck_passes(n, monkeypatch):
    recounts, recount = [], sampling.placements
    monkeypatch.setattr(
        sampling, "placements", lambda *a, **k: recounts.append(a) or recount(*a, **k)
    )
    ColourPlan(n).recheck(n, stop_flag())
    assert len(recounts) >= 4


@pytest.mark.parametrize("n", [16, 23])
def test_a_recheck_catches_a_fault_in_the_kernel(n, monkeypatch):
    """Here it takes all pairs of last columns for the same distance apart."""
    pairs = tables._pairs

    def faulty(lines, size):
        return (pairs(lines, size).reshape(-1, 2) * np.array([0, 1], np.uint16)).ravel()

    monkeypatch.setattr(tables, "_pairs", faulty)
    with pytest.raises(VerificationError, match=r"placements, but the table says"):
        ColourPlan(n).recheck(1, stop_flag())


def test_a_recheck_catches_a_fault_in_the_product(monkeypatch):
    multiplied = tiles.multiplied
    monkeypatch.setattr(tiles, "multiplied", lambda *arguments: multiplied(*arguments) + 1)
    with pytest.raises(VerificationError, match="two tables multiply to"):
        ColourPlan(16).recheck(0, stop_flag())


def test_a_raised_flag_ends_a_batch():
    with pytest.raises(AbandonedError):
        ColourPlan(26).count(0, stop_flag() + 1)


def test_sets_of_two_rows_fill_whole_groups():
    """The half turn counts them together, and would be several times slower with one in each."""
    lines = Lines(20, EVEN)
    assert cover_of(lines, lines.sets(2), steps=0).starts.tolist() == [0, 16, 32, 45]
