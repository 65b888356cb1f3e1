/* The rules that one read or write has to keep. */
struct fortran_access {
  struct site *site;
  uintptr_t address;
  uint64_t size;
  const struct view *view;
};

static struct site unnamed_variable = {.text = "(unnamed)"};

static inline struct site *variable_of(const struct fortran_access *access) {
  return access->view ? access->view->variable : &unnamed_variable;
}

static void report_alias(const struct fortran_access *access, struct site *dummy, const struct site *other) {
  remark_with(dummy, "fault", "dummy-argument-alias", access->site,
              "the dummy argument '%.*s' overlaps another name for the same memory, and one of them is "
              "changed: '%.*s' is accessed here, and the other at %s:%u",
              NAME_OF(dummy), NAME_OF(variable_of(access)), file_name(other), other->line);
}

static void report_dependence(const struct fortran_access *access, const struct frame *loop,
                              const struct site *other, int is_write) {
  if (!(loop->site->flags & IS_IVDEP)) {
    remark_with(loop->site, "fault", "false-simd-assertion", access->site,
                "the iterations of the do concurrent at line %u depend on each other through '%.*s'",
                loop->site->line, NAME_OF(variable_of(access)));
    return;
  }
  // The compiler finds reductions into scalars itself, and a vector loop keeps the order of its statements.
  if (access->view && access->view->high - access->view->low > access->size &&
      (other->line > access->site->line || (other->line == access->site->line && !is_write)))
    remark_with(loop->site, "fault", "false-simd-assertion", access->site,
                "the loop at line %u has ivdep, but depends on an earlier iteration through '%.*s'",
                loop->site->line, NAME_OF(variable_of(access)));
}

static void report_order(const struct fortran_access *access, const struct frame *statement) {
  remark("question", "evaluation-order", statement->site,
         "a function changes '%.*s', which something else in this statement uses",
         NAME_OF(variable_of(access)));
}

/* Of two accesses, one of which is a write. Gives the depth of the frame that they share. */
static inline uint32_t check_conflict(const struct fortran_access *access, const struct past_access *past) {
  const uint32_t shared = frame_shared_with(past->time);
  const uint32_t ours = seen_from(access->view ? access->view->association : 0, shared);
  const uint32_t theirs = seen_from(past->association, shared);
  if (ours != theirs)
    report_alias(access, first_to_differ(ours, theirs)->dummy, site_at(past->site));
  return shared;
}

static inline int is_running(uint32_t start) {
  return start && frames[frame_shared_with(start)].start == start;
}

static inline void note_second_reader(struct history *history, uint32_t association) {
  const uint32_t shared = frame_shared_with(history->read.time);
  const uint32_t ours = seen_from(association, shared), theirs = seen_from(history->read.association, shared);
  const int is_exposed = frames[shared].kind == LOOP && history->write.time < frames[shared].start &&
                         !(frames[shared].site->flags & IS_IVDEP);
  if (ours == theirs && !is_exposed)
    return;
  const uint32_t start = frames[ours != theirs ? first_to_differ(ours, theirs)->depth : shared].start;
  if (!is_running(history->shared_in) || start < history->shared_in)
    history->shared_in = start;
}

static inline void read_piece(const struct fortran_access *access, struct history *history, site_id site) {
  const uint32_t association = access->view ? access->view->association : 0;
  if (history->write.time && !(history->state & UNDEFINED)) {
    const uint32_t shared = check_conflict(access, &history->write);
    if (frames[shared].kind == LOOP)
      report_dependence(access, &frames[shared], site_at(history->write.site), 0);
    else if (frames[shared].kind == STATEMENT && history->state & WRITTEN_THROUGH_VARIABLE &&
             history->write_depth > shared)
      report_order(access, &frames[shared]);
  }
  if (history->read.time)
    note_second_reader(history, association);
  history->read = (struct past_access){now, association, site};
}

static inline void check_against_reads(const struct fortran_access *access, const struct history *history) {
  const struct site *reader = site_at(history->read.site);
  const uint32_t shared = check_conflict(access, &history->read);
  if (frames[shared].kind == LOOP && history->write.time < frames[shared].start)
    report_dependence(access, &frames[shared], reader, 1);
  else if (frames[shared].kind == STATEMENT && access->view && frame_depth > shared)
    report_order(access, &frames[shared]);
  if (!is_running(history->shared_in))
    return;
  const struct frame *frame = &frames[frame_shared_with(history->shared_in)];
  if (frame->kind == LOOP)
    report_dependence(access, frame, reader, 1);
  else
    remark_with(frame->site, "fault", "dummy-argument-alias", access->site,
                "'%.*s' is changed here, though this call of '%.*s' has read it under two names",
                NAME_OF(variable_of(access)), NAME_OF(frame->site));
}

static inline void write_piece(const struct fortran_access *access, struct history *history, site_id site,
                               int stays_undefined) {
  uint8_t state = (stays_undefined ? UNDEFINED : 0) | (access->view ? WRITTEN_THROUGH_VARIABLE : 0);
  uint32_t write_depth = frame_depth;
  if (history->read.time)
    check_against_reads(access, history);
  if (history->write.time && !(history->state & UNDEFINED)) {
    const uint32_t shared = check_conflict(access, &history->write);
    const int is_same_loop = history->state & UNDEFINED_AFTER_LOOP && shared >= history->write_depth;
    if (frames[shared].kind == LOOP && frames[shared].site->flags & IS_IVDEP)
      report_dependence(access, &frames[shared], site_at(history->write.site), 1);
    else if (is_same_loop || (frames[shared].kind == LOOP && access->view))
      state = UNDEFINED_AFTER_LOOP, write_depth = is_same_loop ? history->write_depth : shared;
    else if (frames[shared].kind == STATEMENT && access->view && frame_depth > shared)
      report_order(access, &frames[shared]);
    if (frames[shared].kind == ARRAY_ASSIGNMENT && frame_depth == shared && access->view &&
        history->write.site == site)
      remark("fault", "false-simd-assertion", access->site,
             "this assignment defines one element of '%.*s' more than once", NAME_OF(variable_of(access)));
  }
  history->write = (struct past_access){now, access->view ? access->view->association : 0, site};
  history->state = state;
  history->write_depth = (uint16_t)write_depth;
}

/* False if it is about to crash. */
static inline int check_address(const struct fortran_access *access) {
  const struct view *view = access->view;
  if (view && view->is_absent)
    remark("fault", "absent-optional", access->site,
           "the optional argument '%.*s' is used, but is not present", NAME_OF(view->variable));
  else if (access->address < HISTORY_PAGE)
    remark("fault", "null-dereference", access->site, "'%.*s' is not allocated, or not associated",
           NAME_OF(variable_of(access)));
  else if (view && (access->address < view->low || access->address + access->size > view->high))
    remark("fault", "out-of-bounds", access->site, "this access lies outside '%.*s'%s",
           NAME_OF(view->variable),
           view->variable->flags & IS_DUMMY ? ", or outside its actual argument" : "");
  return access->address >= HISTORY_PAGE && !(view && view->is_absent);
}

static void note_side_effect(const char *what, int length, const char *name) {
  struct site *statement = frames[frames[frame_depth].skippable].site;
  remark("question", "function-side-effect", statement,
         "a function in this logical expression need not be called, but it %s%.*s", what, length, name);
}

static inline void check_may_write(const struct fortran_access *access) {
  const struct view *view = access->view;
  if (view->read_only)
    remark_with(view->read_only, "fault", "const-modification", access->site,
                "'%.*s' is changed, but it stands for %s '%.*s'", NAME_OF(view->variable),
                view->is_expression ? "a constant or an expression, passed as" : "the intent(in) argument",
                NAME_OF(view->read_only));
  const uint32_t statement = frames[frame_depth].skippable;
  if (statement && frame_depth > statement && view->owner < statement)
    note_side_effect("changes ", NAME_OF(view->variable));
}

static void record_access(const struct fortran_access *access, int is_write);

/* Gives whether any of it is undefined. */
static int read_memory(const struct fortran_access *access) {
  if (!access->size || !check_address(access))
    return 0;
  record_access(access, 0);
  const site_id site = id_of(access->site);
  int undefined = 0;
  EACH_PIECE (piece, access->address, access->size) {
    undefined |= is_undefined(piece.history);
    read_piece(access, piece.history, site);
  }
  return undefined;
}

static void write_memory(const struct fortran_access *access, int stays_undefined) {
  if (!access->size || !check_address(access))
    return;
  if (access->view)
    check_may_write(access);
  record_access(access, 1);
  const site_id site = id_of(access->site);
  EACH_PIECE (piece, access->address, access->size)
    write_piece(access, piece.history, site, stays_undefined);
}

/* Whether a variable is allocated is part of it, and lies in its descriptor. */
static void access_allocation(struct site *site, const struct descriptor *array, const struct view *holder,
                              int is_write) {
  if (!holder || !array || array->attribute != ALLOCATABLE_ATTRIBUTE)
    return;
  const struct fortran_access access = {site, (uintptr_t)array, sizeof array->base, holder};
  EACH_PIECE (piece, access.address, access.size)
    is_write ? write_piece(&access, piece.history, id_of(site), 0)
             : read_piece(&access, piece.history, id_of(site));
}

static void report_undefined(const struct fortran_access *access, const char *role) {
  const struct history *found = NULL;
  EACH_PIECE (piece, access->address, access->size)
    found = found || !is_undefined(piece.history) ? found : piece.history;
  struct site *cause = site_at(found->write.site);
  remark_with(cause, role, "uninitialized-read", access->site, "'%.*s' is used while it is undefined%s",
              NAME_OF(variable_of(access)),
              found->state & UNDEFINED_AFTER_LOOP ? ": several iterations of a do concurrent have set it"
              : cause->flags & IS_DUMMY           ? ": it was passed to an intent(out) argument"
                                                  : "");
}

/* One byte for each of the range's: whether it is undefined. */
static void save_undefined(uintptr_t address, uint64_t size, char *bytes) {
  EACH_PIECE (piece, address, size)
    memset(bytes + (piece.at - address), is_undefined(piece.history) != 0, piece.step);
}

/* Of a range that has just been written. */
static void restore_undefined(uintptr_t address, uint64_t size, const char *bytes) {
  for (uint64_t start = 0, end; start < size; start = end) {
    for (end = start; end < size && bytes[end] == bytes[start];)
      ++end;
    if (bytes[start])
      EACH_PIECE (piece, address + start, end - start)
        piece.history->state = UNDEFINED;
  }
}

static void copy_memory(const struct fortran_access *to, const struct fortran_access *from) {
  char *undefined = read_memory(from) ? allocate(from->size, 1) : NULL;
  if (undefined)
    save_undefined(from->address, from->size, undefined);
  write_memory(to, 0);
  if (undefined)
    restore_undefined(to->address, to->size, undefined);
  free(undefined);
}
