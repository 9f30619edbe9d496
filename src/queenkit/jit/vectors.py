"""Vectors of integers for use inside kernels: 256 bits wide, or as wide as the processor has.

They are portable LLVM IR, which becomes whatever vector instructions the host has. Vectors take
`&`, `|`, `^`, `+`, `<<` and `>>`; an integer on the right stands for itself in every lane.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.core.codegen import get_host_cpu_features
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

FEATURES = get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
"""Those that Numba compiles for, which NUMBA_CPU_NAME=generic takes away."""


def _has(*names: str) -> bool:
    return {f"+{name}" for name in names} <= {*FEATURES.split(",")}


HAS_AVX2, HAS_AVX512 = _has("avx2"), _has("avx512bw")
HAS_BITALG = _has("avx512bw", "avx512bitalg")
HAS_GFNI = HAS_BITALG and _has("gfni")
HAS_VBMI2 = _has("avx512bw", "avx512vl", "avx512vbmi2")
BITS = 256
WIDEST = 512 if HAS_AVX512 else BITS
I32, I64 = ir.IntType(32), ir.IntType(64)


class Vector(types.Type):  # type: ignore[misc]
    def __init__(self, lane: Any, bits: int = BITS) -> None:
        super().__init__(f"Vector({lane}, {bits})")
        self.lane, self.lanes, self.bits = lane, bits // lane.bitwidth, bits
        self.llvm = ir.VectorType(ir.IntType(lane.bitwidth), self.lanes)


register_model(Vector)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.llvm))


def primitive(define: Callable[..., Any]) -> Callable[..., Any]:
    compiled: Callable[..., Any] = intrinsic(define)
    return compiled


def _loader(bits: int) -> Callable[..., Any]:
    def typed(_: Any, array: Any, index: Any) -> Any:
        vector = Vector(array.dtype, bits)

        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return builder.load(_address(context, builder, vector, array, *args), align=1)

        return vector(array, types.int64), emit

    return primitive(typed)


load, load_wide = _loader(BITS), _loader(WIDEST)
"""The items of an array from an index on."""


@primitive
def store(_: Any, array: Any, index: Any, vector: Any) -> Any:
    """Overwrite the items from `index` on."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, vector, array, *args[:2]), align=1)

    return types.void(array, types.int64, vector), emit


@primitive
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start to load an item into the cache. The index may lie past the end."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        data = context.make_array(array)(context, builder, args[0]).data
        address = builder.bitcast(builder.gep(data, [args[1]]), cgutils.voidptr_t)
        to_read, nearest_cache, as_data = I32(0), I32(3), I32(1)
        call(builder, "llvm.prefetch.p0", ir.VoidType(), address, to_read, nearest_cache, as_data)

    return types.void(array, types.int64), emit


@primitive
def filled(_: Any, value: Any) -> Any:
    """The widest vector, with this number in every lane."""
    vector = Vector(types.unliteral(value), WIDEST)
    return vector(vector.lane), lambda _, builder, __, args: _spread(builder, vector, args[0])


@primitive
def zero_lanes(_: Any, vector: Any) -> Any:
    """An integer with a bit for each lane, set where the lane is zero."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        is_zero = builder.icmp_signed("==", args[0], vector.llvm(None))
        return builder.zext(builder.bitcast(is_zero, ir.IntType(vector.lanes)), I64)

    return types.int64(vector), emit


@primitive
def packed(_: Any, vector: Any, chosen: Any) -> Any:
    """The lanes whose bit is set in `chosen`, moved to the front. The rest are undefined."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if vector.bits == 512:
            mask = builder.trunc(args[1], ir.IntType(vector.lanes))
            mask = builder.bitcast(mask, ir.VectorType(ir.IntType(1), vector.lanes))
            name = f"llvm.x86.avx512.mask.compress.v{vector.lanes}i{vector.lane.bitwidth}"
            # Merging into the source spares some processors a false dependency.
            return call(builder, name, vector.llvm, args[0], args[0], mask)
        table = cgutils.global_constant(builder, "permutations", _permutations(vector.lanes))
        words = builder.bitcast(args[0], Vector(types.int32).llvm)
        order = builder.zext(builder.load(builder.gep(table, [I64(0), args[1]])), words.type)
        return builder.bitcast(_permuted(builder, words, order), vector.llvm)

    return vector(vector, types.int64), emit


@primitive
def packed_together(_: Any, vector: Any, following: Any, chosen: Any) -> Any:
    """Like `packed`, for two vectors of sixteen lanes, end to end. It needs VBMI2."""
    both, places = types.UniTuple(vector, 2), Vector(types.uint8).llvm

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        mask = builder.bitcast(builder.trunc(args[2], I32), ir.VectorType(ir.IntType(1), 32))
        every, results = places(list(range(32))), []
        order = call(builder, "llvm.x86.avx512.mask.compress.v32i8", places, every, every, mask)
        for start in (0, 16):
            part = builder.shuffle_vector(order, order, vector.llvm([*range(start, start + 16)]))
            given = args[0], builder.zext(part, vector.llvm), args[1]
            results.append(call(builder, "llvm.x86.avx512.vpermi2var.d.512", vector.llvm, *given))
        return context.make_tuple(builder, both, results)

    return both(vector, vector, types.int64), emit


def _permuted(builder: Any, words: Any, order: Any) -> Any:
    if HAS_AVX2:
        # Empty assembly keeps LLVM from permuting straight from memory, which is slow on AMD.
        words = builder.asm(ir.FunctionType(words.type, [words.type]), "", "=x,0", [words], False)
        return call(builder, "llvm.x86.avx2.permd", words.type, words, order)
    result = words.type(ir.Undefined)
    for place in map(I32, range(words.type.count)):
        word = builder.extract_element(words, builder.extract_element(order, place))
        result = builder.insert_element(result, word, place)
    return result


@primitive
def add_ones(_: Any, tally: Any, vector: Any) -> Any:
    """Add the vector's set bits to a tally, which is a vector of four 64-bit sums."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        sums = Vector(types.int64).llvm
        ones = call(builder, "llvm.ctpop.v4i64", sums, builder.bitcast(args[1], sums))
        return builder.bitcast(builder.add(builder.bitcast(args[0], sums), ones), tally.llvm)

    return tally(tally, vector), emit


@primitive
def total(_: Any, tally: Any) -> Any:
    """The number that a tally stands for."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        sums = builder.bitcast(args[0], Vector(types.int64).llvm)
        return call(builder, "llvm.vector.reduce.add.v4i64", I64, sums)

    return types.int64(tally), emit


def _address(context: Any, builder: Any, vector: Any, kind: Any, array: Any, index: Any) -> Any:
    array = context.make_array(kind)(context, builder, array)
    if context.enable_boundscheck:
        for end in (index, builder.add(index, I64(vector.bits // kind.dtype.bitwidth - 1))):
            cgutils.do_boundscheck(context, builder, end, array.nitems)
    return builder.bitcast(builder.gep(array.data, [index]), vector.llvm.as_pointer())


def call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    """Call one of LLVM's own functions."""
    kind = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


def _spread(builder: Any, vector: Any, lane: Any) -> Any:
    first = builder.insert_element(vector.llvm(None), lane, I32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(I32, vector.lanes)(None))


def _permutations(lane_count: int) -> Any:
    """For each choice of lanes, the order of 32-bit words that brings those lanes to the front."""
    order = ir.VectorType(ir.IntType(8), BITS // 32)
    lane_of = [word * lane_count // order.count for word in range(order.count)]
    orders = [
        order(sorted(range(order.count), key=lambda word: not chosen >> lane_of[word] & 1))
        for chosen in range(1 << lane_count)
    ]
    return ir.ArrayType(order, len(orders))(orders)


def _define(operation: Callable[..., Any], instruction: str) -> None:
    type_callable(operation)(
        lambda _: lambda left, right: left if isinstance(left, Vector) else None
    )

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        (vector, kind), (left, right) = signature.args, args
        if kind != vector:
            right = _spread(builder, vector, context.cast(builder, right, kind, vector.lane))
        return getattr(builder, instruction)(left, right)

    for right_kind in (Vector, types.Integer):
        lower_builtin(operation, Vector, right_kind)(emit)


_define(operator.and_, "and_")
_define(operator.or_, "or_")
_define(operator.add, "add")
_define(operator.xor, "xor")
_define(operator.lshift, "shl")
_define(operator.rshift, "lshr")
