"""What the parts of the launcher share. The prefix keeps their names apart from a script's own modules."""

import os
from typing import Any, Callable, Iterable, NoReturn

OnLaunch = Callable[[list[Any]], None]

# The kernel's name, for each launch so far.
launches: list[str] = []


def say(word: str, text: str) -> None:
    """lib/toolchain/triton.cpp reads these."""
    for line in text.splitlines():
        os.write(2, f"\nwrongcode: triton {word} {line}\n".encode())


def give_up(word: str, error: BaseException) -> NoReturn:
    """Ends at once, for a script that caught the error would hide it."""
    say(word, f"{type(error).__name__}: {error}")
    os._exit(1)


def bytes_of(tensor: Any) -> Any:
    import torch

    storage = tensor.untyped_storage()
    return torch.empty(0, dtype=torch.uint8, device=storage.device).set_(storage)


def tensors_among(values: Iterable[Any]) -> list[Any]:
    tensors = []
    for value in values:
        if isinstance(value, tuple):
            tensors += tensors_among(value)
        elif hasattr(value, "untyped_storage"):
            tensors.append(value)
        elif hasattr(getattr(value, "base", None), "untyped_storage"):
            tensors.append(value.base)
    return tensors
