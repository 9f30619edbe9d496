"""Single cells, as the kernel's own tables give them."""

import os
import subprocess
import sys
from itertools import product
from random import Random

import numpy as np
import oracle
import pytest

from queenkit import Board, count
from queenkit.counting.colours import tables
from queenkit.counting.colours.copying import CACHE_LINE
from queenkit.counting.colours.covers import cover_of
from queenkit.counting.colours.lines import EVEN, ODD, Lines
from queenkit.counting.colours.lists import NO_ROOM
from queenkit.counting.colours.numbering import numbering_of
from queenkit.counting.colours.plan import ColourPlan
from queenkit.counting.colours.recount import placements
from queenkit.counting.colours.symmetry import white_sizes
from queenkit.counting.colours.tables import Colour
from queenkit.counting.colours.tiles import tiles_of
from queenkit.counting.colours.tuning import tuning_for
from queenkit.counting.run.plan import stop_flag
from queenkit.jit.vectors import HAS_AVX512, HAS_BITALG


def cells(n, white, first_rows, even_columns, second_rows, odd_columns):
    """The rows, the columns and the count of each cell of a table."""
    first, second = Lines(n, int(white)), Lines(n, 1 - white)
    colour = Colour.of(first, even_columns, odd_columns, tuning_for(n))
    cover = cover_of(second, second_rows, steps=20)
    table = colour.counts(first_rows, cover, stop_flag())
    for (i, j, k), counted in np.ndenumerate(table):
        rows = [*first.within(first_rows[i]), *second.within(cover.sets[j])]
        columns = [*Lines(n, EVEN).within(even_columns), *Lines(n, ODD).within(odd_columns[k])]
        yield rows, columns, counted


@pytest.mark.parametrize("white", [True, False])
@pytest.mark.parametrize("n", range(4, 10))
def test_every_cell_of_a_small_board(n, white):
    first, second, found = Lines(n, int(white)), Lines(n, 1 - white), 0
    for size, other_size in product(range(len(first) + 1), range(n // 2 + 1)):
        if abs(size - other_size) <= 1:
            for columns in Lines(n, EVEN).sets(size).tolist():
                sets = first.sets(size), columns, second.sets(other_size)
                for *lines, counted in cells(n, white, *sets, Lines(n, ODD).sets(other_size)):
                    assert counted == oracle.count_colour(*lines, white), lines
                    found += counted
    assert found > n


@pytest.mark.parametrize("n", range(4, 15))
def test_the_recount_agrees_with_the_oracle(n):
    random, found = Random(n), 0
    for _ in range(40):
        white, size = random.random() < 0.5, random.randint(1, (n + 3) // 4)
        rows, columns = (
            [line for parity in (0, 1) for line in random.sample(range(parity, n, 2), size)]
            for _ in range(2)
        )
        expected = oracle.count_colour(rows, columns, white)
        assert placements(n, rows, columns, white=white) == expected
        found += expected
    assert found


@pytest.mark.parametrize("n", range(10, 31))
def test_cells_of_every_size_against_the_recount(n):
    """A whole group of lanes, and a run of columns, with the outer lines that fit most queens."""
    random, even, odd, found = Random(n), Lines(n, EVEN), Lines(n, ODD), 0
    for size, white in product(white_sizes(n), (True, False)):
        sizes = (size, size) if white else (len(even) - size, len(odd) - size)
        if max(sizes) > 9:
            continue  # the next tests have these; the recount needs seconds for each
        first, second = Lines(n, int(white)), Lines(n, 1 - white)
        firsts, evens, seconds, odds = (
            sets[random.randrange(1 + len(sets) // 3) :][:most]
            for sets, most in (
                (first.sets(sizes[0]), 1),
                (even.sets(sizes[0]), 1),
                (second.sets(sizes[1]), 24),
                (odd.sets(sizes[1]), 12),
            )
        )
        table = list(cells(n, white, firsts, int(evens[0]), seconds, odds))
        for rows, columns, counted in [max(table, key=lambda it: it[2]), random.choice(table)]:
            assert counted == placements(n, rows, columns, white=white), (rows, columns)
            found += counted
    assert found


@pytest.mark.parametrize("n", range(4, 31))
def test_each_square_of_a_second_lattice_lies_in_one_half_of_a_word(n):
    for parity in (EVEN, ODD):
        halves = tables._whole_lattices(Lines(n, parity)).second.copy().view(np.uint32)
        assert (np.count_nonzero(halves.reshape(-1, 2), axis=1) == 1).all()


def test_a_cell_of_twenty_queens():
    first, second, columns = np.array([[0b111011110111], [0b101111101111], [0b1100011111111]])
    ((*lines, counted),) = cells(28, True, first, 0b1101110011111, second, columns)
    assert counted == placements(28, *lines, white=True) > 0


def test_a_cell_of_twenty_two_queens_whose_lists_outgrow_the_real_room():
    outer, columns = Lines(30, EVEN).sets(11)[:1], Lines(30, ODD).sets(11)
    *lines, counted = max(
        cells(30, True, outer, int(outer[0]), outer, columns), key=lambda it: it[2]
    )
    assert counted == placements(30, *lines, white=True) > 0


def test_counts_that_really_outgrow_16_bits():
    """No real cell is known to. Here the first queens attack nothing, so all 7! orders count."""
    even, odd, rows = Lines(20, EVEN), Lines(20, ODD), 0b11_1011_0011
    colour = Colour.of(odd, rows, odd.sets(7), tuning_for(20))
    colour.lattices.first[:] = 0
    table = colour.counts(np.array([rows]), cover_of(even, np.array([rows]), 0), stop_flag())
    alone = [placements(20, even.within(rows), odd.within(it), white=True) for it in odd.sets(7)]
    assert table[0, 0].tolist() == [5040 * ways for ways in alone]
    assert table.min() > 2 * 0xFFFF


@pytest.mark.parametrize("n", [12, 14, 15, 16])
def test_a_cell_is_a_blocked_board_whose_count_is_the_product(n):
    even, odd = Lines(n, EVEN), Lines(n, ODD)
    block = numbering_of(n).batch(0)
    (tile,) = tiles_of(block, tuning_for(n))
    places = np.arange(len(tile.even_rows)), np.arange(len(tile.odd_rows))
    white, black = tile.cells(*places, stop_flag())
    i, j, k = np.unravel_index((white * black).argmax(), white.shape)
    rows = {*even.within(tile.even_rows[i]), *odd.within(tile.odd_rows[j])}
    columns = {*even.within(block.even_columns), *odd.within(block.odd_columns.sets[k])}
    blocked = [
        (row, column)
        for row, column in product(range(n), repeat=2)
        if not (row in rows) == (column in columns) == (row + column) % 2
    ]
    assert count(Board(n, blocked=blocked), engine="search") == white[i, j, k] * black[i, j, k] > 0


def whole(n, tuning):
    blocks = map(numbering_of(n).batch, range(ColourPlan(n).batches))
    return sum(tile.count(stop_flag()) for block in blocks for tile in tiles_of(block, tuning))


@pytest.mark.parametrize("step", [8, 16, 32])
def test_the_count_is_right_in_steps_of_each_length(step):
    assert whole(16, tuning_for(16)._replace(step=step)) == 14_772_512


@pytest.mark.parametrize("lowered", [{"full": 8}, {"table_cells": 200}, {"table_cells": 8_000}])
@pytest.mark.parametrize(("n", "expected"), [(12, 14_200), (13, 73_712)])
def test_the_count_is_right_with_too_little_room(n, expected, lowered):
    assert whole(n, tuning_for(n)._replace(**lowered)) == expected


def test_the_count_is_right_when_its_lists_run_out_of_room(monkeypatch):
    fill, answers = tables.fill, []
    monkeypatch.setattr(tables, "fill", lambda *given: answers.append(fill(*given)) or answers[-1])
    cramped = tuning_for(16)._replace(arena_words=190 * CACHE_LINE, step=CACHE_LINE)
    assert whole(16, cramped) == 14_772_512
    assert NO_ROOM in answers


@pytest.mark.parametrize("lowered", [{"full": 200}, {"arena_words": 6_000 + 400 * CACHE_LINE}])
def test_a_table_is_taken_in_shares_that_each_fit(lowered):
    n, sets = 24, Lines(24, EVEN).sets(6)
    tuning = tuning_for(n)._replace(**lowered)
    colour, cover = (
        Colour.of(Lines(n, ODD), 0b1_1010_1011, sets, tuning),
        cover_of(Lines(n, EVEN), sets, 20),
    )
    room = np.empty(len(sets) ** 2, np.uint16)
    shares = [table.astype(int) for table in colour.shares(sets[:1], cover, room, stop_flag())]
    assert len(shares) > 1
    assert max(table.max() for table in shares) < tuning.full
    roomy = colour._replace(tuning=tuning_for(n))
    assert np.array_equal(sum(shares), roomy.counts(sets[:1], cover, stop_flag()))


@pytest.mark.parametrize("lowered", [{"full": 1}, {"arena_words": 40}])
def test_room_for_nothing_is_an_error(lowered):
    with pytest.raises(MemoryError):
        whole(12, tuning_for(12)._replace(**lowered))


def test_the_sizes_that_kernels_rely_on_are_checked():
    even, odd, tuning = Lines(12, EVEN), Lines(12, ODD), tuning_for(12)
    colour, cover = Colour.of(odd, 0b111, odd.sets(3), tuning), cover_of(even, even.sets(3), 0)
    with pytest.raises(ValueError, match="3 of the 6"):
        colour.counts(odd.sets(4), cover, stop_flag())
    with pytest.raises(ValueError, match="3 of the 6"):
        colour.counts(np.array([0b111 << 6]), cover, stop_flag())
    with pytest.raises(ValueError, match="3 of the 6"):
        colour.counts(odd.sets(3), cover_of(even, even.sets(2), 0), stop_flag())
    with pytest.raises(ValueError, match="consecutive"):
        Colour.of(odd, 0b111, odd.sets(3)[::2], tuning)
    with pytest.raises(ValueError, match="overflow"):
        tiles_of(numbering_of(12).batch(0), tuning._replace(table_cells=1 << 28))


OTHER_PROCESSOR = """
from queenkit.counting.colours import plan as module
from queenkit.counting.colours.copying import CACHE_LINE
from queenkit.counting.run.plan import stop_flag
module.ColourPlan(26).recheck(0, stop_flag())
cramped = module.tuning_for(16)._replace(arena_words=190 * CACHE_LINE, step=CACHE_LINE)
module.tuning_for = lambda n: cramped
for plan in map(module.ColourPlan, (5, 15, 16)):
    print(sum(plan.count(batch, stop_flag()) for batch in range(plan.batches)))
"""
PROCESSORS = [{"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "NUMBA_BOUNDSCHECK": "1"}]
PROCESSORS += [{"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2"}] * HAS_AVX512
PROCESSORS += [{"NUMBA_CPU_NAME": "skx", "NUMBA_CPU_FEATURES": "+avx2,+avx512bw"}] * HAS_BITALG


@pytest.mark.parametrize("processor", PROCESSORS, ids=lambda it: it["NUMBA_CPU_NAME"])
def test_on_the_processors_before_this_one(processor):
    command, environment = [sys.executable, "-c", OTHER_PROCESSOR], os.environ | processor
    run = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert (run.stdout.split(), run.returncode) == (["10", "2279184", "14772512"], 0), run.stderr
