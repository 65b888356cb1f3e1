/* Calls, and the variables that a procedure declares as it starts. */
enum { MOST_PASSED = 256 };

static struct {
  struct site *site; /* its text is the signature that the caller assumes, or empty */
  uintptr_t callee;  /* 0 once that has started */
  uintptr_t pointers[MOST_PASSED];
  struct view views[MOST_PASSED];
} pending_call;

/* The addresses of the actual arguments that are no variables: of the next call, and of the latest. */
static struct {
  uintptr_t addresses[MOST_PASSED];
  unsigned count;
} next_expressions, latest_expressions;

/* A signature is the result's type and then each argument's, with a semicolon after each. */
static void check_signature(struct site *call, struct site *procedure) {
  const char *assumed = call->text, *declared = strchr(procedure->text, ' ') + 1;
  for (unsigned position = 0; *call->text && (*assumed || *declared); position++) {
    const int ours = (int)strcspn(assumed, ";"), theirs = (int)strcspn(declared, ";");
    if (ours != theirs || strncmp(assumed, declared, ours) != 0) {
      char what[32] = "the result";
      if (position > 0)
        snprintf(what, sizeof what, "argument %u", position);
      remark_with(procedure, "fault", "argument-mismatch", call,
                  "%s is %.*s in this call, but %.*s in '%.*s' (%s:%u)", what, ours ? ours : INT_MAX,
                  ours ? assumed : "missing", theirs ? theirs : INT_MAX, theirs ? declared : "missing",
                  NAME_OF(procedure), file_name(procedure), procedure->line);
      return;
    }
    assumed += ours + 1;
    declared += theirs + 1;
  }
}

static void begin_procedure(struct site *site, uintptr_t function) {
  if (pending_call.callee == function) {
    check_signature(pending_call.site, site);
    latest_expressions.count = next_expressions.count;
    memcpy(latest_expressions.addresses, next_expressions.addresses,
           next_expressions.count * sizeof(uintptr_t));
    pending_call.callee = 0;
  } else {
    latest_expressions.count = 0;
    memset(pending_call.pointers, 0, sizeof pending_call.pointers);
    trusted_since = ++now;
  }
  next_expressions.count = 0;
  push_frame(PROCEDURE, site);
  begin_focus(site);
}

/* All that share a COMMON block have to agree on its types, which optimisers go by. */
static void check_common(struct site *site, const struct descriptor *variable) {
  if (site->position++ > 0)
    return;
  EACH_PIECE (piece, (uintptr_t)variable->base, element_count(variable) * variable->element_size) {
    if (piece.history->common_type && piece.history->common_type != (uint8_t)variable->type)
      remark("question", "not-modelled", site,
             "another procedure gives the COMMON storage of '%.*s' another type", NAME_OF(site));
    piece.history->common_type = (uint8_t)variable->type;
  }
}

/* The view through a variable that lies at `base`, and comes from `actual` if it is a dummy. */
static struct view view_through(struct site *site, uintptr_t base, const struct view *actual) {
  struct view view = {0, UINTPTR_MAX, site,
                      .owner = site->flags & (IS_STATIC | IS_DUMMY) ? 0 : (uint16_t)frame_depth};
  if (!(site->flags & IS_DUMMY))
    return view;
  if (actual)
    view = *actual;
  if (!base && !(site->flags & IS_OPTIONAL) && view.is_absent)
    remark_with(site, "fault", "absent-optional", pending_call.site,
                "'%.*s' is not present, but is passed as '%.*s', which is not optional",
                NAME_OF(view.variable), NAME_OF(site));
  view.variable = site;
  view.is_absent |= !base && site->flags & IS_OPTIONAL;
  if (site->flags & IS_EXCLUSIVE)
    view.association = associate(view.association, site);
  for (unsigned i = 0; i < latest_expressions.count; i++)
    if (latest_expressions.addresses[i] == base)
      view.read_only = site, view.is_expression = 1, view.owner = (uint16_t)frame_depth;
  if (site->flags & IS_INTENT_IN && !view.read_only)
    view.read_only = site;
  return view;
}

static void record_argument(struct site *site, const struct descriptor *variable, const struct view *view);

static struct view declare_variable(struct site *site, const struct descriptor *variable) {
  const uintptr_t base = (uintptr_t)variable->base;
  const int64_t count = element_count(variable);
  struct view view = view_through(site, base, stored_view_at((uintptr_t)variable));
  const uintptr_t end = count < 0 ? UINTPTR_MAX : base + count * variable->element_size;
  if (!(site->flags & IS_SHAPED)) {
    view.low = base > view.low ? base : view.low;
    view.high = end < view.high ? end : view.high;
  }
  if (site->flags & IS_IN_COMMON)
    check_common(site, variable);
  if (site->flags & STARTS_UNDEFINED && !(site->flags & IS_DUMMY))
    undefine(site, base, end - base, 0);
  else if (site->flags & STARTS_UNDEFINED && !is_paused)
    EACH_ELEMENT (i, variable) {
      // It is a write, for other names of the same memory.
      const struct fortran_access element = {site, element_address(variable, i), variable->element_size,
                                             &view};
      if (element.address >= view.low && element.address + element.size <= view.high) {
        const site_id id = id_of(site);
        EACH_PIECE (piece, element.address, element.size)
          write_piece(&element, piece.history, id, 1);
      }
    }
  if (site->flags & STARTS_UNDEFINED && view.read_only && base && count != 0)
    check_may_write(&(struct fortran_access){site, base, variable->element_size, &view});
  record_argument(site, variable, &view);
  return view;
}
