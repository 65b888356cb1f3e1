#!/usr/bin/env bash
# Holds triage to the programs in one folder of programs/, which are model-labelled:
#   faulty-*   get the verdict and kind of their `expect`, near the line marked `<- fault`; under the options
#              of their `diverges with:` line, or else from `wrongcode check`;
#   correct-*  pass `wrongcode check`.

# The file, or for a manifest the files in the folder of its sources.
files_of() {
  if [[ $1 = *.json ]]; then
    find "$(dirname "$1")/$(dirname "$(jq -r '.sources[0]' "$1")")" -type f
  else
    echo "$1"
  fi
}

test_faulty() {
  local files options verdict kind line
  mapfile -t files < <(files_of "$1")
  read -r verdict kind < <(sed -n 's|^// wrongcode: expect ||p' "${files[@]}")
  mapfile -t options < <(sed -n 's|^// diverges with: ||p' "${files[@]}" | xargs -r printf '%s\n')
  if [ ${#options[@]} -gt 0 ]; then
    [[ ${options[*]} != *v3* ]] || grep -qw avx2 /proc/cpuinfo || return 0
    exits 0 run "$1" --timeout 3 "${options[@]}" --json report.json
    fits report report.json
  else
    exits 1 check "$1" --json report.json
    fits check report.json
  fi
  holds "[.findings[] | .verdict, .kind] == [\"$verdict\", \"$kind\"]"
  # A fault may have two ends, of which one is marked.
  line=$(grep -hn '<- fault' "${files[@]}" | cut -d: -f1)
  holds ".findings[0].evidence[0] | [.location.line, (.message | scan(\"(?:line |:)([0-9]+)\")[0] | tonumber)] | any(. - $line | fabs <= 3)"
}

test_folder() {
  local kernel count=0
  for kernel in "$PROJECT/testsuite/programs/$1"/{faulty,correct}-*.*; do
    echo "$kernel"
    count=$((count + 1))
    if [[ ${kernel##*/} = faulty-* ]]; then test_faulty "$kernel"; else exits 0 check "$kernel"; fi
  done
  [ $count -ge 2 ]
}
