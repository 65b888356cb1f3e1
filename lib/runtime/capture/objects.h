/* The objects that are alive: globals and functions, heap blocks, and each thread's stack slots. */

/* A function, a global or a kind of allocation. tools/wrongcode-clang/replay/capture.cpp writes these; each text is
   a JSON string. */
struct symbol {
  const char *kind, *name, *source;
  uint32_t is_shared; /* any source that uses it has a copy */
  uint32_t listed_in; /* the last call that ran it */
};

struct object {
  uintptr_t start, size, alignment;
  const struct symbol *symbol;
  uint32_t born_in; /* the call that was being recorded, or 0 */
};

struct frame {
  uintptr_t address;
  const struct symbol *function;
  size_t first_slot;
};

/* What new memory is filled with, so that a replay can leave it unset. */
enum { UNSET_BYTE = 0xD7 };

static const struct symbol stack_slot = {"\"stack\"", "\"\"", "\"\"", 0, 0};
static void *lasting_objects;
static __thread struct object *slots;
static __thread struct frame *frames;
static __thread size_t slot_count, slot_room, frame_count, frame_room;

/* A hook that is entered from within another, through a signal handler or the program's own malloc, does nothing. */
static __thread char inside;
static char locked;

#define GUARDED(statement)                                                                                   \
  do {                                                                                                       \
    if (!inside) {                                                                                           \
      const int saved_errno = errno;                                                                         \
      inside = 1;                                                                                            \
      statement;                                                                                             \
      inside = 0;                                                                                            \
      errno = saved_errno;                                                                                   \
    }                                                                                                        \
  } while (0)

static void lock(void) {
  while (__atomic_test_and_set(&locked, __ATOMIC_ACQUIRE))
    sched_yield();
}

static void unlock(void) { __atomic_clear(&locked, __ATOMIC_RELEASE); }

static void *required(void *memory) {
  if (!memory)
    _exit(125);
  return memory;
}

#define PUSH(list, count, room, value)                                                                       \
  do {                                                                                                       \
    if ((count) == (room))                                                                                   \
      (list) = required(realloc((list), ((room) = 2 * (room) + 64) * sizeof *(list)));                       \
    (list)[(count)++] = (value);                                                                             \
  } while (0)

static uintptr_t end_of(const struct object *object) {
  return object->start + (object->size ? object->size : 1);
}

/* Objects that overlap count as equal. */
static int by_address(const void *a, const void *b) {
  const struct object *one = a, *other = b;
  return end_of(one) <= other->start ? -1 : end_of(other) <= one->start;
}

static void *object_in(void *const *tree, uintptr_t address) {
  const struct object byte = {address, 1, 0, NULL, 0};
  void **node = tfind(&byte, tree, by_address);
  return node ? *node : NULL;
}

static void remove_overlapping(const struct object *range) {
  for (void **node; (node = tfind(range, &lasting_objects, by_address));) {
    void *object = *node;
    tdelete(object, &lasting_objects, by_address);
    free(object);
  }
}

/* What it overlaps was freed by code that is not instrumented. */
static void add_lasting(struct object object) {
  struct object *kept = required(malloc(sizeof object));
  *kept = object;
  lock();
  remove_overlapping(kept);
  required(tsearch(kept, &lasting_objects, by_address));
  unlock();
}

static void remove_lasting(uintptr_t address) {
  const struct object byte = {address, 1, 0, NULL, 0};
  lock();
  remove_overlapping(&byte);
  unlock();
}

static int find_object(uintptr_t address, struct object *found) {
  lock();
  const struct object *object = object_in(&lasting_objects, address);
  if (object)
    *found = *object;
  unlock();
  const int may_be_slot =
      frame_count && address >= (uintptr_t)__builtin_frame_address(0) && address < frames[0].address + 4096;
  for (size_t i = may_be_slot ? slot_count : 0; !object && i-- > 0;)
    if (address - slots[i].start < slots[i].size)
      *found = *(object = &slots[i]);
  return object != NULL;
}

static void pop_frames(size_t depth) {
  if (depth < frame_count) {
    slot_count = frames[depth].first_slot;
    frame_count = depth;
  }
}
