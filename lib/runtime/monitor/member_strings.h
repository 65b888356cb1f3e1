/* String functions that are given a member of a structure. */

/* As in checks/member_strings.cpp. */
enum extent { STRING = 1, STRING_UP_TO_COUNT, EQUAL_PREFIX, COUNT, WRITTEN_STRING };

static int overruns(enum extent extent, const char *text, size_t room, const char *other, uint64_t count) {
  if (extent != STRING && extent != WRITTEN_STRING && count <= room)
    return 0;
  if (extent == COUNT)
    return 1;
  return !memchr(text, 0, room) && (extent != EQUAL_PREFIX || strncmp(text, other, room) == 0);
}

/* The members that the running calls were given. VARIANT: the callee is not itself the string function. */
enum { MOST_LENT = 16 };
static __thread struct {
  const struct site *call;
  const char *member;
} lent_members[MOST_LENT];
static __thread uint32_t lent_count;

uint32_t HOOK(lend_member)(const struct site *call, const char *member) {
  lent_members[lent_count % MOST_LENT].call = call;
  lent_members[lent_count % MOST_LENT].member = member;
  return lent_count++;
}

void HOOK(return_members)(uint32_t count) {
  for (; lent_count > count; lent_count--)
    lent_members[(lent_count - 1) % MOST_LENT].call = NULL;
}

static void check_lent_member(struct site *site, enum extent extent, const char *text, const char *other,
                              uint64_t count) {
  for (size_t i = 0; i < MOST_LENT; i++) {
    const struct site *call = lent_members[i].call;
    const uint64_t offset = (uintptr_t)text - (uintptr_t)lent_members[i].member;
    if (call && offset < call->size && overruns(extent, text, call->size - offset, other, count))
      remark_with(call, call->flags & VARIANT ? "question" : "fault", "member-overrun", site,
                  "this goes past the end of a member of %lu characters, passed at %s:%u",
                  (unsigned long)call->size, file_name(call), call->line);
  }
}

void HOOK(passed_string)(struct site *site, uint32_t extent, const char *text, const char *other,
                         uint64_t count) {
  if (lent_count)
    GUARDED(check_lent_member(users_site(site), (enum extent)extent, text, other, count));
}

void HOOK(member_string)(struct site *site, uint32_t extent, const char *member, const char *text,
                         const char *other, uint64_t count) {
  const uint64_t offset = (uintptr_t)text - (uintptr_t)member;
  if (offset < site->size && overruns((enum extent)extent, text, site->size - offset, other, count))
    /* VARIANT: it may be meant as the whole structure, so no repair could prove a fault. */
    GUARDED(remark(site->flags & VARIANT ? "question" : "fault",
                   site->flags & VARIANT ? "out-of-bounds" : "member-overrun", users_site(site),
                   "%s goes past the end of a member of %lu characters", site->text,
                   (unsigned long)site->size));
}
