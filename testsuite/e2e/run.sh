#!/usr/bin/env bash

test_a_correct_kernel_passes() {
  program ok.c 'puts("hello");'
  runs 0 ok.c --cc gcc-12 --cc clang-19
  holds '.summary == {cells: 8, match: 8, diverged: 0, "compiler-crash": 0, "build-error": 0, skipped: 0}'
  holds '.complete and .findings == [] and (.references | length) == 2'
  holds '[.toolchains[] | .id, .family] == ["gcc-12/x86_64", "gcc", "clang-19/x86_64", "clang"]'
  fits report report.json
}

test_a_divergence_is_a_finding() {
  program bad.cpp 'printf("same\n%d\n", OPT);'
  one 1 bad.cpp
  holds '.findings[0] | .verdict == "undetermined" and .kernel == "bad.cpp"'
  holds '.findings[0].difference.first == [{place: "line 2", expected: "0", actual: "1"}]'
  holds '.findings[0].cells == [.cells[0].id] and .cells[0].reference == .references[0].id'
  fits report report.json
}

test_the_report_is_the_same_each_time_and_in_each_place() {
  program bad.c 'printf("%d\n", OPT);'
  runs 1 bad.c --cc gcc-12 -j 4
  mv report.json first.json
  runs 1 bad.c --cc gcc-12 -j 1
  cmp first.json report.json
  mkdir elsewhere && cd elsewhere || return
  program bad.c 'printf("edited %d\n", OPT);'
  one 1 bad.c
  holds ".findings[0].id == $(jq .findings[0].id ../first.json)"
}

test_json_on_standard_output_stands_alone() {
  program bad.c 'printf("%d\n", OPT);'
  "$WRONGCODE" run bad.c --cc gcc-12 -v --json - >report.json 2>/dev/null || true
  holds '.summary.diverged == 4'
}

test_pasted_commands_reproduce_a_cell() {
  mkdir "it's \$(here)" paste
  echo 7 >"it's \$(here)/in put"
  program "it's \$(here)/a \"k\".c" 'printf("%d %s %s %c\n", OPT, argv[1], getenv("V"), fgetc(fopen("in put", "r")));'
  one 1 "it's \$(here)" --arg "a b;c" --env "V=\$HOME" --input "$PWD/it's \$(here)/in put"
  cd paste || return
  [ "$(jq -r '.cells[0].commands[]' ../report.json | bash)" = "1 a b;c \$HOME 7" ]
  [ "$(jq -r '.references[0].commands[]' ../report.json | bash)" = "0 a b;c \$HOME 7" ]
}

test_a_crash_on_either_side_diverges() {
  program cell.c 'if (OPT) raise(SIGSEGV);'
  program reference.c 'if (!OPT) abort();'
  one 1 cell.c reference.c
  holds '[.findings[].difference.first[0] | .expected, .actual] == ["status 0", "signal SIGSEGV", "signal SIGABRT", "status 0"]'
}

test_references_that_disagree_are_a_finding() {
  printf '#include <stdio.h>\nint main(void) { printf("%%d\\n", __GNUC__); }\n' >which.c
  runs 1 which.c --cc gcc-12 --cc clang-19 --flags=-O2
  says 'Even unoptimised'
  holds '.summary.diverged == 2 and .cells[0].rival_reference == .cells[1].reference'
}

test_another_reference() {
  program level.c 'printf("%d\n", OPT);'
  one 0 level.c --reference-flags=-O1
  one 1 level.c --reference-cc clang-19
  holds '.references[0].compiler == "clang-19"'
}

test_runs_that_all_fail_alike_test_nothing() {
  program usage.c 'if (argc < 2) { fputs("usage: k FILE\n", stderr); return 3; } puts("ok");'
  one 2 usage.c
  says 'usage: k FILE'
  holds '.summary.skipped == 1 and .summary.match == 0'
  one 0 usage.c --arg x
  echo '// wrongcode: ends status 3' >>usage.c
  one 0 usage.c
}

test_notes_say_what_was_compared() {
  program silent.c 'fclose(fopen("result.bin", "w"));'
  one 0 silent.c
  says 'only its exit status was compared'
  says '--output result.bin'
  [ ! -e result.bin ]
}

test_a_compiler_crash_is_a_finding() {
  program ok.c 'puts("hello");'
  script crashing 'case "$*" in *ok.c*) echo "ok.c:1:1: internal compiler error: in f, at g.cc:1" >&2; exit 1 ;; esac; exec gcc-12 "$@"'
  runs 1 ok.c --cc ./crashing --flags=-O2
  holds '.findings[0] | .verdict == "compiler-crash" and .kind == "internal-error"'
  fits report report.json
}

test_an_error_that_mentions_a_crash_is_no_crash() {
  echo '#error internal compiler error: PLEASE submit a bug report' >liar.c
  runs 2 liar.c --cc gcc-12 --cc clang-19 --flags=-O2
  holds '.summary["build-error"] == 2 and .findings == []'
}

test_expect_covers_only_the_compilers_it_names() {
  program known.c 'printf("%d\n", OPT); // wrongcode: expect miscompile on gcc-11 gcc-12'
  one 0 known.c
  runs 1 known.c --cc gcc-12 --cc clang-19 --flags=-O2
  holds '[.cells[].expected] == [true, false]'
}

test_fail_on_leaves_verdicts_out() {
  program bad.c 'printf("%d\n", OPT);'
  one 0 bad.c --fail-on compiler-crash
  one 1 bad.c --fail-on undetermined
  one 2 bad.c --fail-on miscompiled
  says "did you mean 'miscompile'"
}

test_what_differs_on_every_run_is_held_still() {
  program where.c 'char here[4096]; printf("%s %s %s\n", argv[0], getcwd(here, sizeof here), __TIME__);'
  script slow 'case "$*" in *-O2*) sleep 1.1 ;; esac; exec gcc-12 "$@"'
  runs 0 where.c --cc ./slow --flags=-O2
}

test_output_stays_text() {
  program bytes.c 'printf("\033[2J\377\376 %d\n", OPT);'
  one 1 bytes.c
  says '\x1b[2J\xff\xfe 1'
  never_says $'\033'
  fits report report.json
}

test_a_terminal_gets_colour_and_progress() {
  program bad.c 'usleep(150000); printf("%d\n", OPT);'
  local command="$WRONGCODE run bad.c --cc gcc-12 --no-triage -j 1"
  TERM=xterm NO_COLOR='' command script -qc "$command" coloured >/dev/null </dev/null
  TERM=xterm NO_COLOR=1 command script -qc "$command" plain >/dev/null </dev/null
  grep -q $'\033\\[31m' coloured
  grep -q 'left' plain
  ! grep -q $'\033' plain
}

test_doctor_names_the_missing_packages() {
  exits 0 doctor --json doctor.json
  fits doctor doctor.json
  holds '.capabilities[] | select(.name == "SVE at 256 bits") | .available' doctor.json
  mkdir bin
  ln -s "$(command -v gcc-12)" "$(command -v as)" "$(command -v ld)" bin/
  PATH=$PWD/bin exits 0 doctor --json doctor.json
  holds '.packages | contains(["clang-19", "g++-aarch64-linux-gnu", "qemu-user"])' doctor.json
}

test_failing_alike_is_no_match_where_others_succeed() {
  program picky.c 'if (BROKEN) { fputs("cannot start\n", stderr); return 127; } puts("ok");'
  runs 2 picky.c --cc gcc-12 --flags="-O2 -DBROKEN=0" --flags="-O2 -DBROKEN=1"
  holds '[.cells[].status] == ["match", "skipped"] and (.cells[1].reason | contains("cannot start"))'
}

test_a_reference_that_is_optimised_in_secret_passes_nothing() {
  program bad.c 'printf("%d\n", OPT);'
  echo -O2 >flags.rsp
  runs 1 bad.c --cc gcc-12 --flags=@flags.rsp
  script eager 'exec gcc-12 "$@" -O2'
  runs 2 bad.c --cc ./eager && says 'optimised despite -O0'
  echo '// wrongcode: flags -O0' >>bad.c
  one 2 bad.c && says 'would override the level'
}

test_the_failing_sides_standard_error_is_shown() {
  program asserts.c 'if (OPT) { fputs("lane 3 is wrong\n", stderr); return 1; }'
  one 1 asserts.c && says 'lane 3 is wrong'
}

test_a_closed_pipe_does_not_cost_the_report() {
  program ok.c 'puts("hello");'
  "$WRONGCODE" run ok.c --cc gcc-12 --json report.json | :
  holds '.summary.match == 4'
}

test_a_known_finding_takes_one_line_and_details_wait_for_verbose() {
  program new.c 'printf("%d\n", OPT);'
  { echo '// wrongcode: expect unspecified' && cat new.c; } >known.c
  exits 1 run known.c new.c --cc gcc-12 --flags=-O2
  [ "$(grep -c 'known.c:' ../out)" = 1 ] || fail 'the expected finding takes more than a line'
  [ -z "$(grep . ../out | sort | uniq -d)" ] || fail 'a line appears twice'
  says 'Next step: '
  never_says 'paste'
  exits 1 run known.c new.c --cc gcc-12 --flags=-O2 -v
  says 'To see it, paste:'
}

test_a_log_shows_progress() {
  program k.c 'sleep(2); puts("done");'
  one 0 k.c
  says 'Building and running: ['
}

test_a_kernel_inherits_no_open_file() {
  program k.c 'return dup(7) >= 0;'
  one 0 k.c 7</dev/null
}
