/* Notes where a floating-point relaxation has something to work on, and disturbs results on request. */

static inline int mantissa_bits(const struct site *site) { return site->size == 4 ? 24 : 53; }

static void note_number(struct site *site, double value) {
  const double least_normal = site->size == 4 ? 0x1p-126 : 0x1p-1022;
  if (!isfinite(value))
    remark("fact", *site->text == '?' ? "tests-not-finite" : "not-finite", users_site(site),
           "%s is used here", isnan(value) ? "a NaN" : "an infinity");
  else if (value == 0 && signbit(value) && *site->text != '?' && *site->text)
    remark("fact", "signed-zero", users_site(site), "a negative zero is used here");
  else if (value == 0 && signbit(value))
    remark("fact", "passes-signed-zero", users_site(site), "a negative zero is used here");
  else if (value != 0 && fabs(value) < least_normal)
    remark("fact", "subnormal", users_site(site), "a subnormal number is used here");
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

static void note_arithmetic(struct site *site, double a, double b, double result) {
  int exponent = 0;
  struct site *where = users_site(site);
  note_number(site, a);
  note_number(site, b);
  note_number(site, result);
  if (result == 0)
    remark("fact", "zero-result", where, "the result here is a zero, which has a sign");
  if (!isfinite(result))
    return;
  if (*site->text == '+' || *site->text == '-') {
    if (widens_sums(site, a) | widens_sums(site, b) | widens_sums(site, result))
      remark("fact", "inexact-sum", where, "this sum depends on the order of its terms");
  } else if (*site->text == '*') {
    if (fma(a, b, -result) != 0)
      remark("fact", site->flags & VARIANT ? "contractible" : "inexact-product", where,
             "this product is rounded%s", site->flags & VARIANT ? " before it is added" : "");
  } else if (*site->text == '/') {
    if (fabs(frexp(b, &exponent)) != 0.5)
      remark("fact", "inexact-quotient", where, "the reciprocal of this divisor is rounded");
  } else {
    remark("fact", "math-call", where, "the result of %s is not exact", site->text);
  }
}

static double disturb(const struct site *site, double a, double b, double result) {
  static uint64_t noise;
  const struct site *where = users_site((struct site *)site);
  const int adds = *site->text == '+' || *site->text == '-';
  const double scale = adds ? fmax(fmax(fabs(a), fabs(b)), fabs(result)) : fabs(result);
  const double step = ldexp(scale, 4 - mantissa_bits(site));
  if (isnan(result))
    return is_disturbed("nan-sign", where) ? -result : result;
  if (!isfinite(scale))
    return result;
  if (is_disturbed("up", where))
    return result + step;
  if (is_disturbed("down", where))
    return result - step;
  if (is_disturbed("noise", where))
    return (noise = HOOK(mix)(noise, 1)) >> 40 & 1 ? result + step : result - step;
  return result;
}

void HOOK(observe_number)(struct site *site, double value) {
  if (!*disturbance)
    GUARDED(note_number(site, value));
}

double HOOK(arithmetic)(struct site *site, double a, double b, double result) {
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
  GUARDED(remark("fact", site->size > 8 ? "long-double" : "unfollowed-arithmetic", users_site(site),
                 site->size > 8
                     ? "the result depends on the precision of long double, which differs between targets"
                     : "this arithmetic may be rounded"));
  return is_disturbed("long-double", site);
}
