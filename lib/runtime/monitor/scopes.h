/* A scope is a stretch of one thread's run during which a promise holds. */
enum scope_kind { RESTRICT, SIMD_LOOP, PURE, OPERANDS };

struct scope {
  enum scope_kind kind;
  struct site *site;
  uintptr_t stack; /* frames below this began after the scope did */
  struct table seen;
  uint64_t count; /* the iteration, or the operand that is being evaluated */
  uint32_t tag, position, lost;
};

struct access {
  struct site *site;
  uintptr_t address;
  uint64_t size;
  uint32_t tag;
  int writes;
};

/* An access is held against the innermost scopes only, or deep recursion would take quadratic time. */
enum { SCOPES_CHECKED = 64 };

static __thread struct scope *scopes;
static __thread uint32_t depth, scope_capacity;

#define EACH_SCOPE(scope)                                                                                    \
  for (struct scope *scope = scopes + depth,                                                                 \
                    *outermost = scopes + (depth > SCOPES_CHECKED ? depth - SCOPES_CHECKED : 0);             \
       scope-- > outermost;)

#define STACK_NOW ((uintptr_t)__builtin_frame_address(0))

/* In a hook. A callee without a frame pointer has locals above STACK_NOW, but none above this. */
#define CALLERS_STACK ((uintptr_t)__builtin_dwarf_cfa())

static struct scope *find_scope(const struct site *site, uint32_t base) {
  for (uint32_t i = base; i < depth; i++)
    if (scopes[i].site == site)
      return &scopes[i];
  return NULL;
}

/* In place of the one that this call of the function has for the site, if it has one. */
static struct scope *open_scope(enum scope_kind kind, struct site *site, uint32_t base, uintptr_t stack) {
  struct scope *scope = find_scope(site, base);
  if (scope) {
    empty_table(&scope->seen);
  } else {
    if (depth == scope_capacity) {
      struct scope *larger = allocate(scope_capacity = 2 * scope_capacity + 16, sizeof *scopes);
      if (scopes)
        memcpy(larger, scopes, depth * sizeof *scopes);
      free(scopes);
      scopes = larger;
    }
    scope = &scopes[depth++];
  }
  *scope = (struct scope){.kind = kind, .site = site, .stack = stack};
  return scope;
}

static void remove_scope(struct scope *scope) {
  if (!scope)
    return;
  empty_table(&scope->seen);
  memmove(scope, scope + 1, (size_t)(scopes + --depth - scope) * sizeof *scope);
}

static inline int is_younger(const struct scope *scope, uintptr_t address) {
  return address < scope->stack && address >= STACK_NOW;
}

void HOOK(untraced_access)(struct site *site) {
  EACH_SCOPE (scope)
    if (scope->kind != OPERANDS)
      GUARDED(
          remark("question", "unchecked-noalias", users_site(site),
                 "this masked, interleaved or atomic access was not checked against the promise at line %u",
                 scope->site->line));
}

uint32_t HOOK(scope_depth)(void) { return depth; }
void HOOK(close_scope)(struct site *site, uint32_t base) { GUARDED(remove_scope(find_scope(site, base))); }
void HOOK(close_scopes)(uint32_t base) { GUARDED(while (depth > base) remove_scope(&scopes[depth - 1])); }
