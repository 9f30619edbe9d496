"""Time `queenkit count` on one thread beside other counters, and check every answer.

A peer is a command with {n} in it, which prints the count somewhere in its output. If it also has
{samples}, that is 0 for a whole count. At a size given as N/K it is K, and the peer prints its
estimates from so many samples as `... solutions` and `... CPU seconds`. queenkit then estimates by
the draws of a forecast, which are much smaller.
"""

import argparse
import re
import shlex
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, median, stdev
from tempfile import TemporaryDirectory

from timing import QUEENKIT, backtracker, interleaved, print_table, ratio, require, run

from queenkit.cli.terminal import duration
from queenkit.counting.colours.plan import ColourPlan
from queenkit.counting.published import published
from queenkit.counting.run.plan import Draw, stop_flag

LARGEST_BACKTRACKED = 16
DRAWS = 300
PEER_ERROR = 0.6
"""A peer's estimate that is farther than this from the published count is wrong."""

OURS = shlex.join([*QUEENKIT, "count", "--threads", "1"]) + " {n}"


def whole(template: str, n: int) -> float:
    """CPU seconds of the whole process, start-up included."""
    done = run(shlex.split(template.format(n=n, samples=0)))
    require(str(published(n, False)) in re.findall(r"\d+", done.output), (template, n))
    return done.cpu_seconds


def their_sample(template: str, n: int, samples: int) -> float:
    output = run(shlex.split(template.format(n=n, samples=samples))).output
    found, seconds = (
        float(re.search(rf"([\d.e+]+) {unit}", output)[1]) for unit in ("solutions", "CPU seconds")
    )
    require(abs(found / (published(n, False) or found) - 1) < PEER_ERROR, output)
    return seconds


def our_sample(n: int, random: Random, draws: list[Draw]) -> float:
    plan = ColourPlan(n)
    plan.load()
    draws += (plan.draw(random.getrandbits(64), stop_flag()) for _ in range(DRAWS))
    return fmean(draw.cpu_seconds for draw in draws[-DRAWS:])


def margin(values: list[float]) -> float:
    """Half the 95% interval of the mean, as a share of it."""
    return 1.96 * stdev(values) / len(values) ** 0.5 / fmean(values)


def row(size: str, peers: dict[str, str], rounds: int) -> list[str]:
    n, _, samples = size.partition("/")
    n, samples, draws = int(n), int(samples or 0), []
    rivals = {"": partial(our_sample, n, Random(n), draws) if samples else partial(whole, OURS, n)}
    for name, template in peers.items():
        if samples and "{samples}" in template:
            rivals[name] = partial(their_sample, template, n, samples)
        elif not samples and (name != "backtracker" or n <= LARGEST_BACKTRACKED):
            rivals[name] = partial(whole, template, n)
    times = interleaved(rivals, rounds)
    ours, known = duration(median(times[""])), published(n, False)
    theirs = [
        f"{duration(median(times[name]))}, {ratio(times[name], times[''])}" if name in times else ""
        for name in peers
    ]
    if not samples:
        return [n, ours, *theirs, f"{known:,}"]
    counts, seconds = [it.count for it in draws], [it.cpu_seconds for it in draws]
    require(not known or abs(known / fmean(counts) - 1) < 2 * margin(counts), n)
    estimate = f"{fmean(counts):.3g} ± {margin(counts):.0%}"
    return [f"{n}, sampled", f"{ours} ± {margin(seconds):.0%}", *theirs, estimate]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", default=["15", "16", "17", "18"], metavar="N[/K]")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--join", action="store_true", help="take the join as a peer too")
    parser.add_argument("--rounds", type=int, default=3)
    asked = parser.parse_args()
    with TemporaryDirectory() as folder:
        peers = {"backtracker": f"{backtracker(Path(folder))} count {{n}}"}
        peers |= {"join": f"{OURS} --engine join"} if asked.join else {}
        peers |= dict(peer.split("=", 1) for peer in asked.peer)
        for engine in "colours", "join":  # compile outside the clock
            run([*QUEENKIT, "count", 14, "--engine", engine])
        rows = (row(size, peers, asked.rounds) for size in asked.sizes)
        print_table(["n", "queenkit", *peers, "solutions"], rows)


if __name__ == "__main__":
    main()
