#!/usr/bin/env bash
# Holds triage to the programs in one folder of programs/, which are model-labelled:
#   faulty-*   get the verdict and kind of their `expect`, near the line marked `<- fault`; under the options
#              of their `diverges with:` line, or else from `wrongcode check`;
#   correct-*  pass `wrongcode check`, and match their reference under the options of an `agrees with:` line.
#              With the line `// raises no question`, wrongcode-clang must have no open question either.
# If this machine cannot run one, the others still run, and the test is skipped.

# The file, or for a manifest the files in the folder of its sources.
files_of() {
  if [[ $1 = *.json ]]; then
    find "$(dirname "$1")/$(dirname "$(jq -r '.sources[0]' "$1")")" -type f
  else
    echo "$1"
  fi
}

# options_after WORDS FILE...: one to a line.
options_after() { sed -n "s,^\(//\|!\) $1: ,,p" "${@:2}" | xargs -r printf '%s\n'; }

runs_here() {
  local files
  mapfile -t files < <(files_of "$1")
  { ! grep -q '^// .*-march=x86-64-v3' "${files[@]}" || grep -qw avx2 /proc/cpuinfo; } &&
    { ! grep -qx '// wrongcode: targets x86_64' "${files[@]}" || [ "$(uname -m)" = x86_64 ]; }
}

test_faulty() {
  local files options verdict kind line
  mapfile -t files < <(files_of "$1")
  read -r verdict kind < <(sed -n 's,^\(//\|!\) wrongcode: expect ,,p' "${files[@]}")
  mapfile -t options < <(options_after 'diverges with' "${files[@]}")
  if [ ${#options[@]} -gt 0 ]; then
    exits 0 run "$1" --timeout 3 "${options[@]}" --json report.json
    fits report report.json
  else
    exits 1 check "$1" --json report.json
    fits check report.json
  fi
  holds "[.findings[] | .verdict, .kind] == [\"$verdict\", \"$kind\"]"
  # Reruns show that the schedule matters, but not in which region.
  [ "$kind" != openmp-schedule ] || return 0
  # A fault may have two ends, of which one is marked.
  line=$(grep -hn '<- fault' "${files[@]}" | cut -d: -f1)
  holds ".findings[0].evidence[0] | [.location.line, (.message | scan(\"(?:line |:)([0-9]+)\")[0] | tonumber)] | any(. - $line | fabs <= 3)"
}

test_correct() {
  local files options
  mapfile -t files < <(files_of "$1")
  exits 0 check "$1" --json report.json
  ! grep -qxE '(//|!) raises no question' "${files[@]}" ||
    holds 'all(.checks[].evidence[]; .check != "wrongcode-clang" or .result == "clean")'
  # A check alone says nothing of a relaxation that only flags give.
  mapfile -t options < <(options_after 'agrees with' "${files[@]}")
  [ ${#options[@]} = 0 ] || runs 0 "$1" "${options[@]}"
}

test_folder() {
  local kernel left_out=()
  for kernel in "$PROJECT/testsuite/programs/$1"/{faulty,correct}-*.*; do
    echo "$kernel"
    [ -f "$kernel" ] || fail "a folder needs a faulty and a correct program"
    if ! runs_here "$kernel"; then
      left_out+=("${kernel##*/}")
    elif [[ ${kernel##*/} = faulty-* ]]; then
      test_faulty "$kernel"
    else
      test_correct "$kernel"
    fi
  done
  [ ${#left_out[@]} = 0 ] || skip "this CPU cannot run ${left_out[*]}"
}
