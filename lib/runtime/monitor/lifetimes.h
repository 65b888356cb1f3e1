/* use-after-destructor and missing-launder. */

/* `stored` then holds the destructor. */
static void end_lifetime(struct site *destructor, uintptr_t address, uint64_t size) {
  const site_id id = id_of(users_site(destructor));
  for (uint64_t i = 0; i < size && size <= LARGEST_DECLARED; i++) {
    struct cell *cell = cell_at(address + i);
    cell->stored = id;
    cell->value = *(const uint8_t *)(address + i);
    cell->flags = (cell->flags & (uint16_t)~UNSET) | HAS_VALUE | DESTROYED;
  }
}

static void reuse_destroyed(uintptr_t address) {
  for (; peek(address)->flags & DESTROYED; address++) {
    cell_at(address)->flags &= (uint16_t)~DESTROYED;
    cell_at(address)->stored = 0;
  }
}

static void check_alive(const struct access *access) {
  struct site *site = access->site;
  uintptr_t start = access->address, end = start;
  if (site->flags & (ARTIFICIAL | BIT_FIELD))
    return;
  /* A library that has written nearby may have written here too, with the bytes that were here. */
  while (access->address - start < PAGE / 4 && start % PAGE && peek(start - 1)->flags & DESTROYED)
    start--;
  while (end - access->address < access->size + PAGE / 4 && peek(end)->flags & DESTROYED &&
         (end < access->address + access->size || end % PAGE))
    end++;
  for (uintptr_t at = start; at < end; at++)
    if (is_stale(peek(at), at)) {
      reuse_destroyed(start);
      return;
    }
  if (end < access->address + access->size)
    return;
  const struct site *destructor = site_at(peek(access->address)->stored);
  /* Bytes may be copied whatever they hold. */
  remark_with(destructor, site->path || site->flags & VARIANT ? "fault" : "question", "use-after-destructor",
              users_site(site), "load of address %#lx, in an object that was destroyed at %s:%u",
              (unsigned long)access->address, file_name(destructor), destructor->line);
}

/* By address: the virtual table that a constructor set last. Destructors change the one in the object, and `latest`. */
static struct table dynamic_types;

static void set_vptr(uintptr_t address, uint32_t in_constructor) {
  cell_at(address)->flags |= HAD_VPTR | KNOWN_VPTR;
  struct entry *entry = add_to(&dynamic_types, address);
  entry->polymorphic.latest = *(const uintptr_t *)address;
  if (in_constructor)
    entry->polymorphic.vtable = entry->polymorphic.latest;
}

/* As in checks/replaced_objects.cpp. */
enum { OVER_OBJECT = 1, RESULT_DISCARDED = 2 };

/* The object that a placement new is building, until its constructor stores a pointer to it. */
static __thread uintptr_t unshared_object;

/* The virtual table that pointers from before this placement new expect; or 0. */
static uintptr_t replaced_type(uintptr_t address, uint32_t how) {
  const struct entry *entry = find_in(&dynamic_types, address);
  unshared_object = address;
  if (entry && peek(address)->flags & HAD_VPTR)
    return peek(address)->flags & REPLACED ? entry->polymorphic.replaced : entry->polymorphic.vtable;
  const struct object *object = how & OVER_OBJECT ? object_at(address) : NULL;
  return object && object->storage == STATIC ? *(const uintptr_t *)address
                                             : 0; /* no constructor need have run */
}

static void replace_object(struct site *site, uintptr_t address, uintptr_t replaced, uint32_t how) {
  if (!replaced || replaced == *(const uintptr_t *)address)
    return;
  struct entry *entry = add_to(&dynamic_types, address);
  entry->polymorphic.replaced = replaced;
  entry->polymorphic.site = id_of(site);
  entry->polymorphic.has_no_valid_pointer =
      how == (OVER_OBJECT | RESULT_DISCARDED) && unshared_object == address;
  cell_at(address)->flags |= HAD_VPTR | REPLACED;
}

static void use_vptr(struct site *site, uintptr_t address) {
  if (!(peek(address)->flags & KNOWN_VPTR)) /* a constant, or a library's object */
    set_vptr(address, 1);
  const struct entry *entry = find_in(&dynamic_types, address);
  if (!entry)
    return;
  /* A prebuilt library's constructor may have done so. */
  if (entry->polymorphic.latest != *(const uintptr_t *)address)
    remark("question", "replaced-object", users_site(site),
           "this object has changed its type without a constructor");
  if (!(peek(address)->flags & REPLACED))
    return;
  struct site *replacement = site_at(entry->polymorphic.site);
  const struct site *use = users_site(site);
  if (entry->polymorphic.has_no_valid_pointer)
    remark_with(
        use, "fault", "missing-launder", replacement,
        "this replaces an object with one of another type, which %s:%u uses through a pointer to the old one",
        file_name(use), use->line);
  else
    remark_with(
        use, "question", "replaced-object", replacement,
        "this replaces an object with one of another type, after which old pointers need std::launder");
}

static void launder(uintptr_t address) {
  struct entry *entry = find_in(&dynamic_types, address);
  if (entry)
    entry->polymorphic.has_no_valid_pointer = 0;
}

__attribute__((weak, visibility("default"))) void __cxa_pure_virtual(void) {
  remark("fault", "wrong-dynamic-type", users_site(&anchor),
         "this calls a pure virtual function, of an object that is being constructed or destroyed");
  abort();
}

void HOOK(destroyed)(struct site *site, uintptr_t address, uint64_t size) {
  GUARDED(end_lifetime(site, address, size));
}
void HOOK(set_vptr)(uintptr_t address, uint32_t in_constructor) {
  GUARDED(set_vptr(address, in_constructor));
}
void HOOK(use_vptr)(struct site *site, uintptr_t address) { GUARDED(use_vptr(site, address)); }
void HOOK(launder)(uintptr_t address) { GUARDED(launder(address)); }

uintptr_t HOOK(replaced_type)(uintptr_t address, uint32_t how) {
  uintptr_t vtable = 0;
  GUARDED(vtable = replaced_type(address, how));
  return vtable;
}

void HOOK(replace_object)(struct site *site, uintptr_t address, uintptr_t replaced, uint32_t how) {
  GUARDED(replace_object(site, address, replaced, how));
}
