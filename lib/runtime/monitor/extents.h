/* Where the live variables and allocations begin and end. A byte is kept free after each variable, and the C
   library's allocator leaves room between blocks, so one past the end of an object is the start of no other. */
enum storage { AUTOMATIC, STATIC, HEAP };

struct object {
  uintptr_t start, size;
  struct object *left, *right;
  uint64_t serial;      /* later objects have higher ones */
  uint64_t measured_to; /* the latest object whose distance from this one the program has computed */
  uintptr_t header;
  struct initializer *initializer;
  enum storage storage;
  uint8_t has_strays; /* arithmetic on another object's pointer has led here */
  uint8_t escaped;
};

/* A splay tree. Nodes are reused and never freed, so a cache may hold one without the lock. */
static struct object *objects, *unused_objects;
static uint64_t object_count;
static __thread uintptr_t lowest_variable;

static struct object *splay(struct object *tree, uintptr_t address) {
  struct object *lower = NULL, *higher = NULL, **lower_end = &lower, **higher_end = &higher;
  for (struct object *child; address != tree->start; tree = child) {
    const int goes_left = address < tree->start;
    if (!(child = goes_left ? tree->left : tree->right))
      break;
    if (goes_left && address < child->start && child->left) {
      tree->left = child->right, child->right = tree;
      tree = child, child = tree->left;
    } else if (!goes_left && address > child->start && child->right) {
      tree->right = child->left, child->left = tree;
      tree = child, child = tree->right;
    }
    if (goes_left)
      *higher_end = tree, higher_end = &tree->left;
    else
      *lower_end = tree, lower_end = &tree->right;
  }
  *lower_end = tree->left, *higher_end = tree->right;
  tree->left = lower, tree->right = higher;
  return tree;
}

/* The last object that starts at or before the address. */
static struct object *object_up_to(uintptr_t address) {
  if (!objects)
    return NULL;
  objects = splay(objects, address);
  if (objects->start <= address)
    return objects;
  return objects->left ? objects->left = splay(objects->left, address) : NULL;
}

static void remove_object(struct object *object) {
  splay(objects, object->start);
  objects = object->left ? splay(object->left, object->start) : object->right;
  if (object->left)
    objects->right = object->right;
  *object = (struct object){.left = unused_objects};
  unused_objects = object;
}

static inline int holds(const struct object *object, uintptr_t address) {
  return address - object->start <= object->size;
}

static inline uintptr_t header_of(uintptr_t block) { return ((const uintptr_t *)block)[-1] & ~(uintptr_t)7; }

/* A library may free a block unseen. The allocator's word before it then changes, unless the block is reused as it is. */
static struct object *object_at(uintptr_t address) {
  enum { LEAST_MAPPED = 1 << 16 }; /* a larger block may go back to the system */
  struct object *object = object_up_to(address);
  if (!object || !holds(object, address))
    return NULL;
  if (object->storage == HEAP && ((object->size > LEAST_MAPPED && !is_mapped(object->start - 1)) ||
                                  object->header != header_of(object->start)))
    return remove_object(object), NULL;
  return object;
}

static void remove_objects_in(uintptr_t start, uintptr_t size) {
  for (struct object *old; (old = object_up_to(start + size)) && old->start + old->size >= start;)
    remove_object(old);
}

static void add_object(uintptr_t start, uintptr_t size, enum storage storage) {
  enum { BATCH = 256 };
  remove_objects_in(start, size);
  if (!unused_objects) {
    unused_objects = allocate(BATCH, sizeof *unused_objects);
    for (size_t i = 1; i < BATCH; i++)
      unused_objects[i - 1].left = &unused_objects[i];
  }
  struct object *object = unused_objects;
  unused_objects = object->left;
  *object = (struct object){.start = start,
                            .size = size,
                            .serial = ++object_count,
                            .header = storage == HEAP ? header_of(start) : 0,
                            .storage = storage};
  struct object *root = objects ? splay(objects, start) : NULL;
  if (root && root->start < start)
    object->left = root, object->right = root->right, root->right = NULL;
  else if (root)
    object->right = root, object->left = root->left, root->left = NULL;
  objects = object;
}

/* Ends this thread's variables below `top`: an exception or a longjmp leaves them without a word. */
static void release_stack(uintptr_t top) {
  enum { LARGEST_STACK = 1 << 26 }; /* beyond that, the program has changed to another stack */
  if (lowest_variable >= top)
    return;
  uintptr_t below = top - lowest_variable < LARGEST_STACK ? top : lowest_variable;
  for (struct object *object;
       below > lowest_variable && (object = object_up_to(below - 1)) && object->start >= lowest_variable;) {
    below = object->start;
    if (object->storage == AUTOMATIC) {
      clear_shadow(object->start, object->size);
      remove_object(object);
    }
  }
  lowest_variable = top;
}

static void begin_variable(uintptr_t address, uint64_t size) {
  add_object(address, size, AUTOMATIC);
  lowest_variable = address < lowest_variable ? address : lowest_variable;
}

static void end_variable(uintptr_t address) {
  struct object *object = object_up_to(address);
  if (object && object->start == address)
    remove_object(object);
}

void HOOK(begin_variable)(uintptr_t address, uint64_t size) {
  GUARDED(release_stack(STACK_NOW); begin_variable(address, size));
}
void HOOK(end_variable)(uintptr_t address) { GUARDED(end_variable(address)); }
void HOOK(release_stack)(uintptr_t top) { GUARDED(release_stack(top)); }
void HOOK(begin_global)(uintptr_t address, uint64_t size) { GUARDED(add_object(address, size, STATIC)); }
