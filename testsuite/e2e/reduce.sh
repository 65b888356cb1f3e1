#!/usr/bin/env bash

faults=$PROJECT/testsuite/faults

reduces() { exits "$1" reduce --json report.json "${@:2}" && fits reduce report.json; }

# status_of COMMAND...
status_of() { "$@" >/dev/null 2>&1 && echo 0 || echo $?; }

# is_miscompiled FILE: the compilers alone show that GCC 12's vectoriser gets a valid program wrong.
is_miscompiled() {
  result() { "$@" -o proof.bin && { ./proof.bin || echo "status $?"; }; }
  result gcc-12 -O0 "$1" >right.txt
  result gcc-12 -O3 "$1" >wrong.txt
  ! cmp -s right.txt wrong.txt || fail "$1 does not diverge"
  result gcc-12 -O3 -fno-tree-loop-vectorize "$1" | cmp right.txt
  result clang-19 -O3 -Werror=return-type -Werror=format "$1" | cmp right.txt
  result clang-19 -fsanitize=address,undefined -fno-sanitize-recover=all "$1" | cmp right.txt
}

test_sources_headers_and_inputs_become_one_file_that_checks_itself() {
  mkdir include
  miscompiled whole.c 'groups = read_count();'
  echo 'int read_count(void); static inline int unused(int x) { return x * STEP; }' >include/series.h
  { echo '#include "series.h"' && sed 's/+ 7/+ STEP/' whole.c; } >k.c
  printf '#include <stdlib.h>\nint read_count(void) { return getenv("GROUPS_") ? atoi(getenv("GROUPS_")) : 16; }\n' >count.c
  echo '{"sources": ["k.c", "count.c"]}' >k.kernel.json
  cp k.c before.c
  reduces 0 k.kernel.json --env GROUPS_=16 --cc gcc-12 --flags=-O3 -o small.c --self-checking --emit-test test.sh -- -Iinclude -DSTEP=7
  cmp k.c before.c
  holds '.finished and .self_checking and .verdict == "miscompile" and .files == ["small.c"] and .flags == ["-O3"]'
  holds '.tokens.after < 110 and .tokens.before > 190 and .notes == []'
  rm -r include
  ! grep -q '#\|unused' small.c || fail "something is left that could go"
  is_miscompiled small.c
  [ ! -s right.txt ]
  grep -qx 'status 134' wrong.txt
  ./test.sh
  mkdir other
  echo 'int main(void) { int never; if (never != 0) __builtin_abort(); }' >other/small.c
  [ "$(cd other && status_of ../test.sh)" = 1 ]
}

test_templates_classes_and_namespaces_go() {
  cat >k.cpp <<'END'
#include <cstdio>
#include <map>
namespace grid::detail {
template <class T> struct Traits { using Item = T; static constexpr int lag = 4; };
template <class T> T never_called(const std::map<T, T> &all) { return all.begin()->second; }
template <class T, int Group> class Series {
public:
  using Item = typename Traits<T>::Item;
  __attribute__((noinline)) void extend(int count) {
    if (count < 0) { std::puts("negative"); return; }
    for (int g = 0; g < count; g++)
      for (int i = 0; i < Group; i++)
        items[g * Group + i + Traits<T>::lag] = at(g * Group + i) + 7;
  }
  Item at(int i) const { return items[i]; }
private:
  Item items[64] = {};
};
}
volatile int groups = 16;
int main() {
  static grid::detail::Series<unsigned long, 3> series;
  series.extend(groups);
  for (int i = 0; i < 52; i++) std::printf("%lu\n", series.at(i));
}
END
  reduces 0 k.cpp --cc gcc-12 --flags=-O3 -o small.cpp
  ! grep -q 'template\|namespace\|class\|#\|using' small.cpp || fail "too much is left: $(cat small.cpp)"
  holds '.tokens.after < 130'
  is_miscompiled small.cpp
}

test_a_crash_keeps_its_message() {
  needs_gcc_12_2
  reduces 0 "$faults/widening-fmax-reduction-ice.c" --cc gcc-12 --target aarch64 --flags=-O2 -o small.c --emit-test test.sh
  holds '.verdict == "compiler-crash" and .tokens.after * 2 < .tokens.before'
  message() { aarch64-linux-gnu-gcc-12 -O2 -c "$1" 2>&1 | grep -o 'internal compiler error.*' || true; }
  [ -n "$(message small.c)" ]
  [ "$(message small.c)" = "$(message "$faults/widening-fmax-reduction-ice.c")" ]
  clang-19 -fsyntax-only small.c
  ./test.sh
  echo 'int main(void) {}' >small.c
  [ "$(status_of ./test.sh)" = 1 ]
}

test_a_faulty_program_keeps_its_witness() {
  cat >k.c <<'END'
#include <stdio.h>
volatile int top = 2147483647;
__attribute__((noinline)) int grows(int x) { return x + 1 > x; }
int main(void) {
  puts("start");
  printf("%d\n", grows(top));
}
END
  reduces 0 k.c --cc clang-19 --flags=-O2 -o small.c
  holds '.verdict == "undefined-behavior" and .tokens.after < .tokens.before'
  local kind
  kind=$(jq .kind report.json)
  exits 1 run small.c --cc clang-19 --flags=-O2 --json report.json
  holds ".findings[0] | .verdict == \"undefined-behavior\" and .kind == $kind"
}

test_no_time_still_gives_a_result_and_a_test_for_ir() {
  reduces 0 "$faults/slp-unsigned-to-double-narrowed.c" --cc clang-19 --flags=-O2 -o small.c --time 0.001 --emit-test test.sh
  holds '.complete and .finished == false'
  says 'STOPPED at --time'
  ./test.sh
  sed -n 's/^# *\(.*-emit-llvm.*\)/\1/p' test.sh | sh
  ./test.sh reduced.ll
  echo 'define i32 @main() { ret i32 0 }' >right.ll
  [ "$(status_of ./test.sh right.ll)" = 1 ]
}

test_an_interrupt_leaves_the_best_so_far() {
  miscompiled k.c
  "$WRONGCODE" reduce k.c --cc gcc-12 --flags=-O3 -o small.c --json report.json >said.txt 2>&1 &
  eventually grep -q 'Reducing, round' said.txt
  kill -INT $!
  local status=0
  wait $! || status=$?
  [ $status = 130 ]
  fits reduce report.json
  holds '.complete == false and .finished == false and .tokens.after < .tokens.before'
  is_miscompiled small.c
}

test_what_reduce_refuses() {
  miscompiled part.c
  echo '#include "part.c"' >k.c
  cp part.c before.c
  ln -s k.c link.c
  local output
  for output in k.c ./k.c link.c part.c; do
    exits 2 reduce k.c --cc gcc-12 --flags=-O3 -o $output
    says 'would overwrite'
  done
  exits 2 reduce k.c --cc gcc-12 --flags=-O3 -o small.c --emit-test part.c
  says 'would overwrite'
  cmp part.c before.c
  echo 1 >one.def
  printf 'int one =\n#include "one.def"\n;\n' >>k.c
  exits 2 reduce k.c --cc gcc-12 --flags=-O3 -o small.c --json one.def
  says 'would overwrite'
  echo 'int two;' | tee two.c >small.2.c
  echo '{"sources": ["k.c", "two.c"]}' >k.kernel.json
  exits 2 reduce k.kernel.json -o small.c
  says 'small.2.c is in the way'
  exits 2 reduce k.c
  says 'needs -o'
  exits 2 reduce k.c -o small.cpp
  says 'has to end in .c'
  exits 2 reduce k.c -o small.c --emit-test small.c
  says 'another option writes'
  exits 2 reduce k.c --cc gcc-12 --flags=-O1 -o small.c
  says 'no divergence'
  [ ! -e small.c ]
}

# drafts STATUS ARGUMENT...: of report.json, into draft/
drafts() { exits "$1" report report.json --format upstream -o draft --json drafts.json "${@:2}"; }

# shows_from_an_empty_folder: the draft's script needs nothing but its source.
shows_from_an_empty_folder() {
  mkdir empty
  cp draft/reproduce.sh draft/reduced.c empty
  [ "$(status_of empty/reproduce.sh)" = 1 ]
  echo 'int main(void) { return 0; }' >empty/reduced.c
  [ "$(status_of empty/reproduce.sh)" = 0 ]
}

test_a_kernel_that_leaks_is_still_held_to_its_bounds() {
  miscompiled k.c 'void *volatile lost = __builtin_malloc(8); lost = 0;'
  reduces 0 k.c --cc gcc-12 --flags=-O3 -o small.c --emit-test test.sh --time 0.01
  grep -q 'ASan is clean' test.sh
  ! grep -q 'nothing leaks' test.sh || fail "the test asks what the kernel does not meet"
}

test_a_draft_for_gcc() {
  export HOME=$PWD/home/marguerite USER=marguerite
  mkdir -p "$HOME/bin"
  cd "$HOME" || exit
  script bin/cc 'exec gcc-12 "$@"'
  miscompiled k.c
  exits 1 run k.c --cc bin/cc --flags=-O3 --json report.json
  drafts 0 --time 10
  fits upstream drafts.json
  says "distribution's build"
  local part
  for part in 'Component: tree-optimization' 'Keywords: wrong-code' 'Known to fail:' 'Configured with:' 'pass is vect' \
    '-fwrapv' '-Wall -Wextra' 'SIGABRT' 'ASan is clean'; do
    grep -qF -- "$part" draft/report.txt || fail "the report lacks: $part"
  done
  ! grep -r marguerite draft || fail "the draft names its user"
  shows_from_an_empty_folder
  grep -qF '{ dg-options "-O3" }' draft/dejagnu-test.c
  is_miscompiled draft/reduced.c
  gcc-12 -O3 draft/reduced.i -o preprocessed.bin
  [ "$(status_of ./preprocessed.bin)" = 134 ]
  sed -n 's,.*clientstate/,,p' draft/report.txt | basenc --base64url -d | jq -j '.sessions[0].source' | cmp draft/reduced.c

  printf '#ifdef __OPTIMIZE__\nint main(void) { return 3; }\n#else\nint main(void) {}\n#endif\n' >empty/reduced.c
  [ "$(status_of empty/reproduce.sh)" = 2 ]

  echo '/* by hand */' >>draft/reduced.c
  drafts 0
  grep -qF 'by hand' draft/report.txt
  echo 'int main(void) {}' >draft/reduced.c
  drafts 2
  says 'does not go wrong as the kernel does'
  rm draft/.wrongcode-draft.json
  drafts 2
  says 'choose another folder'
  grep -qx 'int main(void) {}' draft/reduced.c
}

test_a_draft_for_llvm_from_a_program_that_is_already_reduced() {
  cp "$faults/slp-unsigned-to-double-narrowed.c" k.c
  exits 1 run k.c --cc clang-19 --flags=-O2 --json report.json
  drafts 0 --reduced k.c
  holds '.findings[0].draft | .files[0] == "report.md" and (.title | startswith("[SLPVectorizer] Wrong code"))' drafts.json
  grep -qF 'llvm:SLPVectorizer' draft/report.md
  grep -qF '// RUN: %clang -O2 %s' draft/lit-test.c
  grep -qF capped_gap draft/reduced.c
  shows_from_an_empty_folder
}

test_only_the_compilers_faults_are_drafted() {
  needs_gcc_12_2
  program k.c 'volatile int top = 2147483647; int x = top; printf("%d\n", x + 1 > x);'
  exits 1 run k.c --cc clang-19 --flags=-O2 --json report.json
  drafts 2
  says 'its verdict is undefined-behavior'
  [ ! -e draft ]
  exits 1 run "$faults/widening-fmax-reduction-ice.c" --cc gcc-12 --target aarch64 --flags=-O2 --json report.json
  drafts 0 --time 0.001
  grep -qF 'Keywords: ice-on-valid-code' draft/report.txt
  grep -qF 'dg-do compile' draft/dejagnu-test.c
  shows_from_an_empty_folder
}

test_output_that_no_printf_shows_is_watched_from_a_parent() {
  printf '#include <stdio.h>\n#ifndef WORD\n#define WORD "right"\n#endif\nint main(void) { puts(WORD); }\n' >k.c
  script faulty 'case "$*" in *-O2*) exec gcc-12 -DWORD=\"wrong\" "$@" ;; esac; exec gcc-12 "$@"'
  exits 0 reduce k.c --cc ./faulty --flags=-O2 --self-checking --time 1 -o small.c --json small.json
  holds .self_checking small.json
  gcc-12 small.c -o small
  ./small
}
