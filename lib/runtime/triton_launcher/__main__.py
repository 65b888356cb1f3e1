"""Runs a script that holds Triton kernels as one cell of wrongcode's: interpreted, or compiled with its flags."""

import argparse
import importlib.metadata
import importlib.util
import os
import random
import runpy
import sys
import tempfile
import warnings

from wrongcode_launches import give_up, launches, say


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for switch in ("--identify", "--probe", "--interpret", "--compile-only"):
        parser.add_argument(switch, action="store_true")
    parser.add_argument("--fill-inactive", metavar="all|FILE:LINE")
    parser.add_argument("--num-warps", "--num_warps", type=int)
    parser.add_argument("--num-stages", "--num_stages", type=int)
    parser.add_argument("--enable-fp-fusion", type=lambda text: text.lower() != "false")
    parser.add_argument("--ptx-options")
    parser.add_argument("--disable-pass", action="append", default=[])
    parser.add_argument("-arch", default="sm_90")
    parser.add_argument("command", nargs=argparse.REMAINDER)
    return parser.parse_args()


def identify() -> None:
    """Imports nothing, for that takes seconds."""
    specs = [importlib.util.find_spec(name) for name in ("triton", "torch", "numpy")]
    if all(specs):
        # PyTorch's own builds have other names for it.
        names = ("triton", "pytorch-triton", "triton-nightly")
        found = [one for name in names for one in importlib.metadata.distributions(name=name)]
        print("triton", found[0].version.split("+")[0] if found else "0")
        print([spec.origin for spec in specs if spec])


def probe(folder: str) -> None:
    import torch

    if not (torch.cuda.is_available() and torch.version.cuda):
        print("no-gpu PyTorch sees no CUDA device")
        return
    os.environ.update(TRITON_CACHE_DIR=folder, TRITON_INTERPRET="0")
    try:
        from wrongcode_probe import launch_works

        problem = "" if launch_works() else "a kernel had no effect"
    except Exception as error:
        problem = " ".join(f"{type(error).__name__}: {error}".split())[:300]
    if problem:
        print("no-gpu Triton cannot launch:", problem)
    else:
        major, minor = torch.cuda.get_device_capability()
        print(f"gpu sm_{major}{minor} {torch.cuda.get_device_name()}")


def run_script(command: list[str]) -> None:
    import numpy
    import torch

    for seed in (random.seed, numpy.random.seed, torch.manual_seed):
        seed(0)
    warnings.simplefilter("ignore")  # the interpreter's NumPy warns where a GPU does not
    sys.argv = command
    sys.path[0] = os.path.dirname(command[0])
    try:
        runpy.run_path(command[0], run_name="__main__")
    except SystemExit as end:
        if end.code:
            raise
    except (torch.cuda.OutOfMemoryError, MemoryError) as error:
        give_up("unlaunched", error)
    if not launches:
        say("idle", command[0])


def run_cell(options: argparse.Namespace, folder: str) -> None:
    import torch
    import wrongcode_recording as recording

    os.environ["TRITON_CACHE_DIR"] = folder
    is_recorder = options.compile_only and recording.fork_recorder()
    # Triton reads this when it is imported.
    os.environ["TRITON_INTERPRET"] = "1" if options.interpret or is_recorder else "0"
    import wrongcode_compiler as compiler
    import wrongcode_host as host
    import wrongcode_interpreter as interpreter
    import wrongcode_passes

    if options.compile_only or not torch.cuda.is_available():
        host.stand_in_for_gpu(int(options.arch.removeprefix("sm_")))
    compiler.keep_to_first_config()
    if is_recorder:
        interpreter.install(None, lambda tensors: recording.save(folder, tensors))
        try:
            run_script(options.command)
        finally:
            os._exit(0)
    if options.interpret:
        interpreter.install(options.fill_inactive, None)
    else:
        for name in options.disable_pass:
            wrongcode_passes.disable(name)
        keywords = ("num_warps", "num_stages", "enable_fp_fusion", "ptx_options")
        chosen = {name: getattr(options, name) for name in keywords}
        replay = (lambda tensors: recording.restore(folder, tensors)) if options.compile_only else None
        compiler.install({name: value for name, value in chosen.items() if value is not None}, replay)
    run_script(options.command)


def main() -> None:
    options = read_options()
    if options.identify:
        identify()
        return
    with tempfile.TemporaryDirectory(dir=os.getcwd()) as folder:
        if options.probe:
            probe(folder)
        else:
            run_cell(options, folder)


main()
