#!/usr/bin/env bash
# CUDA and Triton kernels. Both are optional: scripts/setup gpu installs them.

gpu_tools=${WRONGCODE_GPU_TOOLS:-${XDG_DATA_HOME:-$HOME/.local/share}/wrongcode/gpu}
python=$gpu_tools/bin/python

needs_nvcc() { command -v nvcc >/dev/null || skip "there is no nvcc"; }
needs_triton() { [ -x "$python" ] || skip "there is no Triton in $gpu_tools"; }
hides_any_gpu() { export CUDA_VISIBLE_DEVICES=-1; }

test_without_its_tools_a_gpu_kernel_is_skipped_with_what_to_install() {
  script python3 'exit 1'
  cp python3 python
  PATH=$PWD:$PATH runs 2 "$PROJECT/kernels/gpu/masked-load-with-other.py"
  holds '.summary.skipped == .summary.cells and (.cells[0].reason | contains("pip install triton"))'
  PATH=$PWD:$PATH exits 0 doctor --json doctor.json
  holds 'any(.capabilities[]; .name == "triton" and (.available | not) and (.detail | contains("pip install")))' doctor.json
  exits 2 reduce -o small.cu "$PROJECT/kernels/gpu/masked-load-with-default.cu"
  says "is a GPU kernel"
}

test_cuda_is_compiled_and_never_a_match_without_a_gpu() {
  needs_nvcc
  hides_any_gpu
  runs 2 "$PROJECT"/kernels/gpu/*.cu --flags="-O3 -Xptxas -O2 --use_fast_math"
  holds '.summary.skipped == 2 and all(.cells[]; .reason | startswith("compiled with -arch=sm_90, but not run"))'
  holds '.references[0].flags == ["-G", "-O0", "-Xptxas", "-O0", "--fmad=false", "-arch=sm_90"]'
  fits report report.json
  runs 2 "$PROJECT"/kernels/gpu/masked-load-with-default.cu --flags=-arch=sm_11
  says "Unsupported gpu architecture"
}

test_a_crash_of_nvcc_shows_without_a_gpu() {
  needs_nvcc
  hides_any_gpu
  echo 'int main() {}' >crash.cu
  echo 'int main() { return missing; }' >wrong.cu
  script nvcc "case \"\$*\" in -O3*crash.cu*) echo \"nvcc error   : 'ptxas' died due to signal 11\" >&2; exit 11;; esac
exec $(command -v nvcc) \"\$@\""
  runs 1 crash.cu wrong.cu --cc ./nvcc --flags=-O3
  holds '[.cells[].status] == ["compiler-crash", "build-error"]'
}

# The runner stands in for a GPU, and a script for compute-sanitizer, in the words of its manual.
test_cuda_triage_reads_compute_sanitizer() {
  needs_nvcc
  printf '#include <stdio.h>\nint main() {\n#ifdef __CUDACC_DEBUG__\nputs("1");\n#endif\n}\n' >k.cu
  # shellcheck disable=SC2016
  script gpu 'if grep -qa set_mark kernel; then echo "gpu sm_80 Mock"; else exec "$@"; fi'
  mkdir tools
  script tools/nvcc "exec $(command -v nvcc) \"\$@\""
  script tools/compute-sanitizer "cat $PWD/said >&2; ./kernel"
  printf '========= %s\n' COMPUTE-SANITIZER "Invalid __global__ read of size 2 bytes" "    at f(int *)+0x70 in k.cu:4" \
    "    by thread (1,0,0) in block (0,0,0)" "" "ERROR SUMMARY: 1 error" >said
  exits 1 run k.cu --cc tools/nvcc --runner ./gpu --flags=-O3 --json report.json
  holds '.findings[0] | .kind == "out-of-bounds" and .location.line == 4'
  holds '.cells[0].flags == ["-O3", "-arch=sm_80"]'
  echo "========= ERROR SUMMARY: 0 errors" >said
  exits 1 run k.cu --cc tools/nvcc --runner ./gpu --flags=-O3 --json report.json
  holds '.findings[0] | .verdict == "undetermined" and ([.evidence[] | select(.result == "clean")] | length) == 6'
}

test_triton_is_compiled_and_the_nan_fill_catches_inactive_lanes() {
  needs_triton
  hides_any_gpu
  exits 0 run "$PROJECT"/kernels/gpu/*.py --cc "$python" --flags="num_warps=2 num_stages=2" --allow-skipped --json report.json
  holds '.summary.match == 0 and ([.cells[].reason | strings | select(startswith("compiled with -arch=sm_90"))] | length) == 3'
  holds '[.findings[] | [.kind, .location.line]] == [["inactive-lanes", 16]]'
  fits report report.json
}

test_triton_compiles_every_launch_and_tells_errors_from_crashes() {
  needs_triton
  hides_any_gpu
  cat >late.py <<'END'
import torch, triton, triton.language as tl
@triton.jit
def first(out):
    tl.store(out, 7)
@triton.jit
def second(out):
    while True:
        break
out = torch.zeros(1).cuda()
first[(1,)](out)
assert out.item() == 7
second[(1,)](out)
END
  sed -e '$d' -e '1a import os, signal; triton.compiler.ASTSource.make_ir = lambda *a: os.kill(os.getpid(), signal.SIGSEGV)' late.py >crash.py
  runs 1 late.py crash.py --cc "$python" --flags=--num-warps=4
  holds '[.cells[].status] == ["build-error", "skipped", "compiler-crash", "skipped"]'
  holds '.cells[0].reason | contains("in second")'
}

test_the_nan_fill_follows_block_pointers() {
  needs_triton
  cat >block.py <<'END'
import torch, triton, triton.language as tl
@triton.jit
def total(source, out):
    block = tl.make_block_ptr(source, (3,), (1,), (0,), (4,), (0,))
    tl.store(out, tl.sum(tl.load(block, boundary_check=(0,)), axis=0))
out = torch.zeros(1).cuda()
total[(1,)](torch.ones(3).cuda(), out)
print(out.item())
END
  exits 1 check block.py --cc "$python" --flags=num_warps=2 --json check.json
  holds '[.findings[] | [.kind, .location.line]] == [["inactive-lanes", 5]]' check.json
}

# A runner that answers the probe, and runs everything else on the host.
mock_gpu() { script gpu "if grep -qa set_mark kernel; then echo 'gpu sm_80 Mock'; else exec \"\$@\"; fi"; }

test_a_launch_that_the_gpu_refuses_is_no_finding_and_no_match() {
  needs_nvcc
  hides_any_gpu
  mock_gpu
  printf '#include <stdio.h>\n__global__ void f() {}\nint main() { f<<<1, 1>>>(); puts("unchecked"); }\n' >k.cu
  runs 2 k.cu --runner ./gpu --flags=-O3
  holds '.cells[0] | .status == "skipped" and (.reason | contains("a launch failed"))'
  cat >big.cu <<'END'
#include <stdio.h>
int main() {
#ifdef __CUDACC_DEBUG__
  puts(cudaGetErrorString(cudaErrorLaunchOutOfResources));
#endif
}
END
  runs 2 big.cu --runner ./gpu --flags=-O3
  holds '.findings == [] and (.cells[0].reason | contains("its reference did not run") and contains("registers"))'
}

# Like a driver that is older than the toolkit, the runner launches only what was built for its own GPU.
test_the_probe_needs_no_ptx_compiler() {
  needs_nvcc
  echo 'int main() {}' >k.cu
  # shellcheck disable=SC2016
  script gpu 'if ! grep -qa set_mark kernel; then echo 1
elif [ $# = 2 ] || grep -qa "arch sm_80" kernel; then echo "gpu sm_80 Mock"
else echo "no-gpu the provided PTX was compiled with an unsupported toolchain"; fi'
  runs 0 k.cu --runner ./gpu --flags=-O3
  holds '.cells[0].flags == ["-O3", "-arch=sm_80"]'
}

test_nvccs_options_reach_the_compiler_and_not_the_reference() {
  needs_nvcc
  hides_any_gpu
  echo 'int main() {}' >k.cu
  script nvcc "echo \"\$*\" >>$PWD/calls; exec $(command -v nvcc) \"\$@\""
  runs 2 k.cu --cc ./nvcc --flags="--ptxas-options -O1 -maxrregcount 32 -lineinfo"
  holds '.cells[0].reason | startswith("compiled with")'
  grep -q -- '^--ptxas-options -O1 -maxrregcount 32 -lineinfo .* -c .*k.cu' calls
  holds '.references[0].flags[5:] == ["-maxrregcount", "32", "-arch=sm_90"]'
}

test_nvcc_does_not_stand_in_for_a_compiler_that_was_named() {
  echo 'int main() {}' >k.cu
  runs 2 k.cu --cc clang-19 --flags=-O3
  holds '[.toolchains[].family] == ["clang"] and (.cells[0].reason | contains("add --cc nvcc"))'
}

test_cuda_triage_reads_the_frames_of_an_older_compute_sanitizer() {
  needs_nvcc
  printf '#include <stdio.h>\nint main() {\n#ifdef __CUDACC_DEBUG__\nputs("1");\n#endif\n}\n' >k.cu
  mock_gpu
  mkdir tools
  script tools/nvcc "exec $(command -v nvcc) \"\$@\""
  script tools/compute-sanitizer "cat $PWD/said >&2; ./kernel"
  printf '========= %s\n' "Invalid __global__ write of size 4 bytes" "    at 0x30 in $PWD/k.cu:6:space::kernel(void)" >said
  exits 1 run k.cu --cc tools/nvcc --runner ./gpu --flags=-O3 --json report.json
  holds '.findings[0] | .kind == "out-of-bounds" and .location.line == 6'
  echo "========= ERROR: Race reported between Write access at 0x50 in $PWD/k.cu:3:f(int *) [8 hazards]" >said
  exits 1 run k.cu --cc tools/nvcc --runner ./gpu --flags=-O3 --json report.json
  holds '.findings[0] | .kind == "data-race" and .location.line == 3'
  printf '========= %s\n' "Barrier error detected. Divergent thread(s) in block" "    at f(int *)+0x70 in k.cu:4" >said
  exits 1 run k.cu --cc tools/nvcc --runner ./gpu --flags=-O3 --json report.json
  holds '.findings[0] | .kind == "divergent-barrier" and .location.line == 4'
}

test_a_triton_that_cannot_launch_is_no_finding() {
  needs_triton
  hides_any_gpu
  cat >k.py <<'END'
import torch, triton, triton.language as tl
@triton.jit
def put(out):
    tl.store(out, 7)
out = torch.zeros(1).cuda()
try:
    put[(1,)](out)
finally:
    print(out.item())
END
  # shellcheck disable=SC2016
  script gpu 'case "$*" in *--probe) echo "gpu sm_80 Mock" ;; *) exec "$@" ;; esac'
  runs 2 k.py --cc "$python" --runner ./gpu --flags=num_warps=2
  holds '.findings == [] and .summary.match == 0 and (.cells[0].reason | contains("could not launch"))'

  mkdir site
  echo 'import torch; torch.cuda.is_available = lambda: True; torch.version.cuda = "13.0"' >site/sitecustomize.py
  PYTHONPATH=$PWD/site "$python" -B "$PROJECT/lib/runtime/triton_launcher" --probe >said
  grep -q '^no-gpu Triton cannot launch' said
}

test_the_fill_is_not_swallowed_by_a_maximum_or_a_comparison() {
  needs_triton
  cat >template <<'END'
import torch, triton, triton.language as tl
@triton.jit
def top(source, out):
    lanes = tl.arange(0, 4)
    values = tl.load(source + lanes, mask=lanes < 3)
    tl.atomic_add(out, RESULT)
out = torch.zeros(1).cuda()
top[(1,)](torch.ones(3).cuda(), out)
print(out.item())
END
  sed 's/RESULT/tl.max(values, axis=0)/' template >max.py
  sed 's/RESULT/tl.sum(tl.where(values < 0, 1.0, 0.0), axis=0)/' template >less.py
  sed 's/RESULT/tl.max(tl.where(lanes < 3, values, 0.0), axis=0)/' template >right.py
  sed 's/^print.*/assert out.item() == 1/' right.py >silent.py
  hides_any_gpu
  runs 1 max.py less.py right.py silent.py --cc "$python" --flags=num_warps=2
  holds '[.findings[].kernel] == ["max.py", "less.py"]'
}

# A script stands in for Python and the GPU. Its result is wrong if a loop is pipelined over more than two stages.
test_bisect_names_tritons_pass_and_settings() {
  printf 'import triton\n@triton.jit\ndef f(): pass\n' >k.py
  # shellcheck disable=SC2016
  script python3 'stages=$(echo "$*" | sed -n "s/.*--num-stages=\([0-9]\).*/\1/p")
case "$*" in
*--identify) echo "triton 3.6.0" ;;
*--probe) echo "gpu sm_90 Mock" ;;
*--interpret* | *--disable-pass=pipeline*) echo 1 ;;
*) echo $((${stages:-2} < 3)) ;;
esac'
  exits 0 bisect k.py --cc ./python3 --flags="num_warps=8 num_stages=3" --json bisection.json
  fits bisect bisection.json
  holds '.pass | .name == "pipeline" and .good == ["--disable-pass=pipeline"]' bisection.json
  holds '[.settings[] | .good] == [[], [1, 2], []] and .flags.minimal == ["--num-stages=3", "-arch=sm_90"]' bisection.json
  holds '.workaround.flag == "--num-stages=2"' bisection.json
}

test_triton_compiles_with_its_optional_passes_off() {
  needs_triton
  hides_any_gpu
  cat >dot.py <<'END'
import torch, triton, triton.language as tl
@triton.jit
def square(tiles, count):
    tile = tiles + tl.arange(0, 32)[:, None] * 32 + tl.arange(0, 32)[None, :]
    total = tl.zeros((32, 32), tl.float32)
    for i in range(count):
        total += tl.dot(tl.load(tile + i * 1024), tl.load(tile))
    tl.store(tile, total.to(tl.float16))
square[(1,)](torch.ones(3, 32, 32, dtype=torch.float16, device="cuda"), 3)
END
  local flags=(--disable-pass={coalesce,remove_layout_conversions,optimize_dot_operands,pipeline,llvm} ptx_options=-O0)
  runs 2 dot.py --cc "$python" --flags="${flags[*]} enable_fp_fusion=False"
  holds '(.cells[0].reason | startswith("compiled with")) and .references[0].status == "match"'
}

# The runner stands in for a GPU on which code is wrong from ptxas -O2 on. The cubin records its level.
test_bisect_names_the_level_of_ptxas() {
  needs_nvcc
  printf '__global__ void f(int *p) { *p = 1; }\nint main() {}\n' >k.cu
  script gpu "if grep -qa set_mark kernel; then echo 'gpu sm_80 Mock'; elif grep -qa -- '-O [01] ' kernel; then echo right; else echo wrong; fi"
  exits 1 run k.cu --runner ./gpu --flags="-O3 --use_fast_math" --no-triage --json report.json -- --no-compress
  exits 0 bisect report.json --json bisection.json
  holds '.pass.name == "ptxas -O2" and .settings[0].good == [0, 1] and .workaround.flag == "-Xptxas -O1"' bisection.json
}
