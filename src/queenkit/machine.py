"""What this process may use of the machine."""

import os
from contextlib import suppress
from pathlib import Path

from queenkit.errors import whole_number

MOST_THREADS = 4096


def thread_count(threads: int | None) -> int:
    """The number asked for, checked; or by default, the cores that this process may run on."""
    if threads is not None:
        return whole_number(threads, "The number of threads", 1, MOST_THREADS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def free_memory() -> int:
    """The bytes that are free, or a container's limit if that is less."""
    import psutil

    free: int = psutil.virtual_memory().available
    with suppress(OSError, ValueError):
        return min(free, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return free
