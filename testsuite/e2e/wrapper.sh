#!/usr/bin/env bash
# A project has to configure, compile and link through the wrapper as it does without it.
# shellcheck disable=SC2016

sources() {
  mkdir p
  echo 'int twice(int x);' >p/lib.h
  printf '#include "lib.h"\nint twice(int x) { return 2 * x; }\n' >p/lib.c
  printf '#include "lib.h"\n#include <stdio.h>\nint main(void) { puts(__FILE__); return twice(2) - 4; }\n' >p/main.c
}

# Those that read one of the project's files, without what the wrapper adds at their end for
# <wrongcode/kernel.h> and for its cache.
commands_in() {
  grep -E '(lib|main|pch)\.[cho]' "$1" | grep -v 'conftest\|LTOTest' |
    sed -E -e 's# -idirafter [^ ]*runtime/include.*##' -e 's#-MMD#-MD#' -e "s#$PWD/plain|${WRONGCODE_CACHE_DIR:?}[^ ]*/tree#TOP#g" |
    sort -u
}

# builds_alike COMPILER BUILD RUN
builds_alike() {
  local c=$1 cxx=${1/gcc/g++}
  mkdir -p logging && rm -rf plain ./*.log "${WRONGCODE_CACHE_DIR:?}"
  for name in "$c" "${cxx/clang/clang++}"; do
    script "logging/$name" "echo \"$name \$*\" >>'$PWD/calls.log'; exec $name \"\$@\""
  done
  cp -a p plain
  (cd plain && CC=$PWD/../logging/$c CXX=$PWD/../logging/${cxx/clang/clang++} sh -c "$2 && $3") >plain.txt 2>&1 ||
    fail "$(cat plain.txt)"
  mv calls.log plain.log
  jq -n --arg build "$2" --arg run "$3" '{directory: "p", build: ["sh", "-c", $build], run: ["sh", "-c", $run]}' >p.kernel.json
  runs 0 p.kernel.json --cc "logging/$c" --flags=as-built
  holds '.notes == []'
  [ "$(commands_in plain.log | grep -c -- ' -O[1-3]')" -ge 2 ]
  # The wrapped build's log holds its reference's commands too.
  diff <(commands_in plain.log | grep -- ' -O[1-3]') <(commands_in calls.log | grep -- ' -O[1-3]')
  ! comm -23 <(commands_in plain.log) <(commands_in calls.log) | grep . || fail 'those were changed'
}

test_make() {
  sources && echo '-DFROM_FILE' >p/flags.rsp
  printf '%s\n' 'CFLAGS = -O2 -g0 -Werror -MMD -MP $(if $(findstring clang,$(CC)),-fvectorize,-ftree-pre)' \
    'main: main.c lib.o lib.h ; $(CC) $(CFLAGS) -s @flags.rsp main.c lib.o -o $@' >p/Makefile
  builds_alike gcc-12 make ./main
  builds_alike clang-19 make ./main
  grep -q -- -fvectorize calls.log
}

test_cmake_with_lto_and_a_precompiled_header() {
  sources
  printf '%s\n' 'cmake_minimum_required(VERSION 3.20)' 'project(p C)' 'include(CheckIPOSupported)' \
    'check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION)' 'add_library(lib lib.c)' \
    'add_executable(main main.c)' 'target_link_libraries(main lib)' 'target_precompile_headers(main PRIVATE lib.h)' >p/CMakeLists.txt
  for compiler in gcc-12 clang-19; do
    builds_alike $compiler 'cmake -GNinja -B b -DCMAKE_BUILD_TYPE=Release && ninja -C b' b/main
    grep -q -- '-flto.*main\.c' calls.log
  done
}

test_meson_with_a_precompiled_header() {
  sources && mkdir p/pch && echo '#include <stdlib.h>' >p/pch/pch.h && sed -i 's/- 4/- abs(4) + EXIT_SUCCESS/' p/main.c
  echo "project('p', 'c')
executable('main', 'main.c', c_pch: 'pch/pch.h', link_with: shared_library('lib', 'lib.c'))" >p/meson.build
  for compiler in gcc-12 clang-19; do
    builds_alike $compiler 'meson setup b --buildtype=release && ninja -C b' b/main
  done
}

test_autotools_with_libtool() {
  sources && mv p/lib.c p/lib.cpp && echo 'extern "C"' | cat - p/lib.h >p/cxx.h && sed -i 's/lib\.h/cxx.h/' p/lib.cpp
  printf '%s\n' 'AC_INIT(p, 1)' 'AM_INIT_AUTOMAKE(foreign)' AC_PROG_CC AC_PROG_CXX LT_INIT 'AC_CONFIG_FILES(Makefile)' \
    AC_OUTPUT >p/configure.ac
  printf '%s\n' 'lib_LTLIBRARIES = libtwice.la' 'libtwice_la_SOURCES = lib.cpp' 'bin_PROGRAMS = main' \
    'main_SOURCES = main.c' 'main_LDADD = libtwice.la' >p/Makefile.am
  (cd p && autoreconf --install 2>/dev/null >&2)
  builds_alike gcc-12 './configure && make' ./main
  grep -q -- '-nostdlib.*crti\.o.*-lgcc_s' calls.log
}

test_setuptools() {
  sources
  cat >p/main.c <<'END'
#include <Python.h>
#include "lib.h"
static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "twice"};
PyMODINIT_FUNC PyInit_twice(void) {
  PyObject *module = PyModule_Create(&definition);
  PyModule_AddIntConstant(module, "four", twice(2));
  return module;
}
END
  printf '%s\n' 'import setuptools' \
    'setuptools.setup(name="p", ext_modules=[setuptools.Extension("twice", ["main.c", "lib.c"])], py_modules=[])' >p/setup.py
  printf '%s\n' 'import twice, unittest' 'class Test(unittest.TestCase):' '  def test(self): assert twice.four == 4' >p/test_twice.py
  builds_alike gcc-12 '/usr/bin/python3 setup.py build_ext --inplace' '/usr/bin/python3 -m unittest'
}

test_a_projects_own_configure_script_gets_the_compilers_answers() {
  sources
  script p/configure 'echo "int f(void) { int unused; return 0; }" >try.c
$CC -Wall -Werror -c try.c 2>/dev/null && echo passes-Werror
[ -z "$($CC -Wall -c try.c 2>&1)" ] && echo no-warning
rm -f try.c try.o'
  echo '{"directory": "p", "build": ["sh", "-c", "./configure >answers; $CC -O2 main.c lib.c"], "run": ["sh", "-c", "./a.out; ! grep . answers"]}' >p.kernel.json
  runs 0 p.kernel.json --cc gcc-12 --flags=as-built --flags=-O3
}

test_each_flag_reaches_the_compiler_with_its_value() {
  sources && sed -i 's/- 4/- FOUR/' p/main.c && echo -DFOUR=4 >p/inner.rsp && echo @inner.rsp >p/outer.rsp
  echo '{"directory": "p", "build": "make", "run": "./main"}' >p.kernel.json
  for flags in '-MJ main.json -DFOUR=4' @outer.rsp '--define-macro FOUR=4'; do
    echo "main: main.c lib.c lib.h ; \$(CC) $flags -c main.c && \$(CC) main.o lib.c -o \$@" >p/Makefile
    runs 0 p.kernel.json --cc clang-19 --flags=-O2
  done
  echo 'main: main.c lib.c lib.h ; $(CC) @outer.rsp -o $@ $^' >p/Makefile
  one 0 p.kernel.json
}

test_flags_in_a_makefiles_own_compiler_are_kept() {
  sources && sed -i 's/- 4/- FOUR - NONE/' p/main.c
  printf '%s\n' 'N = 4' 'CC = ccache gcc -O3 -DFOUR=$(N) # the usual' 'CC += -DNONE=0' 'ifdef MAC' 'CC = cc -arch arm64' endif \
    'main: main.o lib.o' >p/Makefile
  echo '{"directory": "p", "build": "make", "run": "./main"}' >p.kernel.json
  runs 0 p.kernel.json --cc gcc-12 --flags=as-built
}

test_each_makefile_keeps_its_own_idea_of_the_compiler() {
  mkdir -p p/src
  printf '#include <iostream>\nint main() { std::cout << FROM_VARIABLE + FOR_GCC; }\n' >p/src/main.cpp
  echo 'all: ; $(MAKE) -C src' >p/Makefile
  printf '%s\n' 'DEFS = -DFROM_VARIABLE=1' 'CC = g++ $(DEFS)' >p/config.mk
  printf '%s\n' 'include ../config.mk' 'ifeq ($(firstword $(CC)),g++)' 'N = 1' 'else' 'N = 0' endif \
    'main: ; $(CC) -DFOR_GCC=$(N) main.cpp -o $@' >p/src/Makefile
  echo '{"directory": "p", "build": "make", "run": "src/main"}' >p.kernel.json
  exits 0 replay p.kernel.json --cc gcc-12 --flags=-O2
  [ "$(cat ../out)" = 2 ] || fail 'the flags for GCC were lost'
  exits 0 replay p.kernel.json --cc clang-19 --flags=-O2
  [ "$(cat ../out)" = 1 ] || fail 'Clang got the flags for GCC'
}

test_a_test_finds_its_data_by_the_path_of_its_source() {
  mkdir p && program p/main.c 'return chdir("/") || !fopen(__FILE__, "r") || !fputs(__FILE__, fopen(argv[1], "w"));'
  echo '{"directory": "p", "build": ["sh", "-c", "$CC $PWD/main.c"], "run": ["sh", "-c", "./a.out $PWD/out"], "output": "out"}' >p.kernel.json
  for _ in cold warm; do
    runs 0 p.kernel.json --cc gcc-12 --flags=-O1 --flags=-O2 --flags=-O3 -j2
  done
}
