#!/usr/bin/env bash
# No file of the user's is lost to a file that wrongcode writes.

hello() { program "$1" 'puts("hello");'; }
quick=(--cc gcc-12 --flags=-O2 --no-triage -q)

# keeps FILE ARGUMENT...: wrongcode refuses, and the file stays as it is.
keeps() {
  cp "$1" ../before
  exits 2 "${@:2}"
  says 'would overwrite'
  cmp "$1" ../before
}

test_a_forgotten_file_name_costs_no_file() {
  hello a.c
  echo '{"sources": ["a.c"]}' | tee a.kernel.json >b.kernel.json
  keeps a.kernel.json run "${quick[@]}" --json ./*.kernel.json
  ln -s a.kernel.json link.json
  keeps a.kernel.json run a.c "${quick[@]}" --json link.json
  echo '{"entries": []}' >known.json
  echo '{"cc": "gcc-12"}' >config.json
  echo 'all:' >Makefile
  local file
  for file in known.json config.json Makefile; do keeps $file run a.c "${quick[@]}" --json $file; done
  for file in 1 2; do exits 0 run a.c "${quick[@]}" --flags=-O3 --shard $file/2 --json shard-$file.json; done
  keeps shard-1.json merge --json shard-*.json
  keeps shard-1.json report shard-2.json --format sarif -o shard-1.json
  exits 2 bisect --json shard-1.json
  [ -s shard-1.json ]
}

test_no_input_is_replaced_by_any_name() {
  mkdir data
  echo 1 | tee in.json data/deep.json included.json >argument.json
  echo -DA=1 >flags.json
  ln in.json hard.json
  ln -s data linked
  program k.c $'printf("%d\\n",\n#include "included.json"\n);'
  keeps in.json run k.c "${quick[@]}" --stdin in.json --json hard.json
  keeps data/deep.json run k.c "${quick[@]}" --input data --json linked/deep.json
  keeps argument.json run k.c "${quick[@]}" --arg "--table=$PWD/argument.json" --json argument.json
  keeps flags.json run k.c "${quick[@]}" --json flags.json -- @flags.json
  keeps included.json run k.c "${quick[@]}" --json included.json
  keeps included.json run k.c "${quick[@]}" --json included.json # from the cache
  one 0 k.c
  echo '{"sources": ["k.c"], "stdin": "report.json"}' >k.kernel.json
  keeps report.json run k.kernel.json "${quick[@]}" --json report.json
  keeps report.json run k.c "${quick[@]}" --stdin report.json --json report.json
  exits 2 run k.c --stdin=report.json --json report.json --no-such-option
  [ -s report.json ]
}

test_no_file_of_a_project_is_replaced() {
  mkdir p outside
  miscompiled p/k.c
  hello p/tool.c
  hello outside/far.c
  ln -s ../outside p/vendor
  echo '[1]' >p/table.json
  echo 'Read me' >p/README.md
  echo '{"directory": "p", "build": "make k", "run": "./k"}' >p.kernel.json
  local file
  for file in p/k.c p/tool.c outside/far.c; do keeps $file reduce p.kernel.json --cc gcc-12 --flags=-O3 -o $file; done
  keeps p/table.json run p.kernel.json "${quick[@]}" --json p/table.json
  for _ in 1 2; do
    exits 0 run p.kernel.json "${quick[@]}" --json p/report.json
    exits 0 report p/report.json --format markdown -o p/summary.md
  done
  keeps p/README.md report p/report.json --format markdown -o p/README.md
}

test_two_outputs_are_not_one_file() {
  miscompiled k.c
  ln -s small.c link.sh
  exits 2 reduce k.c -o small.c --emit-test link.sh
  says 'another option writes'
  exits 2 hunt -o found --time 1 --baseline found/report.json --update-baseline
  says 'another option writes'
}

test_a_rewritten_file_keeps_its_mode_and_its_link() {
  hello k.c
  umask 022
  ln -s real.json report.json
  one 0 k.c --baseline known.json --update-baseline
  chmod 640 real.json known.json
  one 0 k.c --baseline known.json --update-baseline
  [ -L report.json ]
  [ "$(stat -c %a real.json known.json | sort -u)" = 640 ]
  chmod 444 known.json
  one 2 k.c --baseline known.json --update-baseline
  says 'known.json: it is read-only'
  one 0 k.c --baseline known.json
  chmod 444 real.json
  one 2 k.c
  says 'report.json: it is read-only'
}

test_a_descriptor_is_appended_to() {
  hello k.c
  one 0 k.c
  local name
  for name in /dev/stdout /dev/fd/1 /proc/self/fd/1; do
    { echo before && "$WRONGCODE" report report.json --format markdown -o $name && echo after; } >log
    [ "$(head -1 log) $(tail -1 log)" = 'before after' ]
    grep -q PASSED log
  done
  "$WRONGCODE" run k.c "${quick[@]}" --json /dev/fd/3 3>>log
  grep -qx before log
  grep -q schema_version log
}

test_a_failed_run_leaves_no_older_report() {
  hello k.c
  one 0 k.c
  cp report.json good.json
  echo '// wrongcode: input missing.dat' >bad.c
  local arguments format
  for arguments in 'run bad.c' 'run absent.c' 'run k.c --timeout soon' 'run k.c --nonsense' 'check bad.c' \
    'merge absent.json' 'run k.c --baseline absent.json' 'hunt -o found'; do
    cp good.json report.json
    # shellcheck disable=SC2086
    exits 2 $arguments --json report.json
    [ ! -e report.json ] || fail "$arguments left it"
  done
  for format in junit sarif markdown html; do
    exits 0 report good.json --format $format -o page
    exits 2 report absent.json --format $format -o page
    [ ! -e page ] || fail "the older $format is there"
  done
  echo '{"mine": 1}' >report.json
  runs 2 bad.c
  grep -q mine report.json
}

test_a_killed_run_leaves_no_older_report_and_no_cache_for_ever() {
  hello k.c
  one 0 k.c
  program slow.c "fclose(fopen(\"$PWD/started\", \"w\")); while (access(\"$PWD/started\", F_OK) == 0) usleep(10000);"
  mkdir -p tmp/wrongcode-source
  export TMPDIR=$PWD/tmp
  "$WRONGCODE" run slow.c "${quick[@]}" -j 1 --timeout 100 --no-cache --json report.json &
  local slow=$!
  eventually test -e started
  exits 0 run k.c "${quick[@]}" --no-cache
  [ "$(find tmp -mindepth 1 -maxdepth 1 | wc -l)" = 2 ] || fail "a live run lost its cache"
  kill -9 $slow
  wait $slow || true
  rm started
  [ ! -e report.json ]
  exits 0 run k.c "${quick[@]}"
  [ "$(ls -A tmp)" = wrongcode-source ]
}

test_an_edited_draft_stays() {
  miscompiled k.c
  exits 1 run k.c --cc gcc-12 --flags=-O3 --json report.json
  local draft=(report report.json --format upstream -o draft --time 0.001)
  exits 0 "${draft[@]}"
  echo 'My analysis' >>draft/report.txt
  echo '/*   mine   */   ' >>draft/reduced.c
  cp -r draft edited
  exits 0 "${draft[@]}"
  says 'report.txt.new'
  cmp draft/report.txt edited/report.txt
  cmp draft/reduced.c edited/reduced.c
  grep -q mine draft/report.txt.new
  [ ! -e draft/reproduce.sh.new ]
  keeps draft/reduced.c reduce k.c --cc gcc-12 --flags=-O3 -o draft/reduced.c
  keeps draft/report.txt report report.json --format github -o draft/report.txt
}

test_dumps_replace_only_earlier_dumps() {
  miscompiled k.c
  mkdir dumps
  echo mine >dumps/good.s
  for _ in 1 2; do exits 0 bisect k.c --cc gcc-12 --flags=-O3 --dumps dumps; done
  grep -qx mine dumps/good.s
  [ "$(echo dumps/*.s*)" = 'dumps/bad.s dumps/good.s dumps/good.s.new' ]
}

test_baseline_updates_that_overlap_both_survive() {
  program k.c "if (argc > 1) fclose(fopen(argv[1], \"w\"));
    while (argc > 1 && access(\"$PWD/go\", F_OK) != 0) usleep(10000);
    printf(\"%d\\n\", argc == 1 && OPT);"
  local update=("${quick[@]}" --baseline known.json --update-baseline) i
  "$WRONGCODE" run k.c "${update[@]}" --timeout 100 --arg "$PWD/started" &
  local slow=$!
  eventually test -e started
  exits 0 run k.c "${update[@]}"
  sed -i 's/"reason": ""/"reason": "ticket 7"/' known.json
  touch go
  wait $slow
  holds '[.entries[].reason] == ["ticket 7"]' known.json

  rm known.json
  one 1 k.c
  for i in {1..12}; do sed "s/k\\.c/k$i.c/g" report.json >"r$i.json"; done
  for i in {1..12}; do "$WRONGCODE" merge "r$i.json" -q --baseline known.json --update-baseline & done
  wait
  holds '.entries | length == 12' known.json
}

test_a_baseline_knows_a_name_that_is_not_utf8() {
  program $'gr\xf6n.c' 'printf("%d\n", OPT);'
  for _ in 1 2; do one 0 . --baseline known.json --update-baseline; done
  one 0 . --baseline known.json
  exits 0 merge report.json --baseline known.json
  holds '.entries | length == 1' known.json
  cp $'gr\xf6n.c' $'gr\xfcn.c'
  one 2 . --baseline known.json
  says 'rename one'
}

test_a_crashing_compiler_removes_no_entry_of_a_program_that_did_not_run() {
  program k.c 'printf("%d\n", OPT);'
  one 0 k.c --baseline known.json --update-baseline
  script cc 'case "$*" in *-O2*k.c*) echo "k.c:1:1: internal compiler error: in f, at g.cc:1" >&2; exit 4;; esac
exec gcc-12 "$@"'
  runs 0 k.c --cc ./cc --flags=-O2 --baseline known.json --update-baseline
  holds '[.entries[].verdict] == ["compiler-crash", "undetermined"]' known.json
}

test_a_hunt_that_starts_anew_keeps_an_edited_kernel() {
  program wrong.c 'volatile int top = 2147483647; int x = top; printf("%d\n", x + 1 > x);'
  script generate "cat $PWD/wrong.c"
  local hunt=(hunt -o found --cc clang-19 --flags=-O2 --generator './generate {seed}' --time 100) pid
  for _ in 1 2; do
    "$WRONGCODE" "${hunt[@]}" -q &
    pid=$!
    eventually grep -qs '"faults":\[{' found/report.json
    kill $pid
    wait $pid || true
    echo '// mine' | tee -a found/clang*/kernel.c
    rm found/report.json
  done
  [ "$(grep -l mine found/clang*/kernel.c* | wc -l)" = 2 ]
}

test_an_included_file_is_safe_though_nothing_is_built() {
  mkdir data && echo '1, 2' >data/table.json
  program k.c 'int table[] = {
#include <table.json>
}; broken'
  exits 2 run k.c --cc gcc-12 --flags=-O2 --json data/table.json -- -Idata
  exits 2 run k.c --cc gcc-12 --flags=-O2 --json data/table.json --dry-run -- -Idata
  [ "$(cat data/table.json)" = '1, 2' ]
  program k.c '' && one 0 k.c
  exits 2 merge --json report.json
  [ -s report.json ]
}

test_an_unrelated_file_under_an_outputs_name_is_not_lost() {
  program k.c 'printf("%d\n", OPT);'
  echo '# Notes' >README.md
  echo '{"name": "mine"}' | tee package.json >package.before
  exits 1 run k.c "${quick[@]}" --json package.json
  says 'is kept as package.json.~1~'
  cmp package.json.~1~ package.before
  exits 1 run k.c "${quick[@]}" --json package.json
  [ ! -e package.json.~2~ ]
  keeps README.md report package.json --format markdown -o README.md
  miscompiled wrong.c && cp k.c k.before
  exits 0 reduce wrong.c --cc gcc-12 --flags=-O3 --time 1 -o k.c
  cmp k.c.~1~ k.before
}
