"""What the benchmarks share: interleaved runs, ratios with their spread, and tables."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

QUEENKIT = (sys.executable, "-m", "queenkit")


class Run(NamedTuple):
    output: str
    wall_seconds: float
    cpu_seconds: float
    peak_megabytes: float


def run(command: Sequence[object], status: int = 0) -> Run:
    """Run a command to its end, which must come with this exit status."""
    began = time.perf_counter()
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE) as child:
        output = child.stdout.read().decode()
        _, ending, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(ending) != status:
        raise SystemExit(f"{command} failed")
    wall = time.perf_counter() - began
    return Run(output, wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def require(is_right: object, what: object) -> None:
    if not is_right:
        raise SystemExit(f"Wrong answer: {what}")


def backtracker(folder: Path) -> Path:
    """Build the baseline."""
    source, program = Path(__file__).with_name("backtracker.c"), folder / "backtracker"
    run([os.environ.get("CC", "cc"), "-O3", "-march=native", source, "-o", program])
    return program


def interleaved(rivals: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, list[float]]:
    """Take each rival's figure in turn, round after round, so that noise falls on all alike."""
    figures: dict[str, list[float]] = {name: [] for name in rivals}
    for _ in range(rounds):
        for name, measure in rivals.items():
            figures[name].append(measure())
    return figures


def ratio(theirs: Sequence[float], ours: Sequence[float]) -> str:
    """The median of the rounds' ratios, then the least and the greatest."""
    ratios = [their / our for their, our in zip(theirs, ours, strict=True)]
    spread = f" ({min(ratios):.2f}–{max(ratios):.2f})" if len(ratios) > 1 else ""
    return f"{median(ratios):.2f}×{spread}"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as soon as it is known."""
    print("|", " | ".join(header), "|")
    print("|" + " --- |" * len(header))
    for row in rows:
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print()
