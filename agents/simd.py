"""Sixteen numbers handled as one, for compiled loops. LLVM picks the processor's instructions.

Numba vectorises a plain loop, but it can't keep a tile of sums in registers, as a fast product of
matrices must. Arrays here are flat, and nothing checks their bounds.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.extending import models, overload, register_model
from numpy.typing import NDArray

LANES = 16
# Callers leave out an intrinsic's first parameter, which Numba's own annotations don't allow for.
intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic


class Lanes(types.Type):
    def __init__(self, number: Any) -> None:
        self.number = number
        super().__init__(f"Lanes({number})")


@register_model(Lanes)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Lanes) -> None:
        number = manager.lookup(kind.number).get_value_type()
        vector = ir.VectorType(number, LANES)
        super().__init__(manager, kind, vector)  # type: ignore[no-untyped-call]


_FLOATS = Lanes(types.float32)


def _address(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> tuple[Any, Any]:
    vector = context.get_value_type(Lanes(kind.dtype))
    first = builder.gep(context.make_array(kind)(context, builder, array).data, [index])
    return builder.bitcast(first, vector.as_pointer()), vector


@intrinsic
def load(typing: Any, array: Any, index: Any) -> Any:
    """array[index : index + LANES]"""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address, _ = _address(context, builder, array, *values)
        return builder.load(address, align=1)

    return Lanes(array.dtype)(array, types.intp), build


@intrinsic
def store(typing: Any, array: Any, index: Any, lanes: Any) -> Any:
    """array[index : index + LANES] = lanes"""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address, _ = _address(context, builder, array, *values[:2])
        builder.store(values[2], address, align=1)

    return types.void(array, types.intp, Lanes(array.dtype)), build


@intrinsic
def spread(typing: Any, array: Any, index: Any) -> Any:
    """array[index], in every lane."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address, vector = _address(context, builder, array, *values)
        number = builder.load(builder.bitcast(address, vector.element.as_pointer()))
        first = builder.insert_element(vector(None), number, ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    return Lanes(array.dtype)(array, types.intp), build


@intrinsic
def zeros(typing: Any, array: Any) -> Any:
    """Zeros of the array's type."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return context.get_value_type(signature.return_type)(None)

    return Lanes(array.dtype)(array), build


@intrinsic
def floats(typing: Any, integers: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.sitofp(values[0], context.get_value_type(_FLOATS))

    return _FLOATS(integers), build


@intrinsic
def relu(typing: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        zero = values[0].type(None)
        return builder.select(builder.fcmp_ordered(">", values[0], zero), values[0], zero)

    return _FLOATS(_FLOATS), build


def _define(symbol: Callable[..., Any], instruction: str) -> None:
    @intrinsic
    def apply(typing: Any, left: Any, right: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            if left == _FLOATS:  # "contract" lets a multiplication and an addition fuse
                return getattr(builder, f"f{instruction}")(*values, flags=["contract"])
            return getattr(builder, instruction)(*values)

        return left(left, left), build

    @overload(symbol, jit_options={"forceinline": True})
    def choose(left, right):  # type: ignore[no-untyped-def]  # Numba compares the two signatures
        return (lambda left, right: apply(left, right)) if isinstance(left, Lanes) else None


_define(operator.add, "add")
_define(operator.sub, "sub")
_define(operator.mul, "mul")


@intrinsic
def total(typing: Any, lanes: Any) -> Any:
    """The sum of the lanes."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vector = values[0]
        for width in (8, 4, 2, 1):
            order = [(lane + width) % LANES for lane in range(LANES)]
            turned = ir.VectorType(ir.IntType(32), LANES)(order)
            vector = builder.fadd(vector, builder.shuffle_vector(vector, vector, turned))
        return builder.extract_element(vector, ir.IntType(32)(0))

    return types.float32(_FLOATS), build


@intrinsic
def positive(typing: Any, lanes: Any) -> Any:
    """An integer with a bit set for each lane that is above zero."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        above = builder.fcmp_ordered(">", values[0], values[0].type(None))
        return builder.zext(builder.bitcast(above, ir.IntType(LANES)), ir.IntType(64))

    return types.int64(_FLOATS), build


@intrinsic
def count_bits(typing: Any, bits: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ctpop(values[0])

    return types.int64(types.int64), build


@intrinsic
def lowest_bit(typing: Any, bits: Any) -> Any:
    """The number of the lowest bit that is set."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], ir.IntType(1)(0))

    return types.int64(types.int64), build


def aligned(array: NDArray[Any]) -> NDArray[Any]:
    """A copy that starts on a cache line, so that no load straddles two."""
    spare = np.empty(array.nbytes + 64, np.uint8)
    start = -spare.ctypes.data % 64
    copy = spare[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy
