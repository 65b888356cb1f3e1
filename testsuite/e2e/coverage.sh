#!/usr/bin/env bash
# Whether a project's tests used what was built for the cell.
# shellcheck disable=SC2016

# sources: p/lib.c returns 1 when it is optimised, and p/main.c prints that.
sources() {
  mkdir -p p
  printf 'int value(void) {\n#ifdef __OPTIMIZE__\nreturn 1;\n#endif\nreturn 0; }\n' >p/lib.c
  printf '#include <stdio.h>\nint value(void);\nint main(void) { printf("%%d\\n", value()); }\n' >p/main.c
}

# project RUN LINE...: a manifest, and a makefile of those lines.
project() {
  printf '%s\n' "${@:2}" >p/Makefile
  jq -n --arg run "$1" '{directory: "p", build: "make", run: ["sh", "-c", $run]}' >p.kernel.json
}

shared=('main: main.c libvalue.so ; $(CC) main.c -L. -lvalue -Wl,-rpath,"\$$ORIGIN" -Wl,--enable-new-dtags -o $@'
  'libvalue.so: lib.c ; $(CC) -shared -fPIC lib.c -o $@')

test_an_installed_library_is_not_taken_for_the_cells() {
  sources && project ./main "${shared[@]}" && make -sC p
  one 1 p.kernel.json
  LD_LIBRARY_PATH=$PWD/p one 1 p.kernel.json
  mkdir installed && cp p/libvalue.so installed
  LD_LIBRARY_PATH=$PWD/installed one 2 p.kernel.json
  says "loads $PWD/installed/libvalue.so in place of"
  holds '.summary.match == 0'
  project ./main 'main: main.c libvalue.a ; $(CC) main.c $(INSTALLED)/libvalue.so -o $@' \
    'libvalue.a: lib.o ; ar rcs $@ $^'
  INSTALLED=$PWD/installed one 2 p.kernel.json
  says 'from outside the project in place of'
}

test_an_installed_module_is_found_out_beside_tests_that_do_run() {
  sources && mkdir installed && gcc-12 -shared -fPIC p/lib.c -o installed/value.so
  rules=('all: unit value.so' 'unit: ; echo "int main(void) { return 0; }" >unit.c && $(CC) unit.c -o $@'
    'value.so: lib.c ; $(CC) -shared -fPIC lib.c -o $@')
  load='./unit && /usr/bin/python3 -c "import ctypes; print(ctypes.CDLL(\"$FROM/value.so\").value())"'
  project "$load" "${rules[@]}"
  FROM=. one 1 p.kernel.json
  FROM=$PWD/installed one 2 p.kernel.json
  says 'installed/value.so in place of'
  project "cp value.so \$FROM && $load" "${rules[@]}"
  FROM=$PWD/installed one 1 p.kernel.json -j1
  project ./unit "${rules[@]}"
  one 0 p.kernel.json
}

test_a_run_that_builds_its_tests_has_to_start_them() {
  sources && sed -i 's/return 1/return 0/' p/lib.c
  rules=('all: lib.o' 'main: main.o lib.o' 'check: stamp' 'stamp: main ; ./main >$@')
  project 'make -s check' "${rules[@]}"
  one 0 p.kernel.json
  says 'writes stamp, which nobody compares'
  project 'make -s main' "${rules[@]}"
  one 2 p.kernel.json --allow-skipped
  says 'starts none of the programs'
  project 'make -s main' "${rules[@]}" 'LDFLAGS = -static'
  one 2 p.kernel.json
  project 'make -s check' "${rules[@]}" 'LDFLAGS = -static'
  one 0 p.kernel.json
}

test_own_sources_that_another_compiler_builds() {
  sources
  for other in 'gcc-12 -O3 -c lib.c' 'clang-19 -O3 -c lib.c && strip --strip-debug lib.o' \
    '$(CC) -c lib.c && gcc-12 -Og -fstack-protector-all -c lib.c' 'gcc-12 -S lib.c && $(CC) -c lib.s'; do
    project ./main 'main: main.o lib.o' "lib.o: ; $other"
    one 2 p.kernel.json
    says 'with another compiler'
    holds '.summary.match == 0'
  done
  one 0 p.kernel.json --allow-skipped
  holds '.summary.match == 1 and (.untested | length) == 1'
  project ./main 'main: lib.o ; gcc-12 -s main.c lib.c -o $@'
  one 2 p.kernel.json --allow-skipped
  says 'starts main, which was not built through'
  gcc-12 -c p/lib.c -o p/old.o && project ./main 'main: main.o old.o'
  one 2 p.kernel.json
  says 'as an earlier build left it'
}

test_other_tools_may_link_and_edit_what_the_wrapper_compiled() {
  sources && sed -i 's/return 1/return 0/' p/lib.c
  for rule in 'gcc-12 $^ -o $@' 'ld -r $^ -o all.o && $(CC) all.o -o $@' '$(CC) $^ -o full && strip full -o $@' \
    'strip --strip-debug $^ && $(CC) $^ -o $@' 'ld -r $^ -o all.o && strip -g all.o && $(CC) all.o -o $@'; do
    project ./main "main: main.o lib.o ; $rule"
    one 0 p.kernel.json
    holds '.notes == []'
  done
}

test_a_project_that_keeps_the_cells_flags_from_its_code() {
  sources && project ./main 'CFLAGS = -O2 -O0 -march=x86-64' 'main: main.o lib.o | tool' \
    'tool: ; $(CC) $(CFLAGS) -O2 main.c lib.c -o $@'
  runs 2 p.kernel.json --cc gcc-12 --flags=as-built
  says 'is not optimised by its own build'
  sed -i 's/return 1/return 0/' p/lib.c
  one 2 p.kernel.json --march x86-64-v2
  says 'a -march of its own'
  sed -i '1i #pragma GCC optimize("O2")' p/lib.c
  one 2 p.kernel.json
  says 'has value optimised in its reference'
}

test_one_program_that_runs_is_no_proof_for_the_others() {
  sources && program p/unit.c '' && mkdir installed && gcc-12 p/main.c p/lib.c -o installed/tool
  project './unit && tool' 'all: unit tool' 'tool: main.o lib.o ; $(CC) $^ -o $@'
  PATH=$PWD/installed:$PATH one 2 p.kernel.json
  says 'starts an installed tool'
  project './unit && gcc-12 main.c lib.c && ./a.out && rm a.out' 'all: unit'
  one 2 p.kernel.json
  says 'with another compiler'
  mkdir p/other && cp p/main.c p/other/unit.c
  project './unit && ./second' 'all: unit ; gcc-12 other/unit.c -Dvalue=getchar -o second'
  one 2 p.kernel.json
  says 'unit.c in second with another compiler'
  project ./main "main: main.o $PWD/lib.o" "$PWD/lib.o: ; \$(CC) -c lib.c -o \$@"
  one 2 p.kernel.json -j1
  says 'which another build made'
}

test_where_a_projects_results_go() {
  sources && sed -i 's/printf(/fprintf(stderr, /' p/main.c
  project 'make check' 'main: main.o lib.o' 'check: ; ./main'
  one 1 p.kernel.json
  project ../build/main 'all: ; mkdir ../build && $(CC) main.c lib.c -o ../build/main'
  one 1 p.kernel.json
  printf '#include <assert.h>\nint value(void);\nint main(int argc, char **argv) { if (argc > 1) return 1; assert(value() == 0); }\n' >p/main.c
  project ./main 'CFLAGS = -DNDEBUG' 'main: main.o lib.o'
  one 2 p.kernel.json --compare status
  says 'which -DNDEBUG turns off'
}

test_no_spelling_of_its_path_leads_to_the_users_tree() {
  sources && mkdir p/out && echo precious >p/out/results && ln -s . alias
  for top in "$PWD/alias/p" "$PWD//p" "$PWD/alias/../work/p/."; do
    project ./main 'main: main.o lib.o' "main.o: main.c ; rm -r $top/out && \$(CC) -c $top/main.c"
    one 1 p.kernel.json
    [ -f p/out/results ]
  done
  project ./main 'main: main.o lib.o' 'main.o: main.c ; rm -r $(ABOVE)/p/out; : >$(ABOVE)/p/lib.c; $(CC) -c main.c'
  ABOVE=$PWD "$WRONGCODE" run p.kernel.json --cc gcc-12 --flags=-O2 --no-triage >/dev/null 2>&1 || true
  [ -f p/out/results ] && [ -s p/lib.c ]
}

test_the_cache_may_lie_anywhere() {
  sources && project ./main 'main: main.o lib.o'
  for cache in "$PWD/10:45" "$PWD/my cache" "$PWD/p/cache"; do
    TMPDIR=$PWD one 1 p.kernel.json --cache-dir "$cache"
  done
}

test_git_in_the_copy_does_not_find_the_users_checkout() {
  git init -q . && sources && project 'git config user.name changed; ./main' 'main: main.o lib.o'
  one 1 p.kernel.json --cache-dir cache
  ! grep -q changed .git/config || fail "the user's checkout was changed"
}

test_runs_that_share_a_file_take_turns() {
  shared_file=$(mktemp /tmp/result.XXXXXX) && at_exit "rm $shared_file"
  sources && project "./main >$shared_file; sleep 1; cat $shared_file" 'main: main.o lib.o'
  one 1 p.kernel.json -j2
}

test_a_build_may_ask_git_for_its_version() {
  export GIT_{AUTHOR,COMMITTER}_{NAME,EMAIL}=test
  sources && project ./main 'main: main.o lib.o ; git describe --tags && git tag built && $(CC) $^ -o $@'
  git init -q p && git -C p add . && git -C p commit -qm first && git -C p tag v1
  one 1 p.kernel.json
  git -C p worktree add -q ../linked && sed 's/"p"/"linked"/' p.kernel.json >linked.kernel.json
  one 1 linked.kernel.json
  mv p/.git . && one 1 p.kernel.json
  [ "$(git tag)" = v1 ]
}

test_stamp_files_and_saved_results_do_not_hide_a_build() {
  sources && project 'LD_LIBRARY_PATH=. ./main' 'main: main.o stamp ; $(CC) main.o -L. -lvalue -o $@' \
    'stamp: lib.c ; $(CC) -s -shared -fPIC lib.c -o libvalue.so && touch $@'
  make -sC p && one 1 p.kernel.json
  program p/unit.c ''
  project './unit && make result && cat result' 'all: unit saved' 'saved: main.c lib.c ; $(CC) $^ -o $@' \
    'result: lib.c | saved ; ./saved >$@'
  make -sC p all result && one 1 p.kernel.json
  echo 'all: manual' >>p/Makefile && echo 'manual: lib.c ; no-such-tool' >>p/Makefile && touch p/manual
  rm p/result && one 1 p.kernel.json
}

test_copying_a_program_is_not_starting_it() {
  sources && sed -i 's/return 1/return 0/' p/lib.c
  project 'cp main "$TMPDIR/other"' 'main: main.o lib.o'
  one 2 p.kernel.json --allow-skipped
  says 'starts none of the programs'
  project 'cp main "$TMPDIR/other" && env -i "$TMPDIR/other"' 'main: main.o lib.o'
  one 0 p.kernel.json
}

test_a_library_may_have_the_name_of_one_of_the_systems() {
  sources && sed -i 's/return 1/return 0/' p/lib.c
  mkdir system && gcc-12 -shared -xc /dev/null -o system/libvalue.so
  project ./main "main: main.o libvalue.a ; \$(CC) \$^ -L$PWD/system -Wl,--as-needed -lvalue -o \$@" \
    'libvalue.a: lib.o ; ar rcs $@ $^'
  one 0 p.kernel.json
}

test_a_test_that_only_prints_is_no_match_if_it_prints_otherwise() {
  sources && cd p || exit
  printf '%s\n' 'check: main ; ./main' 'main: main.o lib.o' >Makefile
  for recipe in '' meson.build CMakeLists.txt; do
    [ "$recipe" != meson.build ] ||
      printf '%s\n' "project('p', 'c')" "test('t', executable('main', 'main.c', 'lib.c'))" >meson.build
    [ "$recipe" != CMakeLists.txt ] || printf '%s\n' 'cmake_minimum_required(VERSION 3.20)' 'project(p C)' \
      'enable_testing()' 'add_executable(main main.c lib.c)' 'add_test(NAME t COMMAND main)' >CMakeLists.txt
    rm -f p.kernel.json && exits 0 init
    one 2 p.kernel.json
    says 'has a test, main, that cannot fail'
  done
  sed -i 's/return 1/return 0/' lib.c
  one 0 p.kernel.json
}

test_a_failure_that_only_standard_error_tells_of_is_no_match() {
  program k.c 'puts("done"); if (OPT) fputs("FAIL: the sum is 2\n", stderr);'
  one 2 k.c
  says 'FAIL: the sum is 2'
  one 0 k.c --ignore 'FAIL.*'
  program k.c 'puts("done"); if (OPT) fputs("mismatch at 3: 5 != 4\n", stderr);'
  one 2 k.c
  program k.c 'puts("done"); fprintf(stderr, "0 failed, in %d ms\nlargest error %g\n", 5 + OPT, OPT * 1e-9);'
  one 0 k.c
}

test_a_silent_run_that_leaves_other_files_is_no_match() {
  sources && project './main >result' 'main: main.o lib.o'
  one 2 p.kernel.json
  says 'leaves other files'
  echo old >p/result && one 2 p.kernel.json
  program k.c 'fprintf(fopen("result", "a"), "%d", OPT);' && cp p/result .
  one 2 k.c --input result
  says 'leaves other files'
}

test_a_project_with_optimisation_turned_off_in_each_source() {
  sources && sed -i 's/return 1/return 0/' p/lib.c && project ./main 'main: main.o lib.o'
  sed -i '1i #pragma GCC optimize("O0")' p/lib.c && one 0 p.kernel.json
  sed -i '1i #pragma GCC optimize("O0")' p/main.c && one 2 p.kernel.json
  says 'turns optimisation off'
}

test_a_project_does_not_hide_the_kernels_beside_its_manifest() {
  sources && sed -i 's/return 1/return 0/' p/lib.c && project ./main 'main: main.o lib.o'
  mkdir p/tests && echo '{"directory": "..", "build": "make", "run": "./main"}' >p/tests/p.kernel.json
  program p/tests/k.c 'printf("%d", OPT);'
  one 0 p/tests
  says 'not run by themselves: p/tests/k.c'
  echo '// wrongcode: arg 1' >>p/tests/k.c
  one 1 p/tests
}

test_git_sees_the_files_of_a_project_in_a_subfolder() {
  export GIT_{AUTHOR,COMMITTER}_{NAME,EMAIL}=test
  sources && echo 0 >p/golden && project './main >golden && git diff --quiet golden' 'main: main.o lib.o'
  git init -q . && git add p && git commit -qm first
  one 1 p.kernel.json
}

test_a_test_that_is_skipped_only_when_optimised() {
  mkdir p && cd p || exit
  program a.c 'return argc - 1;' && program b.c 'return OPT ? 77 : 0;'
  printf '%s\n' "project('p', 'c')" "test('a', executable('a', 'a.c'))" "test('b', executable('b', 'b.c'))" >meson.build
  exits 0 init
  one 2 p.kernel.json
  says 'passes 1 test, where its reference passes 2'
}
