/* restrict-overlap: within one scope, a byte that is written is reached both through a restrict pointer
   and otherwise. A pointer's tag is UNKNOWN, PLAIN, or names the restrict pointer that it is based on. */
enum { UNKNOWN, PLAIN, CHANNELS = 32, MOST_TAGS = 1 << 26 };

static uint32_t *parents; /* by tag: what that restrict pointer was itself based on; always a lower tag */
static uint32_t tag_count = PLAIN + 1;
static __thread struct {
  const void *pointer;
  uint32_t tag;
} channels[CHANNELS];

/* Follows `tag` down to `ancestor`, or to where it is clear that it does not lead there. */
static inline uint32_t trace_back(uint32_t tag, uint32_t ancestor) {
  while (tag > ancestor)
    tag = parents[tag];
  return tag;
}

static uint32_t nearest_live(uint32_t tag) {
  for (; tag > PLAIN; tag = parents[tag])
    EACH_SCOPE (scope)
      if (scope->tag == tag)
        return tag;
  return tag;
}

/* A pointer of unknown origin may be based on a restrict pointer only if that has gone out of sight. */
static void lose_tag(uint32_t tag) {
  EACH_SCOPE (scope)
    if (scope->kind == RESTRICT && trace_back(tag, scope->tag) == scope->tag)
      scope->lost = 1;
}

/* While none has, such a pointer is plain, and stays so. */
static uint32_t settle(uint32_t tag) {
  if (tag == UNKNOWN)
    EACH_SCOPE (scope)
      if (scope->kind == RESTRICT && scope->lost)
        return UNKNOWN;
  return tag == UNKNOWN ? PLAIN : tag;
}

static uint32_t bind_restrict(struct site *site, uint32_t base, uint32_t parent, uintptr_t stack) {
  struct scope *scope = find_scope(site, base);
  if (scope && trace_back(parent, scope->tag) == scope->tag)
    return parent; /* p++ */
  if (tag_count == MOST_TAGS) {
    remark("question", "restrict-overlap", site,
           "restrict pointers were set more often than the check can follow");
    remove_scope(scope);
    return UNKNOWN;
  }
  parents = parents ? parents : allocate(MOST_TAGS, sizeof *parents);
  parents[tag_count] = settle(nearest_live(parent));
  return open_scope(RESTRICT, site, base, stack)->tag = tag_count++;
}

static void check_restrict(struct scope *scope, const struct access *access) {
  const int through = trace_back(access->tag, scope->tag) == scope->tag;
  if (!through && scope->lost && trace_back(access->tag, PLAIN) == UNKNOWN)
    return;
  struct site *site = users_site(access->site);
  for (uintptr_t at = access->address, end = at + access->size, step; at < end; at += step) {
    step = end - at < 8 - at % 8 ? end - at : 8 - at % 8;
    const uint8_t bytes = (uint8_t)(((1u << step) - 1) << at % 8);
    struct entry *entry = add_to(&scope->seen, at / 8 + 1);
    entry->sides.reached[through] |= bytes;
    entry->sides.written |= access->writes ? bytes : 0;
    entry->sides.site[through] = id_of(site);
    if (entry->sides.reached[!through] & entry->sides.written & bytes) {
      const struct site *by = site_at(entry->sides.site[1]), *other = site_at(entry->sides.site[0]);
      remark_with(scope->site, "fault", "restrict-overlap", site,
                  "address %#lx is written, and is reached both through the %s pointer '%s' (%s:%u) and "
                  "otherwise (%s:%u)",
                  (unsigned long)at, *scope->site->text == '%' ? "noalias" : "restrict", scope->site->text,
                  file_name(by), by->line, file_name(other), other->line);
      return;
    }
  }
}

void *HOOK(restrict_value)(void *pointer, struct site *site, uint32_t base) {
  return (void)site, (void)base, pointer;
}

uint32_t HOOK(bind_restrict)(struct site *site, uint32_t base, uint32_t parent) {
  uint32_t tag = UNKNOWN;
  GUARDED(tag = bind_restrict(site, base, parent, STACK_NOW));
  return tag;
}

void HOOK(lose_tag)(uint32_t tag) {
  if (tag > PLAIN)
    GUARDED(lose_tag(tag));
}

void HOOK(send_tag)(uint32_t channel, const void *pointer, uint32_t tag) {
  channels[channel].pointer = pointer;
  channels[channel].tag = tag;
}

uint32_t HOOK(receive_tag)(uint32_t channel, const void *pointer) {
  const uint32_t tag = channels[channel].pointer == pointer ? channels[channel].tag : UNKNOWN;
  channels[channel].tag = UNKNOWN;
  return settle(tag);
}
