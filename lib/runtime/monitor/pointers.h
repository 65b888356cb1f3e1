/* Arithmetic and subtraction of pointers, held against the objects that they point into. */

/* The object that each site met last. Most pointers stay within it, which takes neither a search nor the lock. */
static struct object *recent_objects[256];

static inline struct object **recent_object(const struct site *site) {
  return &recent_objects[(uintptr_t)site / sizeof *site % 256];
}

static inline int are_in_recent_object(const struct site *site, uintptr_t one, uintptr_t other) {
  const struct object *object = *recent_object(site);
  return object && holds(object, one) && holds(object, other);
}

/* A pointer that has left its object. The last step of a strided loop makes one and never uses it, so only a use counts. */
struct stray {
  uintptr_t address;
  const struct object *origin;
  uint64_t serial;
  struct site *site;
};

static inline struct stray *stray_slot(uintptr_t address) {
  static struct stray strays[251];
  return &strays[address % 251];
}

static const struct stray *stray_at(uintptr_t address) {
  const struct stray *stray = stray_slot(address);
  return stray->origin && stray->address == address && stray->origin->serial == stray->serial ? stray : NULL;
}

static void report_stray(struct site *made, const struct object *origin, struct site *use) {
  remark_with(users_site(use), "question", "pointer-overflow", made,
              "this arithmetic leaves an object of %lu bytes, and the result is used",
              (unsigned long)origin->size);
}

/* Whether `one` has left the object that `other` is in. */
static int uses_stray(struct site *site, uintptr_t one, uintptr_t other) {
  const struct stray *stray = stray_at(one);
  if (!stray || !holds(stray->origin, other))
    return 0;
  report_stray(stray->site, stray->origin, site);
  return 1;
}

static void check_null_offset(struct site *site, uintptr_t base, uintptr_t result) {
  if (!base != !result)
    remark("fault", "pointer-overflow", site, "this %s, and the compiler may assume that none does",
           base ? "offset turns a pointer into null" : "offset starts from a null pointer");
}

/* VARIANT: the result is at once loaded from or stored to. */
static void move_pointer(struct site *site, uintptr_t base, uintptr_t result) {
  struct object *from = *recent_object(site) = object_at(base);
  if ((from && holds(from, result)) || uses_stray(site, base, result))
    return;
  const struct object *origin = from ? from : stray_at(base) ? stray_at(base)->origin : NULL;
  if (!origin)
    return;
  struct object *to = object_at(result);
  if (from && to && from->measured_to == to->serial && !from->has_strays) {
    remark(
        "fault", "cross-object-pointer", site,
        "this moves a pointer from one object into another, at address %#lx; the compiler may still take it "
        "to point into the first",
        (unsigned long)result);
    return;
  }
  const uintptr_t near = origin->size + PAGE;
  if (site->flags & VARIANT || result - (origin->start - near) > origin->size + 2 * near)
    report_stray(site, origin, site);
  *stray_slot(result) = (struct stray){result, origin, origin->serial, site};
  if (to)
    to->has_strays = 1;
}

/* VARIANT: the operands are pointers, and not integers made from them. */
static void subtract_addresses(struct site *site, uintptr_t left, uintptr_t right) {
  struct object *a = *recent_object(site) = object_at(left), *b = object_at(right);
  if ((a && a == b) || uses_stray(site, left, right) || uses_stray(site, right, left) || !a || !b)
    return;
  a->measured_to = b->serial;
  b->measured_to = a->serial;
  if ((site->flags & (VARIANT | USERS)) == (VARIANT | USERS) && !a->has_strays && !b->has_strays)
    remark("fault", "cross-object-pointer", site,
           "this subtracts pointers into different objects, at addresses %#lx and %#lx", (unsigned long)left,
           (unsigned long)right);
  else if (site->flags & VARIANT)
    remark("question", "cross-object-pointer", users_site(site),
           "this leads to a subtraction of pointers into different objects");
  else if (a->storage != HEAP || b->storage != HEAP)
    remark("question", "address-order", users_site(site),
           "this asks how far one variable lies from another, which the compiler may choose");
}

void HOOK(move_pointer)(struct site *site, uintptr_t base, uintptr_t result) {
  step_in_member(site, base, result);
  if (!are_in_recent_object(site, base, result))
    GUARDED(check_null_offset(site, base, result); move_pointer(site, base, result));
}

/* UBSan reports a member of a null pointer. */
void HOOK(member_address)(struct site *site, uintptr_t base, uintptr_t result) {
  if (result == ended_array.end)
    ended_array.end = 0;
  if (!result)
    GUARDED(check_null_offset(site, base, result));
}

void HOOK(subtract_addresses)(struct site *site, uintptr_t left, uintptr_t right) {
  if (left != right && !are_in_recent_object(site, left, right))
    GUARDED(subtract_addresses(site, left, right));
}
