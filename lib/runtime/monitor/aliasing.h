/* strict-aliasing: memory is read, or a C variable is written, as a type that it does not have.
   A path is described in tools/wrongcode-clang/types.h. */
enum { ANY_POINTER = 1 };

static inline int scalars_agree(uint32_t a, uint32_t b) {
  return a == b || (a & b & 1 && (a == ANY_POINTER || b == ANY_POINTER));
}

/* Whether the outermost structure of `inner` is among those of `outer`, with the scalar at the same place. */
static int is_within(const uint32_t *inner, const uint32_t *outer) {
  for (uint32_t i = 0; i < outer[1]; i++)
    if (outer[2 + 2 * i] == inner[2] && outer[3 + 2 * i] == inner[3])
      return 1;
  return 0;
}

static inline int may_alias(const struct site *a, const struct site *b) {
  if (!scalars_agree(a->path[0], b->path[0]))
    return 0;
  /* The C++ library casts between its own structures, knowing what its compilers allow. */
  if (!a->path[1] || !b->path[1] || !(a->flags & b->flags & USERS))
    return 1;
  return is_within(a->path, b->path) || is_within(b->path, a->path);
}

static void check_type(const struct access *access) {
  struct site *site = access->site;
  if (!site->path || (access->writes && !(site->flags & KEEPS_DECLARED_TYPE)))
    return;
  int rewritten = access->writes;
  for (uint64_t i = 0; i < access->size; i++)
    rewritten |= is_stale(peek(access->address + i), access->address + i);
  for (uint64_t i = 0; i < access->size; i++) {
    const struct cell *cell = peek(access->address + i);
    const int by_store =
        !rewritten && cell->stored && !(cell->flags & DESTROYED) && !may_alias(site, site_at(cell->stored));
    if (!by_store && !(cell->declared && !may_alias(site, site_at(cell->declared))))
      continue;
    const struct site *other = site_at(by_store ? cell->stored : cell->declared);
    if (site->path[0] & other->path[0] & 1 && !(site->flags & other->flags & USERS))
      return;
    remark_with(other, "fault", "strict-aliasing", users_site(site),
                "%s of %s at address %#lx, which %s %s at %s:%u", access->writes ? "store" : "load",
                site->text, (unsigned long)access->address, by_store ? "was stored as" : "is declared as",
                other->text, file_name(other), other->line);
    return;
  }
}
