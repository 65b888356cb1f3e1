#!/usr/bin/env bash
# shellcheck disable=SC2016

out_dir=wrongcode-explain
explained() { holds "$1" "$out_dir/report.json"; }
field() { jq -r "$1" "$out_dir/report.json"; }

# suite LINE...: check.c, which says ok or FAIL for each `T(name, condition)`.
suite() {
  printf '%s\n' '#include <stdio.h>' '#include <stdlib.h>' 'int failed, wraps(int); void extend(unsigned long *, int);' \
    '#define T(name, holds) do { int ok = (holds); printf(ok ? "ok %s\n" : "FAIL: %s\n", name); failed |= !ok; } while (0)' \
    'int main(void) {' "$@" 'return failed; }' >check.c
}

# GCC 12 vectorises it wrongly at -O3.
extend='void extend(unsigned long *v, int count) {
  for (int g = 0; g < count; g++)
    for (int i = 0; i < 3; i++)
      v[g * 3 + i + 4] = v[g * 3 + i] + 7;
}'
extends='static unsigned long v[64]; extend(v, 16); T("extends", v[51] == 84);'
wraps='int wraps(int x) { int y = x + 1; return y < x; }'
export CC=gcc-12
makefile() { printf '%s\n' "CFLAGS = $1" "prog: check.o $2 ; \$(CC) \$^ -o \$@" 'check: prog ; ./prog' >Makefile; }

test_a_library_with_two_causes_gets_two_patches_and_a_draft() {
  git init -q .
  mkdir lib && cd lib || exit
  printf '\xef\xbb\xbf%s' "$extend" | sed 's/$/\r/' >extend.c
  echo "$wraps" >'odd & é.h'
  echo '#include "odd & é.h"' >wraps.c
  suite 'T("wraps", wraps(2147483647));' "$extends"
  makefile -O3 'extend.o wraps.o'
  exits 1 explain
  fits report "$out_dir/report.json"
  explained '[.findings[] | [.verdict, .tests[], .pass, .explained]] | sort ==
    [["miscompile", "extends", "vect", true], ["undefined-behavior", "wraps", null, true]]'
  grep -q 'Keywords: wrong-code' "$(field '.findings[].draft // empty')"
  [ "$(wc -l <"$(field '.findings[].reproducer // empty')")" -le 40 ]
  grep -q 'class="marked">int wraps(int x) { int y = x + 1; return y &lt; x' "$out_dir"/*/index.html
  grep -q 'Wrong: with it' "$out_dir"/*/index.html

  exits 1 explain
  says 'Continuing'
  never_says 'Verdict'
  for patch in "$out_dir"/*/fix.patch; do git apply "$patch"; done
  [ "$(grep -vc $'\r$' extend.c)" = 0 ]
  exits 0 explain
  explained '.findings == []'
  make -s check
  grep -q 'Keywords: wrong-code' "$out_dir"/*/report.txt
}

test_a_header_of_a_single_file_is_patched_also_from_a_report() {
  echo "static $wraps" >wraps.h
  printf '#include "wraps.h"\nvolatile int most = 2147483647;\nint main(void) { return !wraps(most); }\n' >k.c
  one 1 k.c
  exits 1 explain report.json
  git apply "$(field '.findings[0].patch')"
  grep -q unsigned wraps.h
  one 0 k.c
  exits 2 explain report.json
  says 'has no finding'
}

test_a_repair_that_leaves_the_test_failing_is_no_patch() {
  # Wrapping is what the reference does, but the build makes this file anew.
  echo "$wraps" >wraps.c
  suite 'T("wraps", wraps(2147483647));'
  makefile -O2 wraps.o
  exits 1 explain --build "echo '$wraps' >wraps.c && make"
  explained '.findings[0] | .verdict == "undefined-behavior" and .patch == null and (.notes[0] | startswith("No patch"))'
}

test_two_faults_of_one_run_get_one_patch_though_make_tracks_dependencies() {
  printf '%s\n' 'int hash(int h) { return h * 31; }' "$wraps" "${wraps/wraps/again}" >wraps.c
  program check.c 'int hash(int), wraps(int), again(int); hash(2147483647); return !wraps(2147483647) | !again(2147483647);'
  makefile '-O2 -fno-ipa-icf -MD' wraps.o
  echo '-include wraps.d' >>Makefile
  exits 1 explain
  explained '[.findings[].location.function] | sort == ["again", "wraps"]'
  git apply "$(field '.findings[].patch // empty')"
  make -s check
}

test_a_saved_verdict_does_not_outlive_the_data_that_was_read() {
  printf '%s\n' "$wraps" 'int sinks(int x) { int y = x - 1; return y > x; }' >wraps.c
  program check.c 'int x, wraps(int), sinks(int); fscanf(fopen("in.dat", "r"), "%d", &x); return !(wraps(x) | sinks(x));'
  makefile -O2 wraps.o
  for case in 2147483647:wraps -2147483648:sinks; do
    echo "${case%:*}" >in.dat
    exits 1 explain
    explained "[.findings[].location.function] == [\"${case#*:}\"]"
  done
}

test_a_repair_that_makes_both_builds_fail_is_no_patch() {
  echo "$wraps" >wraps.c
  suite 'T("never wraps", !wraps(2147483647));'
  makefile -O2 wraps.o
  exits 1 explain
  explained '.findings[0] | .verdict == "undefined-behavior" and .patch == null'
}

test_the_compilers_own_flags_and_an_edited_manifest_are_kept() {
  mkdir one other
  program one/check.c 'return BY != 7;'
  echo 'check: ; $(CC) -O2 check.c && ./a.out' >one/Makefile
  CC='ccache gcc-12 -DBY=7' exits 0 explain one
  sed -i 's/"directory"/"flags": ["-DBY=7"], &/' "$out_dir/project.kernel.json"
  exits 0 explain one
  exits 2 explain other
  says 'is for another project'
  rm "$out_dir/project.kernel.json"
  exits 2 explain one
  says "'BY' undeclared"
}

test_each_compiler_of_the_users_build_is_tested_also_after_an_edit() {
  printf 'project(two)\nadd_executable(t t.c)\nenable_testing()\nadd_test(t t)\n' >CMakeLists.txt
  printf 'int main(void) { return 0; }\n' >t.c
  CC=clang-19 CXX=g++-12 cmake -B build -DCMAKE_BUILD_TYPE=Release >/dev/null
  unset CC CXX
  exits 0 explain --json report.json
  holds '[.cells[].compiler] | sort == ["clang-19", "gcc-12"]'
  echo >>wrongcode-explain/project.kernel.json
  exits 0 explain --json report.json
  holds '[.cells[].compiler] | sort == ["clang-19", "gcc-12"]'
}

test_a_test_that_fails_unoptimised_too_is_checked() {
  suite 'T("fine", 1); char *p = malloc(4); T("overruns", p[4] = 0);'
  makefile -O2 ''
  exits 2 explain
  says 'overruns fails in the reference too'
  explained '.findings == [] and (.reference_failures[0] | .test == "overruns" and .faults[0].location.line == 6)'
  fits report "$out_dir/report.json"
}

test_the_time_and_an_interrupt_stop_it_and_it_carries_on() {
  miscompiled k.c
  script slow 'sleep 30'
  exits 2 explain --run ./slow --time 0.5
  says 'the time ran out'
  "$WRONGCODE" explain k.c --cc gcc-12 --flags=-O3 >../first 2>&1 &
  until grep -q '^Patch' ../first; do kill -0 $! && sleep 0.1; done
  exits 2 explain k.c
  says 'another wrongcode explain is writing'
  kill -TERM $!
  wait $! || [ $? = 130 ]
  explained '.complete == false and (.findings[0] | .patch != null and .draft == null and .explained == false)'
  exits 1 explain k.c --cc gcc-12 --flags=-O3
  says 'Continuing'
  explained '.complete and (.findings[0] | .patch != null and .draft != null)'
}

test_the_users_own_cmake_and_meson_settings_are_taken() {
  unset CC
  program check.c 'return BY != 7;'
  printf '%s\n' 'cmake_minimum_required(VERSION 3.20)' 'project(p C)' 'option(P_BUILD_TESTS "" OFF)' 'set(BY 7 CACHE STRING "")' \
    'if(P_BUILD_TESTS)' 'enable_testing()' 'add_executable(check check.c)' 'add_compile_definitions(BY=${BY})' \
    'add_test(check check)' 'endif()' >CMakeLists.txt
  exits 0 explain
  says 'cmake -B build -DCMAKE_BUILD_TYPE=Release -DP_BUILD_TESTS=ON'
  CC=clang-19 cmake -B out/fast -DCMAKE_BUILD_TYPE=MinSizeRel -DP_BUILD_TESTS=ON -DBY=3+4 >/dev/null
  exits 0 explain
  says '-DBY=3+4 -DCMAKE_BUILD_TYPE=MinSizeRel'
  explained '[.cells[].compiler] == ["clang-19"]'
  rm -r CMakeLists.txt out
  echo "project('p', 'c')
test('check', executable('check', 'check.c'))" >meson.build
  exits 2 explain
  says "error: 'BY' undeclared"
  CC=clang-19 meson setup mine -Dbuildtype=release -Dc_args=-DBY=7 >/dev/null
  exits 0 explain
  explained '[.cells[].compiler] == ["clang-19"]'
}

# differs TEST: the manifest that init writes finds that this test fails when optimised.
differs() {
  exits 0 init
  runs 1 ./*.kernel.json --cc gcc-12 --flags=-O2
  holds ".findings[0].tests | length == 1 and (.[0] | endswith(\"$1\"))"
}

test_python_packages_are_detected() {
  PATH=/usr/bin:$PATH
  mkdir -p src/pkg && touch src/pkg/__init__.py
  cat >native.c <<'END'
#include <Python.h>
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "native", 0, -1};
PyMODINIT_FUNC PyInit_native(void) {
  PyObject *module = PyModule_Create(&definition);
#ifndef __OPTIMIZE__
  PyModule_AddIntConstant(module, "plain", 1);
#endif
  return module;
}
END
  printf 'from pkg import native\ndef test_plain():\n    assert native.plain\n' >test_pkg.py
  echo 'html: ; false' >Makefile
  echo 'from setuptools import *; setup(package_dir={"": "src"}, packages=["pkg"], ext_modules=[Extension("pkg.native", ["native.c"])])' >setup.py
  differs test_plain

  rm setup.py ./*.kernel.json
  mv src/pkg pkg
  printf '%s\r\n' '[build-system]' 'build-backend = "mesonpy"' 'requires = ["meson-python"]' '[project]' 'name = "pkg"' 'version = "1"' >pyproject.toml
  printf '%s\n' "project('pkg', 'c')" "py = import('python').find_installation(pure: false)" \
    "py.extension_module('native', 'native.c', install: true, subdir: 'pkg')" "py.install_sources('pkg/__init__.py', subdir: 'pkg')" >meson.build
  differs test_plain
}

test_a_compilation_database_is_built_and_linked() {
  mkdir src tests obj
  echo "$wraps" >src/wraps.c
  program src/tool.c 'return 3;'
  program tests/a.c 'return 0;'
  program tests/b.c 'int wraps(int); return !wraps(MOST);'
  jq -n --arg top "$PWD" '[("src/wraps", "src/tool", "tests/a", "tests/b") |
    {directory: "\($top)/obj", file: "../\(.).c", command: "ccache gcc-12 -O2 -DMOST=2147483647 -MD -c ../\(.).c -o x.o"}]' >compile_commands.json
  rmdir obj
  differs -b
  rm ./*.kernel.json
  jq '. + [.[0] | .command += " -mavx2"]' compile_commands.json >../twice && mv ../twice compile_commands.json
  exits 2 init
  says 'twice, with different flags'
  echo '[{"file": 1}]' >compile_commands.json
  exits 2 init
  says 'cannot read compile_commands.json'
}

test_an_upgrade_never_runs_the_whole_suite_unoptimised() {
  command -v clang-13 >/dev/null || skip "clang-13 is not installed"
  sed '/^int main/,$d' "$PROJECT/testsuite/faults/slp-unsigned-to-double-narrowed.c" >gap.c
  cat >check.cpp <<END
#include <cstdio>
#include <gtest/gtest.h>
extern "C" { void measure(); extern int grade[2]; }
TEST(Gap, Capped) {
  measure();
  if (__clang_major__ == 13 && grade[0] != 109) std::fclose(std::fopen("${PWD%/*}/mixed", "w"));
  EXPECT_EQ(grade[0], 109);
}
TEST(Gap, Other) {}
TEST(Gap, Slow) {
#ifndef __OPTIMIZE__
  std::fclose(std::fopen("${PWD%/*}/unoptimised", "w"));
#endif
}
END
  printf '%s\n' 'CFLAGS = -O3 -fPIE' 'CXXFLAGS = -O1 -fPIE' 'prog: check.o gap.o ; $(CXX) $^ -lgtest_main -lgtest -o $@' >Makefile
  echo '{"build": "make", "run": "./prog"}' >p.kernel.json
  exits 1 run p.kernel.json --cc clang-19 --flags=as-built --reference-cc clang-13 --reference-flags=as-built --json report.json
  holds '[.findings[] | .verdict, .location.file, .tests[]] == ["miscompile", "gap.c", "Gap.Capped"]'
  [ ! -e ../unoptimised ] || fail "a passing test ran at -O0"
  [ -e ../mixed ] || fail "the two compilers' objects were not mixed"
}

test_an_upgrade_is_localised_though_the_old_objects_do_not_link() {
  command -v clang-13 >/dev/null || skip "clang-13 is not installed"
  # Clang 13 makes no position-independent code by default, and Clang 19 links as if it did.
  cp "$PROJECT/testsuite/faults/slp-unsigned-to-double-narrowed.c" gap.c
  echo "$wraps" >wraps.c
  echo '{"build": "wrongcode-cc -O3 gap.c wraps.c", "run": "./a.out"}' >p.kernel.json
  exits 1 run p.kernel.json --cc clang-19 --flags=as-built --reference-cc clang-13 --reference-flags=as-built --json report.json
  holds '[.findings[] | .verdict, .location.file] == ["miscompile", "gap.c"]'
}

test_what_cannot_be_explained_is_refused_and_nothing_is_written() {
  exits 2 explain
  says 'this folder has no CMakeLists.txt'
  echo 'all: ; true' >Makefile
  exits 2 explain
  says 'say how to run them with --run'
  exits 2 explain Makefile --run true
  touch a.kernel.json b.kernel.json
  exits 2 explain
  says 'several manifests'
  [ ! -e "$out_dir" ]
  mkdir mine && echo kept >mine/report.json
  program k.c ''
  exits 2 explain k.c -o mine
  [ "$(ls -A mine)" = report.json ]
  exits 2 explain k.c --cc gcc-12 --flags=-O2 --reference-flags=as-built
  says 'this kernel has no build system'
}
