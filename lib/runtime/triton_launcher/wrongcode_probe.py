"""Says whether Triton can launch here. Besides a GPU it needs a C compiler, Python's headers and a recent driver."""

import torch
import triton
import triton.language as tl


@triton.jit
def set_mark(mark):  # type: ignore[no-untyped-def]
    tl.store(mark, 1)


def launch_works() -> bool:
    mark = torch.zeros(1, dtype=torch.int32, device="cuda")
    set_mark[(1,)](mark)
    return bool(mark.item() == 1)
