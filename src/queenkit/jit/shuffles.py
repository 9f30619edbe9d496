"""Moving and adding the bytes of the widest vectors, for use inside kernels.

Here a vector has sixteen lanes, of LANE_BYTES each. Where LLVM cannot find the right x86
instruction by itself, it is named, with a portable form beside it.
"""

from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba import types

from queenkit.jit.vectors import (
    HAS_AVX2,
    HAS_AVX512,
    HAS_BITALG,
    I32,
    WIDEST,
    Vector,
    call,
    primitive,
)

LANES = 16
BYTES = WIDEST // 8
LANE_BYTES = BYTES // LANES
LANE = types.uint32 if HAS_AVX512 else types.uint16
COUNTED_BITS = 8 if HAS_BITALG else 4
"""Of a byte, by one instruction. Without a population count for bytes, it is a shuffle."""

_BYTES, _SHORTS, _LANES = (Vector(lane, WIDEST) for lane in (types.uint8, types.uint16, LANE))


def shuffler(order: Sequence[int]) -> Callable[..., Any]:
    """A primitive that lays two vectors end to end, and takes these bytes of them."""

    def typed(_: Any, first: Any, second: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            both = (builder.bitcast(vector, _BYTES.llvm) for vector in args)
            taken = builder.shuffle_vector(*both, ir.VectorType(I32, BYTES)(list(order)))
            return builder.bitcast(taken, first.llvm)

        return first(first, first), emit

    return primitive(typed)


@primitive
def picked(_: Any, vector: Any, order: Any) -> Any:
    """As bytes: in each lane, that lane of `vector` which `order` names there."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes, places = (builder.bitcast(value, _LANES.llvm) for value in args)
        if HAS_AVX512:
            result = call(builder, "llvm.x86.avx512.permvar.si.512", _LANES.llvm, lanes, places)
        elif HAS_AVX2:
            result = _picked_by_halves(builder, lanes, places)
        else:
            result = _LANES.llvm(ir.Undefined)
            for lane in map(I32, range(LANES)):
                value = builder.extract_element(lanes, builder.extract_element(places, lane))
                result = builder.insert_element(result, value, lane)
        return builder.bitcast(result, _BYTES.llvm)

    return _BYTES(vector, order), emit


@primitive
def zeros_across(_: Any, vector: Any) -> Any:
    """Transpose each eight bytes as a square of bits, and invert them. It needs GFNI.

    Byte i then has a bit for each of the eight whose bit i was 0, the last of them lowest.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = _BYTES.llvm([1 << byte % 8 for byte in range(BYTES)])
        squares, inverted = builder.bitcast(args[0], _BYTES.llvm), ir.IntType(8)(255)
        return call(builder, "llvm.x86.vgf2p8affineqb.512", _BYTES.llvm, bits, squares, inverted)

    return _BYTES(vector), emit


@primitive
def byte_ones(_: Any, vector: Any) -> Any:
    """How many bits each byte has set. They must be among its lowest COUNTED_BITS."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if HAS_AVX2 and not HAS_BITALG:
            table = _BYTES.llvm([(byte % 16).bit_count() for byte in range(BYTES)])
            return _looked_up(builder, table, args[0])
        return call(builder, f"llvm.ctpop.v{BYTES}i8", _BYTES.llvm, args[0])

    return _BYTES(_BYTES), emit


@primitive
def tallied(_: Any, sums: Any, counts: Any, weights: Any) -> Any:
    """Add to each 16-bit sum its two bytes of `counts`, where `weights` has 1 and not 0.

    A sum that would overflow stays at 65,535.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        shorts = _SHORTS.llvm
        if HAS_AVX2:
            name = "avx512.pmaddubs.w.512" if HAS_AVX512 else "avx2.pmadd.ub.sw"
            pairs = call(builder, f"llvm.x86.{name}", shorts, args[1], args[2])
        else:
            kept = builder.bitcast(builder.and_(args[1], builder.neg(args[2])), shorts)
            pairs = builder.add(builder.and_(kept, shorts(255)), builder.lshr(kept, shorts(8)))
        return call(builder, f"llvm.uadd.sat.v{shorts.count}i16", shorts, args[0], pairs)

    return _SHORTS(_SHORTS, _BYTES, _BYTES), emit


@primitive
def halves_added(_: Any, sums: Any) -> Any:
    """Add each 16-bit sum to the one in the other half of the vector. None passes 65,535."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        shorts = _SHORTS.llvm
        across = [place ^ shorts.count // 2 for place in range(shorts.count)]
        swapped = builder.shuffle_vector(args[0], args[0], ir.VectorType(I32, shorts.count)(across))
        return call(builder, f"llvm.uadd.sat.v{shorts.count}i16", shorts, args[0], swapped)

    return _SHORTS(_SHORTS), emit


def _looked_up(builder: Any, table: Any, places: Any) -> Any:
    """The x86 byte shuffle: it works within each 16 bytes, and gives 0 for a place from 128 on."""
    name = "avx512.pshuf.b.512" if HAS_AVX512 else "avx2.pshuf.b"
    table, places = (builder.bitcast(value, _BYTES.llvm) for value in (table, places))
    return call(builder, f"llvm.x86.{name}", _BYTES.llvm, table, places)


def _picked_by_halves(builder: Any, lanes: Any, places: Any) -> Any:
    """AVX2 cannot move 16-bit lanes across its halves, so pick from each half and merge."""
    shorts, across = _SHORTS.llvm, [lane ^ 8 for lane in range(LANES)]
    swapped = builder.shuffle_vector(lanes, lanes, ir.VectorType(I32, LANES)(across))
    is_across = builder.and_(builder.xor(places, shorts([0] * 8 + [8] * 8)), shorts(8))
    within = builder.mul(builder.and_(places, shorts(7)), shorts(0x0202))
    near = builder.add(builder.mul(is_across, shorts(0x1010)), builder.add(within, shorts(0x0100)))
    far = builder.xor(near, shorts(0x8080))
    return builder.or_(_looked_up(builder, lanes, near), _looked_up(builder, swapped, far))
