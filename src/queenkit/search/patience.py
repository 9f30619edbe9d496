"""Ending long work on time. Compiled code hears no Ctrl-C, and the compiler keeps no deadline."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from numbers import Real
from typing import Any, TypeVar

from queenkit.errors import InputError, quoted

Answer = TypeVar("Answer")

Check = Callable[[], None]
"""Long work calls this every few milliseconds. It raises to end the work."""

TICK_SECONDS = 0.05


class AbandonedError(Exception):
    """Nobody waits for this work any longer."""


def never() -> None:
    """The check for work that only Ctrl-C ends."""


def seconds_of(value: Any, name: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not float(value) >= 0:
        raise InputError(f"{name} must be 0 or more seconds, not {quoted(value)}.")
    return float(value)


def deadline(timeout: Any) -> Check:
    """A check that raises TimeoutError after so many seconds, or never if that is None."""
    if timeout is None:
        return never
    seconds = seconds_of(timeout, "The timeout")
    end = time.monotonic() + seconds

    def check() -> None:
        if time.monotonic() >= end:
            raise TimeoutError(f"Gave up after {seconds:g} s, with nothing proved.")

    return check


def until_raised(stop: Any) -> Check:
    """A check that raises AbandonedError once `stop[0]`, the flag that kernels poll, is set."""

    def check() -> None:
        if stop[0]:
            raise AbandonedError

    return check


def on_time(work: Callable[[Check], Answer], check: Check) -> Answer:
    """Do the work on another thread, so that `check` and Ctrl-C act at once, whatever it does."""
    pool, stop = ThreadPoolExecutor(1), [False]
    try:
        future = pool.submit(work, until_raised(stop))
        while wait([future], TICK_SECONDS).not_done:
            check()
        return future.result()
    finally:
        stop[0] = True
        pool.shutdown(wait=False)
