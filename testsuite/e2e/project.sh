#!/usr/bin/env bash

gcc=(--cc gcc-12 --flags=-O3)

# library FOLDER: extend.c, which GCC 12 vectorises wrongly at its line 3, a harmless sum.c, and check.c.
library() {
  mkdir -p "$1"
  echo 'void extend(unsigned long *v, int count); unsigned long sum(const unsigned long *v, int count);' >"$1/series.h"
  cat >"$1/extend.c" <<'END'
#include "series.h"
void extend(unsigned long *v, int count) {
  for (int g = 0; g < count; g++)
    for (int i = 0; i < 3; i++)
      v[g * 3 + i + 4] = v[g * 3 + i] + 7;
}
END
  cat >"$1/sum.c" <<'END'
#include "series.h"
unsigned long sum(const unsigned long *v, int count) {
  unsigned long total = 0;
  for (int i = 0; i < count; i++) total += v[i];
  return total;
}
END
  cat >"$1/check.c" <<'END'
#include <stdio.h>
#include "series.h"
unsigned long series[64];
int main(void) {
  extend(series, 16);
  printf("%lu\n", sum(series, 52));
  return sum(series, 52) != 2184;
}
END
}

# made FOLDER [LINE...]: a makefile for all its sources, and a manifest beside the folder.
# shellcheck disable=SC2016
made() {
  printf '%s\n' 'CC = gcc' 'CFLAGS = -O2 -Werror' 'check: check.o libseries.a ; $(CC) $(CFLAGS) $^ $(LIBS) -o $@' \
    'libseries.a: $(filter-out check.o,$(patsubst %.c,%.o,$(wildcard *.c))) ; $(AR) rcs $@ $^' "${@:2}" >"$1/Makefile"
  echo "{\"directory\": \"$1\", \"build\": [\"make\"], \"run\": [\"./check\"]}" >"$1.kernel.json"
}

state_of() { find "$1" -printf '%p %s %T@\n' | sort; }

# A compiler that writes down each of its compilations.
counting_compiler() { script count-gcc "case \" \$* \" in *' -c '*) echo \"\$*\" >>'$PWD/calls' ;; esac; exec gcc-12 \"\$@\""; }

test_make_with_stale_objects_is_built_anew_and_left_as_it_was() {
  library lib
  made lib
  make -sC lib
  echo kept >outside.txt
  ln -s ../outside.txt lib/log.txt
  ln -s "$PWD/lib/sum.c" lib/absolute
  echo '{"directory": "lib", "build": "make && touch log.txt absolute", "run": "./check"}' >lib.kernel.json
  before=$(state_of lib && state_of outside.txt)
  runs 1 lib.kernel.json "${gcc[@]}" --flags=-O1
  fits report report.json
  fits manifest lib.kernel.json
  holds '[.cells[].status] == ["diverged", "match"] and .notes == []'
  [ "$(state_of lib && state_of outside.txt)" = "$before" ]
  [ "$(bash -c "$(jq -r '.references[0].commands[0]' report.json)")" = 2184 ]
  ! bash -c "$(jq -r '.cells[0].commands[0]' report.json)" || fail "the cell's command does not show the fault"
}

test_the_cells_flags_replace_the_level_and_objects_are_cached() {
  library lib
  made lib 'extend.o: CFLAGS += -fno-tree-vectorize -msse4.1 -ffast-math -MMD'
  counting_compiler
  runs 0 lib.kernel.json --cc ./count-gcc --flags=-O3
  grep -- ' -c extend.c' calls | grep -- -O3 | grep -- -fno-tree-vectorize | grep -q -- -msse4.1
  ! grep -- '-O2\|-ffast-math' calls || fail "the project's own optimisation stays"
  rm calls
  runs 0 lib.kernel.json --cc ./count-gcc --flags=-O3
  [ ! -e calls ]
  echo 'int more;' >>lib/sum.c
  runs 0 lib.kernel.json --cc ./count-gcc --flags=-O3
  [ "$(grep -o -- ' -c [a-z]*\.c ' calls | xargs)" = '-c sum.c -c sum.c' ]
}

test_a_changed_or_shadowed_header_is_never_served_from_the_cache() {
  mkdir -p p/first p/second
  echo '#define VALUE 0' >p/second/value.h
  program p/check.c 'printf("%d\n", OPT * VALUE);'
  sed -i '1i #include "value.h"' p/check.c
  echo '{"directory": "p", "build": "wrongcode-cc -Ifirst -Isecond check.c -o check", "run": "./check"}' >p.kernel.json
  one 0 p.kernel.json
  echo '#define VALUE 1' >p/second/value.h
  one 1 p.kernel.json
  echo '#define VALUE 0' >p/first/value.h
  one 0 p.kernel.json
}

test_what_tests_nothing_is_an_error() {
  library lib
  echo '{"directory": "lib", "build": ["gcc-12", "-O3", "check.c", "sum.c", "extend.c"], "run": ["./a.out"]}' >k.kernel.json
  runs 2 k.kernel.json "${gcc[@]}"
  says "compiled nothing through \$CC"
  holds '.summary.match == 0'
  echo '{"directory": "lib", "build": ["make", "nothing"], "run": ["true"]}' >k.kernel.json
  runs 2 k.kernel.json "${gcc[@]}"
  says "No rule to make target 'nothing'"
  made lib
  echo 'int broken = ;' >>lib/sum.c
  runs 2 lib.kernel.json "${gcc[@]}"
  says "/lib/sum.c:7:"
  touch lib/CMakeCache.txt
  runs 2 lib.kernel.json "${gcc[@]}"
  says 'would write to it'
  echo '{"build": "make | tee log", "run": "x"}' >k.kernel.json
  runs 2 k.kernel.json
  says 'is not given to a shell'
  echo '{"build": "make"}' >k.kernel.json
  runs 2 k.kernel.json
  says 'needs the command that tests it'
}

test_prebuilt_libraries_and_the_x87_keep_the_compiler_from_being_blamed() {
  library lib
  gcc-12 -c lib/sum.c && ar rcs lib/libsum.a sum.o && rm lib/sum.c
  made lib 'LIBS = -L. -lsum -lm' 'extend.o: CFLAGS += -mfpmath=387'
  exits 1 run lib.kernel.json "${gcc[@]}" --json report.json
  holds '.notes[0] | endswith("not tested: libsum.a")'
  holds '.findings[0] | .verdict == "undetermined" and any(.evidence[]; .check == "prebuilt library")'
  holds '.findings[0].evidence | any(.result == "doubt" and (.message | test("lib/extend.c.* x87")))'
}

test_a_miscompile_in_a_shared_library_under_cmake_and_ctest() {
  library lib
  cd lib || exit
  echo 'struct shape { int sides; }; int main() { shape s{0}; return s.sides; }' >one.cpp
  echo 'struct shape { double area; }; int main() { shape s{0}; return s.area != 0; }' >two.cpp
  printf '%s\n' 'cmake_minimum_required(VERSION 3.20)' 'project(series C)' 'enable_testing()' \
    'add_library(series SHARED extend.c sum.c)' 'add_executable(check check.c)' 'target_link_libraries(check series)' \
    'target_precompile_headers(series PRIVATE series.h)' 'add_test(NAME check COMMAND check)' \
    'set_source_files_properties(one.cpp two.cpp PROPERTIES LANGUAGE C COMPILE_OPTIONS -xc++)' \
    'add_executable(one one.cpp)' 'add_executable(two two.cpp)' >CMakeLists.txt
  export CMAKE_GENERATOR=Ninja
  cmake -B wrongcode-build >/dev/null
  exits 0 init
  exits 2 init
  exits 1 run . "${gcc[@]}" --json report.json
  holds '[.findings[].verdict] == ["miscompile"] and (.cells | length) == 1'
}

test_a_test_runner_cannot_hide_a_witness() {
  library lib
  made lib 'CFLAGS += -fno-sanitize=undefined -w'
  echo '{"directory": "lib", "build": "make", "run": ["sh", "-c", "env -i ./check 2>/dev/null"]}' >lib.kernel.json
  cp lib/sum.c sum.c
  while IFS='|' read -r kind fault; do
    sed "5s/^/$fault/" sum.c >lib/sum.c
    exits 1 run lib.kernel.json "${gcc[@]}" --json report.json
    holds ".findings[0].also_found[0] | .kind == \"$kind\" and .location.file == \"lib/sum.c\" and .location.line == 5"
    bash -c "$(jq -r '.findings[0].also_found[0].commands[0]' report.json)" 2>&1 | grep -qF "$PWD/lib/sum.c" || [ "${PIPESTATUS[1]}" = 0 ]
  done <<'END'
signed-overflow|volatile int big = 2147483647; big += count;
out-of-bounds|volatile unsigned long past = v[count + 12];
strict-aliasing|volatile double seen = *(const double *)v;
END
  sed '5s/^/volatile int big = 2147483647; big += count;/' sum.c >lib/sum.c
  exits 0 replay lib.kernel.json --cc gcc-12 --flags=-fsanitize=address,undefined --env ASAN_OPTIONS=detect_leaks=0
  says 'runtime error: signed integer overflow'
}

test_a_fault_in_another_program_does_not_take_the_blame() {
  library lib
  mkdir lib/tools
  echo 'int main(int argc, char **argv) { volatile int big = 2147483647; big += argc; return 0; }' >lib/tools/generate.c
  made lib 'check.o: | tools/generate' 'sum.o: | generated' 'generated: tools/generate ; tools/generate'
  exits 1 run lib.kernel.json "${gcc[@]}" --json report.json
  holds '.findings[0].verdict == "miscompile"'
  holds '.findings[0].location.file == "lib/extend.c"'
}

# shellcheck disable=SC2016
test_what_an_earlier_build_left_is_never_taken_for_the_cells() {
  library p/lib
  mv p/lib/check.c p
  printf '%s\n' "TOP = $PWD/p" 'check: check.c lib/libseries.a ; $(CC) -Ilib $^ -o $(TOP)/$@' \
    'lib/libseries.a: ; cd lib && $(CC) -c *.c && ar rcs libseries.a *.o' >p/Makefile
  make -sC p
  before=$(state_of p)
  echo '{"directory": "p", "build": "make", "run": "./check"}' >p.kernel.json
  runs 1 p.kernel.json "${gcc[@]}"
  [ "$(state_of p)" = "$before" ]
  program p/tool.c ''
  echo '{"directory": "p", "build": "make tool", "run": "./check"}' >p.kernel.json
  runs 2 p.kernel.json "${gcc[@]}"
  says 'starts check, which was not built through'
  echo '{"directory": "p", "build": "make tool", "run": "true"}' >p.kernel.json
  runs 2 p.kernel.json "${gcc[@]}"
  says 'starts none of the programs that it builds'
}

test_assembly_is_not_cached_and_a_folder_may_be_called_conftest() {
  mkdir -p p/conftest
  printf '.data\n.globl value\nvalue: .include "value.inc"\n.section .note.GNU-stack,""\n' >p/value.S
  program p/conftest/check.c 'extern int value; return OPT * value;'
  echo '{"directory": "p", "build": "wrongcode-cc conftest/check.c value.S -o check", "run": "./check"}' >p.kernel.json
  echo '.long 0' >p/value.inc
  one 0 p.kernel.json
  holds '.notes[0] | endswith("not tested: value.S")'
  echo '.long 1' >p/value.inc
  one 1 p.kernel.json
}

test_googletest_under_ctest_with_its_timings_ignored() {
  mkdir p
  cat >p/check.cpp <<'END'
#include <gtest/gtest.h>
TEST(Clock, Moves) { usleep(getpid() % 30 * 1000); }
END
  echo 'add_test(check ./check)' >p/CTestTestfile.cmake
  cat >p.kernel.json <<'END'
{"directory": "p", "build": "wrongcode-c++ check.cpp -lgtest_main -lgtest -o check", "run": "ctest -V",
 "ignore": ["\\(\\d+ ms( total)?\\)", "\\s+[0-9.]+ sec"]}
END
  one 0 p.kernel.json
  holds '.notes == ["p.kernel.json uses prebuilt libraries, programs or assembly, which were not tested: -lgtest, -lgtest_main"]'
}

test_cmake_finds_the_archiver_that_reads_clangs_bitcode() {
  library lib
  printf '%s\n' 'cmake_minimum_required(VERSION 3.20)' 'project(series C)' 'add_library(series extend.c sum.c)' \
    'add_executable(check check.c)' 'target_link_libraries(check series)' >lib/CMakeLists.txt
  echo '{"directory": "lib", "build": "cmake -GNinja . && ninja", "run": "./check"}' >lib.kernel.json
  runs 0 lib.kernel.json --cc clang-19 --flags='-O2 -flto'
  holds '.notes == []'
}

test_meson_and_autotools_from_init() {
  library mesonic
  library automatic
  cd mesonic || exit
  echo "project('series', 'c')
test('check', executable('check', 'check.c', link_with: static_library('series', 'extend.c', 'sum.c')))" >meson.build
  exits 0 init
  runs 1 mesonic.kernel.json "${gcc[@]}"
  never_says 'prebuilt'
  cd ../automatic || exit
  printf '%s\n' 'AC_INIT(series, 1)' 'AM_INIT_AUTOMAKE(foreign)' AC_PROG_CC 'AC_CONFIG_FILES(Makefile)' AC_OUTPUT >configure.ac
  printf '%s\n' 'check_PROGRAMS = series' 'series_SOURCES = check.c extend.c sum.c' 'TESTS = series' >Makefile.am
  autoreconf --install 2>/dev/null
  exits 0 init
  runs 1 automatic.kernel.json "${gcc[@]}"
  holds '.cells[0].ending == "status 2" and .references[0].ending == "status 0"'
}

# configured LINE: a project whose configure script ends in LINE, and adds a line to ../configured when it runs.
configured() {
  library .
  script configure "echo >>${PWD%/*}/configured; echo 'check: check.o extend.o sum.o' >Makefile; ln -s series.h link.h; $1"
  echo '{"build": "./configure && make && test -L link.h", "run": "./check"}' >p.kernel.json
  rm -f ../configured
  runs 1 p.kernel.json "${gcc[@]}" --flags=-O1 --flags=-O2 -j 1
  holds '.summary | .match == 2 and .diverged == 1'
}

test_a_project_is_configured_once_unless_that_depends_on_the_cell() {
  # shellcheck disable=SC2016
  configured '$CC --version; echo "int i;" >conftest.c; $CC -c conftest.c'
  # The reference's flags for feature tests are not the cells'.
  [ "$(wc -l <../configured)" -le 2 ] || fail "configured again"
  # shellcheck disable=SC2016
  configured '$CC -E sum.c >sum.i'
  [ "$(wc -l <../configured)" -ge 4 ] || fail "a cell got what was preprocessed for another"
  configured 'mkdir ../beside'
  [ "$(wc -l <../configured)" -ge 4 ] || fail "a cell lacked what is beside the tree"
  configured 'rm p.kernel.json'
  [ "$(wc -l <../configured)" -ge 4 ] || fail "a cell kept a file that configure removes"
}

test_a_cross_build_runs_its_programs_under_the_runner() {
  mkdir p
  program p/check.c '#ifndef __aarch64__
#error
#endif
printf("%d %s\n", OPT, argv[1]);'
  # shellcheck disable=SC2016
  echo 'test: check ; @mv check moved; ./moved $$(uname -m)' >p/Makefile
  echo '{"directory": "p", "run": ["make", "-s", "test"]}' >p.kernel.json
  one 1 p.kernel.json --target aarch64
  holds '.findings[0].difference.first[0].actual | test("^1( aarch64)?$")'
  [ "$(bash -c "$(jq -r '.cells[0].commands[0]' report.json)")" = '1 aarch64' ]
}

test_bisect_finds_the_file_among_many_compiling_none_thrice() {
  library lib
  for i in $(seq 20); do echo "int filler$i(int x) { return x + $i; }" >"lib/filler$i.c"; done
  made lib
  counting_compiler
  exits 0 bisect lib.kernel.json --cc ./count-gcc --flags=-O3 --files-only --json report.json
  fits bisect report.json
  holds '.files | .guilty == ["lib/extend.c"] and .among == 23 and .runs <= 10'
  [ "$(grep -o -- ' -c [a-z0-9]*\.c ' calls | sort | uniq -c | sort -n | awk 'END { print $1 }')" = 2 ]
}

test_bisect_finds_files_that_only_fail_together() {
  for name in a b c; do printf 'int %s(void) {\n#ifdef __OPTIMIZE__\nreturn 1;\n#endif\nreturn 0; }\n' $name >$name.c; done
  echo 'int a(void), b(void), c(void); int main(void) { return a() && c(); }' >main.c
  echo '{"sources": ["a.c", "b.c", "c.c", "main.c"]}' >k.kernel.json
  exits 0 bisect k.kernel.json "${gcc[@]}" --files-only
  says 'a.c, c.c, together'
}

test_as_built_is_judged_bisected_and_reduced() {
  library lib
  made lib 'extend.o: CFLAGS += -O3' 'extend.o: configured' 'configured: ; echo >>series.h'
  exits 1 run lib.kernel.json --cc gcc-12 --flags=as-built --json run.json
  holds '.findings[0].verdict == "miscompile"' run.json
  exits 0 bisect run.json --json report.json
  fits bisect report.json
  holds '.files.guilty == ["lib/extend.c"] and .pass.name == "vect"'
  holds '.location | .file == "lib/extend.c" and .function == "extend" and .line == 3'
  holds '.workaround.source.file == "lib/extend.c"'
  exits 0 reduce run.json -o small.c --time 3
  gcc-12 -O0 small.c -o right && gcc-12 -O3 small.c -o wrong
  [ "$(./right; echo $?)" != "$(./wrong; echo $?)" ]
  runs 2 lib/check.c --cc gcc-12 --flags=as-built
  says 'has no build system'
}

test_a_compiler_crash_in_a_project() {
  library lib
  made lib
  echo 'int crash_here;' >>lib/sum.c
  # shellcheck disable=SC2016
  script crashing-gcc 'for word; do case "$*:$word" in *-O3*:*.c) gcc-12 -E "$word" 2>&1 | grep -q crash_here &&
    echo "sum.c:1:1: internal compiler error: in fold" >&2 && exit 1 ;; esac; done; exec gcc-12 "$@"'
  exits 1 run lib.kernel.json --cc ./crashing-gcc --flags=-O3 --json report.json
  holds '.findings[0].verdict == "compiler-crash"'
  exits 0 bisect lib.kernel.json --cc ./crashing-gcc --flags=-O3 --files-only
  says 'lib/sum.c (of 3'
  exits 0 reduce lib.kernel.json --cc ./crashing-gcc --flags=-O3 --time 1 -o small.c --json report.json
}

test_a_status_that_differs_steadily_is_judged_though_the_output_varies() {
  miscompiled k.c 'printf("took %ld ns\n", (clock_gettime(CLOCK_MONOTONIC, &now), now.tv_nsec));'
  sed -i -e '1i #include <time.h>\nstruct timespec now;' -e '$s/}/return series[51] != 84; }/' k.c
  exits 1 run k.c "${gcc[@]}" --json report.json
  holds '.findings[0] | .verdict == "miscompile" and any(.evidence[]; .kind == "steady-ending")'
}
