"""Two types that numba lacks: a set of 128 bits, and a C struct reached by pointer.

With them the kernel holds no arrays, so it counts no references, and one code path serves one deck or two.
"""

import ctypes
import operator
from collections.abc import Callable
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba import extending, types
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr

Bits = int  # to a type checker; in the kernel it supports only & | ^ ~ == != and truth
CARDS = 104  # the bits above these hold a small number, the tag
_Function = TypeVar("_Function", bound=Callable[..., Any])
_I128, _I64, _BYTE = ir.IntType(128), ir.IntType(64), ir.IntType(8)


def compiled(function: _Function) -> _Function:
    """For functions that only the kernel calls."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy", "forceinline": True}
    return extending.register_jitable(**options)(function)


class CBits(ctypes.Structure):
    _fields_ = (("low", ctypes.c_uint64), ("high", ctypes.c_uint64))

    @staticmethod
    def of(cards: int) -> "CBits":
        return CBits(cards & (1 << 64) - 1, cards >> 64)


class _BitsType(types.Type):
    def __init__(self) -> None:
        super().__init__("Bits")


class _RecordType(types.Type):
    def __init__(self, struct: type[ctypes.Structure]) -> None:
        self.struct = struct
        super().__init__(f"Record{struct.__name__}")


_BITS = _BitsType()
extending.register_model(_BitsType)(lambda manager, kind: extending.models.PrimitiveModel(manager, kind, _I128))
extending.register_model(_RecordType)(extending.models.OpaqueModel)


def _operator(function: Any, arity: int, result: Any, emit: Callable[..., Any]) -> None:
    def unary(one: Any) -> Any:
        return result if one == _BITS else None

    def binary(one: Any, other: Any) -> Any:
        return result if one == other == _BITS else None

    extending.type_callable(function)(lambda context: unary if arity == 1 else binary)
    extending.lower_builtin(function, *[_BITS] * arity)(lambda context, builder, signature, args: emit(builder, *args))


for _name, _method in (("and", "and_"), ("or", "or_"), ("xor", "xor")):
    for _function in (getattr(operator, _method), getattr(operator, f"i{_name}")):
        _operator(_function, 2, _BITS, getattr(ir.IRBuilder, _method))
_operator(operator.invert, 1, _BITS, ir.IRBuilder.not_)
_operator(operator.eq, 2, types.boolean, lambda b, x, y: b.icmp_unsigned("==", x, y))
_operator(operator.ne, 2, types.boolean, lambda b, x, y: b.icmp_unsigned("!=", x, y))
_operator(operator.not_, 1, types.boolean, lambda b, x: b.icmp_unsigned("==", x, _I128(0)))
_operator(bool, 1, types.boolean, lambda b, x: b.icmp_unsigned("!=", x, _I128(0)))


def _intrinsic(signature: Any, emit: Callable[..., Any]) -> Callable[..., int]:
    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return emit(builder, *args)

    def unary(context: Any, one: Any) -> Any:
        return signature, generate

    def binary(context: Any, one: Any, other: Any) -> Any:
        return signature, generate

    return cast(Callable[..., int], extending.intrinsic(unary if len(signature.args) == 1 else binary))


def _spread(builder: Any, cards: Any) -> Any:
    low, high = builder.trunc(cards, _I64), builder.trunc(builder.lshr(cards, _I128(64)), _I64)
    mixed = builder.mul(builder.add(low, builder.mul(high, _I64(0x2545F4914F6CDD1D))), _I64(0x5851F42D4C957F2D))
    mixed = builder.mul(builder.xor(mixed, builder.lshr(mixed, _I64(32))), _I64(0x2545F4914F6CDD1D))
    return builder.lshr(mixed, _I64(32))


_INT, _DEFINED = types.int64, ir.IntType(1)(0)
bit = _intrinsic(_BITS(_INT), lambda b, n: b.shl(_I128(1), b.zext(n, _I128)))
below = _intrinsic(_BITS(_INT), lambda b, n: b.not_(b.shl(_I128(-1), b.zext(n, _I128))))
count = _intrinsic(_INT(_BITS), lambda b, x: b.trunc(b.ctpop(x), _I64))
lowest = _intrinsic(_INT(_BITS), lambda b, x: b.trunc(b.cttz(x, _DEFINED), _I64))  # 128 for none
highest = _intrinsic(_INT(_BITS), lambda b, x: b.sub(_I64(127), b.trunc(b.ctlz(x, _DEFINED), _I64)))  # -1 for none
but_lowest = _intrinsic(_BITS(_BITS), lambda b, x: b.and_(x, b.sub(x, _I128(1))))
tagged = _intrinsic(_BITS(_BITS, _INT), lambda b, x, n: b.or_(x, b.shl(b.zext(n, _I128), _I128(CARDS))))
tag_of = _intrinsic(_INT(_BITS), lambda b, x: b.trunc(b.lshr(x, _I128(CARDS)), _I64))
cards_of = _intrinsic(_BITS(_BITS), lambda b, x: b.and_(x, _I128((1 << CARDS) - 1)))
spread = _intrinsic(_INT(_BITS), _spread)  # a hash of 32 bits


def record_at(struct: type[ctypes.Structure]) -> Callable[[int], Any]:
    """A kernel function that reads an address as a pointer to the struct."""
    return _intrinsic(_RecordType(struct)(_INT), lambda b, address: b.inttoptr(address, _BYTE.as_pointer()))


def fields(**members: Any) -> list[tuple[str, Any]]:
    """A struct's `_fields_`, with the sets first, as the processor wants them on a multiple of 16 bytes."""

    def is_set(member: Any) -> bool:
        return member is CBits or (issubclass(member, ctypes.Array) and member._type_ is CBits)

    return sorted(members.items(), key=lambda item: not is_set(item[1]))


def _numba_type(member: Any) -> Any:
    if member is CBits:
        return _BITS
    if issubclass(member, ctypes.Structure):
        return _RecordType(member)
    if issubclass(member, ctypes.Array | ctypes._Pointer):  # noqa: SLF001
        return types.CPointer(_numba_type(member._type_))
    return types.Integer.from_bitwidth(8 * ctypes.sizeof(member))


def _member(record: Any, name: str) -> Any:
    return dict(record.struct._fields_).get(name)


@infer_getattr
class _Members(AttributeTemplate):
    key = _RecordType

    def generic_resolve(self, record: Any, name: str) -> Any:  # type: ignore[override]
        return _numba_type(_member(record, name)) if _member(record, name) else None


def _address(builder: Any, record: Any, pointer: Any, name: str) -> Any:
    return builder.gep(pointer, [_I64(getattr(record.struct, name).offset)], inbounds=True)


@lower_getattr_generic(_RecordType)
def _get(context: Any, builder: Any, record: Any, pointer: Any, name: str) -> Any:
    member, address = _member(record, name), _address(builder, record, pointer, name)
    value_type = context.get_value_type(_numba_type(member))
    if member is not CBits and issubclass(member, ctypes.Structure | ctypes.Array):
        return builder.bitcast(address, value_type)
    return builder.load(builder.bitcast(address, value_type.as_pointer()))


@lower_setattr_generic(_RecordType)
def _set(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    record, given = signature.args
    value = context.cast(builder, args[1], given, _numba_type(_member(record, name)))
    builder.store(value, builder.bitcast(_address(builder, record, args[0], name), value.type.as_pointer()))
