/* Appends each recorded call to the file WRONGCODE_CALLS, as a line of JSON. */

enum { MOST_CALLS = 1000, LARGEST_LOG = 24 << 20 };

static uint64_t logged_inputs[MOST_CALLS];
static size_t logged_count;

static void print_hex(FILE *out, const char *key, const unsigned char *bytes, size_t size) {
  fprintf(out, ",\"%s\":\"", key);
  for (size_t i = 0; i < size; ++i) {
    putc_unlocked("0123456789abcdef"[bytes[i] >> 4], out);
    putc_unlocked("0123456789abcdef"[bytes[i] & 15], out);
  }
  putc_unlocked('"', out);
}

static int is_alive(const struct used *used) {
  return !used->is_freed && (used->object.symbol != &foreign_block || is_mapped(used->object.start));
}

static void print_used(FILE *out, const struct used *used) {
  const struct object *object = &used->object;
  const int is_born = object->born_in == recording->number;
  fprintf(out,
          "{\"kind\":%s,\"name\":%s,\"source\":%s,\"shared\":%u,\"address\":%" PRIuPTR ",\"size\":%" PRIuPTR
          ",\"alignment\":%" PRIuPTR ",\"born\":%d,\"freed\":%d,\"read\":%d,\"chunks\":[",
          object->symbol->kind, object->symbol->name, object->symbol->source, object->symbol->is_shared,
          object->start, object->size, object->alignment, is_born, !is_alive(used), used->is_read);
  const char *separator = "";
  for (size_t index = 0; used->chunks && index < chunk_count(used); ++index) {
    const struct chunk *chunk = used->chunks[index];
    const size_t size = chunk_size(used, index);
    if (!chunk)
      continue;
    fprintf(out, "%s{\"offset\":%zu,\"marks\":\"%.*s\"", separator, index * CHUNK, (int)size, chunk->marks);
    print_hex(out, "entry", chunk->entry, size);
    if (is_alive(used) && memcmp(chunk->entry, chunk_start(used, index), size) != 0)
      print_hex(out, "exit", chunk_start(used, index), size);
    putc('}', out);
    separator = ",";
  }
  fputs("]}", out);
}

static void print_call(FILE *out) {
  const struct symbol *function = frames[recording->depth].function;
  const struct symbol *caller = recording->depth ? frames[recording->depth - 1].function : &stack_slot;
  fprintf(out,
          "{\"function\":%s,\"source\":%s,\"caller\":%s,\"number\":%u,\"rounding\":\"%s\",\"flushes\":%d,"
          "\"objects\":[",
          function->name, function->source, caller->name, recording->number, recording->rounding,
          recording->flushes);
  const char *separator = "";
  for (size_t i = 0; i < recording->used_count; ++i) {
    const struct used *used = recording->used[i];
    if (used->is_freed && used->object.born_in == recording->number)
      continue;
    fputs(separator, out);
    print_used(out, used);
    separator = ",";
  }
  fputs("],\"executed\":[", out);
  for (size_t i = 0; i < recording->executed_count; ++i)
    fprintf(out, "%s{\"name\":%s,\"source\":%s,\"shared\":%u}", i ? "," : "", recording->executed[i]->name,
            recording->executed[i]->source, recording->executed[i]->is_shared);
  fputs("],\"results\":[", out);
  for (size_t i = 0; i < recording->result_count; ++i)
    fprintf(out, "%s{\"name\":%s,\"source\":%s,\"bits\":%" PRIu64 "}", i ? "," : "",
            recording->results[i].callee->name, recording->results[i].callee->source,
            recording->results[i].bits);
  fputs("]}\n", out);
}

/* Of the bytes that the call used, as they were when it began. */
static uint64_t hash_of_inputs(void) {
  uint64_t hash = (uintptr_t)frames[recording->depth].function ^ (uintptr_t)recording->rounding;
  for (size_t i = 0; i < recording->used_count; ++i) {
    const struct used *used = recording->used[i];
    for (size_t index = 0;
         used->chunks && used->object.born_in != recording->number && index < chunk_count(used); ++index)
      for (size_t at = 0; used->chunks[index] && at < chunk_size(used, index); ++at)
        if (used->chunks[index]->marks[at] != '.')
          hash = (hash ^ used->chunks[index]->entry[at]) * 0x100000001b3u;
  }
  for (size_t i = 0; i < recording->result_count; ++i)
    hash = (hash ^ recording->results[i].bits) * 0x100000001b3u;
  return hash;
}

static int is_log_full(void) { return logged_count >= MOST_CALLS; }

/* Unless a call with the same inputs is there already. */
static void log_call(void) {
  const uint64_t inputs = hash_of_inputs();
  for (size_t i = 0; i < logged_count; ++i)
    if (logged_inputs[i] == inputs)
      return;
  logged_inputs[logged_count++] = inputs;
  for (size_t i = 0; i < recording->used_count; ++i) {
    const struct used *used = recording->used[i];
    for (size_t index = 0; used->chunks && is_alive(used) && index < chunk_count(used); ++index)
      if (used->chunks[index])
        list_pointees(used, index, NULL);
  }
  char *text;
  size_t size;
  FILE *out = required(open_memstream(&text, &size));
  print_call(out);
  fclose(out);
  const int log = open(WRONGCODE_CALLS, O_WRONLY | O_CREAT | O_APPEND, 0666);
  if (write(log, text, size) < 0 || lseek(log, 0, SEEK_CUR) > LARGEST_LOG)
    logged_count = MOST_CALLS;
  close(log);
  free(text);
}
