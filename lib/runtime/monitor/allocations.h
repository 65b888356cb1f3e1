/* Blocks of the heap, and what allocation functions promise of them. */

/* Such an allocator computes with pointers across its blocks, so those are then not objects of their own. */
static char has_own_allocator;

static void report_failed_allocation(struct site *site) {
  remark("question", "allocation", users_site(site),
         "this allocation fails, and a compiler may leave one out as though it had not");
}

static void release_block(uintptr_t address) {
  struct object *block = object_up_to(address);
  reuse_destroyed(address);
  if (block && block->start == address && block->storage == HEAP) {
    clear_shadow(address, block->size);
    remove_object(block);
  }
}

static void begin_block(uintptr_t address, uint64_t size) {
  if (!has_own_allocator)
    add_object(address, size, HEAP);
}

static int holds_pointers(uintptr_t address) {
  const struct object *block = object_at(address);
  for (uintptr_t at = address; block && at < block->start + block->size; at += sizeof at)
    if (peek(at)->flags & POINTER)
      return 1;
  return 0;
}

/* How many calls of functions with the malloc attribute are running, and the last object from before them. */
static __thread uint32_t fresh_depth;
static __thread uint64_t before_fresh_calls;

static void store_pointer(uintptr_t address, uintptr_t pointer) {
  cell_at(address)->flags |= POINTER;
  struct object *target = fresh_depth ? object_at(pointer) : NULL;
  const struct object *holder = target ? object_at(address) : NULL;
  if (target && holder != target &&
      (!holder || holder->storage != AUTOMATIC || holder->serial <= before_fresh_calls))
    target->escaped = 1;
}

static void check_fresh(struct site *declared, const struct site *call, uintptr_t address, uint64_t before) {
  const struct object *block = object_at(address);
  if (!block || block->serial <= before || block->escaped) {
    remark_with(call, "question", "false-function-attribute", declared,
                "'%s' is declared malloc, but other pointers may lead to the memory that it returns",
                declared->text);
    return;
  }
  const uintptr_t end = block->start + block->size;
  for (uintptr_t at = address, pointer; at + sizeof at <= end; at += sizeof at) {
    if (!(peek(at)->flags & POINTER) || !(memcpy(&pointer, (const void *)at, sizeof pointer), pointer))
      continue;
    const struct object *target = object_at(pointer);
    if (target && target->serial <= before && !(peek(pointer)->flags & CONSTANT))
      remark_with(call, "fault", "false-function-attribute", declared,
                  "'%s' is declared malloc, but the memory that it returns at %s:%u holds a pointer to an "
                  "older object",
                  declared->text, file_name(call), call->line);
    else if (target && !(peek(pointer)->flags & CONSTANT))
      remark_with(call, "question", "false-function-attribute", declared,
                  "'%s' is declared malloc, but the memory that it returns holds a pointer", declared->text);
  }
}

/* realloc takes the pointers in a block along. Only the malloc attribute cares, so only it pays. */
static __thread struct {
  uint8_t *is_pointer;
  size_t count;
} moved_words;

static void before_realloc(uintptr_t address) {
  const struct object *block = fresh_depth && holds_pointers(address) ? object_at(address) : NULL;
  free(moved_words.is_pointer);
  moved_words.count = block ? block->size / sizeof address : 0;
  moved_words.is_pointer = block ? allocate(moved_words.count + 1, 1) : NULL;
  for (size_t i = 0; i < moved_words.count; i++)
    moved_words.is_pointer[i] = (peek(address + i * sizeof address)->flags & POINTER) != 0;
  release_block(address);
}

static void after_realloc(uintptr_t address, uint64_t size) {
  for (size_t i = 0; i < moved_words.count && i < size / sizeof address; i++)
    if (moved_words.is_pointer[i])
      cell_at(address + i * sizeof address)->flags |= POINTER;
}

void HOOK(own_allocator)(void) {
  has_own_allocator = 1;
  if (latest_call)
    GUARDED(remark("question", "replaced-library", latest_call,
                   "this leads to the program's own allocator, whose calls the compiler may drop"));
}

void HOOK(release_block)(uintptr_t address) {
  if (address)
    GUARDED(release_block(address));
}

void HOOK(before_realloc)(uintptr_t address) { GUARDED(before_realloc(address)); }

void HOOK(begin_block)(uintptr_t address, uint64_t size, uint32_t is_realloc) {
  if (address)
    GUARDED(begin_block(address, size); if (is_realloc) after_realloc(address, size));
}

void HOOK(begin_string_block)(const char *text) {
  if (text)
    GUARDED(clear_shadow((uintptr_t)text, strlen(text) + 1); begin_block((uintptr_t)text, strlen(text) + 1));
}

uint64_t HOOK(before_fresh)(void) {
  if (!fresh_depth++)
    before_fresh_calls = object_count;
  return object_count;
}

void HOOK(after_fresh)(struct site *declared, struct site *call, uintptr_t address, uint64_t before) {
  fresh_depth--;
  if (address)
    GUARDED(check_fresh(declared, call, address, before));
}

/* The size to ask for. VARIANT: nothing reads the block, so triage may have it succeed, as if it were left out. */
uint64_t HOOK(allocation_size)(struct site *site, uint64_t size) {
  if (size <= PAGE)
    return size;
  if (site->flags & VARIANT)
    GUARDED(remark("fact", "unused-allocation", users_site(site),
                   "nothing reads this allocation, so the compiler may leave it out and take it to succeed"));
  if (size >> 40 ||
      size > PTRDIFF_MAX) /* it fails, perhaps by an exception, which HOOK(allocated) would not see */
    GUARDED(report_failed_allocation(site));
  return site->flags & VARIANT && is_disturbed("allocations", site) ? PAGE : size;
}

const struct site *HOOK(caller)(void) { return latest_call; }

void HOOK(new_returns)(struct site *site, const struct site *caller, const void *result) {
  if (!result)
    GUARDED(remark_with(caller, "fault", "null-from-new", site,
                        "'%s' returns null, but is not noexcept, so its callers do not test for that",
                        site->text));
}
