/* Sites, remarks and the lock. */
#define HOOK(name) __wrongcode_##name

enum { USERS = 1, ARTIFICIAL = 2, KEEPS_DECLARED_TYPE = 4, VARIANT = 8, BIT_FIELD = 16, SYNCHRONIZED = 32 };

enum { IS_BIG_ENDIAN = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ };

/* A place in the program. tools/wrongcode-clang/instrumenter.cpp writes these. */
struct site {
  const char *file, *text;
  const uint32_t *path;
  uint64_t size;
  uint32_t line, column, flags, position, function;
  uint64_t said[2]; /* a bit for each use of `remark` */
};

static struct site anchor;

#ifdef WRONGCODE_FOCUS
static int is_paused = 1; /* see fortran/focus.h */
#else
static const int is_paused = 0;
#endif

static int report_fd = 2;
static const char *disturbance = ""; /* what WRONGCODE_DISTURB asks for */
static uint32_t disturbed_line;      /* 0: everywhere */
static __thread struct site *latest_call;
static __thread const struct site
    *other_site; /* the other access of the fault that is about to be reported */

/* Library code is blamed on the user's call that led to it. */
static struct site *users_site(struct site *site) {
  return site->flags & USERS || !latest_call ? site : latest_call;
}

static const char *file_name(const struct site *site) {
  return strrchr(site->file, '/') ? strrchr(site->file, '/') + 1 : site->file;
}

/* Prints a line as Unit::remark does. */
__attribute__((format(printf, 4, 5), noinline, cold)) static void
print_remark(const char *role, const char *id, const struct site *site, const char *format, ...) {
  const int saved_errno = errno;
  char message[600], line[5000];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  const int length =
      snprintf(line, sizeof line, "\nwrongcode\t%s\t%s\t%.2000s\t%u\t%u\t0\t%s\t%.2000s\t%u\n", role, id,
               site->file ? site->file : "", site->line, site->column, message,
               other_site && other_site->file ? other_site->file : "", other_site ? other_site->line : 0);
  if (write(report_fd, line, (size_t)length) < 0)
    report_fd = 2;
  errno = saved_errno;
}

static inline int has_spoken(const struct site *site) { return site->said[0] || site->said[1]; }

/* Each use of this macro speaks once for a site. */
#define remark(role, id, where, ...)                                                                         \
  do {                                                                                                       \
    struct site *remarked = (where);                                                                         \
    enum { USE = __COUNTER__ };                                                                              \
    _Static_assert(USE < 8 * sizeof remarked->said, "a site needs more bits");                               \
    const uint64_t bit = (uint64_t)1 << USE % 64;                                                            \
    if (!(remarked->said[USE / 64] & bit))                                                                   \
      print_remark(role, id, remarked, __VA_ARGS__);                                                         \
    remarked->said[USE / 64] |= bit;                                                                         \
  } while (0)

#define remark_with(other, ...)                                                                              \
  do {                                                                                                       \
    other_site = (other);                                                                                    \
    remark(__VA_ARGS__);                                                                                     \
    other_site = NULL;                                                                                       \
  } while (0)

/* One lock for all threads. A hook that is entered from within another, through a signal handler or the
   program's own malloc, does nothing. */
static char locked;
static __thread char inside;

static inline int enter(void) {
  if (inside)
    return 0;
  inside = 1;
  while (!__libc_single_threaded && __atomic_test_and_set(&locked, __ATOMIC_ACQUIRE))
    sched_yield();
  return 1;
}

static inline void leave(void) {
  __atomic_clear(&locked, __ATOMIC_RELEASE);
  inside = 0;
}

#define GUARDED(statement)                                                                                   \
  do {                                                                                                       \
    if (enter()) {                                                                                           \
      statement;                                                                                             \
      leave();                                                                                               \
    }                                                                                                        \
  } while (0)

static void *allocate(size_t count, size_t size) {
  void *memory = calloc(count, size);
  if (!memory) {
    remark("question", "monitor", &anchor, "the monitor ran out of memory");
    _exit(125);
  }
  return memory;
}

/* Sites are static data, of the program or of a shared library, so they lie in a few regions of memory. An id
   is the number of the region, from 1, and the offset in it. */
typedef uint32_t site_id;
enum { REGION_BITS = 24, MOST_REGIONS = 1 << (32 - REGION_BITS), IN_REGION = (1 << REGION_BITS) - 1 };
static uintptr_t site_regions[MOST_REGIONS]; /* the last address of each */

static inline site_id id_of(const struct site *site) {
  const uintptr_t region = (uintptr_t)site | IN_REGION;
  for (uint32_t number = 1; site && number < MOST_REGIONS; ++number) {
    if (!site_regions[number])
      __sync_bool_compare_and_swap(&site_regions[number], 0, region);
    if (site_regions[number] == region)
      return number << REGION_BITS | ((uintptr_t)site & IN_REGION);
  }
  if (site)
    remark("question", "monitor", &anchor,
           "the program has more shared libraries than the monitor can follow");
  return 0;
}

static inline struct site *site_at(site_id id) {
  return id ? (struct site *)(site_regions[id >> REGION_BITS] - IN_REGION + (id & IN_REGION)) : &anchor;
}

static int is_disturbed(const char *what, const struct site *site) {
  return *disturbance && strcmp(disturbance, what) == 0 && (!disturbed_line || disturbed_line == site->line);
}
