/* What is known of each byte of the program's memory. */
enum {
  HAS_VALUE = 1, /* `value` is what was stored; if the byte differs, a library has written it since */
  PADDING = 2,
  CONSTANT = 4,
  CONSTANT_ONCE_SET = 8,
  LITERAL = 16,
  SHARED_LITERAL = 32, /* written more than once in the source */
  UNSET = 64,
  DESTROYED = 128,
  POINTER = 256,  /* one starts here */
  HAD_VPTR = 512, /* a polymorphic object started here, and may have been destroyed since */
  REPLACED = 1024,
  KNOWN_VPTR = 2048,  /* as HAD_VPTR, but it outlasts a store */
  TO_VARIABLE = 4096, /* a pointer to a local variable starts here */
};

struct cell {
  site_id stored, declared;
  uint32_t tag; /* of the pointer that starts here */
  uint16_t flags;
  uint8_t value;
};

struct layout {
  uint32_t run_count, is_const;
  struct {
    uint64_t offset, size;
    struct site *type; /* null: padding */
  } runs[];
};

enum { PAGE = 4096, LARGEST_DECLARED = 1 << 20 };
static struct table pages;

static inline struct cell *page_at(uintptr_t address, int create) {
  static struct {
    uintptr_t key;
    struct cell *page;
  } recent[64];
  const uintptr_t key = address / PAGE + 1;
  if (recent[key % 64].key != key) {
    struct entry *entry = create ? add_to(&pages, key) : find_in(&pages, key);
    if (!entry)
      return NULL;
    if (!entry->page)
      entry->page = allocate(PAGE, sizeof(struct cell));
    recent[key % 64].key = key;
    recent[key % 64].page = entry->page;
  }
  return recent[key % 64].page;
}

static inline struct cell *cell_at(uintptr_t address) { return page_at(address, 1) + address % PAGE; }

/* Without making a page for memory of which nothing is known. */
static inline const struct cell *peek(uintptr_t address) {
  static const struct cell unknown;
  const struct cell *page = page_at(address, 0);
  return page ? page + address % PAGE : &unknown;
}

static inline int is_stale(const struct cell *cell, uintptr_t address) {
  return cell->flags & HAS_VALUE && cell->value != *(const volatile uint8_t *)address;
}

static inline uint64_t rest_of_page(uintptr_t address, uint64_t size) {
  return size < PAGE - address % PAGE ? size : PAGE - address % PAGE;
}

static void clear_shadow(uintptr_t address, uint64_t size) {
  for (uint64_t step; size > 0; address += step, size -= step) {
    step = rest_of_page(address, size);
    if (page_at(address, 0))
      memset(cell_at(address), 0, step * sizeof(struct cell));
  }
}

static void declare_object(uintptr_t address, uint64_t size, const struct layout *layout, int is_local) {
  if (size > LARGEST_DECLARED)
    return;
  for (uint64_t i = 0; i < size; i++)
    *cell_at(address + i) =
        (struct cell){.flags = layout && layout->is_const && is_local ? CONSTANT_ONCE_SET : 0};
  for (uint32_t r = 0; layout && r < layout->run_count; r++)
    for (uint64_t i = layout->runs[r].offset; i < layout->runs[r].offset + layout->runs[r].size && i < size;
         i++) {
      cell_at(address + i)->declared = id_of(layout->runs[r].type);
      cell_at(address + i)->flags |= !layout->runs[r].type && is_local ? PADDING : 0;
    }
}
