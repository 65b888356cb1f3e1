/* The run-time half of wrongcode-clang's checks. It is built for whichever target the kernel runs on, as one
   unit: each header below is one part, and relies on those before it. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <float.h>
#include <limits.h>
#include <malloc.h>
#include <math.h>
#include <sched.h>
#include <signal.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/single_threaded.h>
#include <time.h>
#include <unistd.h>

// clang-format off
#include "../is_mapped.h"
#include "base.h"
#include "unlisted.h"
#include "table.h"
#include "shadow.h"
#include "scopes.h"
#include "aliasing.h"
#include "restrict.h"
#include "simd.h"
#include "purity.h"
#include "order.h"
#include "objects.h"
#include "promises.h"
#include "extents.h"
#include "member_arrays.h"
#include "pointers.h"
#include "address_order.h"
#include "kept_pointers.h"
#include "parameters.h"
#include "lifetimes.h"
#include "allocations.h"
#include "initializers.h"
#include "signals.h"
#include "jumps.h"
#include "member_strings.h"
#include "variadic.h"
#include "formats.h"
#include "mmx.h"
#include "numbers.h"
#ifdef WRONGCODE_FORTRAN
#include "fortran/descriptors.h"
#include "fortran/frames.h"
#include "fortran/history.h"
#include "fortran/focus.h"
#include "fortran/accesses.h"
#include "fortran/calls.h"
#include "fortran/library.h"
#include "fortran/recording.h"
#include "fortran/hooks.h"
#endif
// clang-format on

static inline void advance_loops(const struct site *site) {
  EACH_SCOPE (scope)
    if (scope->kind == SIMD_LOOP && scope->site->function == site->function)
      scope->position = site->position;
}

static inline void check_scopes(const struct access *access) {
  advance_loops(access->site);
  EACH_SCOPE (scope) {
    if (is_younger(scope, access->address))
      continue;
    if (scope->kind == RESTRICT)
      check_restrict(scope, access);
    else if (scope->kind == SIMD_LOOP)
      check_simd(scope, access);
    else if (scope->kind == PURE)
      check_purity(scope, access);
    else
      check_order(scope, access);
  }
}

static uint32_t load(const struct access *access) {
  const struct cell first = *peek(access->address);
  check_type(access);
  check_scopes(access);
  if (first.flags & DESTROYED)
    check_alive(access);
  if (first.flags & TO_VARIABLE)
    check_kept_pointer(access);
  if (first.flags & UNSET)
    check_set(access);
  /* A wider load without a type is how a small structure is passed or copied, unless it starts in padding. */
  if (access->site->path || !(access->site->flags & BIT_FIELD))
    check_padding(access->site, access->address, access->site->path ? access->size : 1);
  if (!(access->site->flags & VARIANT)) /* not a pointer */
    return UNKNOWN;
  for (uint64_t i = 0; i < access->size; i++)
    if (!(peek(access->address + i)->flags & HAS_VALUE) ||
        is_stale(peek(access->address + i), access->address + i))
      return settle(UNKNOWN);
  return settle(first.tag);
}

/* The cell of a byte that is being written, with all that the write voids taken out. */
static inline struct cell *overwrite(uintptr_t address, int keeps_declared_type, int sets_constant) {
  struct cell *cell = cell_at(address);
  const int becomes_constant = cell->flags & CONSTANT_ONCE_SET && sets_constant;
  *cell = (struct cell){.declared = keeps_declared_type ? cell->declared : 0,
                        .flags = (cell->flags & (CONSTANT | CONSTANT_ONCE_SET | KNOWN_VPTR)) |
                                 (becomes_constant ? CONSTANT : 0)};
  return cell;
}

static void store(const struct access *access, uint64_t bits, uint32_t value_tag) {
  struct site *site = access->site;
  check_writable(access);
  check_type(access);
  check_scopes(access);
  for (uint64_t i = 0; i < access->size; i++) {
    const site_id declared = peek(access->address + i)->declared;
    /* In C++ a store of another type may be the start of another object. */
    const int keeps =
        site->path ? site->flags & KEEPS_DECLARED_TYPE || (declared && may_alias(site, site_at(declared)))
                   : access->size == 1;
    struct cell *cell = overwrite(access->address + i, keeps, 1);
    cell->stored = site->path ? id_of(site) : 0;
    cell->flags |= access->size <= sizeof bits ? HAS_VALUE : 0;
    cell->value = (uint8_t)(bits >> (IS_BIG_ENDIAN ? access->size - 1 - i : i) % sizeof bits * 8);
    cell->tag = i == 0 ? value_tag : UNKNOWN;
  }
  enum { X87_BYTES = 10 };
  for (uint64_t i = X87_BYTES; access->size == X87_BYTES && i < sizeof(long double); i++)
    cell_at(access->address + i)->flags |= PADDING;
  if (site->flags & VARIANT) {
    store_pointer(access->address, (uintptr_t)bits);
    keep_pointer(access, (uintptr_t)bits);
    unshared_object = bits == unshared_object ? 0 : unshared_object;
  }
  if (value_tag > PLAIN)
    lose_tag(value_tag);
}

/* memcpy, memmove, or without a source memset. The bytes lose their type; tags and padding go along. */
static void copy(const struct access *to, const struct access *from) {
  if (!to->size)
    return;
  check_writable(to);
  if (from->address) {
    check_scopes(from);
    check_copied(from);
  }
  check_scopes(to);
  const int overlaps = from->address < to->address + to->size && to->address < from->address + to->size;
  for (uint64_t i = 0; i < to->size; i++) {
    const struct cell source = from->address && !overlaps ? *peek(from->address + i) : (struct cell){0};
    if (!page_at(to->address + i, 0) && !source.tag && !(source.flags & (PADDING | POINTER)))
      continue;
    /* A structure's initialiser is a copy too, and leaves its padding unspecified. */
    const int stays_padding = from->address && peek(to->address + i)->flags & PADDING;
    struct cell *cell = overwrite(to->address + i, to->site->flags & KEEPS_DECLARED_TYPE, from->address != 0);
    cell->tag = source.tag;
    cell->value = source.value;
    cell->flags |= (source.flags & (HAS_VALUE | PADDING | POINTER)) | (stays_padding ? PADDING : 0);
  }
}

static void begin_storage(uintptr_t address, uint64_t size) {
  clear_shadow(address, size);
  EACH_SCOPE (scope)
    if (scope->kind == SIMD_LOOP)
      renew_in_loop(scope, address, size);
    else if (scope->kind == OPERANDS)
      for (uint64_t i = 0; i < size && size <= LARGEST_DECLARED && !is_younger(scope, address); i++)
        if (find_in(&scope->seen, address + i))
          find_in(&scope->seen, address + i)->value = 0;
}

static void allocated(uintptr_t address, uint64_t size) {
  const struct object *block = fresh_depth ? object_at(address) : NULL;
  /* check_fresh has yet to see what a wrapper of the allocator returns. */
  if (!block || block->storage != HEAP || block->serial <= before_fresh_calls)
    begin_storage(address, size);
  EACH_SCOPE (scope)
    scope->lost |= scope->kind == PURE;
}

static void effect(struct site *call) {
  EACH_SCOPE (scope)
    if (scope->kind == PURE)
      report_effect(scope, call);
    else if (scope->kind == OPERANDS && scope->count)
      touch(scope, THE_OUTSIDE, users_site(call), 1);
}

/* The checks that must not hold the lock. */
static inline void check_unlocked(const struct access *access) {
  check_for_handlers(access);
  if (unfinished_initializers)
    use_global(access->site, access->address);
}

/* A library may write memory of any type here, even with the bytes that were there. */
static void untype(uintptr_t address, uint64_t size) {
  reuse_destroyed(address);
  for (uint64_t i = 0; i < size; i++)
    if (peek(address + i)->stored && !(peek(address + i)->flags & DESTROYED))
      cell_at(address + i)->stored = 0;
}

void HOOK(untype)(uintptr_t address, uint64_t size) { GUARDED(untype(address, size)); }

uint32_t HOOK(load)(struct site *site, uintptr_t address, uint32_t tag) {
  const struct access access = {site, address, site->size, tag, 0};
  uint32_t loaded = UNKNOWN;
  check_unlocked(&access);
  GUARDED(loaded = load(&access));
  return loaded;
}

void HOOK(store)(struct site *site, uintptr_t address, uint32_t tag, uint64_t bits, uint32_t value_tag) {
  const struct access access = {site, address, site->size, tag, 1};
  check_unlocked(&access);
  GUARDED(store(&access, bits, value_tag));
}

void HOOK(copy)(struct site *site, uintptr_t to, uint32_t to_tag, uintptr_t from, uint32_t from_tag,
                uint64_t size) {
  const struct access write = {site, to, size, to_tag, 1}, read = {site, from, size, from_tag, 0};
  if (size && from)
    check_unlocked(&read);
  if (size)
    check_unlocked(&write);
  GUARDED(copy(&write, &read));
}

void HOOK(declare)(uintptr_t address, uint64_t size, const struct layout *layout) {
  GUARDED(begin_storage(address, size); declare_object(address, size, layout, 1));
}

void HOOK(declare_global)(uintptr_t address, uint64_t size, const struct layout *layout) {
  GUARDED(declare_object(address, size, layout, 0));
}

void HOOK(allocated)(struct site *site, uintptr_t address, uint64_t size) {
  if (address && address != (uintptr_t)-1)
    GUARDED(allocated(address, size));
  else if (!address)
    GUARDED(report_failed_allocation(site));
}

void HOOK(forget)(uintptr_t address, uint64_t size) { GUARDED(clear_shadow(address, size)); }
void HOOK(end_storage)(uintptr_t address, uint64_t size) {
  GUARDED(check_unchanged(address, size); clear_shadow(address, size));
}
void HOOK(effect)(struct site *call) { GUARDED(effect(call)); }

void HOOK(call)(struct site *call) {
  latest_call = call;
  advance_loops(call);
}

void HOOK(reached)(struct site *function) {
  if (!has_spoken(function))
    GUARDED(remark("fact", "reached", function, "%s", function->text));
}

/* In a project; see project_reports.c. */
extern const char __wrongcode_log[] __attribute__((weak));

/* WRONGCODE_DISTURB is WHAT or WHAT:LINE. */
void HOOK(start)(void) {
  static char request[32];
  if (has_spoken(&anchor))
    return;
  const char *log = __wrongcode_log;
  const int stream = log ? open(log, O_WRONLY | O_CREAT | O_APPEND, 0666) : 2;
  const int copy = fcntl(stream, F_DUPFD_CLOEXEC, 200); /* the kernel may close or redirect its own */
  report_fd = copy < 0 ? 2 : copy;
  if (log)
    close(stream);
  if (getenv("WRONGCODE_DISTURB") &&
      sscanf(getenv("WRONGCODE_DISTURB"), "%31[^:]:%u", request, &disturbed_line) >= 1)
    disturbance = request;
  remark("fact", "monitor", &anchor, "started");
}
