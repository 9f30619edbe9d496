"""A plan cuts a count into numbered batches of pieces, which can be counted anywhere, in any order.

Checkpoints store batches by number, so what a number means is fixed for each plan version. That
covers each engine's numbering and symmetry rules, and in version 1 also the choice of engine.
"""

from collections.abc import Hashable
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

PLAN_VERSION = 2
"""The version of new counts. A checkpoint keeps the one that it began with."""

Stop = NDArray[np.int64]
"""Another thread sets stop[0] to end the work, which then raises AbandonedError."""


def stop_flag() -> Stop:
    return np.zeros(1, np.int64)


class Draw(NamedTuple):
    """One short random trial, scaled to an unbiased estimate for the whole plan."""

    count: float  # type: ignore[assignment]  # hides tuple.count
    cpu_seconds: float
    pieces: int
    """How many were tried."""


class Plan(Hashable, Protocol):
    """A small value that can be pickled."""

    @property
    def name(self) -> str:
        """Tells apart the plans of one board."""

    @property
    def batches(self) -> int:
        """Batches are numbered from 0 and below this."""

    @property
    def pieces(self) -> int: ...

    @property
    def memory(self) -> int:
        """The most bytes that a thread needs."""

    def size(self, batch: int) -> int:
        """How many pieces the batch holds: 0 if the number is unused."""

    def cost(self, batch: int) -> int:
        """Like the size, or a closer guess at its time. It decides which shard gets the batch."""

    def count(self, batch: int, stop: Stop) -> int:
        """The batch's subtotal. The subtotals add up to the count."""

    def load(self) -> None:
        """Compile the kernels, or load them from the cache."""

    def draw(self, seed: int, stop: Stop) -> Draw:
        """One trial for a forecast, which is the mean of many."""

    def recheck(self, seed: int, stop: Stop) -> None:
        """One spot check by a method that shares no kernel. Raises VerificationError."""
