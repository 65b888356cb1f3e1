/* Pointers that leave an array for the next member of its structure. Pointers carry no bounds, so the arrays that were
   named last stand in, and a finding is only a question. */
enum { RECENT_ARRAYS = 8 };

static __thread struct member_array {
  uintptr_t start, end;
  uint64_t element_size, serial;
} member_arrays[RECENT_ARRAYS];
static __thread uint32_t member_array_count;
static __thread struct member_array ended_array; /* a pointer has got to its end */

static uint64_t serial_at(uintptr_t address) {
  const struct object *object = object_at(address);
  return object ? object->serial : 0;
}

static void report_next_member(struct site *site, const struct member_array *array) {
  if (array->serial == serial_at(array->start))
    remark("question", "out-of-bounds", site,
           "this pointer may have left a member array of %lu bytes for the next member",
           (unsigned long)(array->end - array->start));
}

static void name_member_array(uintptr_t start, uint64_t size, uint64_t element_size) {
  size_t i = 0;
  while (i < RECENT_ARRAYS && member_arrays[i].start != start)
    i++;
  member_arrays[i < RECENT_ARRAYS ? i : member_array_count++ % RECENT_ARRAYS] =
      (struct member_array){start, start + size, element_size, serial_at(start)};
  if (start == ended_array.end)
    ended_array.end = 0;
}

/* `size` is that of the elements that the site steps over. */
static inline void step_in_member(struct site *site, uintptr_t base, uintptr_t result) {
  for (size_t i = 0; member_array_count && i < RECENT_ARRAYS; i++) {
    const struct member_array *array = &member_arrays[i];
    if (base < array->start || base >= array->end || result < array->end || site->size != array->element_size)
      continue;
    if (result > array->end || site->flags & VARIANT)
      GUARDED(report_next_member(site, array));
    ended_array = *array;
  }
}

void HOOK(member_array)(uintptr_t start, uint64_t size, uint64_t element_size) {
  GUARDED(name_member_array(start, size, element_size));
}

/* From here on, a pointer to the end of the array may as well be one to this member. */
void HOOK(member_after_array)(uintptr_t start) {
  if (start == ended_array.end)
    ended_array.end = 0;
}

/* A load or store through a pointer, rather than by a member's name. */
void HOOK(follow_pointer)(struct site *site, uintptr_t address) {
  if (address && address == ended_array.end)
    GUARDED(report_next_member(site, &ended_array));
}
