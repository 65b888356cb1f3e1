#!/usr/bin/env bash
# The line between what floating-point flags allow and a miscompile. Each kind has its own programs in programs/.

# judged VERDICT KIND FLAGS: of k.c under GCC 12.
judged() {
  exits 1 run k.c --cc gcc-12 --flags="$3" --json report.json
  holds "[.findings[] | .verdict, .kind // \"\"] == [\"$1\", \"$2\"]"
}

needs() { grep -qw "$1" /proc/cpuinfo || skip "this CPU has no $1"; }

# numeric DEFINITIONS BODY: k.c, in which APART keeps a function from being inlined.
numeric() {
  {
    printf '#include <%s.h>\n' complex errno fenv math stdio stdlib
    printf '#define APART __attribute__((noinline))\n%s\nint main(void) {\n%s\n}\n' "$1" "$2"
  } >k.c
}

# selecting EXTRA: GCC 12 vectorises the exact loop wrongly for AVX2, but only under -ffast-math.
selecting() {
  numeric 'double from[16], to[16]; long wanted[16]; volatile int groups = 2;
APART void pick(double *out, const double *in, const long *on, int count) {
  for (int g = 0; g < count; g++)
    for (int i = 0; i < 8; i++) out[g * 8 + i] = on[g * 8 + i] ? in[g * 8 + i] * 4.0 : -2.0;
}' "$1"'
for (int i = 0; i < 16; i++) from[i] = 20 + i, wanted[i] = i % 3;
pick(to, from, wanted, groups);
for (int i = 0; i < 16; i++) printf("%g\n", to[i]);'
}

test_a_miscompile_that_strict_arithmetic_hides_is_not_floating_point() {
  needs avx2
  selecting ''
  judged miscompile '' '-O3 -mavx2 -ffast-math'
  selecting 'volatile double none = INFINITY, zero = -0.0, a = 0.3; printf("%g %g %.3g\n", none, zero, a / 7 - a / 7);'
  judged undetermined '' '-O3 -mavx2 -ffast-math'
}

test_a_miscompile_that_strict_arithmetic_keeps_is_one_beside_a_nan() {
  miscompiled k.c 'printf("%g\n", strtod("nan", 0));'
  judged miscompile '' '-O3 -ffast-math'
}

test_several_relaxations_at_once() {
  numeric 'volatile double values[] = {4, -1, 1e-310, 0.3};' 'int errors = 0, nans = 0;
for (int i = 0; i < 4; i++) {
  errno = 0;
  volatile double root = sqrt(values[i]);
  errors += errno != 0, nans += isnan(root) != 0;
  printf("%.17g\n", values[i] / 3);
}
printf("%d\n%d\n", errors, nans);'
  judged floating-point fast-math '-O2 -ffast-math'
}

test_an_estimated_reciprocal_of_a_power_of_two() {
  needs sse2
  numeric 'float a[64], b[64]; volatile int count = 64;
APART void divide(int n) { for (int i = 0; i < n; i++) a[i] /= b[i]; }' 'int sum = 0;
for (int i = 0; i < 64; i++) a[i] = 4 * i, b[i] = 4;
divide(count);
for (int i = 0; i < 64; i++) sum += (int)a[i];
printf("%d\n", sum);'
  judged floating-point fast-math '-O3 -ffast-math'
  holds '.findings[0] | .location.function == "divide" and (.evidence[0].message | contains("a[i] /= b[i]"))'
}

test_a_negative_zero_that_only_the_cell_computes() {
  numeric 'volatile double zero, west = -1; APART double flipped(double x) { return 0.0 - x; }' \
    'printf("%.0f\n", atan2(flipped(zero), west));'
  judged floating-point signed-zeros '-O2 -ffast-math'
}

test_a_nan_in_a_long_double() {
  numeric '' 'puts(isnan(strtold("nan", 0)) ? "missing" : "present");'
  judged floating-point finite-math-only '-O2 -ffast-math'
}

test_a_magnitude_whose_square_overflows() {
  numeric 'volatile double far = 3e200; APART double length(double complex z) { return cabs(z); }' \
    'printf("%g\n", length(far + far * I));'
  judged floating-point fast-math '-O2 -ffast-math'
}

test_an_overflow_that_a_relaxation_adds_or_avoids_is_no_miscompile() {
  numeric 'volatile double a = 0x1p900, b = 0x1p600; APART double twice(double x, double y) { return x / y / y; }' \
    'printf("%g\n", twice(a, b));'
  judged undetermined '' '-O2 -ffast-math'
  needs fma
  numeric 'volatile double a = 0x1p1023, b = 2; APART double less(double x, double y) { return x * y - x; }' \
    'printf("%g\n", less(a, b));'
  judged undetermined '' '-O2 -mfma'
}

test_a_relaxation_in_a_pragma_is_no_miscompile() {
  numeric '#pragma GCC optimize("finite-math-only")
APART double gap(double x) { double copy = x; return x - copy; }' \
    'printf("%g\n", gap(strtod("inf", 0)));'
  judged undetermined '' -O2
  says 'a pragma may let'
}

test_fusing_under_rounding_math() {
  needs fma
  numeric 'volatile double side = 0.1; APART double excess(double x) { return x * x - 0.01; }' \
    'printf("%a\n", excess(side));'
  judged floating-point fma-contraction '-O2 -mfma -frounding-math'
}

# turning ATTRIBUTE: GCC 12 fuses the complex product even under -ffp-contract=off.
turning() {
  numeric "double wave[32], phase[32]; volatile int count = 32;
APART $1 void turn(double *restrict w, const double *restrict p, int n) {
  for (int i = 0; i < n; i += 2) {
    double x = w[i] * p[i] - w[i + 1] * p[i + 1], y = w[i] * p[i + 1] + w[i + 1] * p[i];
    w[i] = x, w[i + 1] = y;
  }
}" 'for (int i = 0; i < count; i++) wave[i] = 1.0 / (i + 3), phase[i] = sin(i + 1);
turn(wave, phase, count);
for (int i = 0; i < 32; i++) printf("%.17g\n", wave[i]);'
}

test_an_allowed_fusion_that_no_flag_removes() {
  needs_gcc_12_2
  needs fma
  turning '__attribute__((target("avx2,fma")))'
  # Strict flags change nothing here, so it could be any small error.
  judged undetermined '' -O3
  sed -i 's/^  for (int i = 0; i < n; i += 2) {/for (int i = 0; i < n; i++) w[i] = w[i] * p[i] + 0.3;\n&/' k.c
  judged floating-point fma-contraction -O3
  says 'no flag removes'
}

test_a_forbidden_fusion_beside_a_library_call_is_a_miscompile() {
  needs_gcc_12_2
  needs fma
  turning ''
  judged miscompile '' '-O3 -mavx2 -mfma -ffp-contract=off'
}

test_a_flag_that_is_lost_though_exceptions_were_asked_for_is_undetermined() {
  numeric 'volatile double far = 1e200;
APART int overflows(double x) { double square = x * x; (void)square; return fetestexcept(FE_OVERFLOW); }' \
    'printf("%d\n", overflows(far) != 0);'
  judged undetermined '' '-O2 -frounding-math'
  says 'exceptions have a part'
}
