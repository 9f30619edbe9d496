"""256-bit vectors for use inside kernels: four int64 lanes or eight int32 lanes.

Everything here is portable LLVM IR, which becomes whatever vector instructions the host has.
Vectors take `&`, `|`, `^`, `<<` and `>>`; an integer on the right stands for itself in every lane.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

BITS = 256
I32, I64 = ir.IntType(32), ir.IntType(64)


class Vector(types.Type):  # type: ignore[misc]
    def __init__(self, lane: Any) -> None:
        super().__init__(f"Vector({lane})")
        self.lane, self.lanes = lane, BITS // lane.bitwidth
        self.llvm = ir.VectorType(ir.IntType(lane.bitwidth), self.lanes)


register_model(Vector)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.llvm))


def _primitive(define: Callable[..., Any]) -> Callable[..., Any]:
    compiled: Callable[..., Any] = intrinsic(define)
    return compiled


@_primitive
def load(_: Any, array: Any, index: Any) -> Any:
    """The items from `index` on."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, array, *args), align=4)

    return Vector(array.dtype)(array, types.int64), emit


@_primitive
def store(_: Any, array: Any, index: Any, vector: Any) -> Any:
    """Overwrite the items from `index` on."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, array, *args[:2]), align=4)

    return types.void(array, types.int64, Vector(array.dtype)), emit


@_primitive
def zero_lanes(_: Any, vector: Any) -> Any:
    """An integer with a bit for each lane, set where the lane is zero."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        is_zero = builder.icmp_signed("==", args[0], vector.llvm(None))
        return builder.zext(builder.bitcast(is_zero, ir.IntType(vector.lanes)), I64)

    return types.int64(vector), emit


@_primitive
def packed(_: Any, vector: Any, chosen: Any) -> Any:
    """The lanes whose bit is set in `chosen`, moved to the front. The rest are rubbish."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        # LLVM turns this lane-by-lane copy into one permutation where the CPU has such a thing.
        words = Vector(types.int32).llvm
        table = cgutils.global_constant(builder, "permutations", _permutations(vector.lanes))
        order = builder.load(builder.gep(table, [I64(0), args[1]]))
        order.__class__ = _VolatileLoad
        source, result = builder.bitcast(args[0], words), words(ir.Undefined)
        for word in map(I32, range(words.count)):
            picked = builder.extract_element(source, builder.extract_element(order, word))
            result = builder.insert_element(result, picked, word)
        return builder.bitcast(result, vector.llvm)

    return vector(vector, types.int64), emit


@_primitive
def add_ones(_: Any, tally: Any, vector: Any) -> Any:
    """Add the vector's set bits to a tally, which is a vector of four 64-bit sums."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        sums = Vector(types.int64).llvm
        ones = _call(builder, "llvm.ctpop.v4i64", sums, builder.bitcast(args[1], sums))
        return builder.bitcast(builder.add(builder.bitcast(args[0], sums), ones), tally.llvm)

    return tally(tally, vector), emit


@_primitive
def total(_: Any, tally: Any) -> Any:
    """The number that a tally stands for."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        sums = builder.bitcast(args[0], Vector(types.int64).llvm)
        return _call(builder, "llvm.vector.reduce.add.v4i64", I64, sums)

    return types.int64(tally), emit


class _VolatileLoad(ir.LoadInstr):  # type: ignore[misc]
    """A load that the optimiser leaves whole. It would otherwise fetch each lane on its own."""

    def descr(self, buffer: list[str]) -> None:
        super().descr(buffer)
        buffer[-1] = buffer[-1].replace("load", "load volatile", 1)


def _address(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    vector, array = Vector(kind.dtype), context.make_array(kind)(context, builder, array)
    if context.enable_boundscheck:
        for end in (index, builder.add(index, I64(vector.lanes - 1))):
            cgutils.do_boundscheck(context, builder, end, array.nitems)
    return builder.bitcast(builder.gep(array.data, [index]), vector.llvm.as_pointer())


def _call(builder: Any, name: str, result: Any, value: Any) -> Any:
    kind = ir.FunctionType(result, [value.type])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [value])


def _permutations(lane_count: int) -> Any:
    """For each choice of lanes, the order of 32-bit words that brings those lanes to the front."""
    words = Vector(types.int32).llvm
    lane_of = [word * lane_count // words.count for word in range(words.count)]
    orders = [
        words(sorted(range(words.count), key=lambda word: not chosen >> lane_of[word] & 1))
        for chosen in range(1 << lane_count)
    ]
    return ir.ArrayType(words, len(orders))(orders)


def _define(operation: Callable[..., Any], instruction: str) -> None:
    type_callable(operation)(
        lambda _: lambda left, right: left if isinstance(left, Vector) else None
    )

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        (vector, kind), (left, right) = signature.args, args
        if kind != vector:
            lane = context.cast(builder, right, kind, vector.lane)
            first = builder.insert_element(vector.llvm(None), lane, I32(0))
            right = builder.shuffle_vector(first, first, ir.VectorType(I32, vector.lanes)(None))
        return getattr(builder, instruction)(left, right)

    for right_kind in (Vector, types.Integer):
        lower_builtin(operation, Vector, right_kind)(emit)


_define(operator.and_, "and_")
_define(operator.or_, "or_")
_define(operator.xor, "xor")
_define(operator.lshift, "shl")
_define(operator.rshift, "lshr")
