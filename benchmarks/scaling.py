"""What threads, a checkpoint and a Dask cluster give or cost, by the wall clock.

Every way counts the same batches. So dividing a run's wall time by the CPU time inside its batches
cancels the drift of a shared machine, and leaves the cost of everything around them.
"""

import argparse
import json
import sys
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import dask
from distributed import LocalCluster
from timing import Run, interleaved, print_table, ratio, require, run

METERED = (sys.executable, Path(__file__).with_name("metered.py"))
QUIET_DASK = {"distributed.worker.profile.enabled": False, "distributed.admin.tick.interval": "1s"}


def counted(n: int, *options: object) -> Run:
    done = run([*METERED, "count", n, "--json", *options])
    require(json.loads(done.output.splitlines()[0])["matches_published"], options)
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
        counted(17, "--cluster", cluster.scheduler_address)  # load outside the clock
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
    asked, peaks, steadied = parser.parse_args(), {}, defaultdict(list)

    def seconds(way: str) -> float:
        done = WAYS[way](asked.n)
        peaks[way] = done.peak_megabytes
        steadied[way].append(done.wall_seconds / float(done.output.split()[-1]))
        return done.wall_seconds

    def row(way: str) -> list[str]:
        ratios = (ratio(it[way], it["two-threads"]) for it in (times, steadied))
        return [way, f"{median(times[way]):.1f} s", *ratios, f"{peaks[way]:.0f} MB"]

    counted(17)  # compile outside the clock
    ways = ["two-threads", *(asked.way or WAYS)]
    times = interleaved({way: partial(seconds, way) for way in ways}, asked.rounds)
    header = [f"n = {asked.n}", "wall time", "against two threads", "without drift", "peak memory"]
    print_table(header, map(row, times))


if __name__ == "__main__":
    main()
