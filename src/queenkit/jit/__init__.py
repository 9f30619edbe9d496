"""The Numba decorators, and the bit and vector primitives. Importing this loads Numba."""

from typing import Any

from numpy.typing import NDArray

from queenkit.jit.compiler import inlined, kernel, subroutine

Array = NDArray[Any]

__all__ = ["Array", "inlined", "kernel", "subroutine"]
