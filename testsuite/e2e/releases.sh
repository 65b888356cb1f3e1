#!/usr/bin/env bash
# What users stored with a release still opens.

stored() { cp -r "$PROJECT/testsuite/releases/0.1.0/." .; }
kernels=(fine.c sum.c series.kernel.json library.kernel.json --config config.json)

# keeps FILTER OLD NEW: each value in that part of the old file is in the new one too.
keeps() {
  jq -se "map($1)"' | . as [$old, $new] | all($old | paths(scalars); . as $path | $path[0] == "wrongcode_version" or
    ($old | getpath($path)) == ($new | getpath($path)))' "$2" "$3" >/dev/null || fail "$3 lacks something of $2"
}

test_a_report_opens_whole() {
  stored
  exits 1 merge report.json --json again.json
  keeps . report.json again.json
  for format in junit sarif github markdown html; do
    exits 0 report report.json --format $format
    says series.kernel.json
  done
}

test_a_finding_of_a_report_is_bisected() {
  needs_gcc_12_2
  stored
  exits 0 bisect report.json --finding 735f34465909 --json pass.json
  holds '.pass.name == "vect"' pass.json
}

test_shards_merge_to_the_report() {
  stored
  exits 1 merge shard-1.json shard-2.json --json merged.json
  keeps '[.findings, .cells, (.findings, .cells | length)]' report.json merged.json
}

test_a_config_manifests_and_a_baseline_still_apply() {
  stored
  exits 0 run "${kernels[@]}" --baseline baseline.json --json new.json
  diff <(jq '.findings[].id, .cells[].id, .kernels[].source_hash' report.json) \
    <(jq '.findings[].id, .cells[].id, .kernels[].source_hash' new.json)
  exits 0 merge new.json --baseline baseline.json --update-baseline
  keeps . "$PROJECT/testsuite/releases/0.1.0/baseline.json" baseline.json
  holds '[.entries[].function] == ["extend", "extend", "main"]' baseline.json
}

test_a_hunt_carries_on() {
  needs_gcc_12_2
  stored
  exits 1 hunt --cc gcc-12 --flags=-O3 --shape overlap --time 5 -o hunt
  jq -se '. as [$old, $new] | $new.hunt.loops > $old.hunt.loops and $new.hunt.faults[0].folder == $old.hunt.faults[0].folder' \
    "$PROJECT/testsuite/releases/0.1.0/hunt/report.json" hunt/report.json
  cmp {"$PROJECT/testsuite/releases/0.1.0/",}hunt/gcc-12-x86_64-vect-overlap/report.txt
}
