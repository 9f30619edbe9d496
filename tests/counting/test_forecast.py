import json
import pickle
from statistics import fmean, stdev

import pytest
from published import ALL

from queenkit import Board, InputError, count, forecast
from queenkit.counting import search_plan
from queenkit.counting.colours.plan import ColourPlan
from queenkit.counting.engines import ENGINES, plans_for
from queenkit.counting.join import narrowing
from queenkit.counting.join import plan as join_plan
from queenkit.counting.run.plan import Draw, stop_flag


@pytest.mark.parametrize(("engine", "n"), [("colours", 14), ("join", 14), ("search", 11)])
def test_the_intervals_cover_the_count_and_are_no_wider_than_they_need_be(engine, n):
    guesses = [forecast(n, engine=engine, seconds=2, seed=seed, threads=1) for seed in range(30)]
    intervals = [guess.estimate_interval for guess in guesses]
    assert sum(low <= ALL[n] <= high for low, high in intervals) >= 25
    margin = fmean(high - low for low, high in intervals) / 2
    assert margin < 3 * stdev(guess.estimate for guess in guesses)


def test_the_interval_of_the_time_admits_an_error_that_no_number_of_draws_removes(monkeypatch):
    monkeypatch.setattr(ColourPlan, "draw", lambda *_: Draw(5.0, 100.0, 1))
    guess = forecast(20, seconds=5, seed=1)
    assert (guess.estimate_interval, guess.cpu_seconds_interval) == ((5, 5), (90, 110))


def assert_unbiased(plan, expected, draws):
    counts = [plan.draw(seed, stop_flag()).count for seed in range(draws)]
    assert abs(fmean(counts) - expected) < 3 * stdev(counts) / draws**0.5 < expected / 3


def test_draws_of_pieces_too_large_to_search_are_unbiased(monkeypatch):
    steps, with_a_queen = [], search_plan._with_a_random_queen
    monkeypatch.setattr(search_plan, "STEPS_PER_SLICE", 25)
    monkeypatch.setattr(
        search_plan, "_with_a_random_queen", lambda *it: steps.append(1) or with_a_queen(*it)
    )
    assert_unbiased(plans_for(Board(10), engine="search")[0], ALL[10], 100)
    assert len(steps) > 200


def test_draws_of_pieces_too_large_to_join_are_unbiased(monkeypatch):
    cuts, halved = [], narrowing._halved
    monkeypatch.setattr(join_plan, "MOST_MEMORY", 9_000)
    monkeypatch.setattr(narrowing, "_halved", lambda *it, **by: cuts.append(1) or halved(*it, **by))
    assert_unbiased(plans_for(Board(12), engine="join")[0], ALL[12], 40)
    assert len(cuts) > 100


@pytest.mark.parametrize("engine", ENGINES)
def test_a_seed_fixes_the_estimate(engine):
    one, same, other = (
        forecast(14, engine=engine, seconds=0, seed=seed, threads=threads)
        for seed, threads in [(1, 1), (1, 2), (2, 1)]
    )
    assert one.estimate_interval == same.estimate_interval != other.estimate_interval
    assert not one.is_exact


@pytest.mark.parametrize(
    ("n", "seed", "released"),
    [(14, 17, 373058.6064385209), (20, 22, 37979994952.45051), (24, 27, 208458229546599.72)],
)
def test_a_seed_gives_the_estimate_that_it_gave_in_release_0_2(n, seed, released):
    assert forecast(n, seconds=0, seed=seed).estimate == pytest.approx(released, rel=1e-12)


@pytest.mark.parametrize(
    "board", [Board(0), Board(8), Board(14), Board(15, [(3, 4)]), Board(12, [(0, 0), (1, 1)])]
)
def test_a_quick_count_is_made_whole(board):
    guess, found = forecast(board, seconds=600), count(board)
    assert (guess.is_exact, guess.estimate, guess.estimate_interval) == (
        True,
        found,
        (found, found),
    )


def test_the_command_says_when_it_is_exact(cli):
    assert "solutions  92\n" in cli("count", 8, "--forecast").out


def test_the_time_of_a_shard(cli):
    options = "count", 15, "--forecast", "--seed", 1, "--engine", "join", "--shard", "2/4"
    facts = json.loads(cli(*options, "--json").out)
    assert facts["shard_cpu_seconds"] == pytest.approx(facts["cpu_seconds"] / 4, rel=0.2)
    assert "one shard  about" in cli(*options).out
    # No shard is quicker than the batch that it holds.
    guess = forecast(15, seconds=0, shard=(1, 10**6))
    assert guess.shard_cpu_seconds > guess.cpu_seconds / 10**4


def test_a_shard_is_forecast_on_the_engine_that_will_count_it():
    own, by_colour = (forecast(14, seconds=0, shard=(1, 7), engine=it) for it in (None, "colours"))
    assert own.pieces == by_colour.pieces != forecast(14, seconds=0, engine="join").pieces


def test_a_shard_of_one_batch_keeps_only_one_thread_busy(monkeypatch):
    monkeypatch.setattr("queenkit.machine._usable_cores", lambda: 2)
    guess = forecast(13, seconds=0, seed=1, threads=2, shard=(1, 10**6))
    assert guess.wall_seconds == guess.cpu_seconds / 2
    assert guess.shard_wall_seconds == guess.shard_cpu_seconds > 0


def test_a_forecast_that_the_first_release_pickled_still_finds_its_class():
    assert pickle.loads(b"cqueenkit.counting.forecast\nForecast\n.") is type(forecast(4))


def test_a_board_out_of_reach_is_refused_and_a_sampling_can_time_out():
    with pytest.raises(InputError, match="at most 30 rows free"):
        forecast(Board(32, [(0, 0)]))
    with pytest.raises(TimeoutError):
        forecast(24, seconds=600, timeout=0.1)
