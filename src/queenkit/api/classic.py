"""The classic methods: run one, watch one, or compare them."""

from collections.abc import Callable, Iterable, Iterator

from queenkit.board import Board, as_board
from queenkit.board.symmetry import SYMMETRIES, is_least
from queenkit.classic.catalogue import METHODS, method_for
from queenkit.classic.tracing import Step, steps
from queenkit.classic.watching import Work, with_progress
from queenkit.errors import InputError


def trace(n: int, *, method: str = "depth-first") -> Iterator[Step]:
    """The steps of a classic method, lazily."""
    n = _size_of(n)
    return steps(method_for(method, n), n)


def compare(
    n: int,
    *,
    methods: Iterable[str] | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> list[Work]:
    """Run classic methods, and count what each does. By default, those that take only seconds."""
    n = _size_of(n)
    if methods is None:
        methods = [method.name for method in METHODS.values() if n <= method.quick]
    names = [methods] if isinstance(methods, str) else methods
    chosen = [method_for(name, n) for name in names]
    runs = [Work(method.name) for method in chosen]
    for method, work in zip(chosen, runs, strict=True):
        for _ in with_progress(method, n, work, progress or (lambda done, total: None)):
            pass
    return runs


def by_method(
    board: Board, method: str, unique: bool, progress: Callable[[int, int], object]
) -> Iterator[tuple[int, ...]]:
    """The columns of each solution, in the method's own order."""
    n = _size_of(board)
    solutions = with_progress(method_for(method, n), n, Work(method), progress)
    return (columns for columns in solutions if not unique or is_least(columns, SYMMETRIES))


def _size_of(board: Board | int) -> int:
    board = as_board(board)
    if board.queens or board.blocked:
        raise InputError(
            "A classic method takes a size, not a partial board: leave out the method."
        )
    return board.n
