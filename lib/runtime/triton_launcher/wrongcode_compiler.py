"""Compiles each kernel with the cell's flags, and says how that went."""

import os
from typing import Any, Optional

import triton.compiler
from triton.runtime.autotuner import Autotuner
from triton.runtime.errors import OutOfResources
from triton.runtime.jit import JITFunction
from wrongcode_launches import OnLaunch, give_up, launches, say, tensors_among


def keep_to_first_config() -> None:
    """Which is fastest differs from run to run, and the interpreter cannot tell."""
    run = Autotuner.run

    def untuned_run(tuner: Any, *args: Any, **kwargs: Any) -> Any:
        tuner.configs = tuner.configs[:1]
        return run(tuner, *args, **kwargs)

    Autotuner.run = untuned_run


def is_compilers_fault(error: Exception) -> bool:
    """The front end's errors are the kernel's, and so are most that ptxas gives."""
    crashed = any(mark in str(error) for mark in ("PassManager::run failed", "raised SIGSEGV"))
    return crashed and not isinstance(error, triton.compiler.CompilationError)


def is_fault_on_device(error: Exception) -> bool:
    """CUDA reports what an earlier kernel did wrong at the next launch."""
    marks = ("illegal memory", "illegal instruction", "misaligned address", "device-side assert", "launch failure")
    return bool(launches) and any(mark in str(error) for mark in marks)


def report_compilations() -> None:
    compile_kernel = triton.compiler.compile

    def reporting_compile(source: Any, *args: Any, **kwargs: Any) -> Any:
        say("compiling", source.name)
        try:
            compiled = compile_kernel(source, *args, **kwargs)
        except Exception as error:
            kind = "internal compiler error" if is_compilers_fault(error) else "error"
            say("failed", f"{kind}: in {source.name}: {error}\n{error.__cause__ or ''}")
            os._exit(1)  # a script that caught it would hide it
        say("compiled", source.name)
        return compiled

    triton.compiler.compile = reporting_compile


def install(overrides: dict[str, Any], instead_of_launch: Optional[OnLaunch]) -> None:
    run = JITFunction.run

    def cells_run(function: Any, *args: Any, grid: Any, warmup: bool, **kwargs: Any) -> Any:
        kwargs.update(overrides)
        try:
            compiled = run(function, *args, grid=grid, warmup=warmup or instead_of_launch is not None, **kwargs)
        except OutOfResources as error:
            give_up("unfit", error)
        except Exception as error:
            if not is_fault_on_device(error):
                give_up("unlaunched", error)
            raise
        if not warmup:
            launches.append(function.__name__)
            if instead_of_launch:
                instead_of_launch(tensors_among([*args, *kwargs.values()]))
        return compiled

    JITFunction.run = cells_run
    report_compilations()
