/* What flang's run-time library does to the arrays that it is given. */

/* tools/wrongcode-clang/fortran/library.h has the same. */
enum library_use {
  READS,
  MAY_READ,
  WRITES,
  CREATES,
  ALLOCATES,
  FREES,
  COPIES_FROM,
  COPIES_TO,
  SAVES,
  RECALLS
};

/* Between the two halves of a copy: for each byte of the source, whether it is undefined. */
static struct {
  char *undefined;
  uint64_t size;
} being_copied;

static void begin_copy(const struct descriptor *from) {
  free(being_copied.undefined);
  being_copied.size = from->base && element_count(from) > 0 ? element_count(from) * from->element_size : 0;
  being_copied.undefined = allocate(being_copied.size + 1, 1);
  EACH_ELEMENT (i, from)
    save_undefined(element_address(from, i), from->element_size,
                   being_copied.undefined + i * from->element_size);
}

static void finish_copy(const struct descriptor *to) {
  const int is_scalar = being_copied.size == to->element_size;
  if (is_scalar || being_copied.size == element_count(to) * to->element_size)
    EACH_ELEMENT (i, to)
      restore_undefined(element_address(to, i), to->element_size,
                        being_copied.undefined + (is_scalar ? 0 : i * to->element_size));
}

static void use_element(enum library_use use, const struct fortran_access *element, int has_padding) {
  if (use == CREATES || use == FREES || (use == ALLOCATES && has_padding))
    renew(element->address, element->size);
  else if (use == ALLOCATES)
    undefine(element->site, element->address, element->size, 0);
  else if (use == WRITES || use == COPIES_TO)
    write_memory(element, 0);
  else if (read_memory(element) && use != COPIES_FROM && !has_padding)
    report_undefined(element, use == READS ? "fault" : "question");
}

static void use_array(struct site *site, enum library_use use, const struct descriptor *array,
                      const struct view *view) {
  if (use == COPIES_FROM)
    begin_copy(array);
  EACH_ELEMENT (i, array)
    use_element(use, &(struct fortran_access){site, element_address(array, i), array->element_size, view},
                array->type == DERIVED_TYPE_CODE);
  if (use == COPIES_TO)
    finish_copy(array);
}

/* An array assignment may save the descriptors of all its targets before it defines any. */
static void pass_view_through_library(enum library_use use, const struct descriptor *array,
                                      const struct view *view) {
  const uintptr_t base = (uintptr_t)array->base, saved = ~base; /* no pointer lies there */
  if (use == SAVES)
    store_view(saved, base, view);
  else
    store_view((uintptr_t)array, base, view_stored_for(saved, base));
}

/* An actual argument that is not contiguous is passed as a copy, which hides that it overlaps another. */
struct copied_argument {
  struct descriptor original;
  struct view view;
  int has_view;
  uint32_t time;
};

static struct table copied_arguments; /* by the address of the copy's descriptor */

static void copy_in(struct site *site, const struct descriptor *copy, const struct descriptor *original,
                    const struct view *view) {
  struct entry *entry = add_to(&copied_arguments, (uintptr_t)copy);
  if (!entry->value)
    entry->value = (uintptr_t)allocate(1, sizeof(struct copied_argument));
  struct copied_argument *argument = (struct copied_argument *)(uintptr_t)entry->value;
  copy_descriptor(&argument->original, original);
  argument->has_view = view != NULL;
  argument->view = view ? *view : (struct view){0};
  argument->time = ++now;
  use_array(site, COPIES_FROM, original, view);
  use_array(site, CREATES, copy, NULL);
  use_array(site, COPIES_TO, copy, NULL);
  ++now;
}

static void copy_out(struct site *site, const struct descriptor *copy) {
  const struct entry *entry = find_in(&copied_arguments, (uintptr_t)copy);
  if (!entry)
    return;
  const struct copied_argument *argument = (struct copied_argument *)(uintptr_t)entry->value;
  ++now;
  EACH_ELEMENT (i, copy) {
    const struct fortran_access copied = {site, element_address(copy, i), copy->element_size, NULL};
    const struct fortran_access original = {site, element_address(&argument->original, i), copied.size,
                                            argument->has_view ? &argument->view : NULL};
    int is_changed = 0, is_used = 0, conflicts = 0;
    EACH_PIECE (piece, copied.address, copied.size) {
      is_changed |= piece.history->write.time > argument->time;
      is_used |= piece.history->read.time > argument->time;
    }
    EACH_PIECE (piece, original.address, original.size)
      conflicts |= ((is_changed || is_used) && piece.history->write.time > argument->time) ||
                   (is_changed && piece.history->read.time > argument->time);
    if (conflicts)
      remark("fault", "dummy-argument-alias", site,
             "a section of '%.*s' is passed here, and the call also reaches it under another name, and "
             "changes it",
             NAME_OF(variable_of(&original)));
    if (is_changed)
      copy_memory(&original, &copied);
    renew(copied.address, copied.size);
  }
}

/* SUM, or with a second array DOT_PRODUCT, in the order of the elements. The library's own is more exact than other
   compilers', and the monitor could not disturb it. */
static double sum_in_order(struct site *site, const struct descriptor *terms,
                           const struct descriptor *factors) {
  double sum = 0;
  EACH_ELEMENT (i, terms) {
    double term = 1;
    for (const struct descriptor *array = terms; array;
         array = array == terms && factors != terms ? factors : NULL) {
      const void *element = (const void *)element_address(array, i);
      const double value = site->size == sizeof(float) ? *(const float *)element : *(const double *)element;
      term = in_type(site, term * value * (factors == terms ? value : 1));
    }
    sum = HOOK(arithmetic)(site, sum, term, in_type(site, sum + term));
  }
  return sum;
}
