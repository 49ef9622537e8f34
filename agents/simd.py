"""Sixteen numbers handled as one, for compiled loops. LLVM picks the processor's instructions.

Numba vectorises a plain loop, but it can't keep a tile of sums in registers, as a fast product of
matrices must. Arrays here are flat, and nothing checks their bounds.
"""

import operator
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, overload, register_model, type_callable
from numpy.typing import NDArray

LANES = 16
Function = Callable[..., Any]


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
_INT16S = Lanes(types.int16)
_INT32S = Lanes(types.int32)


def _operation(
    signature: Function, plain: Function | None = None
) -> Callable[[Function], Function]:
    """Make a function for compiled loops, from one that writes its instructions with `builder`.

    `signature` takes the arguments' types. Callers leave out `builder`, and each array that they
    pass arrives as the address of its first number. Called from Python it does `plain`, in which
    lanes are an array.
    """

    def decorate(write: Function) -> Function:
        def build(context: Any, builder: Any, called: Any, values: Any) -> Any:
            arguments = [
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(called.args, values, strict=True)
            ]
            return write(builder, *arguments)

        @wraps(write)
        def operation(*arguments: Any) -> Any:
            if not plain:
                raise NotImplementedError(f"Only compiled code can call {write.__name__}.")
            return plain(*arguments)

        type_callable(operation)(lambda _: signature)
        lower_builtin(operation, types.VarArg(types.Any))(build)  # type: ignore[no-untyped-call]
        return operation

    return decorate


def _vector(array: Any) -> Any:
    return ir.VectorType(array.type.pointee, LANES)


def _address(builder: Any, array: Any, index: Any) -> Any:
    return builder.bitcast(builder.gep(array, [index]), _vector(array).as_pointer())


@_operation(
    lambda array, index: Lanes(array.dtype)(array, types.intp),
    lambda array, index: array.flat[index : index + LANES],
)
def load(builder: Any, array: Any, index: Any) -> Any:
    return builder.load(_address(builder, array, index), align=1)


@_operation(
    lambda array, index, lanes: types.void(array, types.intp, Lanes(array.dtype)),
    lambda array, index, lanes: array.put(range(index, index + LANES), lanes),
)
def store(builder: Any, array: Any, index: Any, lanes: Any) -> None:
    builder.store(lanes, _address(builder, array, index), align=1)


@_operation(
    lambda array, index: Lanes(array.dtype)(array, types.intp),
    lambda array, index: np.full(LANES, array.flat[index]),
)
def spread(builder: Any, array: Any, index: Any) -> Any:
    return _everywhere(builder, builder.load(builder.gep(array, [index])))


def _everywhere(builder: Any, number: Any) -> Any:
    empty = ir.VectorType(number.type, LANES)(None)
    first = builder.insert_element(empty, number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


@_operation(lambda array: Lanes(array.dtype)(array))
def zeros(builder: Any, array: Any) -> Any:
    """Zeros of the array's type."""
    return _vector(array)(None)


@_operation(lambda lanes: lanes(lanes), lambda lanes: np.maximum(lanes, 0))
def relu(builder: Any, lanes: Any) -> Any:
    zero = lanes.type(None)
    is_integer = isinstance(lanes.type.element, ir.IntType)
    compare = builder.icmp_signed if is_integer else builder.fcmp_ordered
    return builder.select(compare(">", lanes, zero), lanes, zero)


def _constant(bits: int, numbers: Sequence[int]) -> Any:
    return ir.VectorType(ir.IntType(bits), len(numbers))(list(numbers))


@_operation(lambda: _INT32S())
def wide_zeros(builder: Any) -> Any:
    """32-bit zeros, to which `pair_products` can be added."""
    return _constant(32, [0] * LANES)


@_operation(lambda strip, start, units, index: _INT32S(strip, types.intp, units, types.intp))
def pair_products(builder: Any, strip: Any, start: Any, units: Any, index: Any) -> Any:
    """strip[start : start + 2 * LANES].reshape(LANES, 2) @ units[index : index + 2]

    It multiplies 16-bit integers into 32 bits. x86 does that twice as fast as it does floats.
    """
    short, long = (ir.VectorType(ir.IntType(bits), 2 * LANES) for bits in (16, 32))
    address = builder.bitcast(builder.gep(strip, [start]), short.as_pointer())
    weights = builder.load(address, align=1)
    pair = builder.bitcast(builder.gep(units, [index]), ir.IntType(32).as_pointer())
    pairs = builder.bitcast(_everywhere(builder, builder.load(pair, align=1)), short)
    products = builder.mul(builder.sext(weights, long), builder.sext(pairs, long))
    even, odd = (
        builder.shuffle_vector(products, products, _constant(32, range(first, 2 * LANES, 2)))
        for first in (0, 1)
    )
    return builder.add(even, odd)


@_operation(lambda lanes: _INT16S(_INT32S))
def narrow(builder: Any, lanes: Any) -> Any:
    """lanes / 2**16, rounded, as 16-bit integers."""
    raised = builder.add(lanes, _constant(32, [2**15] * LANES))
    shifted = builder.ashr(raised, _constant(32, [16] * LANES))
    return builder.trunc(shifted, ir.VectorType(ir.IntType(16), LANES))


def _define(symbol: Function, instruction: str) -> None:
    @_operation(lambda left, right: left(left, left))
    def apply(builder: Any, left: Any, right: Any) -> Any:
        if isinstance(left.type.element, ir.IntType):
            return getattr(builder, instruction)(left, right)
        # "contract" lets a multiplication and an addition fuse.
        return getattr(builder, f"f{instruction}")(left, right, flags=["contract"])

    @overload(symbol, jit_options={"forceinline": True})
    def choose(left, right):  # type: ignore[no-untyped-def]  # Numba compares the two signatures
        return (lambda left, right: apply(left, right)) if isinstance(left, Lanes) else None


_define(operator.add, "add")
_define(operator.sub, "sub")
_define(operator.mul, "mul")


@_operation(lambda lanes: types.float32(_FLOATS), np.sum)
def total(builder: Any, lanes: Any) -> Any:
    for width in (8, 4, 2, 1):
        order = [(lane + width) % LANES for lane in range(LANES)]
        turned = ir.VectorType(ir.IntType(32), LANES)(order)
        lanes = builder.fadd(lanes, builder.shuffle_vector(lanes, lanes, turned))
    return builder.extract_element(lanes, ir.IntType(32)(0))


@_operation(
    lambda lanes: types.int64(_FLOATS), lambda lanes: int((lanes > 0) @ 2 ** np.arange(LANES))
)
def positive(builder: Any, lanes: Any) -> Any:
    """An integer with a bit set for each lane that is above zero."""
    above = builder.fcmp_ordered(">", lanes, lanes.type(None))
    return builder.zext(builder.bitcast(above, ir.IntType(LANES)), ir.IntType(64))


@_operation(lambda bits: types.int64(types.int64), lambda bits: int(bits).bit_count())
def count_bits(builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@_operation(lambda bits: types.int64(types.int64), lambda bits: int(bits & -bits).bit_length() - 1)
def lowest_bit(builder: Any, bits: Any) -> Any:
    """The number of the lowest bit that is set."""
    return builder.cttz(bits, ir.IntType(1)(0))


def aligned(array: NDArray[Any]) -> NDArray[Any]:
    """A copy that starts on a cache line, so that no load straddles two."""
    spare = np.empty(array.nbytes + 64, np.uint8)
    start = -spare.ctypes.data % 64
    copy = spare[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy
