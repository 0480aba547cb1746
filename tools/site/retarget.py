"""Compiles the kernels to WebAssembly object files, from the LLVM IR that Numba makes of them.

It changes how Numba compiles, so `kernels.py` runs it as a program of its own.
"""

import re
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from outflank.kernels.compiler import COMPILED
from outflank.kernels.llvm import clock
from tools.site import simd

_TRIPLE = "wasm32-unknown-unknown"
# All are in Safari 16.4.
_FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint,+mutable-globals"

_REWRITES = {
    r"(?m)^target .*": "",
    r"= common ": "= internal ",
    rf"@{simd.DOT}\b": "@llvm.wasm.dot",
}
# With one thread, plain accesses leave the optimiser more room.
_WITHOUT_ATOMICS = {r"(load|store) atomic (.*) (?:acquire|release),": r"\1 \2,"}


def main(folder: Path) -> None:
    """Write an object file for one thread and one for several, and print their entries' names."""
    simd.substitute()
    vars(clock)["_PUBLIC"] = False  # The page's clock returns the time, as older Pythons' does.
    import_module("outflank.native.searcher")

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    single, entries = _object_file(_FEATURES, _REWRITES | _WITHOUT_ATOMICS)
    shared, _ = _object_file(f"{_FEATURES},+atomics", _REWRITES)
    (folder / "single.o").write_bytes(single)
    (folder / "shared.o").write_bytes(shared)
    print(*entries)


def _object_file(features: str, rewrites: dict[str, str]) -> tuple[bytes, list[str]]:
    """Return all that the engine calls as one object file, and the names of its entries."""
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(
        cpu="mvp", features=features, opt=3, reloc="static", codemodel="default"
    )
    whole, entries = llvm.parse_assembly(""), []
    whole.triple, whole.data_layout = _TRIPLE, str(machine.target_data)
    for name, dispatcher in COMPILED.items():
        if dispatcher.targetoptions.get("forceinline"):
            continue  # Each caller has its copy.
        if not dispatcher.targetoptions.get("no_cpython_wrapper"):
            entries.append(symbol := name.rpartition(".")[2])
        else:
            symbol = name
        whole.link_in(_module_of(dispatcher, symbol, rewrites))
    for value in (*whole.functions, *whole.global_variables):
        if not value.is_declaration and value.name not in entries:
            value.linkage = "internal"

    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization = options.slp_vectorization = False
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(whole, passes)
    return machine.emit_object(whole), entries


def _module_of(dispatcher: Any, symbol: str, rewrites: dict[str, str]) -> Any:
    """Return a kernel's IR, in which only the kernel is visible, under the given name."""
    (compiled,) = dispatcher.overloads.values()
    text = compiled.library.get_llvm_str()
    for pattern, replacement in rewrites.items():
        text = re.sub(pattern, replacement, text)
    module = llvm.parse_assembly(text)
    for function in module.functions:
        if function.name == compiled.fndesc.llvm_func_name:
            function.name = symbol
        elif not function.is_declaration:
            function.linkage = "internal"
    return module


if __name__ == "__main__":
    main(Path(sys.argv[1]))
