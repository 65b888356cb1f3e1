/* For each piece of memory: whether it is defined, and its latest write and read. */
enum { UNDEFINED = 1, UNDEFINED_AFTER_LOOP = 2, WRITTEN_THROUGH_VARIABLE = 4 };

struct history {
  struct past_access {
    uint32_t time; /* 0: none */
    uint32_t association;
    site_id site;
  } write, read;
  uint32_t
      shared_in; /* the start of the outermost frame that has read it in two ways, which forbids a write */
  uint16_t write_depth;
  uint8_t state;
  uint8_t common_type;
};

/* A piece has four bytes, until something smaller is accessed in its page. */
enum { HISTORY_PAGE = 4096, WIDE_PIECE = 4 };
struct history_page {
  struct history *pieces;
  unsigned piece_size;
  uint32_t epoch;
};

static uint32_t history_epoch; /* a page of an earlier one counts as new */
static uint64_t pieces_followed;

static struct history_page *history_page_at(uintptr_t address, int creates) {
  static struct table pages;
  static struct {
    uintptr_t key;
    struct history_page *page;
  } recent[64];
  const uintptr_t key = address / HISTORY_PAGE + 1;
  if (recent[key % 64].key != key) {
    struct entry *entry = creates ? add_to(&pages, key) : find_in(&pages, key);
    if (!entry)
      return NULL;
    if (!entry->value) {
      struct history_page *page = allocate(1, sizeof *page);
      *page = (struct history_page){allocate(HISTORY_PAGE / WIDE_PIECE, sizeof(struct history)), WIDE_PIECE};
      entry->value = (uintptr_t)page;
    }
    recent[key % 64].key = key;
    recent[key % 64].page = (struct history_page *)(uintptr_t)entry->value;
  }
  struct history_page *page = recent[key % 64].page;
  if (page->epoch != history_epoch) {
    memset(page->pieces, 0, HISTORY_PAGE / page->piece_size * sizeof *page->pieces);
    page->epoch = history_epoch;
    pieces_followed += HISTORY_PAGE / 64;
  }
  return page;
}

/* Of the piece that starts at `address`, within a range that ends at `end`. Sets its size. */
static inline struct history *history_at(uintptr_t address, uintptr_t end, unsigned *size) {
  struct history_page *page = history_page_at(address, 1);
  if (page->piece_size != 1 && (address % WIDE_PIECE || end - address < WIDE_PIECE)) {
    struct history *bytes = allocate(HISTORY_PAGE, sizeof *bytes);
    for (unsigned i = 0; i < HISTORY_PAGE; i++)
      bytes[i] = page->pieces[i / WIDE_PIECE];
    free(page->pieces);
    *page = (struct history_page){bytes, 1, history_epoch};
  }
  ++pieces_followed;
  *size = page->piece_size;
  return &page->pieces[page->piece_size == 1 ? address % HISTORY_PAGE : address % HISTORY_PAGE / WIDE_PIECE];
}

#define EACH_PIECE(piece, address, size)                                                                     \
  for (struct {                                                                                              \
         uintptr_t at, end;                                                                                  \
         unsigned step;                                                                                      \
         struct history *history;                                                                            \
       } piece = {(address), (address) + (size), 0, NULL};                                                   \
       !is_paused && piece.at < piece.end && (piece.history = history_at(piece.at, piece.end, &piece.step)); \
       piece.at += piece.step)

/* New storage, whose past does not count. */
static void renew(uintptr_t address, uint64_t size) {
  for (uintptr_t at = address, next; !is_paused && at < address + size; at = next) {
    next = (at / HISTORY_PAGE + 1) * HISTORY_PAGE;
    next = next < address + size ? next : address + size;
    if (history_page_at(at, 0))
      EACH_PIECE (piece, at, next - at)
        *piece.history = (struct history){0};
  }
}

/* It counts as a write by the declaration, for no order but that of definedness. */
static void undefine(struct site *site, uintptr_t address, uint64_t size, uint32_t association) {
  const struct past_access write = {now, association, id_of(site)};
  EACH_PIECE (piece, address, size)
    *piece.history =
        (struct history){.write = write, .write_depth = (uint16_t)frame_depth, .state = UNDEFINED};
}

static inline int is_undefined(const struct history *history) {
  if (history->write.time < trusted_since)
    return 0;
  // Several iterations have written it, and the loop has ended.
  if (history->state & UNDEFINED_AFTER_LOOP)
    return frame_shared_with(history->write.time) < history->write_depth;
  return history->state & UNDEFINED;
}
