/* With WRONGCODE_FOCUS, memory and arithmetic are only followed during calls of the procedures in those files. Each such
   call starts with no history. Where its arguments come from, and their bounds, are followed throughout. */

/* `files` has a slash before and after each name. */
static inline int lies_in(const char *files, const struct site *site) {
  char name[300];
  snprintf(name, sizeof name, "/%s/", file_name(site));
  return strstr(files, name) != NULL;
}

#ifndef WRONGCODE_FOCUS
static void begin_focus(struct site *site) { (void)site; }
static void end_focus(void) {}
#else

/* About half a minute's worth. No call is followed after that. */
enum { MOST_PIECES_FOLLOWED = 1 << 30 };
static uint32_t focus_depth;

/* A procedure's site keeps the answer in `size`. */
static void begin_focus(struct site *site) {
  enum { UNKNOWN, INSIDE, OUTSIDE };
  if (site->size == UNKNOWN)
    site->size = lies_in(WRONGCODE_FOCUS, site) ? INSIDE : OUTSIDE;
  if (is_paused && site->size == INSIDE && pieces_followed < MOST_PIECES_FOLLOWED)
    is_paused = 0, focus_depth = frame_depth, ++history_epoch;
}

static void end_focus(void) { is_paused |= frame_depth == focus_depth; }
#endif
