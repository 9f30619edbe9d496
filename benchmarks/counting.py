"""Time `queenkit count` on one thread beside other counters, and check every answer.

A peer is a command with {n} in it, which prints the count somewhere in its output. If it also has
{one_in}, then at the sizes given as N/K it times one piece in K, as we do, and prints its estimates
for the whole as `solutions=... cpu_seconds=...`.
"""

import argparse
import re
import shlex
import time
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from timing import QUEENKIT, backtracker, interleaved, print_table, ratio, require, run

from queenkit import Board
from queenkit.counting.plan import plans_for, random_piece
from queenkit.counting.published import published
from queenkit.counting.workspace import stop_flag

LARGEST_BACKTRACKED = 16
SAMPLING_ERROR = 0.4
FEWEST_BATCHES = 25


def whole(template: str, n: int) -> float:
    """CPU seconds of the whole process, start-up included."""
    done = run(shlex.split(template.format(n=n, one_in=1)))
    require(str(published(n, False)) in re.findall(r"\d+", done.output), (template, n))
    return done.cpu_seconds


def their_sample(template: str, n: int, one_in: int) -> float:
    output = run(shlex.split(template.format(n=n, one_in=one_in))).output
    figures = dict(re.findall(r"(\w+)=([\d.]+)", output))
    require(abs(float(figures["solutions"]) / published(n, False) - 1) < SAMPLING_ERROR, output)
    return float(figures["cpu_seconds"])


def our_sample(n: int, one_in: int, random: Random) -> float:
    (plan,) = plans_for(Board(n), [])
    plan.load()
    batches = pieces = found = seconds = 0
    while batches < FEWEST_BATCHES or pieces < plan.pieces / one_in:
        batch, _ = random_piece(plan, random)
        began, size = time.process_time(), plan.size(batch)
        found += plan.count(batch, stop_flag()) / size
        seconds += (time.process_time() - began) / size
        batches, pieces = batches + 1, pieces + size
    require(abs(found * plan.pieces / batches / published(n, False) - 1) < SAMPLING_ERROR, n)
    return seconds * plan.pieces / batches


def row(size: str, peers: dict[str, str], rounds: int) -> list[str]:
    n, _, one_in = size.partition("/")
    n, one_in = int(n), int(one_in or 1)
    ours = shlex.join([*QUEENKIT, "count", "--threads", "1"]) + " {n}"
    rivals = {
        "": partial(our_sample, n, one_in, Random(n)) if one_in > 1 else partial(whole, ours, n)
    }
    for name, template in peers.items():
        if one_in > 1 and "{one_in}" in template:
            rivals[name] = partial(their_sample, template, n, one_in)
        elif one_in == 1 and (name != "backtracker" or n <= LARGEST_BACKTRACKED):
            rivals[name] = partial(whole, template, n)
    times = interleaved(rivals, rounds)
    theirs = (
        f"{median(times[name]):,.1f} s, {ratio(times[name], times[''])}" if name in times else ""
        for name in peers
    )
    return [f"{n}{', sampled' * (one_in > 1)}", f"{median(times['']):,.1f} s", *theirs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", default=["15", "16", "17", "18"], metavar="N[/K]")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--rounds", type=int, default=3)
    asked = parser.parse_args()
    with TemporaryDirectory() as folder:
        peers = {"backtracker": f"{backtracker(Path(folder))} count {{n}}"}
        peers |= dict(peer.split("=", 1) for peer in asked.peer)
        run([*QUEENKIT, "count", 12])  # compile outside the clock
        print_table(["n", "queenkit", *peers], (row(it, peers, asked.rounds) for it in asked.sizes))


if __name__ == "__main__":
    main()
