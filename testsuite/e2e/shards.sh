#!/usr/bin/env bash

matrix=(kernels --cc gcc-12 --cc clang-19 --flags=-O0 --flags=-O2 --no-triage)

# Each has something that no shard can see alone.
kernels() {
  mkdir kernels
  program kernels/disputed.c '#ifdef __clang__
puts("clang");
#endif'
  program kernels/fails-alike.c 'fputs("usage", stderr); return 3;'
  program kernels/fails-unless-optimised.c 'return !OPT;'
  program kernels/silent.c ''
  program kernels/broken.c 'no C'
}

shard() { "$WRONGCODE" run "${matrix[@]}" --shard "$1" --json "$2" "${@:3}" >/dev/null 2>&1 || [ -s "$2" ]; }

test_merged_shards_equal_one_run() {
  kernels
  exits 1 run "${matrix[@]}" --json whole.json
  grep -v "^Building and running: " "${out:?}" >whole.txt # only a slow run shows progress
  for count in 3 7 22; do
    for k in $(seq $count); do shard "$k/$count" "$count-$k.json"; done
    jq -se '[.[].summary.cells] | max - min <= 1' $count-*.json
    jq -se 'all(.[]; [.cells[].reference] - [.references[].id] == [])' $count-*.json
    exits 1 merge $count-*.json --json merged.json
    diff whole.json merged.json
    diff whole.txt "$out"
  done
  fits report 3-1.json
}

test_evidence_and_baselines_go_through_a_merge() {
  program k.c 'int big = 2147483646 + argc; return big + 1 > big;'
  matrix=(k.c --cc clang-19 --flags=-O2 --flags=-O3)
  exits 1 run "${matrix[@]}" --json whole.json
  shard 1/2 1.json && shard 2/2 2.json
  exits 1 merge 2.json 1.json --json merged.json
  diff whole.json merged.json
  says 'return big + 1 > big;'
  exits 0 merge 1.json 2.json --baseline known.json --update-baseline
  holds '.entries[0].kind == "signed-overflow"' known.json
}

test_missing_repeated_and_foreign_shards_are_refused() {
  mkdir kernels && program kernels/k.c 'puts("same");'
  shard 1/2 1.json && shard 2/2 2.json
  exits 0 merge 1.json 2.json
  refused() { exits 2 merge "${@:2}" --json merged.json && says "$1" && [ ! -e merged.json ]; }
  refused 'a shard is missing: 2/2' 1.json
  refused 'shard 1/2 is repeated' 1.json 2.json 1.json
  shard 2/3 x.json && refused 'different numbers of shards' 1.json x.json
  shard 2/2 x.json --flags=-O3 && refused 'different cells' 1.json x.json
  shard 2/2 x.json --arg 1 && refused 'different options' 1.json x.json
  jq '.complete = false' 2.json >x.json && refused 'was interrupted' 1.json x.json
  jq 'del(.shard)' 2.json >x.json && refused 'is not a shard' 1.json x.json
  head -c 900 2.json >x.json && refused 'cannot read the report x.json' 1.json x.json
  echo >>kernels/k.c
  shard 2/2 x.json && refused 'different sources' 1.json x.json
  exits 2 run kernels --shard 0/2
  says 'K from 1 to N'
}

test_shards_that_read_other_files_are_refused() {
  mkdir -p p first second && echo 1 >data.txt && echo 1 >p/data.txt && echo '#define N 1' >second/n.h
  program k.c 'printf("%d\n", N);' && sed -i '1i #include "n.h"' k.c && program p/check.c ''
  echo '{"directory": "p", "build": "make check", "run": ["sh", "-c", "./check && cat data.txt"]}' >p.kernel.json
  refused_after() {
    shard 1/2 1.json && echo log >>p/unread.txt && shard 2/2 2.json && exits 0 merge 1.json 2.json
    echo '#define N 2' >>"$1"
    shard 2/2 2.json && exits 2 merge 1.json 2.json && says 'built from different inputs' && says "$2"
  }
  matrix=(p.kernel.json --cc gcc-12 --flags=-O1 --flags=-O2)
  refused_after p/data.txt p/data.txt
  matrix=(k.c --cc gcc-12 --flags='-O1 -Ifirst -Isecond' --flags='-O2 -Ifirst -Isecond' --stdin data.txt)
  refused_after second/n.h second/n.h
  refused_after data.txt data.txt
  refused_after first/n.h 'the set of files that k.c includes'
  program other.c ''
  matrix=(k.c other.c --cc gcc-12 --flags='-O2 -Isecond')
  refused_after second/n.h second/n.h
}

test_a_shard_gives_a_slow_reference_the_time_that_one_run_does() {
  program k.c 'usleep(OPT ? 0 : 1500000); while (HANGS) pause();'
  sed -i '1i #ifdef __OPTIMIZE_SIZE__\n#define HANGS 1\n#else\n#define HANGS 0\n#endif' k.c
  matrix=(k.c --cc gcc-12 --flags=-O2 --flags=-Os --timeout 0.5 --no-triage)
  shard 1/2 1.json && shard 2/2 2.json
  exits 1 merge 1.json 2.json --json merged.json
  holds '[.cells[].status] == ["match", "diverged"]' merged.json
}

test_only_the_merge_knows_what_never_ran() {
  program k.c 'puts("same");'
  matrix=(k.c --cc gcc-12 --flags=-O0 --flags=-O2 --march x86-64 --march knl)
  exits 2 run "${matrix[@]}" --json whole.json
  for k in 1 2 3; do shard $k/3 $k.json; done
  exits 2 merge [123].json --json merged.json
  diff whole.json merged.json
  exits 0 merge [123].json --allow-skipped
}

# shellcheck source=testsuite/slurm.sh
source "$PROJECT/testsuite/slurm.sh"

test_a_slurm_job_array_with_a_lost_shard_equals_one_run() {
  start_slurm
  kernels
  mv kernels "odd \$name"
  matrix[0]="odd \$name"
  exits 1 run "${matrix[@]}" --json whole.json
  script flaky "case \"\$*\" in *'--shard 2/3'*) mkdir '$PWD/died' && kill -9 \$\$ ;; esac; exec '$WRONGCODE' \"\$@\""
  launch() { WRONGCODE=$PWD/flaky "$PROJECT/scripts/wrongcode-slurm" --shards 3 --folder shards "$@" >"$out" 2>&1 || echo $?; }
  [ "$(launch --retries 0 -- "${matrix[@]}")" = 2 ]
  says 'shards 2 are lost'
  [ "$(launch -- "${matrix[@]}")" = 2 ]
  says 'give --resume'
  [ "$(launch --resume -- "${matrix[@]}" --flags=-O3)" = 2 ]
  says 'cannot be resumed'
  [ "$(launch --resume -- "${matrix[@]}")" = 1 ]
  says 'running shards 2 of 3'
  diff whole.json shards/report.json
}

test_a_hunt_runs_on_slurm() {
  start_slurm
  program plain.c 'puts("same");'
  script generator "cat '$PWD/plain.c'"
  WRONGCODE=$WRONGCODE "$PROJECT/scripts/wrongcode-slurm" --hunt --shards 2 --folder shards -- \
    --cc gcc-12 --flags=-O2 --generator './generator {seed}' --time 5 >"$out" 2>&1 || fail "the launcher failed"
  holds '.hunt.shard == {index: 2, count: 2}' shards/shard-2/report.json
  holds '.hunt.shard.count == 1 and .summary.match == 1' shards/report.json
}
