"""The decorators that turn annotated Python into machine code.

A kernel's annotations are its one signature: `int` is 64 bits with a sign, and an `Annotated`
alias names any other Numba type. Arguments are cast to it, so no call compiles a second copy.
"""

import inspect
from collections.abc import Callable
from typing import Annotated, Any, TypeVar, cast, get_args

import llvmlite.binding
import numba
import numpy as np
from numba.core import cgutils, types
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import lower_builtin

from outflank.kernels.cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

Bitboard = Annotated[int, types.uint64]
Address = int

# Numba turns a mix of signed and unsigned into floats, so bitboard constants go through this.
bitboard = cast(Callable[[int], int], np.uint64)

# Every compiled function's dispatcher, by its full name, for building them for another target.
COMPILED: dict[str, Any] = {}

_PLAIN = {int: types.int64, bool: types.boolean, float: types.float32, None: types.none}
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def numba_type(annotation: Any) -> Any:
    """Return the Numba type that an annotation stands for."""
    if getattr(annotation, "__origin__", None) is tuple:
        return types.containers.Tuple([numba_type(part) for part in get_args(annotation)])
    return annotation.__metadata__[0] if hasattr(annotation, "__metadata__") else _PLAIN[annotation]


def signature_of(function: Callable[..., Any]) -> Any:
    """Return the Numba signature that a function's annotations spell."""
    annotated = inspect.signature(function)
    arguments = (numba_type(parameter.annotation) for parameter in annotated.parameters.values())
    return numba_type(annotated.return_annotation)(*arguments)


def declare(function: Function, lower: Callable[..., Any]) -> Function:
    """Let kernels call a function whose code `lower(context, builder, signature, values)` emits."""
    signature = signature_of(function)
    members = {"key": staticmethod(function), "cases": [signature]}
    infer_global(function, types.Function(type("Typing", (ConcreteTemplate,), members)))
    lower_builtin(function, *signature.args)(lower)
    return function


def _compile(function: Callable[..., Any], **options: bool) -> Any:
    dispatcher = numba.njit(**_OPTIONS | options)(function)
    dispatcher._cache = KernelCache(function)
    dispatcher.compile(signature_of(function))
    dispatcher.disable_compile()
    COMPILED[f"{function.__module__}.{function.__name__}"] = dispatcher
    return dispatcher


def entry(function: Function) -> Function:
    """Compile a kernel that Python calls. It runs without the GIL."""
    return cast(Function, _compile(function))


def quick_entry(function: Function) -> Function:
    """Compile an entry that keeps the GIL: winning it back would take longer than the work."""
    return cast(Function, _compile(function, nogil=False))


def kernel(function: Function) -> Function:
    """Compile a function that only kernels call, itself among them. It must not raise.

    Numba would copy its code into every caller and optimise it there again, and would infer all
    its types anew at each call to itself. Each of those doubles the time to compile. Here it is
    declared first, and callers reach the one copy through a symbol.
    """
    symbol, is_compiled = f"{function.__module__}.{function.__name__}", False

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        spelling = signature.return_type, signature.args
        callee = builder.function
        if is_compiled:
            kind = context.call_conv.get_function_type(*spelling)
            callee = cgutils.get_or_insert_function(builder.module, kind, symbol)
        return context.call_conv.call_function(builder, callee, *spelling, values)[1]

    function.__globals__[function.__name__] = declare(function, lower)
    (compiled,) = _compile(function, no_cpython_wrapper=True).overloads.values()
    address = compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name)
    llvmlite.binding.add_symbol(symbol, address)
    is_compiled = True
    return function


def inline(function: Function) -> Function:
    """Compile a small function that is copied into each kernel that calls it."""
    return cast(Function, _compile(function, no_cpython_wrapper=True, forceinline=True))


def step(function: Function) -> Function:
    """Mark a part of a recursive kernel. It is pasted in before typing, so it may call back."""
    return cast(Function, numba.njit(inline="always", **_OPTIONS)(function))
