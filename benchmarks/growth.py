"""Forecast each size, beside the published count and the peak memory; and plot the CPU time."""

import argparse
import json
import sys

import matplotlib.pyplot as plt
from timing import QUEENKIT, print_table, run

from queenkit.cli.terminal import duration
from queenkit.counting.published import published

LARGEST_WHOLE = 19
FORECAST = (
    "import dataclasses, json, sys, queenkit\n"
    "guess = queenkit.forecast(int(sys.argv[1]), seconds=float(sys.argv[2]))\n"
    "print(json.dumps(dataclasses.asdict(guess)))"
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=range(19, 25))
    parser.add_argument("--seconds", type=float, default=9)
    parser.add_argument("--plot", metavar="FILE")
    asked, guesses = parser.parse_args(), {}

    def row(n: int) -> list[object]:
        done = run([sys.executable, "-c", FORECAST, n, asked.seconds])
        guess = guesses[n] = json.loads(done.output)
        low, high = guess["estimate_interval"]
        times = " to ".join(map(duration, guess["cpu_seconds_interval"]))
        return [
            n,
            f"{duration(guess['cpu_seconds'])} ({times})",
            f"{guess['estimate']:.2g} ({low:.2g} to {high:.2g})",
            f"{known:.2g}" if (known := published(n, False)) else "none",
            f"{done.peak_megabytes:,.0f} MB",
            duration(done.wall_seconds),
        ]

    run([*QUEENKIT, "count", 12])  # compile outside the clock
    header = ["n", "CPU time", "solutions, estimated", "published", "peak memory", "sampling took"]
    print_table(header, map(row, asked.sizes))
    if asked.plot:
        plot(guesses, asked.plot)


def plot(guesses: dict[int, dict], path: str) -> None:
    whole = {n: run([*QUEENKIT, "count", n]).cpu_seconds for n in range(16, LARGEST_WHOLE + 1)}
    sampled = {n: guess for n, guess in guesses.items() if n > LARGEST_WHOLE}
    times = [guess["cpu_seconds"] for guess in sampled.values()]
    above = [guess["cpu_seconds_interval"][1] - guess["cpu_seconds"] for guess in sampled.values()]
    below = [min(margin, 0.9 * time) for margin, time in zip(above, times, strict=True)]
    plt.rcParams |= {"svg.fonttype": "none", "axes.spines.top": False, "axes.spines.right": False}
    figure, axes = plt.subplots(figsize=(7, 4), layout="constrained")
    axes.plot(list(whole), list(whole.values()), "o-", color="#2b5f54", label="counted whole")
    label = "sampled, with 95% interval"
    axes.errorbar(
        list(sampled), times, [below, above], fmt="o--", color="#b3701b", mfc="w", label=label
    )
    axes.set(yscale="log", xlabel="n", ylabel="CPU time", xticks=[*whole, *sampled])
    marks = {
        "second": 1,
        "minute": 60,
        "hour": 3600,
        "day": 86400,
        "year": 3.156e7,
        "century": 3.156e9,
    }
    axes.set_yticks(list(marks.values()), [f"a {unit}".replace("a h", "an h") for unit in marks])
    axes.minorticks_off()
    axes.grid(axis="y", alpha=0.3)
    axes.legend(frameon=False)
    figure.savefig(path, metadata={"Date": None, "Creator": None, "Format": None, "Type": None})


if __name__ == "__main__":
    main()
