"""The one Numba decorator, and the bit and vector primitives. Importing this loads Numba."""

from queenkit.jit.compiler import inlined, kernel

__all__ = ["inlined", "kernel"]
