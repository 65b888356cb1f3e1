/* With WRONGCODE_CALLS, appends calls of the procedures in the files WRONGCODE_FILES to that log, as lines of JSON. */
#ifndef WRONGCODE_CALLS
static void begin_recording(struct site *site) { (void)site; }
static void end_recording(void) {}
static void record_access(const struct fortran_access *access, int is_write) { (void)access, (void)is_write; }
static void record_argument(struct site *site, const struct descriptor *variable, const struct view *view) {
  (void)site, (void)variable, (void)view;
}
#else

enum { MOST_RECORDINGS = 8, MOST_ARGUMENTS = 64, MOST_ELEMENTS = 1 << 16, LARGEST_LOG = 64 << 20 };
enum { ALWAYS_RECORDED = 32, MOST_RECORDED = 1000 };

struct recorded_argument {
  struct site *site;
  struct descriptor variable;
  uint32_t association;
  int is_written;
  struct table seen; /* by index, from 1 */
  FILE *values;      /* of each element that was accessed, before the first access */
  char *text;
  size_t length;
};

static struct recording {
  uint32_t depth, count, elements;
  int is_spoilt; /* it reads what an earlier call has left elsewhere, or too much */
  uint64_t shape;
  struct recorded_argument arguments[MOST_ARGUMENTS];
} recordings[MOST_RECORDINGS];
static unsigned recording_count;

/* A procedure's site counts its calls in `position`, and those that were logged in `function`. */
static void begin_recording(struct site *site) {
  if (site->position++ == 0)
    site->function = lies_in(WRONGCODE_FILES, site) ? 0 : MOST_RECORDED;
  if (site->function < MOST_RECORDED && !is_paused && recording_count < MOST_RECORDINGS) {
    struct recording *recording = &recordings[recording_count++];
    recording->depth = frame_depth;
    recording->count = recording->elements = recording->is_spoilt = 0;
    recording->shape = (uintptr_t)site;
  }
}

static void record_element(struct recording *recording, struct recorded_argument *argument, int64_t index,
                           int is_overwritten) {
  struct entry *entry = add_to(&argument->seen, index + 1);
  if (entry->value++)
    return;
  const struct descriptor *variable = &argument->variable;
  const unsigned char *bytes =
      (unsigned char *)(argument->site->flags & IS_SHAPED
                            ? element_address(variable, index)
                            : (uintptr_t)variable->base + index * variable->element_size);
  int undefined = is_overwritten;
  EACH_PIECE (piece, (uintptr_t)bytes, variable->element_size)
    undefined |= is_undefined(piece.history);
  fprintf(argument->values, "%s[%lld,\"", argument->seen.used > 1 ? "," : "", (long long)index);
  for (size_t i = 0; i < variable->element_size && !undefined; i++) {
    fprintf(argument->values, "%02x", bytes[i]);
    if (variable->rank == 0 && !strstr(argument->site->text, " real") &&
        !strstr(argument->site->text, " complex"))
      recording->shape = HOOK(mix)(recording->shape, bytes[i]);
  }
  fputs("\"]", argument->values);
  recording->is_spoilt |= ++recording->elements > MOST_ELEMENTS;
}

static void record_argument(struct site *site, const struct descriptor *variable, const struct view *view) {
  struct recording *recording = recording_count ? &recordings[recording_count - 1] : NULL;
  // A dummy's `position` is from 1.
  if (!recording || recording->depth != frame_depth || site->flags & IS_STATIC || !site->position ||
      recording->count == MOST_ARGUMENTS)
    return;
  struct recorded_argument *argument = &recording->arguments[recording->count++];
  *argument =
      (struct recorded_argument){site, .association = site->flags & IS_EXCLUSIVE ? view->association : 0};
  copy_descriptor(&argument->variable, variable);
  argument->values = open_memstream(&argument->text, &argument->length);
  if (!(site->flags & IS_DUMMY)) /* it has VALUE */
    record_element(recording, argument, 0, 0);
  else
    recording->is_spoilt |= !(site->flags & IS_EXCLUSIVE);
}

static int64_t index_at(const struct recorded_argument *argument, uintptr_t address) {
  const struct descriptor *variable = &argument->variable;
  int64_t offset = (int64_t)(address - (uintptr_t)variable->base), index = 0;
  if (!(argument->site->flags & IS_SHAPED))
    return offset / (int64_t)variable->element_size;
  for (int i = 0; i < variable->rank; i++) /* from the lowest address */
    offset -= variable->dimension[i].stride < 0
                  ? variable->dimension[i].stride * (variable->dimension[i].extent - 1)
                  : 0;
  for (int i = variable->rank; i-- > 0;) {
    const int64_t stride = variable->dimension[i].stride, extent = variable->dimension[i].extent;
    const int64_t steps = extent > 1 ? offset / llabs(stride) : 0;
    offset -= steps * llabs(stride);
    index = index * extent + (stride < 0 ? extent - 1 - steps : steps);
  }
  return index;
}

static void record_access(const struct fortran_access *access, int is_write) {
  for (struct recording *recording = recordings; access->view && recording < recordings + recording_count;
       recording++) {
    const uint32_t association = seen_from(access->view->association, recording->depth);
    struct recorded_argument *argument = recording->arguments;
    while (argument < recording->arguments + recording->count &&
           (!association || argument->association != association))
      argument++;
    unsigned size;
    if (argument == recording->arguments + recording->count) {
      const uint32_t written = history_at(access->address, access->address + access->size, &size)->write.time;
      recording->is_spoilt |= !is_write && access->view->owner < recording->depth && written &&
                              written < frames[recording->depth].start;
      continue;
    }
    argument->is_written |= is_write;
    for (uint64_t done = 0; done < access->size && !recording->is_spoilt;
         done += argument->variable.element_size) {
      const int64_t index = index_at(argument, access->address + done);
      recording->is_spoilt |= index < 0;
      if (index >= 0)
        record_element(recording, argument, index,
                       is_write && access->size % argument->variable.element_size == 0);
    }
  }
}

static void log_call(const struct recording *recording, const struct site *site) {
  char *text;
  size_t length;
  FILE *line = open_memstream(&text, &length);
  fprintf(line, "{\"file\":\"%s\",\"line\":%u,\"number\":%u,\"signature\":\"%s\",\"arguments\":[",
          file_name(site), site->line, site->position, strchr(site->text, ' ') + 1);
  for (const struct recorded_argument *argument = recording->arguments;
       argument < recording->arguments + recording->count; argument++) {
    const struct descriptor *variable = &argument->variable;
    fprintf(line,
            "%s{\"name\":\"%.*s\",\"type\":\"%s\",\"position\":%u,\"size\":%zu,\"present\":%d,\"shaped\":%d,"
            "\"written\":%d,\"values\":[%s],\"extents\":[",
            argument == recording->arguments ? "" : ",", NAME_OF(argument->site),
            strchr(argument->site->text, ' ') + 1, argument->site->position, variable->element_size,
            variable->base != NULL, (argument->site->flags & IS_SHAPED) != 0, argument->is_written,
            argument->text);
    for (int i = 0; i < variable->rank; i++)
      fprintf(line, "%s%lld", i ? "," : "", (long long)variable->dimension[i].extent);
    fputs("]}", line);
  }
  fputs("]}\n", line);
  fclose(line);
  const int log = open(WRONGCODE_CALLS, O_WRONLY | O_CREAT | O_APPEND, 0666);
  if (lseek(log, 0, SEEK_END) < LARGEST_LOG && write(log, text, length) < 0)
    remark("question", "monitor", &anchor, "the monitor cannot write its log");
  close(log);
  free(text);
}

/* After the first few, only calls with new sizes and options are kept. */
static void end_recording(void) {
  static struct table shapes;
  if (!recording_count || recordings[recording_count - 1].depth != frame_depth)
    return;
  struct recording *recording = &recordings[--recording_count];
  struct site *site = frames[frame_depth].site;
  for (unsigned i = 0; i < recording->count; i++)
    fclose(recording->arguments[i].values);
  if (!recording->is_spoilt &&
      (!add_to(&shapes, recording->shape | 1)->value++ || site->function < ALWAYS_RECORDED)) {
    ++site->function;
    log_call(recording, site);
  }
  for (unsigned i = 0; i < recording->count; i++) {
    free(recording->arguments[i].text);
    empty_table(&recording->arguments[i].seen);
  }
}
#endif
