#!/usr/bin/env bash
# Kernels in LLVM IR.

emit() { clang-19 -O2 -Xclang -disable-llvm-passes -emit-llvm "$@"; }

# calling FILE PARAMETER BODY ARGUMENT: main passes f the ARGUMENT, which may be %small or %odd.
calling() {
  cat >"$1" <<END
define i32 @f(ptr $2 %p) noinline {
  $3
  ret i32 0
}

define i32 @main() {
  %small = alloca [8 x i8], align 16
  store i64 0, ptr %small
  %odd = getelementptr i8, ptr %small, i64 1
  %result = call i32 @f(ptr $4)
  ret i32 %result
}
END
}

test_overlapping_views_are_witnessed_with_both_accesses() {
  exits 0 run "$PROJECT/kernels/overlapping-views" --allow-skipped --cc gcc-12 --cc clang-19 --flags=-O2 --json report.json -v
  says "sum[1] is 3, not 4"
  holds '[.cells[].status] == ["skipped", "diverged", "skipped", "match"]'
  holds '.cells[0].reason | contains("does not read LLVM IR")'
  holds '.findings[0] | .kind == "restrict-overlap" and
    (.evidence[0].message | contains("(faulty-noalias.ll:15) and otherwise (faulty-noalias.ll:13)"))'
  holds 'any(.findings[0].evidence[]; .check == "UBSan" and .result == "did-not-run")'
  fits report report.json
  [ "$(jq -r '.cells[1].commands[]' report.json | sh)" = "[wrongcode] sum f32 = 0x40400000 0x40400000" ] ||
    fail "the commands do not reproduce it"
}

test_text_from_o0_and_bitcode_are_optimised_all_the_same() {
  local source=$PROJECT/kernels/overlapping-add/faulty-restrict.c include=-I$PROJECT/lib/runtime/include
  clang-19 -S -emit-llvm "$include" "$source" -o text.ll
  clang-19 -c -emit-llvm "$include" "$source" -o bits.bc
  exits 1 run text.ll bits.bc --cc clang-19 --flags=-O2 --json report.json
  holds '[.findings[].kind] == ["restrict-overlap", "restrict-overlap"]'
  says "has optnone on every function"
  echo '__attribute__((always_inline)) int one(void) { return 1; }' | cat "$source" - >inlines.c
  clang-19 -S -emit-llvm "$include" inlines.c
  runs 1 inlines.ll --cc clang-19 --flags=-O2
}

test_false_attributes_are_witnessed_and_true_ones_are_not() {
  calling aligned.ll "align 16" "%v = load i8, ptr %p" %odd
  calling access.ll "" "%v = load i32, ptr %p, align 4" %odd
  calling long.ll "dereferenceable(9)" "" %small
  calling past.ll "" "%v = load i64, ptr %p, align 1" %odd
  exits 1 check aligned.ll access.ll long.ll past.ll --cc clang-19 --json check.json
  holds '[.findings[] | [.kind, .location.line]] ==
    [["misaligned-access", 1], ["misaligned-access", 2], ["false-dereferenceable", 1], ["out-of-bounds", 2]]' check.json
  calling true.ll "noalias align 16 dereferenceable(8)" "store i64 1, ptr %p, align 8" %small
  calling unused.ll "align 16 dereferenceable_or_null(7)" "" %odd
  calling null.ll "dereferenceable_or_null(64)" "%v = add nsw i8 127, 1" null
  calling atomic.ll noalias "%v = atomicrmw add ptr %p, i8 1 monotonic" %small
  exits 0 check atomic.ll --cc clang-19
  says "atomic access was not checked against the promise"
  exits 0 check true.ll unused.ll null.ll --cc clang-19 --json check.json
  holds '[.checks[].evidence[] | select(.result == "doubt") | [.kind, .location.file]] == [["poison", "null.ll"]]' check.json
}

test_ir_that_cannot_be_tested_says_why() {
  printf 'define i32 @main() {\n  %%a = add i32 %%b, 1\n  %%b = add i32 %%a, 1\n  ret i32 %%a\n}\n' >broken.ll
  program fine.c 'puts("fine");'
  runs 2 broken.ll fine.c --cc clang-19 --flags=-O2
  says "cannot read this IR"
  holds '.findings == [] and .summary.match == 1'
  calling foreign.ll "" "" null
  echo 'target triple = "nvptx64-nvidia-cuda"' >>foreign.ll
  runs 2 foreign.ll --cc clang-19 --flags=-O2
  says "only for nvptx64"
  echo '{"sources": ["foreign.ll"], "entry": "mian"}' >typo.kernel.json
  runs 2 typo.kernel.json
  says "'main'"
}

test_a_miscompile_is_bisected_and_reduced() {
  emit -S "$PROJECT/testsuite/faults/slp-unsigned-to-double-narrowed.c" -o slp.ll
  exits 0 bisect slp.ll --cc clang-19 --flags=-O2 --json pass.json
  holds '.pass.name == "SLPVectorizerPass" and .verdict == "miscompile"' pass.json
  exits 0 reduce slp.ll --cc clang-19 --flags=-O2 -o small.ll --time 16 --json small.json
  holds '.tokens.after < .tokens.before' small.json
  runs 1 small.ll --cc clang-19 --flags=-O2
}

test_ir_that_is_not_on_the_allow_list_is_no_miscompile() {
  emit -S "$PROJECT/testsuite/faults/slp-unsigned-to-double-narrowed.c" -o slp.ll
  sed -i '/^define.*@main/,$ s/^  ret /  fence seq_cst\n&/' slp.ll
  exits 1 run slp.ll --cc clang-19 --flags=-O2 --json report.json
  holds '.findings[0] | .verdict == "undetermined" and any(.evidence[]; .kind == "not-modelled")'
}

test_the_cpu_of_a_cell_replaces_the_modules() {
  grep -qw fma /proc/cpuinfo || skip "this CPU has no FMA"
  program k.c 'volatile double a = 0.1; printf("%a\n", a * a - 0.01);'
  emit -S k.c -o text.ll
  emit -c k.c -o bits.bc
  # Only a CPU with FMA fuses, and the reference's does too.
  for module in text.ll bits.bc; do
    runs 0 $module --cc clang-19 --flags=-O2 --flags="-O2 -march=x86-64-v3"
    [ "$(jq -r '.cells[].commands[]' report.json | sh | sort -u | wc -l)" = 2 ] || fail "-march did nothing to $module"
  done
}

test_a_cell_whose_cpu_lacks_the_modules_intrinsics_is_skipped() {
  grep -qw avx2 /proc/cpuinfo || skip "this CPU has no AVX2"
  printf '#include <immintrin.h>\nvolatile __m256i v;\nint main(void) { v = _mm256_shuffle_epi8(v, v); }\n' >k.c
  emit -mavx2 -S k.c
  runs 0 k.ll --cc clang-19 --flags=-O2 --flags="-O2 -march=x86-64-v3"
  runs 2 k.ll --cc clang-19 --flags="-O2 -march=x86-64-v2"
  holds '.findings == [] and (.cells[0].reason | contains("needs features"))'
}

test_optnone_on_one_function_does_not_keep_it_from_the_test() {
  cat >k.ll <<'END'
declare i1 @llvm.is.constant.i32(i32)

define i32 @folded() noinline optnone {
  %slot = alloca i32
  store i32 1, ptr %slot
  %value = load i32, ptr %slot
  %known = call i1 @llvm.is.constant.i32(i32 %value)
  %status = zext i1 %known to i32
  ret i32 %status
}

define i32 @main() {
  %status = call i32 @folded()
  ret i32 %status
}
END
  runs 1 k.ll --cc clang-19 --flags=-O2
}
