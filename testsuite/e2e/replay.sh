#!/usr/bin/env bash
# The guilty call is captured and judged by itself, where the checks cannot clear the whole run.

o3=(--cc gcc-12 --flags=-O3)

# What no check can clear, far from the guilty code.
noise='__attribute__((constructor)) static void noise(void) { __asm__ volatile("nop"); }'

# grouped ARRAY COUNT [ADDEND]: the loop that GCC 12 vectorises wrongly at -O3.
grouped() { echo "for (int g = 0; g < $2; g++) for (int i = 0; i < 3; i++) $1[g * 3 + i + 4] = $1[g * 3 + i] + ${3:-7};"; }

# noisy FILE LINE...
noisy() { printf '%s\n' '#include <stdio.h>' '#include <stdlib.h>' '#define APART __attribute__((noinline))' "${@:2}" "$noise" >"$1"; }

# replayed FUNCTION CALL KERNEL OPTION...
replayed() {
  exits 1 run "${@:3}" --json report.json
  holds "[.findings[] | .verdict, .location.function, .evidence[0].check] == [\"miscompile\", \"$1\", \"replay\"]"
  says "call $2 of $1 goes wrong by itself"
}

test_the_first_wrong_call_is_found_among_many() {
  noisy k.c "APART void extend(unsigned long *v, int count) { $(grouped v count) }" \
    'int main(void) {
       unsigned long sum = 0;
       for (int call = 1; call <= 400; call++) {
         unsigned long v[64] = {call};
         extend(v, call < 300 ? 1 : 16);
         for (int i = 0; i < 64; i++) sum = sum * 3 + v[i];
       }
       printf("%lu\n", sum);
     }'
  replayed extend 300 k.c "${o3[@]}"
  fits report report.json
}

test_globals_may_have_the_names_of_a_replays_own_variables() {
  noisy k.c 'unsigned long table[64] = {1, 2, 3, 4}, result = 7, i0[64]; volatile int call = 16;' \
    "APART int extend(void) { int n = call; $(grouped table n result) for (int i = 0; i < 64; i++) i0[i] = table[i]; return n; }" \
    'int main(void) { extend(); for (int i = 0; i < 64; i++) printf("%lu\n", i0[i]); }'
  replayed extend 1 k.c "${o3[@]}"
}

test_linked_structures_globals_and_a_callback() {
  noisy k.c 'struct node { struct node *next; unsigned used : 5; unsigned long *v; };
     static int step; static int limit(int wanted) { return wanted > 16 ? 16 : wanted; }' \
    "APART void extend(struct node *node, int (*count_of)(int)) {
       for (; node; node = node->next) { int count = count_of(node->used), by = step; unsigned long *v = node->v; $(grouped v count by) }
     }" \
    'int main(int argc, char **argv) {
       struct node *last = malloc(sizeof *last), first = {last, 1, calloc(8, 8)};
       *last = (struct node){0, 20, calloc(64, 8)}, step = argc + 6;
       extend(&first, limit);
       for (int i = 0; i < 52; i++) printf("%lu\n", last->v[i]);
     }'
  replayed extend 1 k.c "${o3[@]}"
}

test_a_member_function_with_a_vector_and_a_string() {
  noisy k.cpp '#include <string>' '#include <vector>' \
    "struct Series {
       std::vector<unsigned long> values; std::string name;
       APART void extend() { auto *v = values.data(); int count = name.size(); $(grouped v count) }
     };" \
    'int main() {
       Series series{std::vector<unsigned long>(64), "sixteen letters."};
       series.extend();
       for (unsigned long value : series.values) printf("%lu\n", value);
     }'
  replayed Series::extend 1 k.cpp "${o3[@]}"
}

test_the_rounding_mode_is_part_of_the_call() {
  noisy k.c '#include <fenv.h>' 'volatile double tiny = 0x1p-60;' \
    "volatile int groups = 16; APART double extend(unsigned long *v, int count) { $(grouped v count) return 1 + tiny; }" \
    'APART void round_up(void) { fesetround(FE_UPWARD); }' \
    'int main(void) { static unsigned long v[64]; round_up(); printf("%a\n", extend(v, groups)); for (int i = 0; i < 52; i++) printf("%lu\n", v[i]); }'
  replayed extend 1 k.c --cc gcc-12 --flags='-O3 -frounding-math'
}

test_a_call_under_an_emulator() {
  miscompiled k.c
  echo "$noise" >>k.c
  replayed extend 1 k.c "${o3[@]}" --target aarch64
}

test_a_callers_fault_is_not_captured_away() {
  blames() { # KIND LINE...
    noisy k.c "${@:2}"
    exits 1 run k.c "${o3[@]}" --json report.json
    holds "[.findings[] | .verdict, .kind] == [\"undefined-behavior\", \"$1\"]"
  }
  blames restrict-overlap 'APART int both(int *restrict a, int *restrict b) { *a = 1; *b = 2; return *a; }' \
    'int main(void) { int x, *volatile p = &x; printf("%d\n", both(p, p)); }'
  blames strict-aliasing 'APART int both(int *a, float *b) { *a = 1; *b = 0; return *a; }' \
    'int main(void) { void *volatile p = malloc(4); printf("%d\n", both(p, p)); }'
}

test_what_is_not_on_the_allow_list_is_named() {
  unlisted() { # NAME STATEMENT
    miscompiled k.c
    sed -i "5a $2" k.c
    exits 1 run k.c "${o3[@]}" --json report.json
    holds "[.findings[].verdict] == [\"undetermined\"] and
      any(.findings[0].evidence[]; .kind == \"not-modelled\" and .location.line == 6 and (.message | contains(\"$1\")))"
  }
  unlisted getloadavg 'static double load; getloadavg(\&load, 0);'
  unlisted __builtin_return_address 'static void *volatile from; from = __builtin_return_address(0);'
}

test_what_is_not_on_the_allow_list_counts_only_if_the_call_runs_it() {
  miscompiled k.c
  echo '__attribute__((constructor)) static void early(void) { double load; getloadavg(&load, 0); }' >>k.c
  replayed extend 1 k.c "${o3[@]}"
}

test_a_flag_that_is_not_modelled_has_to_play_no_part() {
  script cc 'case "$*" in *-O2*-fstrict-enums*) exec gcc-12 -Dputs=atoi "$@" ;; esac; exec gcc-12 "$@"'
  printf 'int puts(const char *);\nint main(void) { puts("1"); }\n' >k.c
  exits 1 run k.c --cc ./cc --flags='-O2 -fstrict-enums' --json report.json
  holds '.findings[0] | .verdict == "undetermined" and any(.evidence[]; .message | startswith("-fstrict-enums is not on the list"))'
  miscompiled k.c
  exits 1 run k.c --cc gcc-12 --flags='-O3 -fshort-enums' --json report.json
  holds '[.findings[].verdict] == ["miscompile"]'
}

test_a_project_that_fails_on_piped_input_is_reduced() {
  mkdir lib
  echo "void extend(unsigned long *v, int count) { $(grouped v count) }" >lib/extend.c
  noisy lib/main.c 'void extend(unsigned long *, int);' \
    'int main(void) { static unsigned long v[64]; int count; if (scanf("%d", &count) != 1) return 0; extend(v, count); for (int i = 0; i < 52; i++) printf("%lu\n", v[i]); }'
  # shellcheck disable=SC2016
  echo '{"build": ["sh", "-c", "$CC -c extend.c && $CC main.c extend.o -o main"], "run": ["sh", "-c", "echo 16 | ./main"]}' >lib/lib.kernel.json
  replayed extend 1 lib/lib.kernel.json "${o3[@]}"
  exits 0 reduce report.json --time 10 -o small.c
  ! grep -q 'scanf\|asm' small.c || fail "the caller is still there: $(cat small.c)"
  runs 1 small.c "${o3[@]}"
}

test_the_manual_has_the_allow_list_of_the_code() {
  "$(dirname "$WRONGCODE")/wrongcode-clang" --job=allow-list >list
  sed -n '/^| what | listed |$/,/^$/{/./p}' "$PROJECT/docs/checks.md" | diff - list || fail "put the new table into docs/checks.md"
}
