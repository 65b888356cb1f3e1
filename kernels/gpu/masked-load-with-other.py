# The twin of masked-load-without-other.py: any `other` fixed that fault.
import torch
import triton
import triton.language as tl


@triton.jit
def double(source: tl.tensor, result: tl.tensor, count: int, BLOCK: tl.constexpr) -> None:
    lanes = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    active = lanes < count
    values = tl.load(source + lanes, mask=active, other=0.0)
    tl.store(result + lanes, values + values, mask=active)


for count in (1, 2, 31, 127, 128, 129, 1000):
    # Eighths, so that every result is exact.
    source = ((torch.arange(count) * 37 % 129 - 64) / 8).to("cuda", torch.float16)
    blocks = triton.cdiv(count, 128)
    result = torch.zeros(count, dtype=torch.float16, device="cuda")
    double[(blocks,)](source, result, count, BLOCK=128)
    print(count, *result.tolist())
