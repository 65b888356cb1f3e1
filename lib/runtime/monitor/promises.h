/* Checks that need no shadow memory. */

void HOOK(assume)(struct site *site, uint32_t holds) {
  if (!holds)
    GUARDED(remark("fault", "false-assumption", users_site(site),
                   "the condition that the compiler is told to assume is false"));
}

void HOOK(assume_aligned)(struct site *site, uint64_t address, uint64_t alignment) {
  if (address % alignment)
    GUARDED(remark("fault", "misaligned-access", users_site(site),
                   "address %#lx is promised to be aligned to %lu bytes, and is not", (unsigned long)address,
                   (unsigned long)alignment));
}

void HOOK(assume_not_null)(struct site *function, const void *pointer, uint32_t number) {
  if (!pointer)
    GUARDED(remark("fault", "null-check-removed", function,
                   "'%s' declares that its pointer parameter %u is never null, and gets a null one",
                   function->text, number));
}

void HOOK(poison)(struct site *site, uint32_t is_poison) {
  if (is_poison)
    GUARDED(remark("question", "poison", site,
                   "the operands of this %s are out of its range, so it gives poison", site->text));
}

int HOOK(comparison_result)(struct site *site, uint32_t bits) {
  const int result = (int)bits;
  if (result < -1 || result > 1)
    GUARDED(remark("fact", "comparison-size", users_site(site),
                   "only the sign of what %s returns is specified", site->text));
  return is_disturbed("comparisons", site) ? (result > 0) - (result < 0) : result;
}

void HOOK(doubt_address)(struct site *site) {
  GUARDED(remark("question", "address-order", site, "%s", site->text));
}

void HOOK(doubt_lifetime)(struct site *site) {
  GUARDED(remark("question", "dangling-pointer", site, "%s", site->text));
}

uint32_t HOOK(undefined_lanes)(struct site *site) {
  GUARDED(remark("fact", "undefined-lanes", users_site(site),
                 "lanes that this leaves undefined reach the output"));
  return is_disturbed("lanes", users_site(site));
}

uint64_t HOOK(mix)(uint64_t state, uint64_t value) {
  state = (state ^ value) * 0xbf58476d1ce4e5b9u;
  return (state ^ state >> 29) + 1;
}

/* Brent's search for a cycle: `memo` holds the count of iterations, and the state at the last power of two. */
void HOOK(loop_state)(struct site *site, uint64_t *memo, uint64_t state) {
  enum { PATIENCE = 1 << 14 };
  const uint64_t count = ++memo[0];
  if (count > PATIENCE && state == memo[1]) {
    /* Another thread or a signal handler may yet end it; that is a fault too, but a race. */
    static __thread time_t first_seen;
    first_seen = first_seen ? first_seen : time(NULL);
    if (!__libc_single_threaded && time(NULL) - first_seen < 2)
      return;
    remark("fault", "infinite-loop", site,
           "this loop has no effect and has come back to an earlier state, so it never ends; the compiler "
           "may assume that it does");
    _exit(125);
  }
  if (!(count & (count - 1)))
    memo[1] = state;
}
