/* signal-handler-access. A handler often interrupts the monitor itself, so nothing here waits for the lock. */
enum { MOST_SIGNALS = 65, RECENT_ACCESSES = 1021 };

static uintptr_t handlers[MOST_SIGNALS];
static char stays_unblocked[MOST_SIGNALS], has_handlers;
static __thread uintptr_t handler_frame; /* 0 outside a handler */
static __thread uint32_t is_waiting;     /* in a call that waits for a signal, or sends one */

/* What the program has done outside its handlers, since it installed the first. */
static struct recent_access {
  uintptr_t address;
  struct site *site;
  uint8_t reads, writes; /* up to 2 */
} recent_accesses[RECENT_ACCESSES];

static void note_for_handlers(const struct access *access) {
  struct recent_access *recent = &recent_accesses[access->address % RECENT_ACCESSES];
  if (recent->address != access->address)
    *recent = (struct recent_access){access->address, users_site(access->site), 0, 0};
  uint8_t *count = access->writes ? &recent->writes : &recent->reads;
  if (*count < 2 && ++*count == 2)
    recent->site = users_site(access->site);
}

static void check_in_handler(const struct access *access) {
  enum { SIGNAL_FRAME = 4 * PAGE }; /* where the kernel puts siginfo_t and the registers */
  int is_constant = 0;
  GUARDED(is_constant = peek(access->address)->flags & CONSTANT);
  if (is_constant || access->address == (uintptr_t)&errno ||
      (access->address >= STACK_NOW && access->address < handler_frame + SIGNAL_FRAME))
    return;
  const struct recent_access recent = recent_accesses[access->address % RECENT_ACCESSES];
  const int is_shared = recent.address == access->address;
  /* A single access may well have come before any signal could. */
  if (is_shared && !is_waiting && (recent.writes > 1 || (access->writes && recent.reads > 1)))
    remark_with(recent.site, "fault", "signal-handler-access", users_site(access->site),
                "a signal handler %s address %#lx, which is neither volatile nor atomic, while %s:%u %s it",
                access->writes ? "writes" : "reads", (unsigned long)access->address, file_name(recent.site),
                recent.site->line, recent.writes > 1 ? "writes" : "reads");
  else
    remark_with(is_shared ? recent.site : NULL, "question", "signal-handler-access", users_site(access->site),
                "a signal handler uses an object that is neither volatile nor atomic");
}

static inline void check_for_handlers(const struct access *access) {
  if (!has_handlers || access->site->flags & SYNCHRONIZED)
    return;
  if (handler_frame)
    check_in_handler(access);
  else
    note_for_handlers(access);
}

void HOOK(handler_installed)(uint32_t number) {
  struct sigaction action;
  const int saved_errno = errno;
  if (number < MOST_SIGNALS && sigaction((int)number, NULL, &action) == 0) {
    handlers[number] = (uintptr_t)action.sa_handler;
    stays_unblocked[number] = (action.sa_flags & SA_NODEFER) != 0;
    has_handlers |= action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
  }
  errno = saved_errno;
}

/* Otherwise the program has called the handler as it would any function. */
static int is_being_delivered(int number) {
  sigset_t blocked;
  sigprocmask(SIG_BLOCK, NULL, &blocked);
  return stays_unblocked[number] || sigismember(&blocked, number);
}

/* Gives what HOOK(leave_handler) restores. */
uintptr_t HOOK(enter_handler)(struct site *site, uintptr_t function, uintptr_t frame) {
  const uintptr_t outer = handler_frame;
  for (int number = 1; has_handlers && number < MOST_SIGNALS; number++) {
    if (handlers[number] != function || !is_being_delivered(number))
      continue;
    handler_frame = outer ? outer : frame;
    if (number == SIGSEGV || number == SIGBUS || number == SIGFPE || number == SIGILL || number == SIGTRAP)
      remark("question", "asynchronous-control", site,
             "this handles a trap, and the compiler may move or drop the operation that raises it");
  }
  return outer;
}

void HOOK(leave_handler)(uintptr_t outer) { handler_frame = outer; }
void HOOK(wait_for_signal)(uint32_t waits) { is_waiting = waits; }
