/* Notes where a floating-point relaxation has something to work on, and disturbs results on request.
   A site's text is one character for the operation, then the expression; see checks/floating_point.cpp. */

static inline int mantissa_bits(const struct site *site) { return site->size == 4 ? 24 : 53; }
static inline double least_normal(const struct site *site) { return site->size == 4 ? 0x1p-126 : 0x1p-1022; }
static inline int is_subnormal(const struct site *site, double value) {
  return value != 0 && isless(fabs(value), least_normal(site));
}

enum number_fact {
  TESTS_NOT_FINITE,
  NOT_FINITE,
  SIGNED_ZERO,
  PASSES_SIGNED_ZERO,
  ZERO_RESULT,
  MAX_OF_ZEROS,
  SUBNORMAL,
  WIDE_RANGE,
  INEXACT_SUM,
  CONTRACTIBLE,
  INEXACT_PRODUCT,
  INEXACT_QUOTIENT,
  VARIABLE_DIVISOR,
  INEXACT_CONVERSION,
  MATH_CALL,
  SETS_ERRNO,
  INTRINSIC_ARITHMETIC,
  COMPLEX_QUOTIENT,
  COMPLEX_RANGE,
  LONG_DOUBLE,
  UNFOLLOWED_ARITHMETIC,
};

/* Each is said of the expression. */
static const struct {
  const char *id, *words;
} number_facts[] = {
    [TESTS_NOT_FINITE] = {"tests-not-finite", "uses a NaN or an infinity"},
    [NOT_FINITE] = {"not-finite", "has a NaN or an infinity in it"},
    [SIGNED_ZERO] = {"signed-zero", "computes with a negative zero"},
    [PASSES_SIGNED_ZERO] = {"passes-signed-zero", "uses a negative zero"},
    [ZERO_RESULT] = {"zero-result", "gives a zero, which has a sign"},
    [MAX_OF_ZEROS] = {"max-of-zeros", "gets zeroes of both signs"},
    [SUBNORMAL] = {"subnormal", "has a subnormal number in it"},
    [WIDE_RANGE] = {"wide-range", "may overflow or underflow in another order"},
    [INEXACT_SUM] = {"inexact-sum", "has a sum that depends on the order of its terms"},
    [CONTRACTIBLE] = {"contractible", "rounds a product before adding it"},
    [INEXACT_PRODUCT] = {"inexact-product", "rounds a product"},
    [INEXACT_QUOTIENT] = {"inexact-quotient", "has a divisor whose reciprocal is rounded"},
    [VARIABLE_DIVISOR] = {"variable-divisor", "has a divisor whose reciprocal may be estimated"},
    [INEXACT_CONVERSION] = {"inexact-conversion", "rounds a value to a narrower type"},
    [MATH_CALL] = {"math-call", "calls a function whose result is not exact"},
    [SETS_ERRNO] = {"sets-errno", "sets errno"},
    [INTRINSIC_ARITHMETIC] = {"intrinsic-arithmetic", "has an intrinsic whose result may be rounded"},
    [COMPLEX_QUOTIENT] = {"complex-quotient", "divides complex numbers"},
    [COMPLEX_RANGE] = {"complex-range", "has operands that are out of range for the textbook formula"},
    [LONG_DOUBLE] = {"long-double", "depends on the precision of long double, which differs between targets"},
    [UNFOLLOWED_ARITHMETIC] = {"unfollowed-arithmetic", "may be rounded"},
};

/* Speaks once for each place in the user's code. A library's site stands for every call that leads to it. */
static void note_fact(struct site *site, enum number_fact fact) {
  static struct table said_of_calls;
  struct site *where = users_site(site);
  const char *unnamed = where == site ? "the expression here" : "the library code called here";
  uint64_t *said = where == site ? site->said : &add_to(&said_of_calls, (uintptr_t)where)->value;
  if (!(*said >> fact & 1))
    print_remark("fact", number_facts[fact].id, where, "%s %s", site->text[1] ? site->text + 1 : unnamed,
                 number_facts[fact].words);
  *said |= (uint64_t)1 << fact;
}

static void note_number(struct site *site, double value) {
  const char operation = *site->text;
  if (!isfinite(value))
    note_fact(site, operation == '?' ? TESTS_NOT_FINITE : NOT_FINITE);
  else if (value == 0 && signbit(value))
    note_fact(site, operation == '?' || operation == 'u' ? PASSES_SIGNED_ZERO : SIGNED_ZERO);
  else if (is_subnormal(site, value))
    note_fact(site, SUBNORMAL);
}

/* Sums are exact in any order while all of their terms fit in one mantissa, with room for carries. */
static int widens_sums(const struct site *site, double value) {
  static int highest[2] = {-9999, -9999}, lowest[2] = {9999, 9999};
  const int type = site->size == 4;
  int exponent = 0;
  if (value == 0 || !isfinite(value))
    return 0;
  const int low = __builtin_ctzll((uint64_t)ldexp(fabs(frexp(value, &exponent)), 53)) + exponent - 53;
  highest[type] = exponent > highest[type] ? exponent : highest[type];
  lowest[type] = low < lowest[type] ? low : lowest[type];
  return highest[type] - lowest[type] >= mantissa_bits(site);
}

/* Whether a product of a few such numbers leaves the range of the type. */
static int is_extreme(const struct site *site, double value) {
  const double limit = site->size == 4 ? 0x1p32 : 0x1p256;
  return value != 0 && (isgreater(fabs(value), limit) || isless(fabs(value), 1 / limit));
}

static inline double in_type(const struct site *site, double value) {
  return site->size == 4 ? (float)value : value;
}

/* Whether the product overflows or underflows. */
static int leaves_range(const struct site *site, double x, double y) {
  const double product = in_type(site, x * y);
  return !isfinite(product) || (x != 0 && y != 0 && fabs(product) < least_normal(site));
}

static inline int are_opposite_zeros(double a, double b) {
  return a == 0 && b == 0 && !signbit(a) != !signbit(b);
}

/* A 64-bit integer reaches the monitor as a double, already rounded. */
static inline int is_inexact_conversion(double from, double result) {
  return from != result || fabs(result) >= 0x1p53;
}

static void note_arithmetic(struct site *site, double a, double b, double result) {
  const char operation = *site->text;
  int exponent = 0;
  note_number(site, a);
  note_number(site, b);
  note_number(site, result);
  if (result == 0)
    note_fact(site, ZERO_RESULT);
  if (operation == 'f' || operation == 'h')
    note_fact(site, MATH_CALL);
  if (operation == 'h' && leaves_range(site, result, result))
    note_fact(site, COMPLEX_RANGE);
  if (operation == '*' && isfinite(a) && isfinite(b) && (leaves_range(site, a, b) || fma(a, b, -result) != 0))
    note_fact(site, site->flags & VARIANT ? CONTRACTIBLE : INEXACT_PRODUCT);
  if (!isfinite(result))
    return;
  if ((operation == '+' || operation == '*' || operation == '/') &&
      (is_extreme(site, a) || is_extreme(site, b)))
    note_fact(site, WIDE_RANGE);
  if (operation == '+' && (widens_sums(site, a) | widens_sums(site, b) | widens_sums(site, result)))
    note_fact(site, INEXACT_SUM);
  else if (operation == '/' && fabs(frexp(b, &exponent)) != 0.5)
    note_fact(site, INEXACT_QUOTIENT);
  else if (operation == '/' && site->flags & VARIANT)
    note_fact(site, VARIABLE_DIVISOR);
  else if (operation == 'c' && is_inexact_conversion(a, result))
    note_fact(site, INEXACT_CONVERSION);
  else if (operation == 'm' && are_opposite_zeros(a, b))
    note_fact(site, MAX_OF_ZEROS);
  else if (operation == '~')
    note_fact(site, INTRINSIC_ARITHMETIC);
}

/* Moves a result in about the last four bits of `scale`. Noise also tells apart two runs of one expression. */
static double disturb_rounding(struct site *site, double scale, double result) {
  static uint64_t noise;
  const struct site *where = users_site(site);
  if (scale == 0 || !isfinite(scale))
    return result;
  const double step = ldexp(scale, 4 - mantissa_bits(site));
  if (is_disturbed("up", where))
    return result + step;
  if (is_disturbed("down", where))
    return result - step;
  const int first = is_disturbed("noise", where);
  if (!first && !is_disturbed("other-noise", where))
    return result;
  noise = HOOK(mix)(noise, first ? 1 : 2);
  return result + (noise >> 40 & 1 ? step : -step) * (0.5 + (double)(noise >> 44 & 255) / 256);
}

/* What stands in for a NaN, an infinity, a negative zero or a subnormal number; a NaN if nothing does. */
static double replacement_of(struct site *site, double value) {
  const struct site *where = users_site(site);
  if (!isfinite(value))
    return is_disturbed("finite-high", where) ? 0x1p60 : is_disturbed("finite-low", where) ? -0x1p60 : NAN;
  if (value == 0)
    return is_disturbed("positive-zero", where) ? 0.0 : NAN;
  return is_subnormal(site, value) && is_disturbed("flush", where) ? copysign(0, value) : NAN;
}

static double choose_zero(const struct site *where, double a, double b, double result) {
  if (is_disturbed("max-first", where))
    return a;
  if (is_disturbed("max-second", where))
    return b;
  if (is_disturbed("max-positive", where))
    return 0.0;
  return is_disturbed("max-negative", where) ? -0.0 : result;
}

static double disturb(struct site *site, double a, double b, double result) {
  const struct site *where = users_site(site);
  const char operation = *site->text;
  if (!isnan(replacement_of(site, result)))
    return replacement_of(site, result);
  if (isnan(result))
    return is_disturbed("nan-sign", where) ? -result : result;
  if (result == 0 && is_disturbed("negative-zero", where))
    return -0.0;
  if (operation == '*' && (is_subnormal(site, a) || is_subnormal(site, b)) && is_disturbed("flush", where))
    return copysign(0, result);
  if (operation == 'h' && is_disturbed("limited-range", where))
    return sqrt(in_type(site, result * result));
  if (operation == 'm')
    return are_opposite_zeros(a, b) ? choose_zero(where, a, b, result) : result;
  if (operation == '=' || (operation == 'c' && !is_inexact_conversion(a, result)))
    return result;
  return disturb_rounding(site, operation == '+' ? fmax(fmax(fabs(a), fabs(b)), fabs(result)) : fabs(result),
                          result);
}

/* Gives what is to be used in the value's place, or a NaN to keep it. */
double HOOK(observe_number)(struct site *site, double value) {
  if (is_paused)
    return NAN;
  if (*disturbance)
    return replacement_of(site, value);
  GUARDED(note_number(site, value));
  return NAN;
}

double HOOK(arithmetic)(struct site *site, double a, double b, double result) {
  if (is_paused)
    return result;
  const int saved_errno = errno;
  if (*disturbance)
    result = disturb(site, a, b, result);
  else
    GUARDED(note_arithmetic(site, a, b, result));
  errno = saved_errno;
  return result;
}

/* For types and vectors that cannot pass through a double. Says whether to round a long double to one. */
uint32_t HOOK(other_arithmetic)(struct site *site) {
  const int saved_errno = errno;
  if (*site->text == 'f' || *site->text == 'h')
    GUARDED(note_fact(site, MATH_CALL));
  if (site->size != 0)
    GUARDED(note_fact(site, site->size > 8 ? LONG_DOUBLE : UNFOLLOWED_ARITHMETIC));
  errno = saved_errno;
  return is_disturbed("long-double", site);
}

static __thread int errno_before_math;

void HOOK(before_math)(void) { errno_before_math = errno; }

void HOOK(after_math)(struct site *site) {
  const int set = errno;
  if (set != errno_before_math && !*disturbance)
    GUARDED(note_fact(site, SETS_ERRNO));
  errno = is_disturbed("no-errno", users_site(site)) ? errno_before_math : set;
}

static void note_complex(struct site *site, double a, double b, double c, double d) {
  const double larger = fmax(fabs(c), fabs(d));
  if (*site->text == '/')
    note_fact(site, COMPLEX_QUOTIENT);
  if (*site->text == '*' || larger == 0 || !isfinite(in_type(site, c * c + d * d)) ||
      leaves_range(site, larger, larger) || leaves_range(site, fmax(fabs(a), fabs(b)), 2 * larger))
    note_fact(site, COMPLEX_RANGE);
}

/* Gives operand `index` of the library's (a + bi) / (c + di), or of its product, which is only called to
   recover from a NaN. With the textbook result and 1 as operands, the library gives that result. */
double HOOK(complex_operand)(struct site *site, uint32_t index, double a, double b, double c, double d) {
  const int saved_errno = errno;
  double operand = (double[]){a, b, c, d}[index];
  if (!*disturbance) {
    if (index == 0)
      GUARDED(note_complex(site, a, b, c, d));
  } else if (!is_disturbed("limited-range", users_site(site))) {
    operand = index < 2 ? disturb_rounding(site, fmax(fabs(a), fabs(b)), operand) : operand;
  } else if (index >= 2) {
    operand = index == 2;
  } else if (*site->text == '*') {
    operand = NAN;
  } else {
    const double above = index == 0 ? in_type(site, a * c) + in_type(site, b * d)
                                    : in_type(site, b * c) - in_type(site, a * d);
    operand = in_type(site, above) / in_type(site, in_type(site, c * c) + in_type(site, d * d));
  }
  errno = saved_errno;
  return operand;
}
