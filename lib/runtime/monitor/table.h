/* A hash table from addresses to entries that start as zeroes. */
struct entry {
  uintptr_t key; /* 0: free */
  union {
    struct cell *page;
    struct {
      uint8_t reached[2], written;
      site_id site[2];
    } sides;
    struct {
      uint64_t iteration[2];
      uint32_t position[2];
      site_id site[2];
    } loop; /* [0] read, [1] written */
    struct {
      uint8_t reader, writer, unsequenced[2]; /* of the read, and of the write */
      site_id site;
    } operands;
    struct {
      uintptr_t vtable, replaced, latest;
      site_id site;
      uint8_t has_no_valid_pointer;
    } polymorphic;
    uint64_t value;
  };
};

struct table {
  struct entry *entries;
  size_t capacity, used;
};

static inline struct entry *slot_in(const struct table *table, uintptr_t key) {
  size_t i = (key * 0x9e3779b97f4a7c15u) >> 32;
  while (table->entries[i &= table->capacity - 1].key && table->entries[i].key != key)
    i++;
  return &table->entries[i];
}

static inline struct entry *find_in(const struct table *table, uintptr_t key) {
  struct entry *entry = table->used ? slot_in(table, key) : NULL;
  return entry && entry->key ? entry : NULL;
}

static struct entry *add_to(struct table *table, uintptr_t key) {
  if (2 * table->used >= table->capacity) {
    const struct table old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : 16;
    table->entries = allocate(table->capacity, sizeof(struct entry));
    for (size_t i = 0; i < old.capacity; i++)
      if (old.entries[i].key)
        *slot_in(table, old.entries[i].key) = old.entries[i];
    free(old.entries);
  }
  struct entry *entry = slot_in(table, key);
  table->used += !entry->key;
  entry->key = key;
  return entry;
}

static void empty_table(struct table *table) {
  free(table->entries);
  *table = (struct table){0};
}
