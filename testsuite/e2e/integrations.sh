#!/usr/bin/env bash

prefix=$(dirname "$WRONGCODE")/..
PATH=$prefix/bin:$PATH

test_the_cmake_function_adds_a_test() {
  mkdir 'my headers' && echo '#define OFF BY' >'my headers/off.h'
  program k.c 'printf("%d\n", OPT * OFF);'
  sed -i '1i #include "off.h"' k.c
  program plain.c 'puts("same");'
  cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(user NONE)
enable_testing()
find_package(wrongcode REQUIRED)
add_library(headers INTERFACE)
target_include_directories(headers INTERFACE "my headers" .)
target_compile_definitions(headers INTERFACE BY=1 OTHER)
set(one --cc gcc-12 --flags=-O2 --no-triage)
wrongcode_add_test(NAME plain KERNELS plain.c OPTIONS ${one})
wrongcode_add_test(NAME diverges KERNELS k.c USE headers OPTIONS ${one} FLAGS -w)
wrongcode_add_test(NAME known KERNELS k.c USE headers OPTIONS ${one} BASELINE known.json)
END
  one 0 k.c --baseline known.json --update-baseline -- -I'my headers' -DBY=1
  cmake -B build -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
  ctest --test-dir build -R 'plain|known' --output-on-failure --no-tests=error
  ! ctest --test-dir build -R diverges || fail "a finding passes"
  holds '.summary.diverged == 1' build/diverges.wrongcode.json
}

# Runs a recipe's shell steps, as SHARD and MERGE pick them from it, with a clean project, a known finding, a new
# one and a lost shard.
follow_recipe() {
  local recipe=$PROJECT/integrations/$1 settings
  mapfile -t settings < <(yq -r '(.env // .variables) | "RUN=\(.RUN)", "BASELINE=\(.BASELINE)"' "$recipe")
  pipeline() {
    rm -f shard-*.json wrongcode.*
    for k in "$@"; do
      env "${settings[@]}" SHARD="$k" SHARDS=3 CI_NODE_INDEX="$k" CI_NODE_TOTAL=3 RUN="${settings[0]#RUN=} --no-triage" \
        bash -eo pipefail shard.sh >/dev/null || fail "a shard failed"
    done
    env "${settings[@]}" GITHUB_STEP_SUMMARY=summary.md bash -eo pipefail merge.sh >"${out:?}" 2>&1 && echo 0 || echo $?
  }
  yq -r "$2" "$recipe" >shard.sh
  yq -r "$3" "$recipe" >merge.sh
  program check.c 'return OPT;'
  echo '{"build": "make check", "run": "./check"}' >project.kernel.json
  echo '{"entries": []}' >wrongcode-baseline.json
  [ "$(pipeline 1 2 3)" = 1 ]
  [ -s wrongcode.html ]
  holds '.findings | length == 1 and .[0].explained' wrongcode-explain/report.json
  exits 0 merge shard-*.json --baseline wrongcode-baseline.json --update-baseline
  [ "$(pipeline 1 2 3)" = 0 ]
  [ "$(pipeline 1 3)" = 2 ]
  says 'missing: 2/3'
}

test_the_github_recipe() {
  follow_recipe github.yml '.jobs.shard.steps[].run // empty' '.jobs.merge.steps[].run // empty'
  grep -q '^## wrongcode: FAILED' summary.md
}

test_the_gitlab_recipe() { follow_recipe gitlab.yml '."wrongcode-shard".script[]' '.wrongcode.script[]'; }

test_the_manual_page_has_every_option() {
  MANWIDTH=200 LC_ALL=C man --warnings -l "$prefix/share/man/man1/wrongcode.1" >manual.txt 2>warnings.txt
  [ ! -s warnings.txt ]
  for command in explain run bisect reduce report merge replay; do
    "$WRONGCODE" $command --help | grep -o '^  -[-a-z,]*' | grep -o -- '--[-a-z]*' | grep -vx -- --help >options.txt
    while read -r option; do grep -q -- "$option" manual.txt || fail "the manual lacks $option"; done <options.txt
  done
}

test_completion() {
  # shellcheck source=/dev/null
  source "$prefix/share/bash-completion/completions/wrongcode"
  offers() { COMP_WORDS=(wrongcode "$@") && COMP_CWORD=$# && _wrongcode && echo "${COMPREPLY[*]}"; }
  [ "$(offers re)" = 'reduce report replay' ]
  [ "$(offers run --update)" = --update-baseline ]
  [ "$(offers report x.json --format s)" = sarif ]
  [ "$(offers run --compare = s)" = status ]
  [ "$(offers run k)" = '' ]
  # shellcheck disable=SC2016
  zsh -fc 'zmodload zsh/zpty; zpty shell zsh -fi
    zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -uD; wrongcode() { echo \"\$*\" >typed.txt; exit }"
    zpty -w shell $2; while zpty -r shell; do :; done' zsh "$prefix/share/zsh/site-functions" $'wrongcode repo\tx --form\tsa\t' >/dev/null
  grep -qx 'report x --format=sarif' typed.txt
  exits 2 completion csh
}
