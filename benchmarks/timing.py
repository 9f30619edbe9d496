"""What the benchmarks share: interleaved runs, ratios with their spread, and tables."""

import os
import subprocess
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import median
from typing import NamedTuple


class Run(NamedTuple):
    output: str
    wall_seconds: float
    cpu_seconds: float
    peak_megabytes: float


def run(command: Sequence[object]) -> Run:
    """Run a command to its end, and fail if it does."""
    began = time.perf_counter()
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE) as child:
        output = child.stdout.read().decode()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    wall = time.perf_counter() - began
    return Run(output, wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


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
