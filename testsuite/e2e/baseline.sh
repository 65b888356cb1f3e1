#!/usr/bin/env bash

# drifting FILE ULPS: its optimised build is that far off.
drifting() { program "$1" "union { double d; long l; } x = {1.0}; x.l += OPT * $2; printf(\"%.17g\\n\", x.d);"; }

test_known_findings_pass_and_new_ones_fail() {
  drifting a.c 2
  program b.c 'return OPT;'
  one 2 a.c --baseline known.json
  says '--update-baseline makes it'
  one 0 a.c b.c --baseline known.json --update-baseline
  fits baseline known.json
  holds '[.entries[] | [.kernel, .family, .verdict, .ulps]] == [["a.c", "gcc", "undetermined", 2], ["b.c", "gcc", "undetermined", null]]' known.json
  one 0 a.c b.c --flags=-O3 --baseline known.json
  fits report report.json
  holds 'all(.findings[]; .baselined and (.fails | not))'
  says 'PASSED: 2 findings, none of them new'
  one 1 a.c --cc clang-19 --baseline known.json
  says 'no such entry for clang on x86_64'
  holds '[.cells[].baselined] == [true, false]'
  one 1 b.c --target aarch64 --baseline known.json
  drifting a.c 1
  one 0 a.c --baseline known.json
  drifting a.c 3
  one 1 a.c --baseline known.json
  says 'accepts 2 ULP, and the difference is now 3 ULP'
  program a.c 'printf("%.17g\n", OPT ? 1.0 / 0.0 : 1.5);'
  one 1 a.c --baseline known.json
}

test_a_patch_release_is_not_new_but_a_verdict_is() {
  program k.c 'return OPT;'
  one 0 k.c --baseline known.json --update-baseline
  jq '.toolchains[0].version = "12.3.1"' report.json >later.json
  exits 0 merge later.json --baseline known.json
  exits 1 run k.c --cc gcc-12 --flags=-O2 --baseline known.json -q
}

test_an_update_keeps_reasons_and_what_it_did_not_test() {
  for name in a b c; do program $name.c 'return OPT;'; done
  one 0 c.c b.c a.c --baseline known.json --update-baseline
  sed -i 's/"reason": ""/"reason": "ticket 7"/; s/"gcc"/"GCC"/; s/$/\r/; 1s/^/\xef\xbb\xbf/' known.json
  program b.c 'puts("fixed");'
  one 0 a.c b.c --baseline known.json
  says 'no longer found'
  holds '.baseline | [.gone[].kernel] == ["b.c"] and [.untested[].kernel] == ["c.c"]'
  program a.c 'does not build'
  one 2 a.c b.c --baseline known.json --update-baseline
  holds '[.entries[] | .kernel, .reason] == ["a.c", "ticket 7", "c.c", "ticket 7"]' known.json
}

test_a_bad_baseline_is_refused_and_left_alone() {
  program k.c 'return OPT;'
  entry='{"kernel": "k.c", "family": "gcc", "target": "x86_64", "verdict": "undetermined"}'
  while IFS='|' read -r text message; do
    echo "$text" | tee known.json >before.json
    one 2 k.c --baseline known.json --update-baseline
    says "$message"
    cmp known.json before.json
  done <<END
{"entries": [$entry, $entry]}|two entries for k.c
{"entries": [${entry/gcc/gnu}]}|entry 1: unknown family
{"entries": [{"kernel": "k.c"}]}|lacks its family
{"entries": []} // why|takes no comments
{"schema_version": 2, "entries": []}|this wrongcode reads 1
{"cells": []}|unknown key
END
  one 2 k.c --baseline report.json --update-baseline
  says 'would overwrite the baseline'
  one 2 k.c --baseline new.json --update-baseline --shard 1/2
  says 'give it to wrongcode merge'
}
