/* Pointers in memory that outlive their variable. ASan takes one for live once another variable has that place. */

/* By the address of a pointer: the serial of the variable that it pointed into when it was stored. */
static struct table pointed_variables;

static void keep_pointer(const struct access *store, uintptr_t pointer) {
  enum { LARGEST_STACK = 1 << 23 };
  const struct object *target =
      store->site->flags & USERS && pointer - STACK_NOW < LARGEST_STACK ? object_at(pointer) : NULL;
  if (!target || target->storage != AUTOMATIC)
    return;
  cell_at(store->address)->flags |= TO_VARIABLE;
  add_to(&pointed_variables, store->address)->value = target->serial;
}

static void check_kept_pointer(const struct access *load) {
  if ((load->site->flags & (USERS | VARIANT)) == (USERS | VARIANT) &&
      !is_stale(peek(load->address), load->address) &&
      find_in(&pointed_variables, load->address)->value != serial_at(*(const uintptr_t *)load->address))
    remark("question", "dangling-pointer", load->site,
           "this loads a pointer to a variable whose life has ended");
}
