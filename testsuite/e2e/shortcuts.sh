#!/usr/bin/env bash
# A project's trials are built from a recording, with stubs for what does not run. Neither may change an answer.
# shellcheck disable=SC2016

judged() {
  exits 1 run p.kernel.json --cc gcc-12 --flags=-O3 --json report.json -v "${@:2}"
  holds "[.findings[] | [.verdict, .kind, .location.file]] == [$1]"
}
extend='void extend(unsigned long *v, int count) {
  for (int g = 0; g < count; g++) for (int i = 0; i < 3; i++) v[g * 3 + i + 4] = v[g * 3 + i] + 7;
}'
check='void extend(unsigned long *, int); unsigned long series[64]; volatile int groups = 16;
int main(void) { extend(series, groups); for (int i = 0; i < 52; i++) __builtin_printf("%lu\n", series[i]); }'
miscompile='["miscompile", null, "extend.c"]'
outside=$(dirname "$PWD")/outside
mkdir "$outside"

# library RUN [RECIPE]: libp.a of every source but check.c, and the program check. RECIPE follows its link.
library() {
  for n in 1 2 3 4 5; do echo "int spare$n(void) { return $n; }" >"spare$n.c"; done
  printf '%s\n' 'check: check.o libp.a' $'\t''$(CC) -o $@ $^' $'\t'"${2:-true}" \
    'libp.a: $(patsubst %.c,%.o,$(filter-out check.c,$(wildcard *.c)))' $'\t''ar rcs $@ $^' >Makefile
  echo "{\"build\": \"make\", \"run\": $1}" >p.kernel.json
}
miscompiled_library() {
  echo "$extend" >extend.c
  echo "$check" >check.c
  library "$@"
}

test_the_build_system_seldom_runs_and_spare_sources_are_never_instrumented() {
  miscompiled_library '"./check"' "echo >>$outside/builds"
  printf '#if defined __SANITIZE_ADDRESS__ || defined __clang__\n#error\n#endif\n' >>spare1.c
  judged "$miscompile" -j1 --cache-dir "$outside/cache"
  says 'the run needs 2 of the 7 sources'
  # The reference, the cell, the survey, two recordings for other compilers or flags, and one rerun from scratch.
  local most=6
  ! has_later_gcc || most=7 # the checks use that one, which takes a recording of its own
  [ "$(wc -l <"$outside/builds")" -le $most ] || fail "make ran $(wc -l <"$outside/builds") times"
}

test_a_program_that_the_test_does_not_start_is_not_linked_again() {
  miscompiled_library '"./check"' '$(CC) -o other check.o libp.a'
  judged "$miscompile"
  says 'be-the-compiler'
  never_says '-o other'
}

test_a_program_that_only_the_failing_side_starts_is_brought_up_to_date() {
  miscompiled_library '["sh", "-c", "./check | tail -1 | grep -qx 84 || ./copy"]' 'cp check copy'
  judged "$miscompile"
  says 'shortcuts: rebuilds'
}

test_a_stripped_program_is_built_by_the_build_system() {
  miscompiled_library '"./check"' 'strip -s check'
  judged "$miscompile"
  says 'shortcuts: whole builds'
}

test_a_copy_outside_the_tree_is_never_stale() {
  miscompiled_library "[\"sh\", \"-c\", \"./check >/dev/null && $outside/installed\"]" "cp check $outside/installed"
  judged "$miscompile" -j1
  never_says 'shortcuts: rebuilds'
  judged "$miscompile" -j1 --reference-cc clang-19
  never_says 'shortcuts: rebuilds'
}

test_a_miscompiled_generator_runs_again() {
  echo "$extend" >extend.c
  echo "${check/\%lu/%lu,}" >generate.c
  printf 'const int table[] = {\n#include "table.inc"\n};\nint main(void) { return table[51] != 84; }\n' >check.c
  printf '%s\n' 'check: check.o' 'check.o: table.inc' 'table.inc: generate' $'\t./generate >$@' \
    'generate: generate.o extend.o' >Makefile
  echo '{"build": "make", "run": "./check", "compare": "status"}' >p.kernel.json
  judged "$miscompile"
  never_says 'shortcuts: rebuilds'
}

test_a_generator_whose_output_is_steady_is_never_instrumented() {
  miscompiled_library '"./check"' '$(CC) -o generate tools/generate.c && ./generate'
  mkdir tools
  echo 'int main(void) { float f = 1; volatile int most = 2147483647; most++; return *(int *)&f == 0; }' >tools/generate.c
  judged "$miscompile" -j1
  holds '.findings[0].also_found == []'
}

test_data_and_initialisers_keep_their_sources() {
  echo 'int most; int limit(void) { return most; }' >data.c
  echo 'extern int most; __attribute__((constructor)) static void set(void) { most = 2147483647; } void pull(void) {}' >start.c
  echo 'extern int most; int wraps(void) { int y = most + 100; return y < most; }' >wraps.c
  echo 'int wraps(void); void pull(void); int main(int n, char **v) { if (n > 5) pull(); __builtin_printf("%d", wraps()); }' >check.c
  library '"./check"'
  judged '["undefined-behavior", "signed-overflow", "wraps.c"]'
  says 'stubs for 5 of 9 sources'
}

# other_way CONDITION DECLARATIONS: the program overflows if that holds, as it really does, and else calls the miscompiled loop.
other_way() {
  miscompiled_library '"./check"'
  echo 'int wraps(int most) { int y = most + 100; return y < most; }' >wraps.c
  cat >>check.c <<END
int wraps(int); volatile int most = 2147483647;
$2
__attribute__((constructor)) static void first(void) { if ($1) __builtin_exit(!wraps(most)); }
END
  sed -i 's/for (int i = 0; i < 52.*/return series[51] != 84; }/' check.c
  sed -i 's/}$/, "compare": "status"}/' p.kernel.json
}
overflow='["undefined-behavior", "signed-overflow", "wraps.c"]'

test_data_that_overrides_a_weak_definition_keeps_its_source() {
  echo 'int backend = 1; void deep(void) {}' >config.c
  echo 'void deep(void); void never(void) { deep(); }' >never.c # only this has the link take config.o
  other_way backend '__attribute__((weak)) int backend; void never(void); void (*volatile keep)(void) = never;'
  judged "$overflow"
  says 'stubs for 7 of 10 sources'
}

test_the_functions_of_a_stub_have_addresses_of_their_own() {
  echo 'int fast(void) { return 1; } int slow(void) { return 2; }' >both.c
  other_way 'chosen != slow' 'int fast(void), slow(void); int (*volatile chosen)(void) = fast;'
  judged "$overflow"
  says 'stubs for 7 of 9 sources'
}

test_a_stub_is_noticed_in_a_child_that_can_open_no_file() {
  echo 'int zero(void) { return 0; }' >zero.c
  other_way 'child() == 0' '#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
int zero(void);
static int child(void) {
  int status;
  if (fork() == 0) { setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, 0}); _exit(zero()); }
  wait(&status);
  return status;
}'
  judged "$overflow"
  says 'stubs for 5 of 9 sources'
}

test_a_stub_that_only_a_check_calls_gives_way_to_its_source() {
  miscompiled_library '"./check"'
  echo 'int twice(int x) { return x * 2; }' >twice.c
  printf '#ifdef __clang__\nint twice(int);\n__attribute__((constructor)) void first(void) { twice(groups << 26); }\n#endif\n' >>check.c
  judged "$miscompile"
  holds '.findings[0].also_found[0].location.file == "twice.c"'
}

test_a_definition_that_wins_the_link_keeps_its_source() {
  echo 'inline int size() { return 1; } int spare() { return size(); }' >first.cpp
  echo 'inline int size() { return 2; } int main() { __builtin_printf("%d", size()); }' >check.cpp
  printf 'check: first.o check.o\n\t%s\n' '$(CXX) -o $@ $^' >Makefile
  echo '{"build": "make", "run": "./check"}' >p.kernel.json
  exits 1 run p.kernel.json --cc gcc-12 --flags=-O3 --json report.json
  holds '[.findings[].kind] == ["odr"]'
}

test_type_information_that_only_a_sanitizer_uses_is_linked() {
  echo 'struct Shape { virtual ~Shape(); virtual int sides(); }; Shape *make();' >shape.h
  printf '#include "shape.h"\nShape::~Shape() {} int Shape::sides() { return 0; } Shape *make() { return new Shape; }\n' >shape.cpp
  echo "$extend" >extend.cpp
  printf '#include "shape.h"\nint unused() { return make()->sides(); }\n%s\n' "$check" >check.cpp
  echo 'int spare() { return 1; }' >spare.cpp
  printf 'check: check.o shape.o extend.o spare.o\n\t%s\n' '$(CXX) -o $@ $^' >Makefile
  echo '{"build": "make", "run": "./check"}' >p.kernel.json
  judged '["miscompile", null, "extend.cpp"]'
  says 'the run needs 2 of the 4 sources'
  holds 'all(.findings[0].evidence[]; .result != "did-not-run")'
}
