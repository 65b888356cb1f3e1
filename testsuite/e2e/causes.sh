#!/usr/bin/env bash
# The guilty function, and which of a program's faults gets the blame.

judged() { exits 1 run "${@:2}" --json report.json && holds "[.findings[] | [.verdict, .kind, .location.function]] | sort == $1"; }
o3=(--cc gcc-12 --flags=-O3)
o2=(--cc gcc-12 --flags=-O2)
overflow='volatile int most = 2147483647;
__attribute__((constructor)) void first(void) { int x = most, y = x + 100; printf("%d\n", y < x); }'
loop='for (int g = 0; g < count; g++) for (int i = 0; i < 3; i++) v[g * 3 + i + 4] = v[g * 3 + i] + 7;'
main='unsigned long series[64]; volatile int groups = 16;
int main(void) { CALL; for (int i = 0; i < 52; i++) __builtin_printf("%lu\n", series[i]); }'

test_the_function_is_found_however_it_is_written() {
  guilty() { # FILE FUNCTION CALL DEFINITION
    printf '%s\n%s\n' "$4" "${main/CALL/"$3"}" >"$1"
    judged "[[\"miscompile\", null, \"$2\"]]" "$1" "${o3[@]}"
  }
  guilty static.c extend 'extend(series, groups)' "static inline void extend(unsigned long *v, int count) { $loop }"
  guilty macro.c extend 'extend(series, groups)' "#define DEFINE(name) void name(unsigned long *v, int count)
DEFINE(extend) { $loop }"
  guilty class.cpp extend 'extend(series, groups)' "#define CLASS(name) struct name { static int one() { return 1; } }
CLASS(One);
[[gnu::noinline]] void extend(unsigned long *v, int count) { $loop }"
  echo "template <class T> struct Series { [[gnu::noinline]] static void extend(T *v, int count) { $loop } };" >series.h
  guilty template.cpp Series::extend 'Series<unsigned long>::extend(series, groups)' '#include "series.h"'
  holds '.findings[0].location.file == "series.h"'
  guilty lambda.cpp outer 'outer(series, groups)' "void outer(unsigned long *v, int count) { [&] { $loop }(); }"
}

test_the_function_is_found_among_many_though_it_needs_its_accessors_inlined() {
  {
    for n in $(seq 40); do echo "int spare$n(int x) { return x * $n + x / 3 - 1; }"; done
    echo 'static inline int step0(int x) { return x; }'
    for n in $(seq 15); do echo "static inline int step$n(int x) { return step$((n - 1))(x); }"; done
    echo "__attribute__((noinline)) void extend(unsigned long *v, int count) { ${loop//3/step15(3)} }"
    echo "${main/CALL/extend(series, groups)}"
  } >k.c
  judged '[["miscompile", null, "extend"]]' k.c "${o3[@]}" -v
  says 'only extend and 16 small callees are optimised'
}

test_the_function_is_found_beside_intrinsics_that_take_a_constant() {
  [ "$(uname -m)" = x86_64 ] || skip "this is not x86"
  miscompiled k.c
  printf '#include <emmintrin.h>\n__m128i shift(__m128i x) { x += x * x + x * x * x; return _mm_slli_si128(x, 4); }\n' >>k.c
  judged '[["miscompile", null, "extend"]]' k.c "${o3[@]}"
}

test_the_function_is_found_under_lto() {
  echo "int three(void); void extend(unsigned long *v, int count) { ${loop//3/three()} }" >extend.c
  echo 'int three(void) { return 3; }' >three.c
  echo "void extend(unsigned long *, int); ${main/CALL/extend(series, groups)}" >main.c
  echo '{"sources": ["extend.c", "three.c", "main.c"]}' >k.kernel.json
  runs 0 k.kernel.json "${o3[@]}"
  judged '[["miscompile", null, "extend"]]' k.kernel.json --cc gcc-12 --flags='-O3 -flto'
}

test_a_compiler_crash_has_its_function() {
  needs_gcc_12_2
  exits 1 run "$PROJECT/testsuite/faults/widening-fmax-reduction-ice.c" --cc gcc-12 --target aarch64 --flags=-O2 --json report.json
  holds '.findings[0] | .verdict == "compiler-crash" and .location.function != null'
}

test_harmless_faults_do_not_take_the_blame() {
  miscompiled k.c 'static char bytes[8] __attribute__((aligned(4))); volatile int sink = *(int *)(bytes + 1); sink = groups << 27;'
  judged '[["miscompile", null, "extend"]]' k.c "${o3[@]}" --fail-on miscompile
  holds '[.findings[0].also_found[].kind] | contains(["misaligned-access", "signed-overflow"])'
  says 'Also found, but not shown to cause this difference'
  exits 0 bisect k.c "${o3[@]}"
  never_says 'The program is still at fault'
}

test_a_harmless_fault_in_the_guilty_function_is_repaired_and_cleared() {
  for fault in 'static volatile int sink; sink = count * 2147483647;' 'static volatile int sink; sink = 1 << count * 3;' \
    'static volatile double sink; *v = count; sink = *(double *)v;' 'static volatile int sink = 2147483647; sink++;' \
    'static volatile int sink; sink = count * 1e30;' 'static volatile int sink; sink = TIMES(count, 2147483647);' \
    'static volatile int sink; static char bytes[8] __attribute__((aligned(4))); sink = LOAD(bytes + 1);'; do
    miscompiled k.c
    sed -i -e "5a $fault" -e '1i #define TIMES(a, b) ((a) * (b))\n#define LOAD(p) (*(int *)(p) + 0)' k.c
    judged '[["undetermined", null, "extend"]]' k.c "${o3[@]}"
    holds '.findings[0] | .also_found[0].location.line == 8 and any(.evidence[]; .message == "the difference stays with a repair of k.c:8")'
  done
}

test_a_fault_without_a_repair_is_cleared_if_its_line_can_go() {
  miscompiled k.c 'static volatile int sink; int *gone = __builtin_malloc(4); __builtin_free(gone); sink = *gone;'
  sed -i '5a static volatile int sink, table[2]; sink = table[count / 8];' k.c
  judged '[["undetermined", null, "extend"]]' k.c "${o3[@]}"
  holds '[.findings[0].also_found[].kind] | contains(["out-of-bounds", "dangling-pointer"])'
  says 'the difference stays without k.c:6'
}

test_many_harmless_faults_are_all_cleared() {
  miscompiled k.c
  for _ in $(seq 20); do sed -i '5a { static volatile int sink; sink = count * 2147483647; }' k.c; done
  judged '[["undetermined", null, "extend"]]' k.c "${o3[@]}"
}

test_a_fault_in_a_macro_is_confirmed_by_an_edit() {
  printf '%s\n' '#include <stdio.h>' '#define NEXT(x) ((x) + 100)' 'volatile int most = 2147483647;' \
    'int main(void) { int x = most, y = NEXT(x); printf("%d %d\n", y < x, NEXT(1)); }' >k.c
  judged '[["undefined-behavior", "signed-overflow", "main"]]' k.c "${o2[@]}"
  says 'Confirmed: the builds agree with a repair of k.c:4'
}

test_functions_of_one_name_are_causes_of_their_own() {
  wraps='{ static volatile TYPE most = (unsigned TYPE)-1 / 2; TYPE x = most, y = x + by; return y < x; }'
  printf '%s\n' "int wraps(int) ${wraps//TYPE/int}" "int wraps(long) ${wraps//TYPE/long}" \
    'int main() { __builtin_printf("%d %d\n", wraps(1), wraps(1L)); }' | sed 's/by/100/' >k.cpp
  judged '[["undefined-behavior", "signed-overflow", "wraps(int)"], ["undefined-behavior", "signed-overflow", "wraps(long)"]]' k.cpp "${o2[@]}"
  for name in a b; do echo "static int wraps(void) ${wraps//TYPE/int} int $name(void) { return wraps(); }" | sed 's/by/100/' >$name.c; done
  printf '%s\n' 'int a(void), b(void); int main(void) { __builtin_printf("%d %d\n", a(), 0); }' >main.c
  echo '{"sources": ["a.c", "b.c", "main.c"]}' >k.kernel.json
  exits 0 run k.kernel.json "${o2[@]}" --baseline known.json --update-baseline
  fits baseline known.json
  sed -i 's/, 0)/, b())/' main.c
  exits 1 run k.kernel.json "${o2[@]}" --baseline known.json --json report.json
  holds '[.findings[] | [.location.file, .fails]] | sort == [["a.c", false], ["b.c", true]]'
}

test_an_input_that_assembly_restores_does_not_take_the_blame() {
  [ "$(uname -m)" = x86_64 ] || skip "this is not x86"
  miscompiled k.c
  # shellcheck disable=SC2016
  sed -i '5a __asm__ volatile("add $8, %0; sub $8, %0" : : "r"(v) : "cc");' k.c
  judged '[["undetermined", null, "extend"]]' k.c "${o3[@]}"
  says 'the difference stays with a repair of k.c:6'
}

test_a_fault_in_ir_has_its_function() {
  exits 0 run "$PROJECT/kernels/overlapping-views/faulty-noalias.kernel.json" --cc clang-19 --flags=-O2 --json report.json
  grep -q "^define .*@$(jq -r '.findings[0].location.function' report.json)(" "$PROJECT"/kernels/overlapping-views/*.ll
}

test_of_two_overflows_in_one_function_the_one_that_matters_is_named() {
  printf '%s\n' '#include <stdio.h>' 'volatile int most = 2147483647;' 'int main(void) {' '  int x = most;' \
    '  most = x * 31;' '  int y = x + 100;' '  printf("%d\n", y < x);' '}' >k.c
  judged '[["undefined-behavior", "signed-overflow", "main"]]' k.c "${o2[@]}"
  holds '.findings[0] | .location.line == 6 and [.also_found[].location.line] == [5]'
  says 'Confirmed: the builds agree with a repair of k.c:6'
}

test_assembly_and_varargs_elsewhere_are_no_open_question() {
  miscompiled k.c 'void probe(int, ...); probe(1, 2);'
  echo 'void probe(int n, ...) { __builtin_va_list l; __builtin_va_start(l, n); __builtin_va_arg(l, int); __asm__ volatile("nop"); }' >>k.c
  judged '[["miscompile", null, "extend"]]' k.c "${o3[@]}"
  holds '[.findings[0].evidence[] | select(.result == "doubt").kind] | index("inline-assembly") or index("variadic-argument") | not'
}

test_an_initialiser_that_may_run_too_early_is_an_open_question() {
  questions() {
    printf '%s\n' 'int four() { return 4; }' "$1" 'int main() {}' >k.cpp
    exits 0 check k.cpp --json report.json
    holds "[.. | objects | select(.kind == \"unordered-initialization\")] | length == $2"
  }
  questions 'template <class> struct S { static int n; }; template <class T> int S<T>::n = four(); int m = S<char>::n;' 1
  questions 'int n = four(); template <class> int m = n; int *p() { return &m<char>; }' 1
  questions 'extern int n; struct S { int m; S() : m(n) {} } s; int n = four();' 1
  questions 'int n = four(); int get() { return n; } int m = get();' 0
  questions 'template <class> int n = 4; int m = n<char> + four();' 0
  questions 'struct S { int n; }; extern S s; int m = s.n + four(); S s;' 0
}

test_a_use_that_cannot_be_proven_wrong_is_an_open_question() {
  asks() {
    printf '#include <%s.h>\n' setjmp signal stdarg stdio string >k.c
    echo "$2" >>k.c
    exits 0 check k.c --json report.json
    holds "[.checks[].evidence[] | select(.result == \"doubt\").kind] == [\"$1\"]"
  }
  asks pointer-overflow 'int a[4]; int main(void) { int *s = a; for (int *p = s + 3; p >= s; p--) *p = 1; }'
  asks member-overrun 'struct S { char a[2], b[2]; }; int n(char *s) { return strlen(s); }
    int main(void) { struct S s = {"ab", "c"}; return n(s.a) != 3; }'
  asks variadic-argument 'struct S { long a, b; };
    long f(int n, ...) { va_list l; va_start(l, n); struct S s = va_arg(l, struct S); va_end(l); return s.a; }
    int main(void) { return f(1, (struct S){0, 1}); }'
  asks signal-handler-access 'int seen; void h(int n) { seen = n; } int main(void) { signal(SIGUSR1, h); raise(SIGUSR1); }'
  asks indeterminate-after-longjmp 'jmp_buf b; void f(int *p) { *p = 1; longjmp(b, 1); }
    int main(void) { int n = 0; if (!setjmp(b)) f(&n); }'
  asks false-function-attribute 'char pool[8]; __attribute__((malloc)) void *get(void) { return pool; } int main(void) { get(); }'
}

test_an_order_of_addresses_that_does_not_differ_is_not_the_cause() {
  miscompiled k.c 'char *a = malloc(1), *b = malloc(1); puts(a < b ? "up" : "down");'
  exits 1 run k.c "${o3[@]}" --json report.json
  holds '.findings[0] | .verdict != "unspecified"'
}

test_two_causes_give_two_findings_and_a_baseline_knows_each() {
  miscompiled k.c
  sed -i 's/groups = 16/groups = 0/' k.c
  echo "$overflow" >>k.c
  exits 0 run k.c "${o3[@]}" --baseline known.json --update-baseline --json alone.json
  holds '[.entries[] | .kind, .function] == ["signed-overflow", "first"]' known.json
  sed -i 's/groups = 0/groups = 16/' k.c
  judged '[["miscompile", null, "extend"], ["undefined-behavior", "signed-overflow", "first"]]' k.c "${o3[@]}" --baseline known.json
  fits report report.json
  holds '[.findings[] | select(.fails).location.function] == ["extend"] and (.cells[0].baselined | not)'
  holds "any(.findings[]; .id == $(jq '.findings[0].id' alone.json))"
  exits 1 run k.c "${o3[@]}" --shard 1/1 --json shard.json
  exits 1 merge shard.json --baseline known.json --json merged.json
  [ "$(jq -c .findings merged.json)" = "$(jq -c .findings report.json)" ]
}

test_an_entry_without_a_function_matches_any_until_it_is_updated() {
  printf '#include <stdio.h>\n%s\nint main(void) {}\n' "$overflow" >k.c
  echo "{\"entries\": [{\"kernel\": \"k.c\", \"family\": \"gcc\", \"target\": \"$(uname -m)\", \"verdict\": \"undefined-behavior\",
    \"kind\": \"signed-overflow\", \"reason\": \"known\"}]}" >known.json
  exits 0 run k.c "${o2[@]}" --baseline known.json
  exits 0 run k.c "${o2[@]}" --baseline known.json --update-baseline
  holds '[.entries[] | .function, .reason] == ["first", "known"]' known.json
  sed -n s/first/second/p <<<"$overflow" >>k.c
  exits 1 run k.c "${o2[@]}" --baseline known.json --json report.json
  holds '[.findings[] | select(.fails).location.function] == ["second"] and (.findings | map(.id) | unique | length) == 2'
}

test_rounding_beside_a_miscompile_is_a_finding_of_its_own() {
  grep -qw fma /proc/cpuinfo || skip "this CPU has no FMA"
  miscompiled k.c 'double fused(double); printf("%a\n", fused(groups / 160.0));'
  echo '__attribute__((noinline)) double fused(double a) { return a * a - 0.01; }' >>k.c
  judged '[["floating-point", "fma-contraction", "fused"], ["miscompile", null, "extend"]]' k.c \
    --cc gcc-12 --flags='-O3 -mfma -mprefer-vector-width=128'
}

test_valgrind_finds_an_unset_value_behind_a_map_and_a_stream() {
  cat >k.cpp <<'END'
#include <iostream>
#include <map>
__attribute__((noinline)) int scaled(int amount, char unit) {
  int scale;
  if (unit == 's') scale = 1000;
  return (scale & 0xffff) == 1000 ? amount : 0;
}
int main(int argc, char **) {
  std::map<int, int> amounts = {{1, 2}, {3, 4}, {5, 6}};
  for (const auto &[key, amount] : amounts) std::cout << key << ' ' << scaled(amount, 'm' + argc) << '\n';
}
END
  judged '[["undefined-behavior", "uninitialized-read", "scaled"]]' k.cpp --cc clang-19 --flags=-O2
  holds '.findings[0].evidence[0].check == "Valgrind"'
}

test_a_report_of_typesanitizer_counts_only_in_the_guilty_function() {
  command -v clang-22 >/dev/null || skip "clang-22 is not installed"
  printf '%s\n' '#include <stdio.h>' '#include <stdlib.h>' 'typedef struct { long lo[1], hi[1], pad; } range;' \
    '__attribute__((noinline)) int harmless(float *p) { *p = 1; struct { int n[1]; } *q = (void *)p, r = *q; return r.n[0] > 0; }' \
    '__attribute__((noinline)) long span(range *a, range *b) { a->hi[0] = 1; b->lo[0] = 2; return a->hi[0]; }' \
    'int main(void) { char *pool = calloc(1, 64); harmless(malloc(4)); printf("%ld\n", span((range *)pool, (range *)(pool + 8))); }' >k.c
  exits 1 run k.c "${o2[@]}" --json report.json
  holds '[.findings[] | .location.function, .verdict != "miscompile"] == ["span", true]'
}

test_an_experiment_that_fixes_nothing_compiles_only_the_guilty_source() {
  echo "void extend(unsigned long *v, int count) { $loop }" >extend.c
  echo "void extend(unsigned long *, int); ${main/CALL/extend(series, groups)}" >main.c
  echo '{"sources": ["extend.c", "main.c"]}' >k.kernel.json
  script logging-gcc "echo \"\$*\" >>'$PWD/calls.log'; exec gcc-12 \"\$@\""
  judged '[["miscompile", null, "extend"]]' k.kernel.json --cc ./logging-gcc --flags=-O3
  grep -q -- '-fno-delete-null-pointer-checks.*extend\.c' calls.log
  ! grep -- '-fno-delete-null-pointer-checks.*main\.c' calls.log || fail 'an innocent source was compiled again'
}
