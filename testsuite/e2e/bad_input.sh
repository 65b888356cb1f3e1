#!/usr/bin/env bash

test_missing_things() {
  program ok.c 'puts("hello");'
  one 2 absent.c && says 'absent.c does not exist'
  one 2 ok.c --cc gcc-99 && says "'gcc-99' is not on the PATH"
  one 2 ok.c --cc /bin/true && says 'neither GCC nor Clang'
  one 2 ok.c --stdin absent.txt && says 'absent.txt does not exist'
  one 2 ok.c --runner absent && says "the runner 'absent'"
  one 2 ok.c --config vectorise && says "did you mean 'vectorize'"
  mkdir empty
  one 2 empty && says 'holds no kernel'
}

test_bad_usage() {
  program ok.c 'puts("hello");'
  exits 2 && says 'a subcommand is needed'
  exits 2 rnu && says "did you mean 'run'"
  exits 2 run ok.c --timout 3 && says "did you mean '--timeout'"
  exits 2 run ok.c -O3 && says '--flags=-O3'
  exits 2 run ok.c --flags=O3 && says "did you mean '-O3'"
  exits 2 run ok.c -- -O3 && says 'the same as its reference'
  exits 2 run ok.c --timeout 0 && says 'above 0'
  exits 2 run ok.c -j 0 && says '-j takes'
  exits 2 run ok.c --target mips && says "unknown target 'mips'"
  exits 2 run ok.c --vector-bits 100 && says 'multiple of 128'
  exits 2 run ok.c --ignore '(' && says 'not a valid regular expression'
  exits 2 run ok.c --output ../x && says 'within the folder'
  exits 0 run --help && says '--vector-bits'
}

test_one_kernels_trouble_does_not_stop_the_others() {
  program ok.c 'puts("hello");'
  program broken.c 'undeclared;'
  echo 'int lonely;' >no_main.c
  program typo.c '// wrongcode: tolerence ulp=1'
  one 2 broken.c no_main.c typo.c ok.c
  says "'undeclared' undeclared"
  says 'no main function'
  says "typo.c:12: unknown directive 'tolerence'; did you mean 'tolerance'?"
  holds '.complete and [.cells[].status] == ["build-error", "build-error", "match"] and (.errors | length) == 3'
}

test_bad_configs_and_manifests() {
  program ok.c 'puts("hello");'
  printf '{\n  "cc": ["gcc-12",]\n}' >c.json
  runs 2 ok.c --config c.json && says 'line 2, column 19'
  echo '{"flag": ["-O2"]}' >c.json
  runs 2 ok.c --config c.json && says "c.json: unknown key 'flag'; did you mean 'flags'?"
  echo '{"flags": ["-O2"], "flags": ["-O3"]}' >c.json
  runs 2 ok.c --config c.json && says 'appears twice'
  echo '{"cc": [true]}' >c.json
  runs 2 ok.c --config c.json && says "'cc' takes a string"
  echo '{"source": ["ok.c"]}' >m.kernel.json
  runs 2 m.kernel.json && says "did you mean 'sources'"
}

test_input_past_a_limit() {
  program ok.c 'puts("hello");'
  truncate -s 65M huge.c
  one 2 huge.c && says '64 MiB'
  truncate -s 2M huge.json
  one 2 ok.c --config huge.json && says '1 MiB'
  { printf '{"cc":' && printf '[%.0s' {1..100000}; } >deep.json
  one 2 ok.c --config deep.json && says '64 levels'
  jq -n '{flags: [range(1001) | "-DA=\(.)"], march: [range(1000) | "m\(.)"]}' >wide.json
  runs 2 ok.c --cc gcc-12 --config wide.json && says '1,000,000'
}

test_a_report_that_cannot_be_written() {
  program ok.c 'puts("hello");'
  exits 2 run ok.c --cc gcc-12 --json absent/report.json && says 'cannot write absent/report.json'
  exits 2 run ok.c --cc gcc-12 --json /dev/full && says 'No space left on device'
  exits 2 run ok.c --cc gcc-12 --json ok.c && says 'would overwrite'
  grep -q hello ok.c
}

test_a_full_disk_leaves_no_report_and_no_part_of_one() {
  program ok.c 'puts("hello");'
  jq -n '{cc: "gcc-12", flags: [range(20) | "-O2 -DA=\(.)"]}' >many.json
  runs 0 ok.c --config many.json
  (ulimit -f 16 && runs 2 ok.c --config many.json -q && says 'cannot write report.json')
  (ulimit -f 1 && runs 2 ok.c --config many.json -q --no-cache && says 'cannot write')
  [ ! -e report.json ]
  [ -z "$(find . -name '.wrongcode*')" ]
}
