"""Whole commands by the wall clock: listing, finding, completing and reading."""

import shlex
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from timing import QUEENKIT, Run, backtracker, interleaved, print_table, ratio, require, run

ROUNDS = 3
HUGE = 10_000_000
TIMED = "import time, numpy, queenkit\n{}\nbegan = time.time()\n{}\nprint(time.time() - began)"


def listing(folder: Path) -> list[str]:
    program, sums = backtracker(folder), set()

    def piped(*command: object) -> float:
        done = run(["sh", "-c", f"{shlex.join(map(str, command))} | cksum"])
        sums.add(done.output)
        return done.wall_seconds

    rivals = {"C": lambda: piped(program, "list", 15), "us": lambda: piped(*QUEENKIT, "list", 15)}
    times = interleaved(rivals, ROUNDS)
    require(len(sums) == 1, "the listings differ")
    beside = f"{ratio(times['C'], times['us'])} as fast as the C backtracker"
    return ["`list 15` to a pipe", f"{median(times['us']):.1f} s", "", beside]


def random_solution() -> list[str]:
    peaks = []

    def timed(setup: str, statement: str) -> float:
        done = run([sys.executable, "-c", TIMED.format(setup, statement)])
        peaks.append(done.peak_megabytes)
        return float(done.output)

    rivals = {
        "NumPy": lambda: timed(
            f"a = numpy.arange({HUGE})", "numpy.random.default_rng().shuffle(a)"
        ),
        "us": lambda: timed("", f"queenkit.find({HUGE}, random=True)"),
    }
    times = interleaved(rivals, ROUNDS)
    beside = f"{ratio(times['us'], times['NumPy'])} the time of NumPy's shuffle"
    name = f"`find({HUGE:_}, random=True)`"
    return [name, f"{median(times['us']):.1f} s", f"{max(peaks):.0f} MB", beside]


def shown(name: str, runs: list[Run], note: str = "") -> list[str]:
    worst = max(it.wall_seconds for it in runs), max(it.peak_megabytes for it in runs)
    return [name, f"{worst[0]:.2f} s", f"{worst[1]:,.0f} MB", note]


def command(line: str) -> list[str]:
    runs = sorted((run([*QUEENKIT, *line.split()]) for _ in range(ROUNDS)), key=lambda it: it[1])
    return shown(f"`{line}`", [runs[ROUNDS // 2]])


def completing(n: int, folder: Path) -> list[str]:
    runs, path = [], folder / "lifted.txt"
    for seed, lifted in enumerate((30, 70, 150, 300, n // 2)):
        columns = run([*QUEENKIT, "find", n, "--seed", seed]).output.split()
        for row in Random(seed).sample(range(n), lifted):
            columns[row] = "_"
        path.write_text(" ".join(columns))
        runs.append(run([*QUEENKIT, "find", "--board", path, "--base", 0]))
        pairs = zip(columns, runs[-1].output.split(), strict=True)
        require(all(given in ("_", found) for given, found in pairs), (n, lifted))
    return shown(f"complete n = {n:,}", runs, "the worst of 30, 70, 150, 300 or half lifted")


def checking(form: str, folder: Path) -> list[str]:
    path = folder / "huge.txt"
    run([*QUEENKIT, "find", HUGE, "--seed", 1, "--format", form, "--output", path])
    return shown(f"`check` {HUGE:,} queens", [run([*QUEENKIT, "check", path])], f"as {form}")


def rows(folder: Path):
    for warm_up in ("list 12", "list 21 --limit 1", "find 99 --random"):
        run([*QUEENKIT, *warm_up.split()])
    yield from map(command, ["count 8", "--help", "list 32 --limit 1"])
    yield listing(folder)
    yield random_solution()
    done = run([sys.executable, "-c", "import queenkit; queenkit.find(100_000_000)"])
    yield shown("`find(100_000_000)`", [done])
    yield from (completing(n, folder) for n in (1_000, 100_000))
    yield from (checking(form, folder) for form in ("columns", "squares"))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        print_table(["task", "wall time", "peak memory", "note"], rows(Path(scratch)))
