"""Without a GPU a script still needs each launch's results, or it stops before its later kernels are compiled.

A child interprets the script first and saves them. One process cannot do both, for the interpreter patches the
language that the compiler reads.
"""

import os
from typing import Any

import torch
from wrongcode_launches import bytes_of, launches


def fork_recorder() -> bool:
    """True in the child, which is silent. The parent returns when that has ended."""
    child = os.fork()
    if child == 0:
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        return True
    os.waitpid(child, 0)
    if os.path.isfile("/dev/stdin"):
        os.lseek(0, 0, os.SEEK_SET)
    return False


def file_of_launch(folder: str) -> str:
    return os.path.join(folder, f"launch{len(launches)}.pt")


def save(folder: str, tensors: list[Any]) -> None:
    torch.save([bytes_of(tensor) for tensor in tensors], file_of_launch(folder))


def restore(folder: str, tensors: list[Any]) -> None:
    if os.path.exists(file_of_launch(folder)):
        for tensor, saved in zip(tensors, torch.load(file_of_launch(folder))):
            bytes_of(tensor).copy_(saved)
