"""The steps of a method, one at a time.

A method such as `filter` cannot pause: it returns only when a whole level is done. So it runs on a
thread of its own, which waits whenever it is a few hundred steps ahead of the reader.
"""

import threading
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, Queue
from typing import Literal, NamedTuple

from queenkit.classic.catalogue import Method
from queenkit.classic.methods import Partial
from queenkit.classic.watching import Work, watched

STEPS_AHEAD = 256

Kind = Literal["try", "attacked", "place", "take back", "solution"]


class Step(NamedTuple):
    """One step of a trace, and the counts up to it."""

    kind: Kind
    board: tuple[int, ...]
    """The columns of the queens that stand after the step."""
    square: tuple[int, int] | None
    attacker: tuple[int, int] | None
    tests: int
    placements: int
    calls: int

    def __str__(self) -> str:
        if self.kind == "solution":
            return " ".join(["solution", *map(str, self.board)])
        return f"{self.kind} {self.square}" + (f" by {self.attacker}" if self.attacker else "")


class _Recorder:
    """Turns a method's safety tests into the moves of someone with one board and n queens."""

    def __init__(self, method: Method, n: int, queue: Queue[list[Step] | BaseException]) -> None:
        self.is_wanted = True
        self._method, self._n, self._queue = method, n, queue
        self._work = Work(method.name)
        self._board: Partial = ()
        self._tests = self._placements = 0  # as of the step, which may precede the latest test
        self._steps: list[Step] = []

    def run(self) -> None:
        try:
            for _ in watched(self._method, self._n, self._work, self._on_test):
                if self._n == 0:
                    self._add("solution")
            self._take_back_to(())
            self._queue.put(self._steps)
            self._queue.put(StopIteration())
        except GeneratorExit:
            pass
        except Exception as error:
            self._queue.put(error)

    def _on_test(self, board: Partial, column: int, attacker: int | None) -> None:
        square = len(board), column
        self._take_back_to(board)
        self._board, self._tests = board, self._work.tests
        self._add("try", square)
        self._placements = self._work.placements
        if attacker is not None:
            self._add("attacked", square, (attacker, board[attacker]))
            return
        self._board = *board, column
        self._add("place", square)
        if len(self._board) == self._n:
            self._add("solution")

    def _take_back_to(self, board: Partial) -> None:
        """Only backtracking takes queens back; the other methods move on to another board."""
        while self._method.name == "depth-first" and len(self._board) > len(board):
            *rest, column = self._board
            self._board = tuple(rest)
            self._add("take back", (len(rest), column))

    def _add(
        self,
        kind: Kind,
        square: tuple[int, int] | None = None,
        attacker: tuple[int, int] | None = None,
    ) -> None:
        counts = self._tests, self._placements, self._work.calls
        self._steps.append(Step(kind, self._board, square, attacker, *counts))
        if len(self._steps) >= STEPS_AHEAD:
            if not self.is_wanted:
                raise GeneratorExit
            self._queue.put(self._steps)
            self._steps = []


def steps(method: Method, n: int) -> Iterator[Step]:
    queue: Queue[list[Step] | BaseException] = Queue(maxsize=2)
    recorder = _Recorder(method, n, queue)
    threading.Thread(target=recorder.run, daemon=True).start()
    try:
        while isinstance(given := queue.get(), list):
            yield from given
        if not isinstance(given, StopIteration):
            raise given
    finally:
        recorder.is_wanted = False
        with suppress(Empty):  # make room, so that the thread wakes and sees it
            while True:
                queue.get_nowait()
