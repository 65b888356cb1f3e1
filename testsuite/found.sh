#!/usr/bin/env bash
# Holds a program of kernels/found to its `expect`: each compiler that it names, and that is here, miscompiles it.

# As in docs/canonical-kernels.md.
declare -A flags_of=(
  ["ends-of-a-group"]="-O2"
  ["field-stored-ahead"]="-O3 -mavx2"
  ["groups-past-the-stride"]="-O3 -mavx2"
  ["high-half-of-a-flag-product"]="-Os -march=x86-64-v4"
  ["maximum-stored-midway"]="-O2 -mavx2"
  ["rounded-square-of-bytes"]="-O3"
  ["upper-half-through-a-union"]="-O2"
)

test_found() {
  local kernel=$PROJECT/kernels/found/$1.c flags=${flags_of[$1]:-} named target compiler driver tried=0
  [ -n "$flags" ] || fail "no flags are listed for $1"
  read -ra named < <(sed -n 's|^// wrongcode: expect miscompile on ||p' "$kernel") || fail "$1 names no compiler"
  target=$(sed -n 's|^// wrongcode: targets ||p' "$kernel")
  target=${target:-x86_64}
  [[ $flags != *avx2* ]] || grep -qw avx2 /proc/cpuinfo || skip "this CPU has no AVX2"
  [[ $flags != *x86-64-v4* ]] || grep -qw avx512vl /proc/cpuinfo || skip "this CPU has no AVX-512"
  for compiler in "${named[@]}"; do
    driver=$compiler
    [[ $compiler != gcc-* || $target = "$(uname -m)" ]] || driver=$target-linux-gnu-$compiler
    command -v "$driver" || continue
    tried=$((tried + 1))
    exits 0 run "$kernel" --cc "$compiler" --target "$target" --flags="$flags" --json report.json
    holds 'any(.cells[]; .status == "diverged") and [.findings[].verdict] == ["miscompile"]'
  done
  [ $tried -gt 0 ] || skip "there is none of ${named[*]} for $target"
}
