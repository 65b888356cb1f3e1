#!/usr/bin/env bash
# --repeat and --stress, and OpenMP.

# by_chance FILE BODY: `one_in(n)` is true in one run of n.
by_chance() {
  program "$1" "$2"
  sed -i '1i #include <sys/random.h>\nstatic int one_in(unsigned n) { unsigned v; return getrandom(&v, 4, 0) == 4 && v % n == 0; }' "$1"
}

test_repeat_runs_each_side_so_often_and_gives_the_rate() {
  program third.c 'FILE *f = fopen(argv[1 + OPT], "a"); fputc(0, f); return OPT && ftell(f) % 10 == 3;'
  one 1 third.c --repeat 40 --arg "$PWD/reference" --arg "$PWD/cell" -j 1
  [ "$(cat reference cell | wc -c)" = 80 ] || fail "not 40 runs of each"
  holds '.cells[0].repetition | .runs == 40 and .failures == 4 and .rules_out == null and
    (.interval | map(. * 1000 | round)) == [28, 237]'
  holds '.references[0].repetition | .failures == 0 and (.rules_out * 1000 | round) == 72'
  says "The cell fails in 4 of 40 runs: 10% (95% interval 2.8% to 24%)"
  fits report report.json
  exits 0 report report.json --format markdown
  says "4 of 40 runs"
  one 2 third.c --repeat 0
  says "from 1 to 1,000,000"
}

test_a_failing_run_of_the_reference_alone_is_a_finding() {
  program first.c 'FILE *f = fopen(argv[1], "a"); if (!OPT) fputc(0, f); return !OPT && ftell(f) == 1;'
  exits 1 run first.c --cc gcc-12 --flags=-O2 --repeat 5 --arg "$PWD/count" --json report.json -j 1
  holds '.findings[0].verdict == "nondeterministic" and .references[0].ending == "status 0"'
  holds '.cells[0] | .repetition.failures == 0 and (.reason | startswith("its reference fails in 1 of 5"))'
}

test_stress_stops_once_the_rate_is_clear() {
  by_chance often.c 'return one_in(8);'
  echo '{"sources": ["often.c"], "stress": true}' >often.kernel.json
  one 1 often.kernel.json
  holds '[.cells[0], .references[0]] | all(.repetition | .failures >= 10 and .runs < 600)'
}

test_stress_varies_the_threads_and_compares_like_with_like() {
  program team.c 'int n = omp_get_max_threads(); printf("%d\n", n); FILE *f = fopen(argv[1], "a"); fprintf(f, "%d\n", n);'
  one 0 team.c --stress --arg "$PWD/teams" -- -fopenmp -include omp.h
  says "never fails in 600 runs, which rules out a rate above 0.5%"
  [ "$(sort -u teams | grep -cx '[2348]')" = 4 ] || fail "the thread counts were $(sort -u teams)"

  program three.c 'return OPT && omp_get_max_threads() == 3 && getenv("OMP_NUM_THREADS");'
  one 1 three.c --stress -- -fopenmp -include omp.h
  holds '.cells[0].commands[-1] == "env OMP_NUM_THREADS=3 ./cell.bin"'

  program uneven.c 'return omp_get_max_threads() == 3 && getenv("OMP_NUM_THREADS");'
  exits 1 run uneven.c --stress --cc gcc-12 --flags=-O2 --json report.json -- -fopenmp -include omp.h
  holds '.findings[0] | .verdict == "undetermined" and any(.evidence[]; .message | contains("runs with OMP_NUM_THREADS=3"))'
}

test_a_failure_under_one_openmp_runtime_names_it() {
  by_chance runtime.c 'int sum = 0;
_Pragma("omp parallel for reduction(+: sum)") for (int i = 0; i < 9; i++) sum += i;
void *dlsym(void *, const char *);
return sum != 36 || (!dlsym(0, "__kmpc_fork_call") && one_in(4));'
  exits 1 run runtime.c --cc gcc-12 --flags="-O2 -fopenmp" --repeat 60 --json report.json
  holds '.findings | length == 1 and .[0].verdict == "undetermined" and .[0].kind == "intermittent"'
  holds 'any(.findings[0].evidence[]; .message | startswith("it fails under GCC'\''s libgomp only"))'
}

test_the_openmp_family_under_both_runtimes() {
  local family=$PROJECT/kernels/openmp-tasks archer
  exits 0 run "$family/faulty-missing-depend.c" --stress --cc gcc-12 --flags=-O1 --json report.json
  holds '[.findings[].kind] == ["data-race"]'
  archer=$(ls /usr/lib/llvm-*/lib/libarcher.so)
  runs 0 "$family/blocked-product.c" --config openmp --cc gcc-12 --cc clang-19 --cc "clang-${archer//[^0-9]/}"
  holds '[.cells[] | select(.matrix_flags | length == 1) | .status] | unique == ["match"]'
}

test_the_openmp_family_offloaded() {
  [ "$(uname -m)" = x86_64 ] || skip "the config offloads to x86-64"
  [ -e /usr/lib/llvm-14/lib/libarcher.so ] || skip "there is no libomp-14-dev"
  runs 0 "$PROJECT/kernels/openmp-tasks/blocked-product.c" --config openmp --cc clang-14
  holds 'any(.cells[]; .status == "match" and (.commands[-1] | contains("OMP_TARGET_OFFLOAD=MANDATORY")))'
}

test_bisect_and_reduce_follow_a_rare_failure() {
  miscompiled rare.c 'unsigned coin; if (getrandom(&coin, 4, 0) != 4 || coin % 6) return 0;'
  sed -i -e '1i #include <sys/random.h>' -e 's/for (int i = 0; i < 52.*/return series[51] != 84;/' rare.c
  exits 1 run rare.c --cc gcc-12 --flags=-O3 --repeat 100 --json report.json
  holds '.findings[0] | .verdict == "undetermined" and .kind == "intermittent"'
  exits 0 bisect report.json --json pass.json
  holds '.pass.name == "vect"' pass.json
  holds 'any(.notes[]; contains("only counts as right after"))' pass.json
  exits 0 reduce report.json -o small.c --time 1
  one 1 small.c --flags=-O3 --repeat 200
  holds '.references[0].repetition.failures == 0'
}
