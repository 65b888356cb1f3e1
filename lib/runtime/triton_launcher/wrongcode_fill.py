"""Puts other values than the interpreter's zeroes in the lanes that a masked load leaves undefined."""

import contextlib
import io
import os
import traceback
from typing import Any, Callable, Optional

import numpy
import torch
import triton
from triton.runtime import interpreter
from wrongcode_launches import bytes_of, say

# A fill is all ones but for its top byte, which works for integers and for every floating-point format.
NAN = 0xFF
# A maximum, a minimum or a comparison swallows a NaN, but not both of these.
LARGE, LARGE_NEGATIVE = 0x7B, 0xFB


def place_in_kernel() -> str:
    ours = (os.path.dirname(triton.__file__) + os.sep, os.path.dirname(__file__) + os.sep)
    frame = [frame for frame in traceback.extract_stack() if not frame.filename.startswith(ours)][-1]
    return f"{frame.filename}:{frame.lineno}"


def value_of(kind: Any, top_byte: int) -> Any:
    if kind == numpy.bool_:
        return True
    return numpy.frombuffer(b"\xff" * (kind.itemsize - 1) + bytes([top_byte]), kind)[0]


class LaneFiller:
    def __init__(self, wanted: str) -> None:
        self.wanted = wanted
        self.top_byte: Optional[int] = NAN
        self.places: set[str] = set()
        self.has_filled = False
        self.has_made_pointer = False
        builder = interpreter.InterpreterBuilder
        load, to_pointer = builder.create_masked_load, builder.create_int_to_ptr

        def filling_load(owner: Any, pointers: Any, mask: Any, other: Any, *rest: Any, **named: Any) -> Any:
            result = load(owner, pointers, mask, other, *rest, **named)
            if other is None:
                self.fill(result, mask if isinstance(mask, numpy.ndarray) else mask.data)  # a block pointer's is bare
            return result

        def noted_to_pointer(*args: Any) -> Any:
            self.has_made_pointer = True
            return to_pointer(*args)

        builder.create_masked_load, builder.create_int_to_ptr = filling_load, noted_to_pointer

    def fill(self, result: Any, active: Any) -> None:
        if self.top_byte is None or active.all():
            return
        place = place_in_kernel()
        if self.wanted not in ("all", place):
            return
        if place not in self.places:
            self.places.add(place)
            say("filled", place)
        self.has_filled = True
        result.data = numpy.where(active, result.data, value_of(result.data.dtype, self.top_byte))

    def launch(self, launch: Callable[[], Any], tensors: list[Any]) -> None:
        """Each element ends up with the first result that differs from what zeroes give, if any fill has one."""
        memories = [bytes_of(tensor) for tensor in tensors]
        before = [memory.clone() for memory in memories]

        def results(top_byte: Optional[int]) -> list[Any]:
            for memory, old in zip(memories, before):
                memory.copy_(old)
            self.top_byte = top_byte
            with numpy.errstate(all="ignore"):
                launch()
            return [memory.clone() for memory in memories]

        self.has_filled = self.has_made_pointer = False
        merged = results(NAN)
        # What it wrote through a pointer of its own making cannot be undone, so it must not run again.
        if not self.has_filled or self.has_made_pointer:
            return
        with contextlib.redirect_stdout(io.StringIO()):
            usual = results(None)
            for top_byte in (LARGE, LARGE_NEGATIVE):
                for tensor, kept, zero, new in zip(tensors, merged, usual, results(top_byte)):
                    size = tensor.element_size()
                    whole = len(kept) // size * size
                    kept, zero, new = (one[:whole].view(-1, size) for one in (kept, zero, new))
                    kept.copy_(torch.where((kept == zero).all(dim=1, keepdim=True), new, kept))
        for memory, kept in zip(memories, merged):
            memory.copy_(kept)
