/* address-order: comparisons of pointers into different objects. */

/* Triage asks for order-1, which reverses the objects, and for order-2 and up, which shuffle them. */
static uint32_t order_asked(void) {
  return strncmp(disturbance, "order-", 6) == 0 ? (uint32_t)atoi(disturbance + 6) : 0;
}

/* Unknown memory stays together, at either end, so that the order remains a total one. */
static uint64_t rank_of(const struct object *object, uint32_t order) {
  if (!object)
    return order % 2 ? 0 : UINT64_MAX;
  return order == 1 ? ~(uint64_t)object->start : HOOK(mix)(HOOK(mix)(order, object->serial), order);
}

static void note_order(struct site *site) {
  remark("fact", "compares-addresses", users_site(site),
         "the result depends on where different objects lie, which the compiler may choose");
}

static __thread uint32_t ignores_order;

static inline int is_marker(uintptr_t address) { return address + PAGE < 2 * PAGE; }

/* VARIANT: it asks for their order, and not whether they are equal. Says whether to give the other answer. */
static uint32_t compare_addresses(struct site *site, uintptr_t left, uintptr_t right) {
  struct object *a = *recent_object(site) = object_at(left), *b = object_at(right);
  if ((a && a == b) || uses_stray(site, left, right) || uses_stray(site, right, left))
    return 0;
  if (a == b) {
    check_literals(site, (const char *)left, (const char *)right);
    return 0;
  }
  const uint32_t order = order_asked();
  if (site->flags & VARIANT) {
    note_order(site);
    return order && (rank_of(a, order) < rank_of(b, order)) != (left < right);
  }
  const int may_touch = a && b && a->storage == b->storage && a->storage != HEAP &&
                        ((left == a->start + a->size && right == b->start) ||
                         (right == b->start + b->size && left == a->start));
  if (may_touch)
    note_order(site);
  return may_touch && order % 2;
}

uint32_t HOOK(compare_addresses)(struct site *site, uintptr_t left, uintptr_t right) {
  uint32_t inverts = 0;
  if (!ignores_order && !is_marker(left) && !is_marker(right) && !are_in_recent_object(site, left, right))
    GUARDED(inverts = compare_addresses(site, left, right));
  return inverts;
}

void HOOK(compare_locals)(struct site *site, uintptr_t left, uintptr_t right) {
  GUARDED(if (!object_at(left) || !object_at(right))
              remark("question", "address-order", site,
                     "this compares a pointer that is outside any live variable with another variable's"));
}

uintptr_t HOOK(hash_address)(struct site *site, uintptr_t address) {
  GUARDED(note_order(site));
  return order_asked() ? (uintptr_t)HOOK(mix)(order_asked(), address) : address;
}

void HOOK(ignore_order)(uint32_t ignores) { ignores_order = ignores; }
