#!/usr/bin/env bash
# shellcheck disable=SC2016

# The kernel diverges exactly when VALUE is not 0, so a stale build shows as the wrong exit status.
value_kernel() {
  program k.c 'printf("%d\n", OPT * VALUE);'
  sed -i "1i ${1:-/**/}" k.c
}


test_a_second_run_builds_nothing_but_runs_again() {
  program k.c 'FILE *f = fopen(argv[1], "a"); fputs("ran\n", f); puts("ok");'
  one 0 k.c --cc clang-19 --arg "$PWD/log"
  one 0 k.c --cc clang-19 --arg "$PWD/log" -v
  says ' 0 steps run'
  [ "$(wc -l <log)" = 8 ]
  one 0 k.c --arg "$PWD/log" -v --no-cache
  says ' 0 taken from the cache'
}

test_identical_binaries_are_linked_and_run_once() {
  program k.c 'FILE *f = fopen(argv[1], "a"); fputs("ran\n", f); puts("ok");'
  one 0 k.c --flags="-O2 -fno-tree-vectorize" --flags="-O2 -fno-unroll-loops" --arg "$PWD/log"
  [ "$(wc -l <log)" = 2 ]
}

test_an_edited_header_misses() {
  value_kernel '#include "value.h"'
  echo '#define VALUE 0' >value.h
  one 0 k.c --cc clang-19
  cp -p value.h stamp
  echo '#define VALUE 1' >value.h
  touch -r stamp value.h
  one 1 k.c --cc clang-19
  holds '.summary.diverged == 2'
}

test_a_header_that_shadows_another_misses() {
  mkdir -p late/sub
  echo '#define VALUE 0' >late/sub/value.h
  value_kernel '#include "sub/value.h"'
  one 0 k.c -- -Iearly -Ilate
  mkdir -p early/sub sub
  echo '#define VALUE 1' >early/sub/value.h
  one 1 k.c -- -Iearly -Ilate
  echo '#define VALUE 0' >sub/value.h
  one 0 k.c -- -Iearly -Ilate
}

test_a_header_that_was_tested_for_misses() {
  value_kernel '#if __has_include("option.h")\n#define VALUE 1\n#else\n#define VALUE 0\n#endif'
  one 0 k.c
  touch option.h
  one 1 k.c
}

test_cpath_is_in_the_key() {
  mkdir zero one
  echo '#define VALUE 0' >zero/value.h
  echo '#define VALUE 1' >one/value.h
  value_kernel '#include <value.h>'
  CPATH=zero one 0 k.c
  CPATH=one one 1 k.c
}

test_a_replaced_driver_misses() {
  value_kernel ''
  script cc 'exec gcc-12 -DVALUE=0 "$@"'
  runs 0 k.c --cc ./cc --flags=-O2
  script cc 'exec gcc-12 -DVALUE=1 "$@"'
  runs 1 k.c --cc ./cc --flags=-O2
}

test_a_replaced_cc1_misses() {
  value_kernel ''
  mkdir programs
  script cc "exec gcc-12 -B'$PWD/programs/' \"\$@\""
  script programs/cc1 "exec $(gcc-12 -print-prog-name=cc1) -DVALUE=0 \"\$@\""
  runs 0 k.c --cc ./cc --flags=-O2
  sed -i s/VALUE=0/VALUE=1/ programs/cc1
  runs 1 k.c --cc ./cc --flags=-O2
}

test_a_replaced_library_of_the_compiler_misses() {
  value_kernel ''
  mkdir programs
  build_library() { echo "char *option = \"-DVALUE=$1\";" | gcc-12 -shared -fPIC -xc - -o liboption.so; }
  build_library 0
  program cc1.c "extern char *option; char *all[999] = {\"$(gcc-12 -print-prog-name=cc1)\", option};
    memcpy(all + 2, argv + 1, argc * sizeof *argv); execv(all[0], all);"
  gcc-12 cc1.c -o programs/cc1 -L. -loption -Wl,-rpath,"$PWD"
  script cc "exec gcc-12 -B'$PWD/programs/' \"\$@\""
  runs 0 k.c --cc ./cc --flags=-O2
  build_library 1
  runs 1 k.c --cc ./cc --flags=-O2
}

test_a_changed_or_shadowed_library_misses() {
  value_kernel 'extern int VALUE;'
  mkdir early late
  archive() { echo "int VALUE = $2;" | gcc-12 -c -xc - -o value.o && ar rcs "$1/libvalue.a" value.o; }
  archive late 0
  one 0 k.c --cc clang-19 -- -Learly -Llate -lvalue
  archive late 1
  one 1 k.c --cc clang-19 -- -Learly -Llate -lvalue
  holds '.summary.diverged == 2'
  archive early 0
  one 0 k.c --cc clang-19 -- -Learly -Llate -lvalue
}

test_a_source_that_uses_the_time_is_not_cached() {
  program k.c 'puts(__TIME__);'
  one 0 k.c
  one 0 k.c -v
  says "-c $PWD/k.c"
}

test_a_header_edited_during_the_run_voids_the_cell() {
  value_kernel '#include "value.h"'
  echo '#define VALUE 0' >value.h
  script cc "case \"\$*\" in *-O2*k.c*) echo '#define VALUE 1' >'$PWD/value.h' ;; esac; exec gcc-12 \"\$@\""
  runs 2 k.c --cc ./cc --flags=-O2 -j 1
  says 'value.h changed during the run'
}

test_damaged_entries_are_rebuilt() {
  value_kernel '#define VALUE 1'
  one 1 k.c
  cp report.json first.json
  one 1 k.c
  local entry
  for entry in "$WRONGCODE_CACHE_DIR"/*/entries/*/*; do
    printf 'damage' | dd of="$entry" bs=1 seek=40 conv=notrunc status=none
    one 1 k.c
    cmp first.json report.json
  done
  find "$WRONGCODE_CACHE_DIR" -type f -exec truncate -s 0 {} +
  one 1 k.c
  cmp first.json report.json
}

test_runs_can_share_a_cache_even_while_it_evicts() {
  value_kernel '#define VALUE 1'
  local pids=() i
  for i in 1 2 3 4; do
    "$WRONGCODE" run k.c --cc gcc-12 --no-triage --fail-on none --cache-size $((i % 2 ? 60000 : 60000000)) --json "$i.json" >/dev/null &
    pids+=($!)
  done
  for i in 1 2 3 4; do
    wait "${pids[i - 1]}"
    holds '.summary.diverged == 4' "$i.json"
    cmp 1.json "$i.json"
  done
}

test_the_cache_keeps_within_its_bound() {
  value_kernel ''
  jq -n '{cc: "gcc-12", flags: [range(20) | "-O2 -DVALUE=\(.)"]}' >many.json
  runs 1 k.c --config many.json --cache-size 200K
  local bytes
  bytes=$(cat "$WRONGCODE_CACHE_DIR"/*/entries/*/* | wc -c)
  ((bytes > 20000 && bytes <= 204800))
}

test_after_a_kill_at_any_moment_the_next_run_is_right() {
  local round
  RANDOM=1
  for round in $(seq 24); do
    value_kernel "#define VALUE $((round % 2)) /* $round */"
    ((round % 3)) || rm -rf "$WRONGCODE_CACHE_DIR" 2>/dev/null || true
    "$WRONGCODE" run k.c --cc gcc-12 --no-triage --json report.json >/dev/null &
    sleep "0.$(printf %03d $((RANDOM % 300)))"
    kill -KILL $! 2>/dev/null || true
    wait $! 2>/dev/null || true
    [ ! -e report.json ] || holds .complete
    runs $((round % 2)) k.c --cc gcc-12
    holds ".summary.diverged == $((round % 2 * 4)) and .summary.skipped == 0"
  done
}

test_system_headers_are_followed_through_links_and_despite_mmd() {
  mkdir v1 v2
  echo '#define VALUE 0' >v1/value.h
  echo '#define VALUE 1' >v2/value.h
  value_kernel '#include <value.h>'
  ln -s v1 current
  one 0 k.c -- -isystem current -MMD -MF k.d
  ln -sfn v2 current
  one 1 k.c -- -isystem current -MMD -MF k.d
}

test_what_no_dependency_list_names_is_never_stale() {
  mkdir first second
  program k.c 'printf("%d\n", OPT * N);'
  sed -i '1i #define NAME "n.h"\n#define HAS(name) __has_include(name)\n#if HAS(NAME)\n#define N 1\n#else\n#define N 0\n#endif' k.c
  one 0 k.c && touch n.h && one 1 k.c && rm n.h

  program k.c 'printf("%d\n", OPT * N);'
  echo @inner.rsp >outer.rsp
  echo -DN=0 >inner.rsp && one 0 k.c -- @outer.rsp
  echo -DN=1 >inner.rsp && one 1 k.c -- @outer.rsp
  echo @outer.rsp >inner.rsp && one 2 k.c -- @outer.rsp && says 'includes itself'

  script choosy-gcc "case \"\$*\" in *-O2*) exec gcc-12 -DN=\$(cat '$PWD/value') \"\$@\" ;; esac; exec gcc-12 -DN=0 \"\$@\""
  echo 0 >value && runs 0 k.c --cc ./choosy-gcc --flags=-O2
  echo 1 >value && runs 1 k.c --cc ./choosy-gcc --flags=-O2

  sed -i '1i #include <n.h>' k.c && echo '#define N 0' >second/n.h
  one 0 k.c -- "-Wp,-I$PWD/first" -idirafter second
  echo '#define N 1' >first/n.h
  one 1 k.c -- "-Wp,-I$PWD/first" -idirafter second
}
