#!/usr/bin/env bash
# Building wrongcode itself.

test_a_plain_build_is_a_parallel_unity_build() {
  script make "echo \"\$*\" >>$PWD/calls; exec make \"\$@\""
  unset MAKEFLAGS MAKELEVEL
  cmake -S "$PROJECT" -B plain -G 'Unix Makefiles' -DCMAKE_MAKE_PROGRAM="$PWD/make" -DBUILD_TESTING=OFF >/dev/null
  holds '[.[].file | select(contains("wrongcode_report.dir/Unity"))] | length == 1' plain/compile_commands.json
  cmake --build plain --target help >/dev/null
  tail -1 calls | grep -q -- "^-j$(nproc) "
}

test_a_missing_include_is_caught() {
  echo 'std::string name;' >hidden.cpp
  printf '#include <string>\nstd::string name;\n' >whole.cpp
  jq -n --arg here "$PWD" '[("hidden", "whole") | {file: "\($here)/\(.).cpp", command: "clang++-19 -o a.o -c \(.).cpp"}]' \
    >compile_commands.json
  "$PROJECT/scripts/check-includes.py" . whole.cpp
  if "$PROJECT/scripts/check-includes.py" . >said; then fail "it passes"; fi
  grep -q 'hidden.cpp:1' said
}
