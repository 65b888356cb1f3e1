/* What a function may assume of the objects that it is given. */

/* The compiler may load through a reference that the program never reads. That only shows where memory ends. */
static void assume_readable(struct site *function, uintptr_t address, uint64_t size) {
  const struct object *object = *recent_object(function) = object_at(address);
  if (object ? !holds(object, address + size) : !is_mapped(address) || !is_mapped(address + size - 1))
    remark("question", "dangling-pointer", function,
           "'%s' is given a reference or an array with no object behind it, which the compiler may read",
           function->text);
}

void HOOK(assume_readable)(struct site *function, uintptr_t address, uint64_t size) {
  enum { NEARBY_FRAMES = 1 << 14 };
  if (address && !are_in_recent_object(function, address, address + size) &&
      address - STACK_NOW > NEARBY_FRAMES)
    GUARDED(assume_readable(function, address, size));
}

void HOOK(assume_apart)(struct site *function, uintptr_t object, uint64_t size, uintptr_t argument) {
  if (argument - object < size)
    GUARDED(remark(
        "question", "restrict-overlap", function,
        "an argument of '%s' points into the object that it makes, which the compiler may take to be apart",
        function->text));
}
