"""What threads, a checkpoint and a Dask cluster give or cost, by the wall clock."""

import argparse
import json
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import dask
from distributed import LocalCluster
from timing import QUEENKIT, Run, interleaved, print_table, ratio, require, run

QUIET_DASK = {"distributed.worker.profile.enabled": False, "distributed.admin.tick.interval": "1s"}


def counted(n: int, *options: object) -> Run:
    done = run([*QUEENKIT, "count", n, "--json", *options])
    require(json.loads(done.output)["matches_published"], options)
    return done


def with_checkpoint(n: int) -> Run:
    with TemporaryDirectory() as folder:
        return counted(n, "--threads", 2, "--checkpoint", Path(folder, "count.db"))


def on_dask(settings: dict[str, object], n: int) -> Run:
    """A cluster lives for one run, since even an idle one would slow the others."""
    workers = {"n_workers": 2, "threads_per_worker": 1}
    with (
        dask.config.set(settings),
        LocalCluster(**workers, host="127.0.0.1", dashboard_address=None) as cluster,
    ):
        counted(16, "--cluster", cluster.scheduler_address)  # load outside the clock
        return counted(n, "--cluster", cluster.scheduler_address)


WAYS = {
    "two-threads": lambda n: counted(n, "--threads", 2),
    "one-thread": lambda n: counted(n, "--threads", 1),
    "checkpoint": with_checkpoint,
    "dask": partial(on_dask, {}),
    "quiet-dask": partial(on_dask, QUIET_DASK),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("n", type=int, nargs="?", default=19)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--way", action="append", choices=WAYS, help="to set beside two threads")
    asked, peaks = parser.parse_args(), {}

    def seconds(way: str) -> float:
        done = WAYS[way](asked.n)
        peaks[way] = done.peak_megabytes
        return done.wall_seconds

    counted(12)  # compile outside the clock
    ways = ["two-threads", *(asked.way or WAYS)]
    times = interleaved({way: partial(seconds, way) for way in ways}, asked.rounds)
    print_table(
        [f"n = {asked.n}", "wall time", "against two threads", "peak memory of the command"],
        (
            [way, f"{median(it):.1f} s", ratio(it, times["two-threads"]), f"{peaks[way]:.0f} MB"]
            for way, it in times.items()
        ),
    )


if __name__ == "__main__":
    main()
