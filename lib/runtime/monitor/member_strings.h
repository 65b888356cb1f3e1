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

void HOOK(member_string)(struct site *site, uint32_t extent, const char *member, const char *text,
                         const char *other, uint64_t count) {
  const uint64_t offset = (uintptr_t)text - (uintptr_t)member;
  if (offset < site->size && overruns((enum extent)extent, text, site->size - offset, other, count))
    GUARDED(remark(site->flags & VARIANT ? "question" : "fault", "member-overrun", users_site(site),
                   "%s goes past the end of a member of %lu characters", site->text,
                   (unsigned long)site->size));
}
