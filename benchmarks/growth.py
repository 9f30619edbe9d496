"""CPU time and peak memory as n grows: whole counts while they take minutes, and then forecasts."""

import argparse
import json
import sys
from typing import NamedTuple

import matplotlib.pyplot as plt
from timing import QUEENKIT, print_table, require, run

from queenkit.cli.terminal import duration
from queenkit.counting.published import published

LARGEST_WHOLE = 21
FORECAST = (
    "import dataclasses, json, sys, queenkit\n"
    "guess = queenkit.forecast(int(sys.argv[1]), seconds=float(sys.argv[2]))\n"
    "print(json.dumps(dataclasses.asdict(guess)))"
)
MARKS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "year": 3.156e7, "century": 3.156e9}


class Point(NamedTuple):
    cpu_seconds: float
    margin: float
    row: list[object]


def counted(n: int) -> Point:
    done = run([*QUEENKIT, "count", n])
    require(int(done.output) == published(n, False), n)
    cells = duration(done.cpu_seconds), f"{int(done.output):,}", "the same"
    return Point(done.cpu_seconds, 0, [n, *cells, f"{done.peak_megabytes:,.0f} MB"])


def sampled(n: int, seconds: float) -> Point:
    done = run([sys.executable, "-c", FORECAST, n, seconds])
    guess = json.loads(done.output)
    time, (_, longest) = guess["cpu_seconds"], guess["cpu_seconds_interval"]
    low, high = guess["estimate_interval"]
    row = [
        f"{n}, sampled",
        f"{duration(time)} ({' to '.join(map(duration, guess['cpu_seconds_interval']))})",
        f"{guess['estimate']:.2g} ({low:.2g} to {high:.2g})",
        f"{known:.2g}" if (known := published(n, False)) else "none",
        f"{done.peak_megabytes:,.0f} MB",
    ]
    return Point(time, longest - time, row)


def plot(points: dict[int, Point], path: str) -> None:
    whole = {n: point.cpu_seconds for n, point in points.items() if n <= LARGEST_WHOLE}
    guessed = {n: point for n, point in points.items() if n > LARGEST_WHOLE}
    times = [point.cpu_seconds for point in guessed.values()]
    above = [point.margin for point in guessed.values()]
    # A log scale has no place for an interval that reaches zero.
    below = [min(point.margin, 0.9 * point.cpu_seconds) for point in guessed.values()]
    plt.rcParams |= {"svg.fonttype": "none", "axes.spines.top": False, "axes.spines.right": False}
    figure, axes = plt.subplots(figsize=(7, 4), layout="constrained")
    axes.plot(list(whole), list(whole.values()), "o-", color="#2b5f54", label="counted whole")
    label = "sampled, with 95% interval"
    axes.errorbar(
        list(guessed), times, [below, above], fmt="o--", color="#b3701b", mfc="w", label=label
    )
    axes.set(yscale="log", xlabel="n", ylabel="CPU time", xticks=list(points))
    axes.set_yticks(list(MARKS.values()), [f"1 {unit}" for unit in MARKS])
    axes.minorticks_off()
    axes.grid(axis="y", alpha=0.3)
    axes.legend(frameon=False)
    figure.savefig(path, metadata={"Date": None, "Creator": None, "Format": None, "Type": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=range(16, 29))
    parser.add_argument("--seconds", type=float, default=60, help="of sampling, at each size")
    parser.add_argument("--plot", metavar="FILE")
    asked, points = parser.parse_args(), {}

    def row(n: int) -> list[object]:
        points[n] = counted(n) if n <= LARGEST_WHOLE else sampled(n, asked.seconds)
        return points[n].row

    run([*QUEENKIT, "count", 12])  # compile outside the clock
    print_table(["n", "CPU time", "solutions", "published", "peak memory"], map(row, asked.sizes))
    if asked.plot:
        plot(points, asked.plot)


if __name__ == "__main__":
    main()
