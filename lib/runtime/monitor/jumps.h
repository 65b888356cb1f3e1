/* longjmp, and switches between fibers. */

/* Programs copy a jmp_buf to nest handlers, so one is known by what it holds. */
enum { RECENT_JUMPS = 64, JUMP_BYTES = 12 * sizeof(void *) };
static __thread struct jump {
  uint64_t contents;
  const void *call; /* null once the function that called setjmp has returned */
  const struct site *site;
} jumps[RECENT_JUMPS];
static __thread uint32_t jump_count;

static uint64_t hash_words(const void *memory, size_t size) {
  uint64_t hash = 0;
  for (size_t i = 0; i < size / sizeof(uintptr_t); i++)
    hash = HOOK(mix)(hash, ((const uintptr_t *)memory)[i]);
  return hash;
}

static struct jump *find_jump(uint64_t contents) {
  for (size_t i = 0; i < RECENT_JUMPS; i++)
    if (jumps[i].site && jumps[i].contents == contents)
      return &jumps[i];
  return NULL;
}

void HOOK(set_jump)(struct site *site, const void *buffer, const void *call, uint32_t result) {
  if (result)
    return;
  const uint64_t contents = hash_words(buffer, JUMP_BYTES);
  struct jump *known = find_jump(contents);
  *(known ? known : &jumps[jump_count++ % RECENT_JUMPS]) = (struct jump){contents, call, site};
}

void HOOK(end_jumps)(const void *call) {
  for (size_t i = 0; i < RECENT_JUMPS; i++)
    if (jumps[i].call == call)
      jumps[i].call = NULL;
}

void HOOK(long_jump)(struct site *site, const void *buffer) {
  const struct jump *jump = find_jump(hash_words(buffer, JUMP_BYTES));
  if (jump && !jump->call)
    remark_with(jump->site, "fault", "dangling-pointer", users_site(site),
                "this jumps to the setjmp at %s:%u, whose function has returned", file_name(jump->site),
                jump->site->line);
  if (handler_frame)
    remark("question", "asynchronous-control", users_site(site),
           "this jumps out of a signal handler, and the interrupted code may have been at any point");
  handler_frame = 0;
  is_waiting = 0;
  if (inside)
    leave();
}

/* For a local that may change other than by name. */
void HOOK(compare_at_setjmp)(struct site *site, const void *local, void *copy, uint32_t result) {
  if (!result)
    memcpy(copy, local, site->size);
  else if (memcmp(copy, local, site->size) != 0)
    GUARDED(remark("question", "indeterminate-after-longjmp", site,
                   "'%s' changed between this setjmp and longjmp, and is not volatile", site->text));
}

/* The states are those of checks/longjmp_locals.cpp. */
void HOOK(read_after_setjmp)(struct site *site, uint32_t state) {
  if (state == 2)
    GUARDED(remark("fault", "indeterminate-after-longjmp", site,
                   "'%s' is read here, but it changed between setjmp and longjmp and is not volatile",
                   site->text));
}

static __thread char thread_mark;

const void *HOOK(before_switch)(struct site *site) {
  int is_in_scope = 0;
  EACH_SCOPE (scope)
    is_in_scope |= scope->kind != OPERANDS || scope->count;
  if (is_in_scope)
    GUARDED(
        remark("question", "asynchronous-control", site,
               "the checks of restrict, simd, pure and operands do not follow a switch to another fiber"));
  return &thread_mark;
}

void HOOK(after_switch)(struct site *site, const void *thread) {
  if (thread != &thread_mark)
    GUARDED(
        remark("question", "asynchronous-control", site,
               "this fiber goes on in another thread, and the compiler may keep what it knew of the first"));
}

/* `thread` belongs to one call of the function. */
void HOOK(use_thread_local)(struct site *site, const void **thread) {
  if (*thread && *thread != &thread_mark)
    GUARDED(remark("fault", "thread-local-after-switch", site,
                   "this call of the function used '%s' in another thread before, and the compiler may reuse "
                   "that address",
                   site->text));
  *thread = &thread_mark;
}
