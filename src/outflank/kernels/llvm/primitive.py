"""Binds a declared function to the IR that implements it."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types

from outflank.kernels.compiler import Function, declare

I1, I8, I16, I32, I64 = (ir.IntType(bits) for bits in (1, 8, 16, 32, 64))


def primitive(emit: Callable[..., Any]) -> Callable[[Function], Function]:
    """Implement a declared function by `emit(builder, result_type, *arguments)`."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        value = emit(builder, context.get_value_type(signature.return_type), *arguments)
        return context.get_dummy_value() if signature.return_type is types.none else value

    return lambda declared: declare(declared, lower)


def call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    """Call an LLVM intrinsic or an outside function by name."""
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def opaque(builder: Any, pointer: Any, side_effect: bool = False) -> Any:
    """Return a pointer through an empty asm, so that LLVM cannot see where it came from."""
    kind = ir.FunctionType(pointer.type, [pointer.type])
    return builder.asm(kind, "", "=r,0", [pointer], side_effect=side_effect)
