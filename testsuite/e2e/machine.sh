#!/usr/bin/env bash
# shellcheck disable=SC2016

test_a_full_disk_is_no_finding_and_changes_no_baseline() {
  mkdir p && miscompiled p/k.c && echo 'char table[3000000] = {1};' >>p/k.c
  echo '{"directory": "p", "build": "make k", "run": "./k"}' >p.kernel.json
  for kernel in p.kernel.json p/k.c; do
    options=("$kernel" --cc gcc-12 --flags=-O3 --no-cache --baseline known.json --update-baseline)
    runs 0 "${options[@]}"
    cp known.json before.json
    (ulimit -f 1000 && runs 2 "${options[@]}")
    says 'cannot write'
    cmp known.json before.json
  done
  program writer.c 'for (FILE *file = fopen("log", "w"); OPT && ftell(file) < 2000000;) fputs("line\n", file);'
  (ulimit -f 1000 && one 2 writer.c)
  says 'File size limit'
}

test_a_disk_that_fills_during_a_run() {
  unshare -Urm true || skip 'no mount namespace'
  mkdir small
  program k.c 'FILE *file = fopen("out", "w"); for (int i = 0; i < OPT * 3000000; i++) fputs("line\n", file);'
  script on-small-disk "exec unshare -Urm sh -c 'mount -t tmpfs -o size=8m none small && exec \"\$0\" \"\$@\"' '$WRONGCODE' \"\$@\""
  WRONGCODE=./on-small-disk one 2 k.c --output out --cache-dir small
  says 'No space left'
}

test_a_compiler_that_lacks_memory_has_not_crashed() {
  program k.c ''
  script starved-gcc 'case "$*" in *-O2*k.c*) cat "$(dirname "$0")/said" >&2; exit 1 ;; esac; exec gcc-12 "$@"'
  echo 'gcc: fatal error: Killed signal terminated program cc1' >said
  runs 2 k.c --cc ./starved-gcc --flags=-O2
  says 'lacks the memory'
  echo 'cc1: out of memory allocating 18446744073709551608 bytes' >said
  runs 1 k.c --cc ./starved-gcc --flags=-O2
  (ulimit -v 100000000 && runs 2 k.c --cc ./starved-gcc --flags=-O2)
  says 'lacks the memory'
}

test_a_reference_that_meets_the_limit_on_memory() {
  program k.c 'char *volatile big = OPT ? "" : malloc(3000000000U); return !big;'
  one 0 k.c
  (ulimit -v 2000000 && one 2 k.c)
  says 'limit on memory'
}
