/* The call that is being recorded, and the memory that it uses as that was when it began. */

enum { CHUNK = 4096, FOREIGN_BLOCK = 256, MOST_BYTES = 1 << 20, MOST_USED = 50000, MOST_RESULTS = 4096 };

/* A mark for each byte: '.' if it was not used, 'r' if it was only read, and '-' if it was written. Where a scalar
   was stored its first byte has '1', '2', '4', '8', 'f', 'd' or 'p' instead. */
struct chunk {
  unsigned char entry[CHUNK];
  char marks[CHUNK];
};

struct used {
  struct object object;
  struct chunk **chunks; /* null until the call touches it */
  char is_read, is_freed, is_reached;
};

struct result {
  const struct symbol *callee;
  uint64_t bits;
};

struct call {
  uint32_t number;
  size_t depth, bytes;
  const char *rounding;
  int flushes, is_too_large;
  void *known, *foreign; /* trees of `struct used` */
  struct used **used, *latest;
  const struct symbol **executed;
  struct result *results;
  size_t used_count, used_room, executed_count, executed_room, result_count, result_room;
};

static const struct symbol foreign_block = {"\"foreign\"", "\"\"", "\"\"", 0, 0};
static __thread struct call *recording;

static struct used *add_used(struct object object, void **tree) {
  struct used *used = required(calloc(1, sizeof *used));
  used->object = object;
  PUSH(recording->used, recording->used_count, recording->used_room, used);
  recording->is_too_large |= recording->used_count > MOST_USED;
  if (tree)
    required(tsearch(used, tree, by_address));
  return used;
}

/* Whether it lies in the frame of the call, or of one below it. */
static int is_own_stack(uintptr_t address) {
  return address < frames[recording->depth].address && address >= (uintptr_t)__builtin_frame_address(0);
}

static struct used *used_at(uintptr_t address) {
  struct used *used = object_in(&recording->known, address);
  struct object object;
  return used || is_own_stack(address) || !find_object(address, &object)
             ? used
             : add_used(object, &recording->known);
}

static size_t chunk_count(const struct used *used) { return (used->object.size + CHUNK - 1) / CHUNK; }

static size_t chunk_size(const struct used *used, size_t index) {
  return used->object.size - index * CHUNK < CHUNK ? used->object.size - index * CHUNK : CHUNK;
}

static unsigned char *chunk_start(const struct used *used, size_t index) {
  return (unsigned char *)(used->object.start + index * CHUNK);
}

/* A replay needs the bounds of whatever these bytes may point into, or just past. */
static void list_pointees(const struct used *used, size_t index, void (*then)(struct used *)) {
  const unsigned char *start = chunk_start(used, index), *end = start + chunk_size(used, index);
  for (start += -(uintptr_t)start % sizeof(void *); start + sizeof(void *) <= end; start += sizeof(void *)) {
    uintptr_t word;
    memcpy(&word, start, sizeof word);
    struct used *pointee = word > CHUNK ? used_at(word) : NULL;
    if (!pointee && word > CHUNK)
      pointee = used_at(word - 1);
    if (pointee && then)
      then(pointee);
  }
}

static struct chunk *chunk_of(struct used *used, size_t index) {
  if (!used->chunks)
    used->chunks = required(calloc(chunk_count(used), sizeof *used->chunks));
  if (!used->chunks[index]) {
    const size_t size = chunk_size(used, index);
    struct chunk *chunk = used->chunks[index] = required(malloc(sizeof *chunk));
    memcpy(chunk->entry, chunk_start(used, index), size);
    memset(chunk->marks, '.', size);
    if (used->object.born_in != recording->number) {
      recording->is_too_large |= (recording->bytes += size) > MOST_BYTES;
      list_pointees(used, index, NULL);
    }
  }
  return used->chunks[index];
}

static void mark(struct used *used, uintptr_t offset, uintptr_t size, char how) {
  used->is_read |= how == 'r';
  for (uintptr_t at = offset; at < offset + size && !recording->is_too_large; ++at) {
    char *mark = &chunk_of(used, at / CHUNK)->marks[at % CHUNK];
    if (how != 'r')
      *mark = at == offset ? how : '-';
    else if (*mark == '.')
      *mark = 'r';
  }
}

/* Memory that no instrumented code has declared or allocated, such as an interpreter's, is kept in blocks. */
static struct used *foreign_at(uintptr_t address) {
  struct used *used = object_in(&recording->foreign, address);
  const struct object block = {address - address % FOREIGN_BLOCK, FOREIGN_BLOCK, 0, &foreign_block, 0};
  return used ? used : add_used(block, &recording->foreign);
}

static void touch(uintptr_t address, uintptr_t size, char how) {
  while (size > 0 && !recording->is_too_large && !is_own_stack(address)) {
    struct used *used = recording->latest;
    if (!used || address - used->object.start >= used->object.size)
      used = recording->latest = used_at(address);
    if (!used || !used->object.size)
      used = foreign_at(address);
    const uintptr_t offset = address - used->object.start;
    const uintptr_t part = size < used->object.size - offset ? size : used->object.size - offset;
    mark(used, offset, part, how);
    address += part;
    size -= part;
    how = how == 'r' ? how : '-';
  }
}

/* The nodes of a container, which the C++ library follows by itself. */
static void reach_nodes(struct used *used) {
  static __thread int depth;
  if (used->is_reached || !used->object.size || used->object.size > CHUNK || depth > 200)
    return;
  used->is_reached = 1;
  mark(used, 0, used->object.size, 'r');
  ++depth;
  list_pointees(used, 0, reach_nodes);
  --depth;
}

enum extent { UNKNOWN_EXTENT, STRING, NODES };

/* Library code is given this pointer, and no hook sees what it does there. */
static void lend(uintptr_t address, enum extent extent) {
  enum { MOST_LENT = 1 << 16, VECTOR = 64 };
  struct used *used = address > CHUNK ? used_at(address) : NULL;
  const uintptr_t left = used ? used->object.start + used->object.size - address : 0;
  if (used && extent == NODES)
    reach_nodes(used);
  if (used && extent == STRING && left > CHUNK)
    touch(address, strnlen((const char *)address, left - 1) + 1, 'r');
  else if (used)
    touch(address, left < MOST_LENT ? left : MOST_LENT, 'r');
  else if (address > CHUNK && is_mapped(address) && is_mapped(address + VECTOR))
    touch(address, extent == STRING ? strlen((const char *)address) + 1 : VECTOR, 'r');
}

static void forget_used(uintptr_t address) {
  struct used *used = used_at(address);
  if (!used)
    return;
  used->is_freed = 1;
  recording->latest = NULL;
  tdelete(used, &recording->known, by_address);
}

static void keep(void *node) { (void)node; }

static void drop_recording(void) {
  tdestroy(recording->known, keep);
  tdestroy(recording->foreign, keep);
  for (size_t i = 0; i < recording->used_count; ++i) {
    struct used *used = recording->used[i];
    for (size_t index = 0; used->chunks && index < chunk_count(used); ++index)
      free(used->chunks[index]);
    free(used->chunks);
    free(used);
  }
  free(recording->used);
  free(recording->executed);
  free(recording->results);
  free(recording);
  recording = NULL;
}
