/* Faults and open questions that the state of an object's bytes shows. */

static void check_writable(const struct access *access) {
  const uint16_t flags = peek(access->address)->flags;
  if (flags & CONSTANT)
    remark("fault", "const-modification", users_site(access->site), "store to address %#lx, which lies in %s",
           (unsigned long)access->address,
           flags & LITERAL ? "a string literal" : "an object that is defined as const");
}

/* No hook sees a library's stores, but the bytes show them. */
static void check_unchanged(uintptr_t address, uint64_t size) {
  for (uintptr_t at = address; at < address + size && peek(at)->flags & CONSTANT; at++)
    if (is_stale(peek(at), at))
      remark("question", "const-modification", users_site(&anchor),
             "by this call, a library has changed a variable that is defined as const");
}

static void check_set(const struct access *access) {
  const struct site *site = access->site;
  if (!site->path || (site->flags & (USERS | ARTIFICIAL)) != USERS)
    return;
  for (uint64_t i = 0; i < access->size; i++)
    if (!(peek(access->address + i)->flags & UNSET) ||
        is_stale(peek(access->address + i), access->address + i))
      return;
  remark("fault", "uninitialized-read", access->site,
         "load of %s at address %#lx, a member that its constructor left unset", site->text,
         (unsigned long)access->address);
}

/* A copy of a whole structure may well take unset members along, but a copy of nothing else is about to use them. */
static void check_copied(const struct access *from) {
  if (from->size > sizeof(uint64_t) || (from->site->flags & (USERS | ARTIFICIAL)) != USERS)
    return;
  for (uintptr_t at = from->address; at < from->address + from->size; at++)
    if (!(peek(at)->flags & (UNSET | DESTROYED)) || is_stale(peek(at), at))
      return;
  remark("question", "uninitialized-read", from->site,
         "this copies bytes that a constructor left unset, or a destructor ended");
}

static void check_padding(struct site *site, uintptr_t address, uint64_t size) {
  for (uint64_t i = 0; i < size; i++)
    if (peek(address + i)->flags & PADDING) {
      remark("question", "padding-bytes", users_site(site),
             "this reads address %#lx, which is padding and has no fixed value",
             (unsigned long)(address + i));
      return;
    }
}

/* Storage that may have been zeroed loses only what an assignment put there. An empty base has a size of 1, and no byte. */
static void begin_construction(uintptr_t address, uint64_t size, uint32_t may_be_zeroed) {
  for (uint64_t i = 0; i < size && size <= LARGEST_DECLARED; i++) {
    if (may_be_zeroed && (size == 1 || !peek(address + i)->stored))
      continue;
    struct cell *cell = cell_at(address + i);
    cell->stored = 0;
    cell->value = *(const uint8_t *)(address + i);
    cell->flags = (cell->flags & PADDING) | HAS_VALUE | UNSET;
  }
}

/* A library that is handed a pointer may set what follows it, even to the value that was there. */
static void lend(uintptr_t address) {
  for (const uintptr_t end = address + PAGE / 4; address < end && peek(address)->flags & HAS_VALUE; address++)
    cell_at(address)->flags &= (uint16_t)~UNSET;
}

static void check_literals(struct site *site, const char *left, const char *right) {
  const struct cell *a = peek((uintptr_t)left), *b = peek((uintptr_t)right);
  if (!(a->flags & b->flags & LITERAL))
    return;
  if (site->flags & USERS && *left && strcmp(left, right) == 0 &&
      (left != right || a->flags & SHARED_LITERAL))
    remark("fact", "literal-identity", site,
           "this compares the addresses of string literals with the same text, which may or may not be one "
           "object");
  const char *lower = left < right ? left : right, *higher = left < right ? right : left;
  /* The end of one literal is the start of the next, so only a library's key comparison is sure to mean two. */
  if (site->flags & VARIANT && lower + strlen(lower) + (site->flags & USERS ? 1 : 0) < higher)
    remark("question", "address-order", users_site(site),
           "this may ask where one string literal lies relative to another, which the compiler may choose");
}

static void declare_constant(uintptr_t address, uint64_t size, uint32_t literal_uses) {
  for (uint64_t i = 0; i < size && i < LARGEST_DECLARED; i++) {
    struct cell *cell = cell_at(address + i);
    /* Bytes that are a literal's already are where the linker has merged two. */
    if (literal_uses > 1 || (literal_uses && cell->flags & LITERAL))
      cell->flags |= SHARED_LITERAL;
    cell->flags |= CONSTANT | (literal_uses ? LITERAL : 0);
  }
}

void HOOK(construct)(uintptr_t address, uint64_t size, uint32_t may_be_zeroed) {
  GUARDED(begin_construction(address, size, may_be_zeroed));
}
void HOOK(lend)(uintptr_t address) { GUARDED(lend(address)); }
void HOOK(read_bytes)(struct site *site, uintptr_t address, uint64_t size) {
  GUARDED(check_padding(site, address, size));
}

void HOOK(padding)(uintptr_t address, uint64_t size) {
  GUARDED(for (uint64_t i = 0; i < size && i < LARGEST_DECLARED; i++) cell_at(address + i)->flags |= PADDING);
}

void HOOK(constant)(uintptr_t address, uint64_t size, uint32_t literal_uses) {
  GUARDED(declare_constant(address, size, literal_uses));
}
