/* The order in which globals are initialised before main. */

/* As in checks/initialization_order.cpp. */
enum { UNORDERED = 1, ORDERED_ACROSS_UNITS = 2, HAS_CONSTRUCTOR = 4 };

struct initializer {
  struct site *variable;
  void (*run)(void);
  uint32_t unit, traits;
  enum { WAITING, POSTPONED, RUNNING, DONE } state;
  struct initializer *next_missed;
};

static uint32_t unfinished_initializers;
static __thread struct initializer *running_initializer, *missed_initializers;

static struct initializer *initializer_at(uintptr_t address) {
  const struct object *object = NULL;
  GUARDED(object = object_at(address));
  return object ? object->initializer : NULL;
}

static void run_initializer(struct initializer *initializer) {
  struct initializer *outer = running_initializer;
  running_initializer = initializer;
  initializer->state = RUNNING;
  initializer->run();
  initializer->state = DONE;
  running_initializer = outer;
  unfinished_initializers--;
  for (struct initializer *missed; !outer && (missed = missed_initializers);) {
    missed_initializers = missed->next_missed == missed ? NULL : missed->next_missed;
    run_initializer(missed);
  }
}

static int is_ordered_before(const struct initializer *first, const struct initializer *second) {
  return !((first->traits | second->traits) & UNORDERED) &&
         (first->unit == second->unit || first->traits & ORDERED_ACROSS_UNITS);
}

static void report_early_use(struct site *site, const struct initializer *used) {
  const struct site *variable = used->variable;
  if (used->state == WAITING && (used->traits & (HAS_CONSTRUCTOR | UNORDERED)) == HAS_CONSTRUCTOR)
    remark_with(variable, "fault", "initialization-order", site,
                "'%s' is used before its constructor has run", variable->text);
  else
    remark_with(variable, "question", "unordered-initialization", site,
                "'%s' is used before main, when it may or may not be initialised yet", variable->text);
}

/* Triage can ask for the two extremes: a global is initialised just before its first use, or just after it. */
static void use_global(struct site *site, uintptr_t address) {
  struct initializer *used = initializer_at(address);
  if (!used || used->state == RUNNING)
    return;
  if (used->state == POSTPONED && running_initializer) {
    if (!used->next_missed) {
      used->next_missed = missed_initializers ? missed_initializers : used;
      missed_initializers = used;
    }
  } else if (used->state == POSTPONED ||
             (used->state == WAITING && is_disturbed("initialize-early", used->variable))) {
    run_initializer(used);
  } else if (used->state == WAITING ||
             (running_initializer && !is_ordered_before(used, running_initializer))) {
    GUARDED(report_early_use(users_site(site), used));
  }
}

static void expect_initializer(uintptr_t address, struct initializer initializer) {
  struct object *object = object_at(address);
  if (!object || object->initializer)
    return;
  *(object->initializer = allocate(1, sizeof initializer)) = initializer;
  unfinished_initializers++;
}

void HOOK(expect_initializer)(struct site *variable, uintptr_t address, void (*run)(void), uint32_t unit,
                              uint32_t traits) {
  GUARDED(expect_initializer(address, (struct initializer){variable, run, unit, traits, WAITING, NULL}));
}

void HOOK(use_global)(struct site *site, uintptr_t address) {
  if (unfinished_initializers)
    use_global(site, address);
}

void HOOK(initialize)(uintptr_t address, void (*run)(void)) {
  struct initializer *initializer = initializer_at(address);
  if (!initializer)
    run();
  else if (initializer->state == WAITING && is_disturbed("initialize-late", initializer->variable))
    initializer->state = POSTPONED;
  else if (initializer->state == WAITING)
    run_initializer(initializer);
}
