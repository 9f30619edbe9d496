"""Compiling kernels, with a cache that cannot go stale.

Numba's own cache watches only the file that defines a function. It would miss a change to a callee
or a constant elsewhere, and a stale kernel is a wrong count.
"""

import hashlib
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so they can do without reference counts, and a slice costs no more
# than a pointer and a length.
OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}


def kernel(function: Function) -> Function:
    """Compile a function on its first call. It runs without the GIL and is cached on disk."""
    return _compiled(function)


def subroutine(function: Function) -> Function:
    """Like `kernel`, for a function that only kernels call, which compiles faster."""
    return _compiled(function, no_cpython_wrapper=True)


def inlined(function: Function) -> Function:
    """Like `subroutine`, for a small function that is merged into its callers."""
    return _compiled(function, forceinline=True, no_cpython_wrapper=True)


def _compiled(function: Function, **options: bool) -> Function:
    dispatcher = numba.njit(**OPTIONS, **options)(function)
    try:
        dispatcher._cache = _SourceKeyedCache(function)
    except RuntimeError:  # no folder is writable, so every process compiles afresh
        dispatcher._cache.load_overload = lambda *_: _announce_compiling()
    return cast(Function, dispatcher)


class _SourceKeyedCache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        # Kernels with and without bounds checks must not stand in for each other.
        name = self._impl.filename_base + (".checked" if numba.config.BOUNDSCHECK else "")
        stamp = _digest_of_sources(Path(function.__code__.co_filename).parent)
        self._cache_file = IndexDataCacheFile(self.cache_path, name, stamp)

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba's own method first imports all that the compiler needs, which doubles start-up.
        compiled = None
        with suppress(OSError):
            compiled = self._load_overload(signature, context)
        if compiled is None:
            _announce_compiling()
        return compiled

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):  # a full disk costs the cache, not the answer
            super().save_overload(signature, compiled)


@cache
def _digest_of_sources(folder: Path) -> str:
    """A kernel uses only what is in its own folder and in this one."""
    sources = sorted([*folder.glob("*.py"), *Path(__file__).parent.glob("*.py")])
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in sources)).hexdigest()


@cache
def _announce_compiling() -> None:
    logging.getLogger("queenkit").info("Compiling for this machine; later runs use the cache.")
