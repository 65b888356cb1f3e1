#!/usr/bin/env bash
# shellcheck disable=SC2016

# Open MPI on this machine alone.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_plm=isolated OMPI_MCA_pml=ob1 \
  OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_rmaps_base_oversubscribe=1 \
  PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe

# ranks BODY: a project whose two ranks run BODY, with their number in `rank`.
ranks() {
  mkdir job
  program job/main.c "int rank; MPI_Init(0, 0); MPI_Comm_rank(MPI_COMM_WORLD, &rank); $1 MPI_Finalize();"
  sed -i '1i #include <mpi.h>' job/main.c
  echo '{"directory": "job", "build": [["mpicc", "main.c", "-o", "ranks"]], "run": ["mpirun", "-np", "2", "./ranks"]}' >job.kernel.json
}

test_the_order_in_which_ranks_print_does_not_matter() {
  ranks 'if (rank == OPT) usleep(300000); printf("%d\n", rank); fflush(stdout);'
  one 0 job.kernel.json
  holds '.summary.match == 1'
}

test_what_one_rank_prints_is_compared() {
  ranks 'printf("%d\n", rank ^ OPT);'
  one 1 job.kernel.json
  holds '.summary.diverged == 1'
}

test_a_line_from_another_rank_is_a_difference() {
  ranks 'if (rank == OPT) puts("found");'
  one 1 job.kernel.json
  says 'come from other ranks'
}

test_no_rank_outlives_a_time_out() {
  ranks "if (OPT) { FILE *f = fopen(\"$PWD/pids\", \"a\"); fprintf(f, \"%d\\n\", getpid()); fclose(f); for (;;) pause(); } puts(\"done\");"
  one 1 job.kernel.json --timeout 5
  [ -s pids ]
  while read -r pid; do
    ! kill -0 "$pid" 2>/dev/null || fail "the rank $pid is still running"
  done <pids
}

test_a_miscompile_on_the_data_of_one_rank_is_explained() {
  cat >extend.f90 <<'END'
subroutine extend(v, count)
  integer :: count, g, i
  integer(8) :: v(*)
  do g = 0, count - 1
    do i = 1, 3
      v(g * 3 + i + 4) = v(g * 3 + i) + 7
    end do
  end do
end
END
  cat >main.f90 <<'END'
use mpi
integer :: rank, error
integer(8) :: v(64) = 0
call mpi_init(error)
call mpi_comm_rank(mpi_comm_world, rank, error)
call extend(v, 1 + 15 * rank)
call mpi_finalize(error)
if (v(52) /= 84 * rank) stop 1
end
END
  printf '%s\n' 'FC = mpifort' '%.o: %.f90 ; $(FC) -O3 -c $<' 'prog: main.o extend.o ; $(FC) $^ -o $@' \
    'check: prog ; mpirun -np 2 ./prog' >Makefile
  exits 1 explain
  holds '[.findings[] | .verdict, .location.function, .pass, .draft != null] == ["miscompile", "extend", "vect", true]' \
    wrongcode-explain/report.json
}

# shellcheck source=testsuite/slurm.sh
source "$PROJECT/testsuite/slurm.sh"

test_a_fault_on_one_rank_of_srun_is_found_in_cxx() {
  start_slurm
  mkdir job
  cat >job/main.cpp <<'END'
#include <cstdio>
#include <mpi.h>
static int twice(int n) { return n * 2; }
int main() {
  int rank;
  MPI_Init(nullptr, nullptr);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  std::printf("%d\n", twice(rank != 0 ? 1500000000 + rank : 0) / 2);
  MPI_Finalize();
}
END
  echo '{"directory": "job", "build": [["mpicxx", "main.cpp", "-o", "ranks"]], "run": ["srun", "--mpi=pmix", "-n", "2", "./ranks"]}' >job.kernel.json
  exits 1 run job.kernel.json --cc gcc-12 --flags=-O2 --json report.json
  holds '[.findings[] | .kind, .location.function] == ["signed-overflow", "twice"]'
  says 'line 2 of stdout'
}
