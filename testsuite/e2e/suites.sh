#!/usr/bin/env bash
# A project's results, test by test.

gcc=(--cc gcc-12 --flags=-O2)
finding() { holds "[.findings[] | [.verdict, .kind, .location.function, .tests]] == $1"; }

# library: p/lib.c, whose `wraps` is 1 unoptimised and 0 optimised, and whose `hash` overflows without harm.
library() {
  mkdir -p p
  cat >p/lib.c <<'END'
#include "lib.h"
int wraps(int x) {
  int next = x + 100;
  return next < x;
}
int hash(const char *text) {
  int sum = 7;
  while (*text) sum = sum * 31 + *text++;
  return sum;
}
END
  cat >p/lib.h <<'END'
#ifdef __cplusplus
extern "C" {
#endif
int wraps(int x), hash(const char *text);
#ifdef __cplusplus
}
#endif
#define MOST 2147483647
END
}

# one_of_three: p/check.c, whose argument chooses a test: "wraps", "hash" or "broken".
one_of_three() {
  library
  program p/check.c 'return *argv[1] == 119 ? !wraps(MOST) : *argv[1] == 104 ? !hash("a long enough text") : 1;'
  sed -i '1i #include "lib.h"' p/check.c
}

# manifest BUILD RUN [MORE]: each is JSON.
manifest() { echo "{\"directory\": \"p\", \"build\": $1, \"run\": $2${3:+, $3}}" >p.kernel.json; }

googletest() {
  library
  cat >p/check.cpp <<END
#include "lib.h"
#include <gtest/gtest.h>
TEST(Lib, Hashes) { usleep(getpid() % 20 * 1000); EXPECT_NE(hash("a long enough text"), 0); }
$1
END
  manifest '"wrongcode-cc -c lib.c && wrongcode-c++ check.cpp lib.o -lgtest_main -lgtest -o check"' "${2:-\"./check\"}"
}

test_googletest_needs_no_pattern_for_its_timings_and_a_finding_names_its_test() {
  googletest 'TEST(Lib, Wraps) { EXPECT_TRUE(wraps(MOST)); }'
  runs 0 p.kernel.json --cc gcc-12 --flags='-O2 -fwrapv'
  exits 1 run p.kernel.json "${gcc[@]}" --json report.json
  fits report report.json
  finding '[["undefined-behavior", "signed-overflow", "wraps", ["Lib.Wraps"]]]'
  holds '.findings[0] | .location.line == 3 and .also_found == []'
  says 'Test: Lib.Wraps'
  says 'Value of: wraps(2147483647)'
  for format in junit sarif github html markdown; do
    exits 0 report report.json --format "$format"
    says Lib.Wraps
    says 'lib.c'
  done
}

test_a_command_that_hides_a_failure_hides_no_finding() {
  googletest 'TEST(Lib, Wraps) { EXPECT_TRUE(wraps(MOST)); }' '["sh", "-c", "./check | cat"]'
  one 1 p.kernel.json --compare status
  holds '.findings[0] | .tests == ["Lib.Wraps"] and .difference.output == "tests"'
}

test_a_test_that_crashes_or_hangs_is_named() {
  googletest 'TEST(Lib, Ends) { while (!wraps(MOST)) if (getenv("HANG")) pause(); else abort(); } TEST(Lib, Later) {}'
  one 1 p.kernel.json
  holds '.findings[0].tests == ["Lib.Ends"]'
  one 1 p.kernel.json --env HANG=1 --timeout 1
  holds '.findings[0].tests == ["Lib.Ends"]'
}

test_a_crash_on_both_sides_leaves_the_later_tests_untested_whatever_a_baseline_says() {
  googletest 'TEST(Lib, Dies) { abort(); } TEST(Lib, Wraps) { EXPECT_TRUE(wraps(MOST)); }'
  echo "{\"entries\": [{\"kernel\": \"p.kernel.json\", \"family\": \"gcc\", \"target\": \"$(uname -m)\",
    \"verdict\": \"undetermined\", \"kind\": \"fails-in-reference\"}]}" >known.json
  one 2 p.kernel.json --baseline known.json
  says 'Lib.Dies, that crashes or hangs in the reference'
}

# tap LINES: a program that prints these, and whose OPT is 1 when it is optimised.
tap() {
  mkdir -p p
  program p/check.c "if (argc > 1) exit(1); $1"
  manifest '"wrongcode-cc check.c -o check"' '"./check"' '"compare": "status"'
}

test_skipped_tests_are_not_tested() {
  for lines in '1..0 # SKIP' '1..1\nok 1 # SKIP'; do
    tap "puts(\"$lines\");"
    one 2 p.kernel.json --allow-skipped
    says 'runs no test'
  done
  tap 'printf("1..2\nok 1 a%s\nok 2 b%s\n", OPT ? " # SKIP" : "", OPT ? "" : " # SKIP");'
  one 2 p.kernel.json
  says 'skips a, which its reference passes'
}

test_a_failure_whose_status_the_recipe_hides_is_no_pass() {
  for failure in 'abort()' 'puts("Test wraps ... FAIL")' 'puts("3 passed, 1 failed")'; do
    tap "if (OPT) $failure; else puts(\"4 passed, 0 failed\");"
    manifest '"wrongcode-cc check.c -o check"' '["sh", "-c", "./check; true"]' '"compare": "status"'
    one 2 p.kernel.json
    says 'which its reference does not'
  done
  tap 'printf("0 failed in %d.5 s, seed %d, at %p\n", OPT, getpid(), (void *)&argc);'
  one 0 p.kernel.json
  tap 'puts(OPT ? "not ok 1 - a" : "ok 1 - a");'
  one 1 p.kernel.json
}

test_a_script_that_passes_does_not_stand_for_programs_that_are_skipped() {
  tap 'return 77;'
  printf '%s\n' 'add_test(style true)' 'add_test(check ./check)' 'set_tests_properties(check PROPERTIES SKIP_RETURN_CODE 77)' >p/CTestTestfile.cmake
  manifest '"wrongcode-cc check.c -o check"' '"ctest"'
  one 2 p.kernel.json
  says 'skips every test that is one of its own programs'
}

test_every_way_of_failing_in_tap_is_compared() {
  for lines in 'if (OPT) puts("Bail out! no");' 'printf("not ok 2 b\n# got %d\n", OPT);' \
    'printf("%sok 2 b\n%sok 3 b\n", OPT ? "not " : "", OPT ? "" : "not ");' 'printf("    %sok 1 inner\n", OPT ? "not " : "");'; do
    tap "puts(\"1..3\\nok 1 a\"); $lines"
    one 1 p.kernel.json --allow-skipped
  done
  tap 'printf("1..2\nok 1 a\nnot ok 2 b\n# in process %d\n", OPT);'
  one 0 p.kernel.json --allow-skipped --ignore 'process \d+'
}

test_the_helpers_checks_see_sources_that_the_build_names_by_their_full_paths() {
  mkdir p
  printf '%s\n' '__attribute__((const, noinline)) int get(const int *p) { return *p; }' \
    'int main(void) { static int x; int before = get(&x); ++x; return get(&x) == before; }' >p/check.c
  # shellcheck disable=SC2016
  manifest '["sh", "-c", "$CC $PWD/check.c -o check"]' '"./check"'
  exits 1 run p.kernel.json "${gcc[@]}" --json report.json
  finding '[["undefined-behavior", "false-function-attribute", "get", []]]'
}

ctest_of() {
  one_of_three
  for name; do echo "add_test($name ./check $name)"; done >p/CTestTestfile.cmake
  manifest '"wrongcode-cc check.c lib.c -o check"' '"ctest"'
}

test_a_test_that_fails_in_the_reference_too_is_listed_and_the_others_count() {
  ctest_of hash broken
  one 2 p.kernel.json
  says 'was not compared: broken'
  holds '.cells[0] | .status == "match" and .not_compared == ["broken"]'
  cp report.json whole.json
  one 0 p.kernel.json --allow-skipped
  one 0 p.kernel.json --baseline known.json --update-baseline
  fits baseline known.json
  one 0 p.kernel.json --baseline known.json
  exits 0 merge whole.json --baseline known.json
  one 2 p.kernel.json --shard 1/1
  exits 2 merge report.json
  exits 0 merge report.json --baseline known.json
  ctest_of hash broken broken-too
  one 2 p.kernel.json --baseline known.json
  says 'was not compared: broken-too.'
  ctest_of hash broken wraps
  one 1 p.kernel.json --baseline known.json --allow-skipped
  holds '.findings[0].tests == ["wraps"]'
  ctest_of broken
  one 2 p.kernel.json --allow-skipped
}

test_later_steps_run_only_the_failing_test() {
  ctest_of wraps
  echo "add_test(other sh -c \"./check hash && echo ran >>$PWD/others\")" >>p/CTestTestfile.cmake
  exits 1 run p.kernel.json "${gcc[@]}" --json report.json
  finding '[["undefined-behavior", "signed-overflow", "wraps", ["wraps"]]]'
  # The cell, its reference, the survey, and the cell without this cause.
  [ "$(wc -l <others)" = 4 ]
}

test_meson_and_automake_name_their_tests() {
  one_of_three
  printf '%s\n' "project('p', 'c')" "check = executable('check', 'check.c', 'lib.c')" \
    "foreach name : ['hash', 'wraps']" "test(name, check, args: name, suite: 'all')" endforeach >p/meson.build
  manifest '"meson setup out && meson compile -C out"' '"meson test -C out"'
  runs 0 p.kernel.json --cc gcc-12 --flags='-O2 -fwrapv'
  one 1 p.kernel.json
  holds '.findings[0].tests | length == 1 and (.[0] | endswith("wraps"))'
  printf '%s\n' 'AC_INIT(p, 1)' 'AM_INIT_AUTOMAKE(foreign)' AC_PROG_CC 'AC_CONFIG_FILES(Makefile)' AC_OUTPUT >p/configure.ac
  printf '%s\n' 'check_PROGRAMS = check1' 'check1_SOURCES = check.c lib.c' 'TESTS = hash.sh wraps.sh' >p/Makefile.am
  for name in hash wraps; do script "p/$name.sh" "./check1 $name"; done
  (cd p && autoreconf --install 2>/dev/null)
  manifest '"./configure"' '"make check"'
  one 1 p.kernel.json
  holds '.findings[0].tests == ["wraps.sh"]'
}

test_doctest_names_only_its_failures() {
  library
  printf '%s\n' '#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN' '#include "lib.h"' '#include <doctest/doctest.h>' \
    'TEST_CASE("hashes") { CHECK(hash("a")); }' 'TEST_CASE("wraps, at the top") { CHECK(wraps(MOST)); }' >p/check.cpp
  manifest '"wrongcode-cc -c lib.c && wrongcode-c++ check.cpp lib.o -o check"' '"./check"'
  runs 1 p.kernel.json --cc gcc-12 --flags=-O1
  holds '.findings[0].tests == ["wraps, at the top"]'
}

test_a_harness_of_the_projects_own_names_its_tests() {
  library
  program p/check.c 'printf("%s hash\n", hash("a") ? "ok" : "FAIL"); printf("%s wraps\n", wraps(MOST) ? "PASS:" : "FAIL:"); puts("FAIL always");'
  sed -i '1i #include "lib.h"' p/check.c
  manifest '"wrongcode-cc check.c lib.c -o check"' '"./check"' '"compare": "status"'
  runs 0 p.kernel.json --cc gcc-12 --flags='-O2 -fwrapv'
  one 1 p.kernel.json
  holds '.findings[0].tests == ["wraps"]'
}

test_a_manifest_names_a_junit_or_tap_file() {
  one_of_three
  # shellcheck disable=SC2016
  script p/run.sh 'mkdir out; echo 1..2 >out/a.tap; echo "<testsuite time=\"$$\">" >junit.xml
    for name in hash wraps; do
      ./check $name && not= failure= || not="not " failure="<failure/>"
      echo "${not}ok - $name" >>out/a.tap; echo "<testcase classname=\"lib\" name=\"$name\">$failure</testcase>" >>junit.xml
    done; [ -n "$CUT" ] || echo "</testsuite>" >>junit.xml'
  with() { manifest '"wrongcode-cc check.c lib.c -o check"' '"./run.sh"' "\"results\": \"$1\""; }
  with 'out/*.tap'
  fits manifest p.kernel.json
  exits 1 run p.kernel.json "${gcc[@]}" --json report.json
  finding '[["undefined-behavior", "signed-overflow", "wraps", ["wraps"]]]'
  with junit.xml
  one 1 p.kernel.json
  holds '.findings[0].tests == ["lib.wraps"]'
  runs 0 p.kernel.json --cc gcc-12 --flags='-O2 -fwrapv'
  one 2 p.kernel.json --env CUT=1
  says 'junit.xml, which is not valid XML'
  with missing.xml
  one 2 p.kernel.json
  says 'writes no JUnit or TAP file missing.xml'
  with ../outside.xml
  one 2 p.kernel.json
  says "within the project's directory"
}

# python_tests IMPORT: pytest on `lib`, as those lines get it.
python_tests() {
  printf '%s\n' "$1" 'class TestLib:' '    def test_hash(self): assert lib.hash(b"a long enough text")' \
    '    def test_wraps(self): assert lib.hash(b"a long enough text") and lib.wraps(2**31 - 1)' >p/test_lib.py
}

python_finding() {
  manifest "$1" '"/usr/bin/python3 -m pytest -q"'
  exits 1 run p.kernel.json "${gcc[@]}" --json report.json
  finding "[[\"undefined-behavior\", \"${2:-signed-overflow}\", \"wraps\", [\"test_lib.py::TestLib::test_wraps\"]]]"
  holds '[.findings[0].also_found[].location.line] | index(8)'
}

test_checks_run_in_a_library_that_ctypes_loads() {
  library
  python_tests 'import ctypes; lib = ctypes.CDLL("./lib.so")'
  python_finding '"wrongcode-cc -shared -fPIC lib.c -o lib.so"'
  { bash -c "$(jq -r '.findings[0].evidence[0].commands[0]' report.json)" || true; } 2>&1 | grep -q 'lib.c:3:.*signed integer overflow'
  runs 0 p.kernel.json --cc gcc-12 --flags='-O2 -fwrapv'
  sed -i '2,5c static int flip(float *f, int *i) { *f = 1; *i = 0; return *f == 0; }\nint wraps(int x) {\n  static int (*volatile call)(float *, int *) = flip; float f;\n  return call(\&f, (int *)\&f); }' p/lib.c
  exits 1 run p.kernel.json "${gcc[@]}" --json report.json
  finding '[["undefined-behavior", "strict-aliasing", "flip", ["test_lib.py::TestLib::test_wraps"]]]'
}

test_checks_run_in_a_cython_extension() {
  library
  printf '%s\n' 'cdef extern from "lib.h":' '    int c_wraps "wraps"(int)' '    int c_hash "hash"(const char *)' \
    'def wraps(x): return c_wraps(x)' 'def hash(text): return c_hash(text)' >p/native.pyx
  python_tests 'import native as lib'
  python_finding "\"cython3 -3 native.pyx && wrongcode-cc -shared -fPIC $(/usr/bin/python3-config --includes) native.c lib.c -o native.so\""
}

test_checks_run_in_an_extension_of_the_c_api_whose_tests_write_their_own_report() {
  library
  cat >p/native.c <<'END'
#include "lib.h"
#include <Python.h>
static PyObject *call_wraps(PyObject *self, PyObject *x) { return PyLong_FromLong(wraps(PyLong_AsLong(x))); }
static PyObject *call_hash(PyObject *self, PyObject *text) { return PyLong_FromLong(hash(PyBytes_AsString(text))); }
static PyMethodDef methods[] = {{"wraps", call_wraps, METH_O}, {"hash", call_hash, METH_O}, {0}};
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "native", 0, -1, methods};
PyObject *PyInit_native(void) { return PyModule_Create(&module); }
END
  python_tests 'import native as lib'
  PYTEST_ADDOPTS=--junitxml=own.xml python_finding "\"wrongcode-cc -shared -fPIC $(/usr/bin/python3-config --includes) native.c lib.c -o native.so\""
}

test_a_miscompile_under_python_has_its_function_and_says_which_checks_cannot_run() {
  mkdir p
  miscompiled p/lib.c
  printf '%s\n' 'import ctypes' 'def test_extend():' '    series = (ctypes.c_ulong * 64)()' \
    '    ctypes.CDLL("./lib.so").extend(series, 16)' '    assert sum(series[:52]) == 2184' >p/test_lib.py
  manifest '"wrongcode-cc -shared -fPIC lib.c -o lib.so"' '"/usr/bin/python3 -m pytest -q"'
  exits 1 run p.kernel.json --cc gcc-12 --flags=-O3 --json report.json
  finding '[["undetermined", null, "extend", ["test_lib.py::test_extend"]]]'
  holds '.findings[0].evidence | any(.check == "MSan" and .result == "did-not-run" and (.message | contains("interpreter")))'
  holds '[.findings[0].evidence[] | select(.result == "clean").check] | contains(["UBSan and ASan", "wrongcode-clang", "Valgrind"])'
}
