"""Single instructions on the 64 bits of an integer, for use inside kernels."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic


def _on_int64(emit: Callable[[Any, Any], Any]) -> Callable[[Any], int]:
    def typed(typing_context: Any, bits: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, args: emit(builder, args[0])

    compiled: Callable[[Any], int] = intrinsic(typed)
    return compiled


count_bits = _on_int64(lambda builder, bits: builder.ctpop(bits))
"""How many bits are set."""

lowest_bit = _on_int64(lambda builder, bits: builder.cttz(bits, ir.IntType(1)(0)))
"""The index of the lowest set bit, or 64 if there is none."""


@intrinsic  # type: ignore[untyped-decorator]
def is_raised(typing_context: Any, flag: Any) -> Any:
    """Whether `flag[0]` is set, read afresh each time, since another thread sets it."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = context.make_array(flag)(context, builder, args[0]).data
        value = builder.load_atomic(address, "monotonic", flag.dtype.bitwidth // 8)
        return builder.icmp_signed("!=", value, value.type(0))

    return types.boolean(flag), emit
