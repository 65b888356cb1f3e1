# Sums each block of an fp16 array.
#
# Deliberately wrong: the load has no `other`, so its inactive lanes are undefined, and they are summed too.
# The fix is other=0.0.
#
# wrongcode: expect undefined-behavior inactive-lanes
import torch
import triton
import triton.language as tl


@triton.jit
def sum_blocks(source: tl.tensor, result: tl.tensor, count: int, BLOCK: tl.constexpr) -> None:
    lanes = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    active = lanes < count
    values = tl.load(source + lanes, mask=active)
    tl.store(result + tl.program_id(0), tl.sum(values.to(tl.float32)))


for count in (1, 2, 31, 127, 128, 129, 1000):
    # Eighths, so that every result is exact.
    source = ((torch.arange(count) * 37 % 129 - 64) / 8).to("cuda", torch.float16)
    blocks = triton.cdiv(count, 128)
    result = torch.zeros(blocks, dtype=torch.float32, device="cuda")
    sum_blocks[(blocks,)](source, result, count, BLOCK=128)
    print(count, *result.tolist())
