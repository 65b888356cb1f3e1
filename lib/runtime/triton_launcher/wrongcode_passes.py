"""Leaves optional passes out of Triton's pipeline, for `wrongcode bisect`."""

from typing import Any

from triton._C.libtriton import llvm, passes
from wrongcode_launches import give_up

# These only prepare the IR for the pass that they are listed under.
PREPARATIONS = {"pipeline": ["assign_latencies", "schedule_loops"]}


def do_nothing(*args: Any) -> None:
    pass


def disable(name: str) -> None:
    if name == "llvm":
        optimize = llvm.optimize_module
        llvm.optimize_module = lambda module, level, *rest: optimize(module, llvm.OPTIMIZE_O0, *rest)
        return
    groups = (passes.ttir, passes.ttgpuir)
    if not any(hasattr(group, "add_" + name) for group in groups):
        give_up("unlaunched", ValueError(f"this Triton has no pass named {name}"))
    for part in [name, *PREPARATIONS.get(name, [])]:
        for group in groups:
            if hasattr(group, "add_" + part):
                setattr(group, "add_" + part, do_nothing)
