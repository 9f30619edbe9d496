"""What threads, a checkpoint and a Dask cluster give or cost, by the wall clock."""

import argparse
import json
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from distributed import LocalCluster
from timing import QUEENKIT, interleaved, print_table, ratio, require, run

WAYS = ("one-thread", "checkpoint", "dask")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("n", type=int, nargs="?", default=19)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--way", action="append", choices=WAYS, help="to set beside two threads")
    asked, files, peaks = parser.parse_args(), count(), {}

    def counted(way: str, n: int = asked.n) -> float:
        options = {
            "one-thread": ["--threads", 1],
            "two threads": ["--threads", 2],
            "checkpoint": ["--threads", 2, "--checkpoint", Path(folder, f"{next(files)}.db")],
            "dask": ["--cluster", cluster.scheduler_address],
        }
        done = run([*QUEENKIT, "count", n, "--json", *options[way]])
        require(json.loads(done.output)["matches_published"], way)
        peaks[way] = done.peak_megabytes
        return done.wall_seconds

    workers = {"n_workers": 2, "threads_per_worker": 1}
    with (
        TemporaryDirectory() as folder,
        LocalCluster(**workers, host="127.0.0.1", dashboard_address=None) as cluster,
    ):
        for way in ("two threads", "dask"):
            counted(way, 16)  # compile and load outside the clock
        ways = ["two threads", *(asked.way or WAYS)]
        times = interleaved({way: lambda way=way: counted(way) for way in ways}, asked.rounds)
    print_table(
        [f"n = {asked.n}", "wall time", "against two threads", "peak memory of the command"],
        (
            [way, f"{median(it):.1f} s", ratio(it, times["two threads"]), f"{peaks[way]:.0f} MB"]
            for way, it in times.items()
        ),
    )


if __name__ == "__main__":
    main()
