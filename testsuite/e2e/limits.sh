#!/usr/bin/env bash
# shellcheck disable=SC2016

is_gone() { [ -s "$1" ] && ! kill -0 "$(cat "$1")" 2>/dev/null; }

test_runaways_are_stopped_and_the_rest_goes_on() {
  program hangs.c 'while (OPT) pause(); puts("ok");'
  program ok.c 'puts("ok");'
  one 1 hangs.c ok.c --timeout 1
  holds '[.cells[].ending] == ["time-out", "status 0"]'
  program floods.c 'while (OPT) puts("flood"); puts("ok");'
  program eats.c 'while (OPT) { char *volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); usleep(1000); } puts("ok");'
  one 1 floods.c eats.c ok.c --max-memory 100M
  holds '[.cells[].ending] == ["output limit", "memory limit", "status 0"]'
}

test_a_slow_reference_gets_more_time() {
  program slow.c 'if (!OPT) usleep(1500000); puts("ok");'
  one 0 slow.c --timeout 1
}

test_hanging_on_both_sides_is_no_match() {
  program hangs.c 'pause();'
  one 2 hangs.c --timeout 0.1
  holds '.summary.skipped == 1'
}

test_children_left_behind_are_killed() {
  program daemon.c 'int ready[2]; char c; if (pipe(ready)) return 1;
    if (fork() == 0) {
      if (OPT) setsid();
      FILE *f = fopen(argv[1 + OPT], "w"); fprintf(f, "%d", getpid()); fclose(f); close(ready[1]); pause();
    }
    close(ready[1]); if (read(ready[0], &c, 1)) return 1; puts("ok");'
  one 0 daemon.c --arg "$PWD/child" --arg "$PWD/daemon"
  is_gone child
  is_gone daemon
}

test_a_compiler_that_hangs_is_killed_whole() {
  program ok.c 'puts("ok");'
  script hanging "case \"\$*\" in *-O2*ok.c*) sleep 600 & echo \$! >'$PWD/pid'; wait ;; esac; exec gcc-12 \"\$@\""
  runs 1 ok.c --cc ./hanging --flags=-O2 --build-timeout 3
  holds '.findings[0].kind == "compile-time-limit"'
  is_gone pid
}

test_an_interrupt_writes_a_partial_report_and_leaves_nothing() {
  program a.c 'puts("ok");'
  program b.c 'if (fork() == 0) { FILE *f = fopen(argv[1], "w"); fprintf(f, "%d", getpid()); fclose(f); } pause();'
  "$WRONGCODE" run a.c b.c --cc gcc-12 --flags=-O2 -j 1 --timeout 600 --arg "$PWD/pid" --json report.json >/dev/null &
  eventually test -s pid
  kill -INT $!
  local status=0
  wait $! || status=$?
  [ $status = 130 ]
  is_gone pid
  holds '.complete == false and [.cells[].status] == ["match", "skipped"]'
  fits report report.json
  [ -z "$(ls "$WRONGCODE_CACHE_DIR"/*/scratch)" ]
}

test_a_hang_under_one_compiler_is_a_divergence() {
  program picky.c 'while (__GNUC__ > 4) pause(); puts("ok");'
  runs 1 picky.c --cc gcc-12 --cc clang-19 --flags=-O2 --timeout 0.2
  holds '.findings[0].difference.output == "ending"'
}
