#!/usr/bin/env bash
# QEMU's crashes, and what it has to be told to act as hardware may.

# crashing CONDITION: ./emulator runs the program, but then crashes as QEMU does if the shell's CONDITION holds.
crashing() {
  script emulator "\"\$@\"; status=\$?
if $1; then printf 'ERROR:../accel/tcg/cpu-exec.c:9:step: assertion failed: (cpu)\\n' >&2; kill -ABRT \$\$; fi
[ \$status != 134 ] || kill -ABRT \$\$
exit \$status"
}

# The condition that the program was built with -fno-merge-constants.
# shellcheck disable=SC2016
is_experiment='grep -qa fno-merge-constants "$1"'

test_an_experiment_that_crashes_the_emulator_rules_nothing_out() {
  miscompiled k.c
  local cell=(k.c --cc gcc-12 --flags="-O3 -g" --runner ./emulator --json report.json)
  crashing false
  exits 1 run "${cell[@]}"
  holds '[.findings[].verdict] == ["miscompile"]'
  crashing "$is_experiment"
  exits 1 run "${cell[@]}"
  holds '.findings[0] | .verdict == "undetermined" and any(.evidence[]; .check == "emulator")'
}

test_a_rerun_that_crashes_the_emulator_is_no_rare_failure() {
  program k.c 'puts("done");'
  crashing "[ \$(grep -c . '$PWD/runs') -gt 8 ] 2>/dev/null || ! echo >>'$PWD/runs' run"
  one 2 k.c --runner ./emulator --repeat 20
  holds '.findings == []'
}

test_a_crash_of_the_emulator_in_a_child_is_no_finding() {
  program k.c 'puts(OPT ? "the child failed" : "done"); if (OPT) fputs("1.. qemu-mock: QEMU internal SIGSEGV\n", stderr);'
  one 2 k.c --runner env
  holds '.findings == []'
}

test_a_script_does_not_take_the_emulators_abort_for_the_programs() {
  miscompiled k.c
  crashing "[ \$status != 0 ] && [ -e '$PWD/broken' ]"
  exits 1 run k.c --cc gcc-12 --flags=-O3 --runner ./emulator --json report.json
  exits 0 report report.json --format upstream -o draft --time 1
  never_says 'does not check itself'
  local status=0
  draft/reproduce.sh >said || status=$?
  [ $status = 1 ] || fail "status $status while the emulator works"
  touch broken
  draft/reproduce.sh >said || status=$?
  [ $status = 2 ] || fail "status $status after a crash of the emulator"
}

test_a_hunt_goes_on_past_a_function_that_crashes_the_emulator() {
  # shellcheck disable=SC2016
  script emulator 'grep -qa lane-select "$1" && grep -qa -e " -O2" "$1" && [ $# = 1 ] || exec "$@"
"$@" | head -n 3; echo "qemu: fatal: mock" >&2; kill -ABRT $$'
  exits 0 hunt --cc gcc-12 --flags="-O2 -g" --runner ./emulator --shape lane-select --time 12 -o found
  says 'the emulator itself crashed'
  holds '.findings == [] and .summary.match == 1' found/report.json
}

rvv=(--cc clang-19 --target riscv64 --flags="-O2 -march=rv64gcv" --vector-bits 128)

# lanes FILE POLICY INSTRUCTION: the optimised build runs it on three of four lanes, under that policy.
lanes() {
  program "$1" "int v[4] = {5, 6, 7, 8};
#define RUN(policy) __asm__ volatile(\"vsetivli zero,4,e32,m1,tu,mu; vle32.v v4,(%0); vmv.v.i v0,1;\" \\
  \"vsetivli zero,3,e32,m1,\" policy \"; $3; vsetivli zero,4,e32,m1,tu,mu; vse32.v v4,(%0)\" :: \"r\"(v) : \"memory\")
if (OPT) RUN(\"$2\"); else RUN(\"tu,mu\");
printf(\"%d %d %d %d\", v[0], v[1], v[2], v[3]);"
}

test_agnostic_lanes_are_overwritten() {
  lanes kept.c tu,ma 'vadd.vi v4,v4,2'
  lanes mask.c tu,ma 'vadd.vi v4,v4,2,v0.t'
  lanes tail.c ta,mu 'vadd.vi v4,v4,2'
  runs 1 kept.c mask.c tail.c "${rvv[@]}"
  holds '[.cells[].status] == ["match", "diverged", "diverged"]'
}

test_intrinsics_that_may_read_agnostic_lanes_are_a_doubt() {
  lanes k.c ta,mu 'vadd.vi v4,v4,2'
  sed -i '1i #include <riscv_vector.h>' k.c
  sed -i s/__OPTIMIZE__/FAULT/ k.c
  script faulty 'case "$*" in *-O2*) exec clang-19 -DFAULT "$@" ;; esac; exec clang-19 "$@"'
  exits 1 run k.c --cc ./faulty "${rvv[@]:2}"
  says 'agnostic lanes'
}

test_an_illegal_use_of_a_vector_instruction_is_a_divergence() {
  executing() { program "$1" "if (OPT) __asm__ volatile(\"vsetivli zero,4,e32,m2,ta,ma; $2\" :: \"r\"(argv)); puts(\"ok\");"; }
  executing a-group.c 'vfmul.vv v3,v4,v6'
  executing b-load.c 'vle32.v v5,(%0)'
  executing c-zvbb.c '.word 0x06430157' # vandn.vv, which this CPU lacks
  runs 1 a-group.c b-load.c "${rvv[@]}"
  holds '[.cells[].status] == ["diverged", "diverged"]'
  runs 2 c-zvbb.c "${rvv[@]}"
  says 'an instruction that this CPU lacks'
  program plain.c 'if (OPT) __asm__ volatile(".word 0x0c0072d7" ::: "t0"); puts("ok");' # vsetvli
  runs 2 plain.c --cc clang-19 --target riscv64 --flags=-O2 --runner "qemu-riscv64 -cpu rv64,v=false"
  says 'an instruction that this CPU lacks'
}
