/* false-simd-assertion: iterations near enough to share a vector touch one address, and one writes it. */
enum { MOST_LANES = 64, MOST_LANES_UNROLLED = 1024 };
static const uint64_t EXEMPT = UINT64_MAX;

static void check_dependence(struct scope *loop, const struct access *access, uintptr_t address) {
  struct entry *entry = add_to(&loop->seen, address);
  struct site *site = users_site(access->site);
  if (entry->loop.iteration[1] == EXEMPT)
    return;
  for (int wrote = !access->writes; wrote < 2; wrote++) {
    const uint64_t distance = loop->count - entry->loop.iteration[wrote];
    if (!entry->loop.iteration[wrote] || distance == 0 ||
        distance >= (loop->site->size ? loop->site->size : MOST_LANES_UNROLLED))
      continue;
    /* Vector code keeps the order of the statements, so only a dependence against that order must break. */
    const int backward = loop->position < entry->loop.position[wrote] ||
                         (loop->position == entry->loop.position[wrote] && !access->writes);
    const struct site *other = site_at(entry->loop.site[wrote]);
#define DEPENDENCE(role)                                                                                     \
  remark_with(                                                                                               \
      loop->site, role, "false-simd-assertion", site,                                                        \
      "iteration %lu %s address %#lx, which iteration %lu %s at %s:%u, though '%s' at line %u promises "     \
      "that they are independent",                                                                           \
      (unsigned long)loop->count - 1, access->writes ? "writes" : "reads", (unsigned long)address,           \
      (unsigned long)entry->loop.iteration[wrote] - 1, wrote ? "wrote" : "read", file_name(other),           \
      other->line, loop->site->text, loop->site->line)
    if (backward && distance <= MOST_LANES)
      DEPENDENCE("fault");
    else
      DEPENDENCE("question");
  }
  entry->loop.iteration[access->writes] = loop->count;
  entry->loop.position[access->writes] = loop->position;
  entry->loop.site[access->writes] = id_of(site);
}

/* Addresses are followed in steps of the access's size, or of four bytes for a block. */
static void check_simd(struct scope *loop, const struct access *access) {
  for (uint64_t i = 0; i < access->size; i += access->site->path ? access->size : 4)
    check_dependence(loop, access, access->address + i);
}

/* A variable declared in the loop's body is a new one in each iteration. */
static void renew_in_loop(struct scope *loop, uintptr_t address, uint64_t size) {
  for (uint64_t i = 0; i < size && size <= LARGEST_DECLARED; i++) {
    struct entry *entry = find_in(&loop->seen, address + i);
    if (entry && entry->loop.iteration[1] != EXEMPT)
      memset(&entry->loop, 0, sizeof entry->loop);
  }
}

struct scope *HOOK(next_iteration)(struct site *site, uint32_t base) {
  struct scope *loop = find_scope(site, base);
  if (!loop)
    GUARDED(loop = open_scope(SIMD_LOOP, site, base, STACK_NOW));
  if (loop)
    loop->count++;
  return loop;
}

void HOOK(exempt_from_loop)(struct scope *loop, uintptr_t address, uint64_t size) {
  if (loop && loop->count == 1)
    GUARDED(for (uint64_t i = 0; i < size; i++) add_to(&loop->seen, address + i)->loop.iteration[1] = EXEMPT);
}
