#!/usr/bin/env bash

not_a_match() { holds '.summary.match == 0 and (.untested | length) > 0' && says "$1" && says '--allow-skipped'; }

test_a_cell_that_is_not_optimised_is_no_match() {
  miscompiled k.c
  for flags in '' '-ftree-vectorize -funroll-loops' '-g -ffast-math'; do
    runs 2 k.c --cc gcc-12 --flags="$flags"
    not_a_match 'name a level'
  done
  fits report report.json
  runs 2 k.c --cc gcc-12 --flags= --allow-skipped
  printf '\xef\xbb\xbf-O0\r\n' >inner.rsp && echo '-DA @inner.rsp' >outer.rsp
  runs 2 k.c --cc clang-19 --flags='-O3 @outer.rsp' --flags=-O1
  says 'the last -O decides'
  runs 0 k.c --cc clang-19 --flags='-O3 @outer.rsp' --flags=-O1 --allow-skipped
  holds '[.cells[].status] == ["skipped", "match"] and .errors == []'
  script lazy-gcc 'exec gcc-12 "$@" -O0'
  runs 2 k.c --cc ./lazy-gcc --flags='-O3 -g'
  not_a_match 'sets -O0'
  script eager-gcc 'exec gcc-12 -O3 "$@"'
  runs 1 k.c --cc ./eager-gcc --flags=
}

test_a_cell_like_its_reference_is_fine_only_beside_others() {
  program k.c 'printf("%d\n", argc * 3);'
  runs 0 k.c --cc gcc-12 --flags=-O0 --flags=-O2 --require-all
  runs 0 k.c --cc gcc-12 --flags=-O1 --flags=-O0 --reference-flags=-O1
  runs 0 k.c --cc gcc-12 --flags=-O0 --reference-cc clang-19
  runs 2 k.c --cc gcc-12 --flags='-O0 -g'
  not_a_match 'same code'
  runs 2 k.c --cc gcc-12 --flags=-O2 --reference-flags=-O2 -- -g
  not_a_match 'same code'
}

test_a_pragma_or_an_attribute_that_optimises_the_reference() {
  miscompiled plain.c
  { echo '_Pragma("GCC optimize(3)")' && cat plain.c; } >pragma.c
  sed 's/noinline/noinline, optimize("O3")/' plain.c >attribute.c
  for kernel in pragma.c attribute.c; do
    runs 2 $kernel --cc gcc-12 --flags=-O3
    not_a_match 'optimised in its reference'
    runs 1 $kernel --cc gcc-12 --cc clang-19 --flags=-O3
  done
  program fine.c 'puts("fine");' && sed -i '1i #pragma GCC optimize("O2")' fine.c
  runs 0 fine.c --cc gcc-12 --cc clang-19 --flags=-O3
  sed -i '1c #pragma GCC optimize("no-tree-vectorize")' fine.c
  runs 0 fine.c --cc gcc-12 --flags=-O3
}

test_a_pragma_that_turns_the_cell_off() {
  program k.c 'printf("%d\n", argc * 3);'
  sed -i '1i #ifdef __clang__\n#pragma clang optimize off\n#else\n#pragma GCC optimize("O0")\n#endif' k.c
  runs 2 k.c --cc gcc-12 --cc clang-19 --flags=-O2
  not_a_match 'turns optimisation off'
}

test_a_silent_kernel_whose_files_nobody_compares() {
  program k.c 'fprintf(fopen("result", "w"), "%d\n", OPT);'
  one 2 k.c
  not_a_match '--output result'
  one 1 k.c --output result
  one 2 k.c --output result --ignore '.*'
}

test_what_the_user_named_has_to_run() {
  program k.c 'puts("fine");'
  one 2 k.c --march x86-64 --march knl
  says 'no cell ran of --march knl'
  one 0 k.c --march x86-64 --march knl --allow-skipped
  says 'not tested: no cell ran of --march knl'
  one 2 k.c '--flags=-O2 -mavx512er'
  says 'no cell ran of --flags='
  echo '{"cc": "gcc-12", "flags": "-O2", "march": ["none", "knl"]}' >own.json
  runs 2 k.c --config own.json
  exits 0 merge report.json --allow-skipped
  one 2 k.c --allow-skipped --require-all

  mkdir more && cp k.c more/wide.c && sed -i '1i // wrongcode: flags -mavx512er' more/wide.c
  one 2 k.c more
  says 'no cell ran of more/wide.c'
  exits 2 check k.c more --cc gcc-12
  says 'no cell ran of more/wide.c'
  sed -i '1c // wrongcode: requires sve' more/wide.c
  one 0 k.c more
  sed -i '1c // wrongcode: targets riscv64' more/wide.c
  one 0 k.c more
}

test_a_cell_that_fails_as_its_reference_does_is_no_pass() {
  program k.c '#ifdef __SSE4_2__
abort();
#endif'
  one 2 k.c --march x86-64 --march x86-64-v2
  says 'and so does its reference'
}

test_standard_error_counts_when_it_is_all_there_is() {
  program wrong.c 'if (OPT) fputs("mismatch\n", stderr);'
  one 1 wrong.c
  holds '.findings[0].difference.output == "stderr"'
  program total.c 'fprintf(stderr, "total %d s\n", OPT);'
  one 1 total.c
  one 2 total.c --ignore '.*'
  program timed.c 'fprintf(stderr, "took %d.5 ms\n", getpid());'
  program logged.c 'puts("result"); fprintf(stderr, "%d\n", OPT);'
  program busy.c 'fprintf(stderr, "process %d\nsum %d\n", getpid(), OPT * (argc - 1));'
  one 0 timed.c logged.c busy.c
  one 1 busy.c --arg 1
  program tagged.c 'fprintf(stderr, "[pid %d] sum=%d, %d ms\n", getpid(), OPT * (argc - 1), OPT);'
  one 0 tagged.c
  one 1 tagged.c --arg 1 --no-triage
  miscompiled k.c && sed -i 's/printf(/fprintf(stderr, /' k.c
  exits 1 run k.c --cc gcc-12 --flags=-O3 --json report.json
  holds '.findings[0].verdict == "miscompile"'
  exits 0 report report.json --format upstream -o draft --time 5
  status=0 && (cd draft && sh reproduce.sh) || status=$?
  [ $status = 1 ]
}

test_a_declared_output_counts_under_compare_status() {
  program k.c 'printf("%d\n", OPT); if (argc > 1) fprintf(fopen("out", "w"), "%d\n", OPT * atoi(argv[1]));'
  one 0 k.c --compare status --output out --arg 0
  one 1 k.c --compare status --output out --arg 1
  one 2 k.c --compare status --output out
}

test_options_that_cannot_fail_are_refused() {
  miscompiled k.c
  runs 2 k.c --cc gcc-12 --flags=-O3 --fail-on miscompile,compiler-crash
  says 'can never fail'
  runs 1 k.c --cc gcc-12 --flags=-O3 --fail-on miscompile,undetermined
  runs 2 k.c --cc gcc-12 --flags=-O3 --ignore '.*'
  not_a_match 'nothing that --ignore leaves'
  exits 2 hunt --cc gcc-12 --flags=-ftree-vectorize --time 2 -o found
  says 'name a level'
}

test_a_filter_that_leaves_no_test() {
  printf '#include <gtest/gtest.h>\nTEST(Sum, Adds) { EXPECT_EQ(1 + 1, 2); }\n' >k.cpp
  one 0 . --compare status --arg --gtest_filter='Sum.*' -- -lgtest_main -lgtest
  one 2 k.cpp --compare status --arg --gtest_filter='Smu.*' -- -lgtest_main -lgtest
  not_a_match 'runs no test'
  one 2 k.cpp --compare status --arg --gtest_filter='Smu.*' --arg --gtest_brief=1 -- -lgtest_main -lgtest
  echo 'add_test(k ./k --gtest_filter=Smu.*)' >CTestTestfile.cmake
  echo '{"build": "wrongcode-c++ k.cpp -lgtest_main -lgtest -o k", "run": "ctest", "compare": "status"}' >p.kernel.json
  one 2 p.kernel.json
  not_a_match 'runs no test'
}

test_linked_folders_are_followed_once() {
  mkdir tests common
  program tests/a.c 'puts("fine");'
  program common/b.c 'printf("%d\n", OPT);'
  program outside.c 'no C'
  ln -s ../common tests/common && ln -s ../tests common/back && ln -s .. tests/up
  one 1 tests
  holds '[.kernels[].kernel] == ["tests/a.c", "tests/common/b.c"] and .errors == []'
}

test_a_directive_in_a_header_is_not_passed_over() {
  mkdir include && printf '#ifndef SETUP\n// wrongcode: arg all\n#endif\n' >include/setup.h
  program k.c 'printf("%d\n", OPT * (argc - 1));' && sed -i '1i #include <setup.h>' k.c
  for _ in cold warm; do
    one 2 k.c -- -Iinclude
    not_a_match "include/setup.h, whose directive 'arg all'"
  done
  echo '// wrongcode: arg all' >>k.c
  one 1 k.c -- -Iinclude
}
