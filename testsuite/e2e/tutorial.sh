#!/usr/bin/env bash
# The tutorial works as it is written.

test_from_a_failing_test_to_a_draft() {
  [ "$(uname -m)" = x86_64 ] || skip "its bug shows on x86-64"
  # shellcheck disable=SC2016
  sed -n '/^```sh$/,/^```$/{/^```/!p}' "$PROJECT/docs/tutorial.md" >../steps.sh
  PATH=$(dirname "$WRONGCODE"):$PATH sh -e ../steps.sh >../out 2>&1 || fail "a step failed"
  holds '[.findings[].verdict] == ["miscompile"]' series/wrongcode-explain/report.json
  grep -q 'Keywords: wrong-code' series/wrongcode-explain/*/report.txt
  grep -q 'sum is 2184' ../out || fail "the patch does not work"
}
