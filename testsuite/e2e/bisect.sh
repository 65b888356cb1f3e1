#!/usr/bin/env bash

faults=$PROJECT/testsuite/faults

bisects() { exits "$1" bisect --json report.json "${@:2}" && fits bisect report.json; }

# proven KERNEL COMPILER FLAGS: the compiler alone bears out what report.json claims.
proven() {
  local kernel=$1 compiler=$2 flags=$3
  result() {
    # shellcheck disable=SC2086
    "$compiler" $1 "$kernel" -o proof.bin 2>/dev/null || fail "it does not build with $1"
    ./proof.bin
  }
  claim() { jq -r "$1 | join(\" \")" report.json; }
  result -O0 >right.txt
  result "$(claim .flags.minimal)" >minimal.txt
  result "$flags $(claim .pass.bad)" >bad.txt
  ! cmp -s right.txt minimal.txt || fail "the minimal flags do not diverge"
  ! cmp -s right.txt bad.txt || fail "the bad flags are right"
  result "$flags $(claim .pass.good)" | cmp right.txt
  result "$flags $(claim '.flags.cures[:1]')" | cmp right.txt
}

test_a_gcc_miscompile_to_its_loop_and_a_workaround_that_works() {
  miscompiled k.c
  bisects 0 k.c --cc gcc-12 --flags='-O3 -funroll-loops -g' --dumps dumps
  holds '.verdict == "miscompile" and .pass.name == "vect" and .flags.cures[0] == "-fno-tree-loop-vectorize"'
  holds '.location | .function == "extend" and .line == 6'
  holds '.pass.role == null'
  holds '.flags.minimal | index("-funroll-loops") == null'
  holds '(.versions.bad | index("gcc-12")) and (.versions.good | index("clang-19"))'
  proven k.c gcc-12 '-O3 -funroll-loops'
  grep -q 'vect_' dumps/after.gimple
  ! grep -q 'vect_' dumps/before.gimple || fail "the dump before the pass is vectorised"
  ! cmp -s dumps/good.s dumps/bad.s || fail "the assembly is the same"
  holds '.workaround.source.before_line == 5'
  { head -4 k.c && jq -r .workaround.source.text report.json && tail -n +5 k.c; } >fixed.c
  runs 0 fixed.c --cc gcc-12 --flags=-O3
}

test_the_sve_lane_select() {
  bisects 0 "$PROJECT/kernels/blendv/lane-select.cpp" --cc gcc-12 --target aarch64 --flags='-O3 -march=armv8.2-a+sve'
  holds '.cell.vector_bits == 128 and .pass.name == "vect" and .flags.cures[0] == "-fno-tree-loop-vectorize"'
  holds '.flags.minimal[-1] == "-march=armv8-a+sve" and .location.function == "Wide::select"'
  says 'for (int p = 0; p < kPacks; ++p)'
}

test_a_pass_without_a_counter_in_one_of_several_sources() {
  needs_gcc_12_2
  sed 's/int main/int run/' "$faults/byte-rotate-wide-count.c" >rotate.c
  echo 'int run(void); int twice(int x) { return 2 * x; } int main(void) { return run(); }' >main.c
  echo '{"sources": ["main.c", "rotate.c"]}' >k.kernel.json
  bisects 0 k.kernel.json --cc gcc-12 --flags=-O3
  holds '.flags.minimal == ["-O1"] and .pass.name == "forwprop1" and .pass.source == "rotate.c"'
  holds '.location | .function == "mix" and .file == "rotate.c" and .line == null'
}

test_a_clang_miscompile_in_a_header() {
  cp "$faults/slp-unsigned-to-double-narrowed.c" gap.h
  echo '#include "gap.h"' >k.c
  bisects 0 k.c --cc clang-19 --flags=-O3 --dumps dumps
  holds '.pass.name == "SLPVectorizerPass" and (.pass.back_end | not) and .flags.minimal == ["-O1", "-fslp-vectorize"]'
  holds '.workaround.source | .file == "gap.h" and (.text | test("__clang_major__ == 19"))'
  proven k.c clang-19 -O3
  grep -q '<2 x' dumps/after.ll
}

test_a_fault_in_the_back_end_is_called_one() {
  bisects 0 "$faults/riscv-hoisted-mask-constant.c" --cc clang-19 --target riscv64 --flags=-O2
  says 'Constant Hoisting, in the back end'
  holds '.location.function == "tagged_verdict"'
}

test_a_pass_that_only_exposes_stack_slot_sharing() {
  needs_gcc_12_2
  bisects 0 "$faults/shared-stack-slot.c" --cc gcc-12 --flags=-O2
  says 'which only exposes it'
  holds '.pass.role == {"only_exposes": true, "cause": "stack-slot-sharing", "flag": "-fstack-reuse=none", "compiler": null}'
  holds '.workaround.flag == "-fstack-reuse=none"'
  proven "$faults/shared-stack-slot.c" gcc-12 -O2
  exits 1 run "$faults/shared-stack-slot.c" --cc gcc-12 --flags=-O2 --json run.json
  exits 0 report run.json --format upstream -o draft --time 2
  grep -q '^Summary: .*from stack-slot sharing' draft/report.txt || fail "the title blames the pass"
  grep -qx 'Component: middle-end' draft/report.txt || fail "the component is that of the pass"
}

test_a_pass_that_only_exposes_instruction_selection() {
  command -v clang-13 >/dev/null || skip "clang-13 is not installed"
  local cell=(--cc clang-13 --target aarch64 --flags='-O2 -march=armv8.1-a')
  bisects 0 "$faults/neon-rounded-product-accumulated.c" "${cell[@]}"
  holds '.pass | (.back_end | not) and .role.only_exposes and .role.cause == "back-end"'
  exits 1 run "$faults/neon-rounded-product-accumulated.c" "${cell[@]}" --json run.json
  exits 0 report run.json --format upstream -o draft --time 2
  grep -q '^# \[AArch64\] ' draft/report.md || fail "the title blames the pass"
  grep -q 'backend:AArch64' draft/report.md || fail "the label is that of the pass"
}

test_a_newer_clang_confirms_the_pass() {
  command -v clang-22 >/dev/null || skip "clang-22 is not installed"
  bisects 0 "$faults/slp-unsigned-to-double-narrowed.c" --cc clang-19 --flags=-O2
  holds '.pass.role | (.only_exposes | not) and .cause == "pass"'
  says 'the pass itself'
}

test_faults_under_lto() {
  miscompiled k.c
  bisects 0 k.c --cc gcc-12 --flags='-O3 -flto' --dumps dumps
  says 'vect, at link time'
  holds '.location.line == 6 and (.dumps | length) == 4'
  proven k.c gcc-12 '-O3 -flto'
  bisects 0 "$faults/slp-unsigned-to-double-narrowed.c" --cc clang-19 --flags='-O2 -flto'
  holds '.pass.name == "SLPVectorizerPass"'
  proven "$faults/slp-unsigned-to-double-narrowed.c" clang-19 '-O2 -flto'
}

test_a_compiler_crash() {
  needs_gcc_12_2
  bisects 0 "$faults/widening-fmax-reduction-ice.c" --cc gcc-12 --target aarch64 --flags=-O2
  holds '.verdict == "compiler-crash" and .flags.minimal == ["-O1", "-ftree-loop-vectorize"]'
  holds '.pass.name == "vect" and .location.function == "peak"'
}

test_another_crash_is_not_the_same_crash() {
  program k.c 'puts("ok");'
  script cc 'case " $* " in
*" -c "*k.c*) case "$*" in
  *-fgcse-sm*-fweb*) echo "k.c:1:1: internal compiler error: in both, at a.cc:1" >&2; exit 1 ;;
  *-fweb*) echo "k.c:1:1: internal compiler error: in other, at b.cc:2" >&2; exit 1 ;;
  esac ;;
esac
exec gcc-12 "$@"'
  bisects 0 k.c --cc ./cc --flags='-O1 -fgcse-sm -ftracer -fweb'
  holds '.flags.minimal == ["-O1", "-fgcse-sm", "-fweb"] and .pass == null'
}

test_a_faulty_program_ends_at_the_assumption_that_it_breaks() {
  bisects 0 "$PROJECT/kernels/punned-bitwise/faulty-pointer-cast.c" --cc gcc-12
  holds '.verdict == "undefined-behavior" and .flags.minimal == ["-O1", "-fstrict-aliasing"]'
  holds '.workaround == {"flag": "-fno-strict-aliasing", "source": null}'
  holds '.pass.role | .only_exposes and .cause == "program"'
  says 'The program is still at fault'
}

test_flags_that_say_what_the_program_means_stay() {
  miscompiled k.c 'printf("%d\n", (char)200);'
  bisects 0 k.c --cc gcc-12 --flags='-O3 -ffp-contract=off -funsigned-char -fno-plt'
  holds '.flags.minimal | index("-ffp-contract=off") and index("-funsigned-char") and index("-fno-plt") == null'
}

test_no_divergence() {
  program k.c 'puts("ok");'
  exits 2 bisect k.c --cc gcc-12
  says 'no divergence: 4 cells compared and matched'
}

test_a_divergence_that_does_not_repeat() {
  program k.c 'printf("%d\n", OPT && access(argv[1], F_OK) != 0 && fopen(argv[1], "w"));'
  bisects 2 k.c --cc gcc-12 --flags=-O2 --arg "$PWD/seen"
  says 'does not repeat'
  holds '.repeats == false and .pass == null and .flags.minimal == null'
}

test_from_a_saved_report() {
  mkdir ci
  miscompiled ci/k.c 'if (getchar() != 120) return 0;'
  program ci/first.c 'printf("%d\n", OPT);'
  echo x >ci/in.txt
  (cd ci && exits 1 run first.c k.c --cc gcc-12 --flags=-O3 --stdin in.txt --no-triage --json saved.json)
  mv ci moved
  local id
  id=$(jq -r '.findings[1].id' moved/saved.json)
  bisects 0 moved/saved.json --finding "$id"
  holds '.cell.kernel == "moved/k.c" and .pass.name == "vect"'
  exits 2 bisect moved/saved.json --finding zzz
  says "$id  k.c"
  exits 2 bisect moved/saved.json --json moved/saved.json
  says 'would overwrite'
  echo '// edited' >>moved/k.c
  exits 2 bisect moved/saved.json --finding "$id"
  says 'has changed since'
  head -c 300 moved/saved.json >cut.json
  exits 2 bisect cut.json
  says 'cannot read the report cut.json'
}

test_an_interrupt_prints_what_is_known() {
  miscompiled k.c
  script cc "case \"\$*\" in *-fno-tree-loop-if-convert*) touch '$PWD/curing'; sleep 60 ;; esac
exec gcc-12 \"\$@\""
  "$WRONGCODE" bisect k.c --cc ./cc --flags=-O3 --json report.json >said.txt &
  eventually test -e curing
  kill -INT $!
  local status=0
  wait $! || status=$?
  [ $status = 130 ]
  grep -q INTERRUPTED said.txt
  holds '.complete == false and .pass.name == "vect" and .flags.cures == null'
  fits bisect report.json
}

test_git_bisect_run_over_wrapper_compilers() {
  miscompiled k.c
  echo '// wrongcode: expect miscompile' >>k.c
  git init -q tree
  cd tree || exit
  local commit
  for commit in 1 2 3 4 5 6 7 8; do
    case $commit in
    1 | 2 | 3 | 5) script gcc "exec gcc-12 \"\$@\" -fno-tree-vectorize # $commit" ;;
    4) script gcc 'exit 1' ;;
    *) script gcc "exec gcc-12 \"\$@\" # $commit" ;;
    esac
    git add gcc
    git -c user.name=test -c user.email=test@example.org commit -qm "commit $commit"
  done
  git bisect start HEAD HEAD~7
  WRONGCODE_CACHE_DIR=$PWD/../unused-cache
  git bisect run "$WRONGCODE" run ../k.c --git-bisect --cc ./gcc --flags=-O3 --no-triage
  [ "$(git log -1 --format=%s refs/bisect/bad)" = "commit 6" ]
  git bisect log | grep -q '^# skip: .* commit 4'
  [ ! -e "$WRONGCODE_CACHE_DIR" ]
}

test_git_bisect_statuses() {
  program k.c 'printf("%d\n", OPT);'
  exits 128 run k.c --git-bisect --no-such-option
  exits 128 run missing.c --git-bisect
  exits 125 run k.c --git-bisect --cc ./not-built-yet
  exits 125 run k.c --git-bisect --cc gcc-12 --flags=-O2 --fail-on miscompile
  exits 125 run k.c --git-bisect --cc gcc-12 --cc clang-19 --flags='-O0 -fno-tree-ch'
}

test_thin_lto_numbers_its_passes_on_one_thread() {
  sed 's/int main/int run/; s/^int [bg]/__attribute__((used)) &/' "$faults/slp-unsigned-to-double-narrowed.c" >gap.c
  echo 'int run(void); int main(void) { return run(); }' >main.c
  echo '{"sources": ["main.c", "gap.c"]}' >k.kernel.json
  bisects 0 k.kernel.json --cc clang-19 --flags='-O2 -flto=thin'
  holds '.pass.name == "SLPVectorizerPass"'
}

test_a_workaround_in_the_middle_of_a_line_says_so() {
  needs_gcc_12_2
  sed 's/^__attribute__/extern "C" &/' "$faults/byte-rotate-wide-count.c" >k.cpp
  bisects 0 k.cpp --cc gcc-12 --flags=-O1
  holds '.workaround.source | .before_line == 4 and .before_column == 12'
}
