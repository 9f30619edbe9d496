"""Loops that are written out step by step, so that an array of vectors can live in registers.

LLVM does not do this by itself for a loop whose length varies.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from queenkit.jit.compiler import inlined
from queenkit.jit.vectors import HAS_AVX512, I64, WIDEST, Vector, primitive

REGISTERS = 24 if HAS_AVX512 else 12
"""The vector registers that an array may take. The rest are needed to work in."""


@primitive
def in_registers(_: Any) -> Any:
    """An array of bytes for one call. It stays in registers only if its indexes are constants."""
    array, length = types.uint8[::1], REGISTERS * WIDEST // 8

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        with builder.goto_entry_block():
            room = builder.alloca(ir.ArrayType(ir.IntType(8), length))
        made, data = context.make_array(array)(context, builder), cgutils.gep(builder, room, 0, 0)
        context.populate_array(
            made, data=data, shape=[I64(length)], strides=[I64(1)], itemsize=I64(1), meminfo=None
        )
        return made._getvalue()

    return array(), emit


def unrolled(most: int) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Turn `step(index, given)` into a loop, `loop(steps, given)`.

    It takes at least one step, and never more than `most`.
    If the steps return vectors, the loop returns their sum.
    """

    def looped(function: Callable[..., Any]) -> Callable[..., Any]:
        step = inlined(function)

        def typed(typing: Any, steps: Any, given: Any) -> Any:
            callee = typing.resolve_value_type(step)
            call = callee.get_call_type(typing, (types.int64, given), {})

            def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
                zero = context.get_constant_null(call.return_type)
                total, end = cgutils.alloca_once_value(builder, zero), builder.append_basic_block()
                for index in range(most):
                    value = context.get_function(callee, call)(builder, (I64(index), args[1]))
                    if isinstance(call.return_type, Vector):
                        builder.store(builder.add(builder.load(total), value), total)
                    with builder.if_then(builder.icmp_signed("<=", args[0], I64(index + 1))):
                        builder.branch(end)
                builder.branch(end)
                builder.position_at_end(end)
                return builder.load(total)

            return call.return_type(types.int64, given), emit

        return primitive(typed)

    return looped
