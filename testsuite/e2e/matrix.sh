#!/usr/bin/env bash
# shellcheck disable=SC2016

vector_length_kernel() {
  cat >length.cpp <<'END'
#include <arm_sve.h>
#include <stdio.h>
#include <stdlib.h>
int main() {
#ifdef __OPTIMIZE__
  if (svcntb() == 32) puts("only at 256 bits");
#endif
  puts("done");
}
END
}

test_axes_multiply_and_share_references() {
  program ok.c 'puts("hello");'
  runs 0 ok.c --cc gcc-12 --flags=-O2 --flags="-O3 -ffast-math -fwrapv" --march x86-64 --march x86-64-v2 --dry-run -- -DN=1
  says '4 cells (0 to be skipped) and 4 references'
  holds '.cells[1].flags == ["-O3", "-ffast-math", "-fwrapv", "-march=x86-64", "-DN=1"]'
  holds '.references[1].flags == ["-O0", "-ffp-contract=off", "-fwrapv", "-march=x86-64", "-DN=1"]'
  holds '.summary.match == 0'
  fits report report.json
}

test_sve_runs_at_each_length() {
  vector_length_kernel
  runs 1 length.cpp --cc gcc-12 --cc clang-19 --target aarch64 --flags=-O2 --march armv8.2-a+sve
  holds '[.cells[] | .vector_bits, .status] == ([128, "match", 256, "diverged", 512, "match"] | . + .)'
}

test_a_fixed_vector_length_runs_only_at_that_length() {
  vector_length_kernel
  runs 0 length.cpp --cc gcc-12 --target aarch64 --flags="-O2 -msve-vector-bits=512" --march armv8.2-a+sve
  holds '[.cells[].vector_bits] == [512]'
  runs 2 length.cpp --cc gcc-12 --target aarch64 --flags="-O2 -msve-vector-bits=512" --march armv8.2-a+sve --vector-bits 128
  says 'exactly 512 bits'
}

test_a_runner_is_held_to_the_vector_length() {
  vector_length_kernel
  local matrix=(length.cpp --cc gcc-12 --target aarch64 --flags=-O2 --march armv8.2-a+sve)
  runs 1 "${matrix[@]}" --runner 'qemu-aarch64 -cpu max,sve-default-vector-length={bytes}' --vector-bits 256
  runs 2 "${matrix[@]}" --runner qemu-aarch64 --vector-bits 256
  says 'has vectors of 512 bits, not 256'
  runs 2 "${matrix[@]}" --runner 'qemu-aarch64 -cpu cortex-a57'
  says 'lacks'
}

test_rvv_runs() {
  program sum.c 'int s = 0; for (int i = 0; i < argc * 999; i++) s += i * i % 7; printf("%d\n", s);'
  runs 0 sum.c --cc clang-19 --target riscv64 --flags=-O3 --march rv64gcv
  holds '[.cells[] | .vector_bits, .status] == [128, "match", 256, "match", 512, "match"]'
}

test_a_feature_that_the_cpu_lacks_skips_the_cell() {
  program ok.c 'puts("hello");'
  local matrix=(ok.c --runner 'qemu-x86_64 -cpu Nehalem' --march x86-64-v2 --march x86-64-v3)
  one 0 "${matrix[@]}" --allow-skipped
  holds '[.cells[].status] == ["match", "skipped"] and (.cells[1].reason | contains("avx2"))'
  one 2 "${matrix[@]}" --require-all
  echo '// wrongcode: requires avx2' >>ok.c
  one 2 "${matrix[@]}"
  says 'nothing was compared'
}

test_an_unknown_instruction_is_no_finding_but_a_trap_is() {
  program avx.c 'if (OPT) __asm__ volatile("vzeroall"); puts("done");'
  one 2 avx.c --runner 'qemu-x86_64 -cpu Nehalem'
  holds '.summary.skipped == 1 and .findings == []'
  program trap.c 'if (OPT) __builtin_trap(); puts("done");'
  one 1 trap.c
  says SIGILL
  program wild.c 'if (OPT) __asm__ volatile(".byte 6"); puts("done");'
  one 1 wild.c
}

test_a_crash_of_the_emulator_is_no_finding() {
  program k.c 'puts("done"); return OPT * 77;'
  script emulator "\"\$@\" && exit; echo \"qemu-mock: translate.c:1: decode: Assertion \\\`op' failed.\" >&2; kill -ABRT \$\$"
  one 2 k.c --runner ./emulator
  holds '.findings == [] and (.cells[0].reason | contains("the emulator itself crashed"))'
}

test_a_runner_that_runs_nothing_passes_nothing() {
  program ok.c 'puts("hello");'
  one 2 ok.c --runner true
  holds '.summary.match == 0'
}

test_a_flag_that_one_compiler_rejects_skips_its_cell() {
  program ok.c 'puts("hello");'
  runs 0 ok.c --cc gcc-12 --cc clang-19 --flags="-O2 -fipa-pta" --flags="-O2 -mllvm -inline-threshold=9"
  holds '[.cells[].status] == ["match", "skipped", "skipped", "match"]'
}

test_a_flag_that_all_reject_is_bad_usage() {
  program ok.c 'puts("hello");'
  one 2 ok.c --cc clang-19 --flags=-fno-such-flag
  says 'no toolchain accepts -fno-such-flag'
  one 2 ok.c --march x86-64 --march nonesuch
  one 2 ok.c --flags="-O2 -lnonesuch"
  says 'no toolchain accepts -O2 -lnonesuch'
}

test_a_missing_cross_compiler_skips_with_what_to_install() {
  program ok.c 'puts("hello");'
  script gcc-12 'exec /usr/bin/gcc-12 "$@"'
  runs 2 ok.c --cc ./gcc-12 --flags=-O2 --target host --target aarch64
  holds '.cells[1] | .status == "skipped" and (.reason | contains("g++-12-aarch64-linux-gnu"))'
}

test_a_compiler_is_what_it_reports() {
  printf '#include <string>\n#include <cstdio>\nint main() { std::puts((std::string("a") + "b").c_str()); }\n' >ok.cpp
  script gcc-99 'exec clang-19 "$@"'
  runs 0 ok.cpp --cc ./gcc-99 --cc clang++-19 --flags=-O2
  holds '[.toolchains[].family] == ["clang", "clang"] and .cells[0].compiler != .cells[1].compiler'
}

test_a_config_as_people_save_it() {
  program ok.c 'puts("hello");'
  printf '\xef\xbb\xbf' >matrix.json
  sed 's/$/\r/' >>matrix.json <<'END'
{
  // both compilers
  "CC": ["gcc-12", "clang-19"],

  "flag-sets": {"strict": "-O1 -fstrict-aliasing"},
  "flags": ["strict", "-O3"], /* two lists */
  "exclude": [{"cc": "clang", "flags": "strict"}]
}
END
  runs 0 ok.c --config matrix.json
  holds '[.cells[] | .compiler + " " + .flags[0]] == ["gcc-12 -O1", "gcc-12 -O3", "clang-19 -O3"]'
  runs 0 ok.c --config matrix.json --cc gcc-12 --flags=strict
  holds '[.cells[].flags] == [["-O1", "-fstrict-aliasing"]]'
}

test_the_shipped_configs() {
  program ok.c 'puts("hello");'
  for config in "$PROJECT"/configs/*.json; do
    fits config "$config"
    runs 0 ok.c --config "$(basename "$config" .json)" --dry-run
  done
  runs 0 ok.c --config vectorize --cc gcc-12 --target aarch64 --flags=-O3
  holds '[.cells[].vector_bits] == [null, 128, 256, 512] and .summary.match == 4'
}
