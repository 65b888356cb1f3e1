/* Records the outermost calls of the functions whose symbols WRONGCODE_FUNCTIONS lists, each as a JSON string. It
   is built for whichever target the kernel runs on, as one unit: each header below relies on those before it. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <float.h>
#include <inttypes.h>
#include <sched.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// clang-format off
#include "../is_mapped.h"
#include "objects.h"
#include "call.h"
#include "log.h"
// clang-format on

#define HOOK(name) __wrongcode_capture_##name
#define IF_RECORDING(statement)                                                                              \
  do {                                                                                                       \
    if (recording && !recording->is_too_large)                                                               \
      GUARDED(statement);                                                                                    \
  } while (0)

static const struct symbol argument = {"\"argument\"", "\"\"", "\"\"", 0, 0};
static const struct symbol result = {"\"result\"", "\"\"", "\"\"", 0, 0};
static char is_busy; /* one thread records at a time */
static uint32_t call_count;
static size_t copied_bytes;

static const char *rounding_mode(void) {
  volatile double one = 1, tiny = 0x1p-60;
  volatile double above = one + tiny, below = -one - tiny, within = one - tiny;
  return above > 1 ? "FE_UPWARD" : below < -1 ? "FE_DOWNWARD" : within < 1 ? "FE_TOWARDZERO" : "";
}

static int flushes_subnormals(void) {
  volatile double least = DBL_MIN, half = least / 2;
  return half == 0;
}

static void end_recording(void) {
  copied_bytes += recording->bytes;
  drop_recording();
  __atomic_clear(&is_busy, __ATOMIC_RELEASE);
}

/* An exception or a longjmp leaves functions without their returning. */
static void unwind_to(size_t depth) {
  if (recording && recording->depth >= depth)
    end_recording();
  pop_frames(depth);
}

static void enter(struct symbol *function, uintptr_t address) {
  enum { MOST_TRIED = 200000, MOST_COPIED = 1 << 28 };
  size_t depth = frame_count;
  while (depth > 0 && frames[depth - 1].address <= address)
    --depth;
  unwind_to(depth);
  const struct frame frame = {address, function, slot_count};
  PUSH(frames, frame_count, frame_room, frame);
  if (!recording && !is_log_full() && call_count < MOST_TRIED && copied_bytes < MOST_COPIED &&
      strstr(WRONGCODE_FUNCTIONS, function->name) && !__atomic_test_and_set(&is_busy, __ATOMIC_ACQUIRE)) {
    recording = required(calloc(1, sizeof *recording));
    recording->number = ++call_count;
    recording->depth = depth;
    recording->rounding = rounding_mode();
    recording->flushes = flushes_subnormals();
  }
  if (recording && function->listed_in != recording->number) {
    function->listed_in = recording->number;
    PUSH(recording->executed, recording->executed_count, recording->executed_room, function);
  }
}

static void add_value(const struct symbol *kind, void *address, uint64_t size) {
  const struct object object = {(uintptr_t)address, size, 0, kind, kind == &result ? recording->number : 0};
  mark(add_used(object, NULL), 0, size, 'r');
}

static void leave(uintptr_t address, void *value, uint64_t size) {
  size_t depth = frame_count;
  while (depth > 0 && frames[depth - 1].address <= address)
    --depth;
  if (recording && recording->depth == depth && frames[depth].address == address &&
      !recording->is_too_large) {
    add_value(&result, value, size);
    log_call();
  }
  unwind_to(depth);
}

static void add_slot(void *address, uint64_t size, uint64_t alignment) {
  const struct object slot = {(uintptr_t)address, size, alignment, &stack_slot,
                              recording ? recording->number : 0};
  memset(address, UNSET_BYTE, size);
  PUSH(slots, slot_count, slot_room, slot);
}

static void add_block(const struct symbol *kind, void *address, uint64_t size, uint64_t alignment,
                      uint64_t set) {
  enum { MOST_FILLED = 1 << 24 };
  const struct object block = {(uintptr_t)address, size, alignment, kind, recording ? recording->number : 0};
  if (set < size && size <= MOST_FILLED)
    memset((char *)address + set, UNSET_BYTE, size - set);
  add_lasting(block);
  if (set > 0 && recording) /* the library has written that */
    touch(block.start, set < size && set < CHUNK ? set : size < CHUNK ? size : CHUNK, '-');
}

static void remove_block(void *address) {
  if (recording)
    forget_used((uintptr_t)address);
  remove_lasting((uintptr_t)address);
}

void HOOK(global)(const struct symbol *symbol, void *address, uint64_t size, uint64_t alignment) {
  const struct object object = {(uintptr_t)address, size, alignment, symbol, 0};
  struct object defined;
  if (address && !find_object(object.start, &defined))
    GUARDED(add_lasting(object));
}

void HOOK(enter)(struct symbol *function, void *frame) { GUARDED(enter(function, (uintptr_t)frame)); }

void HOOK(leave)(void *frame, void *value, uint64_t size) { GUARDED(leave((uintptr_t)frame, value, size)); }

void HOOK(argument)(void *frame, void *value, uint64_t size) {
  if (recording && frames[recording->depth].address == (uintptr_t)frame)
    GUARDED(add_value(&argument, value, size));
}

void HOOK(slot)(void *address, uint64_t size, uint64_t alignment) {
  GUARDED(add_slot(address, size, alignment));
}

/* The first `set` bytes have a value. */
void HOOK(allocated)(const struct symbol *kind, void *address, uint64_t size, uint64_t alignment,
                     uint64_t set) {
  if (address)
    GUARDED(add_block(kind, address, size, alignment, set));
}

void HOOK(freed)(void *address) {
  if (address)
    GUARDED(remove_block(address));
}

void HOOK(access)(void *address, uint64_t size, uint64_t how) {
  IF_RECORDING(touch((uintptr_t)address, size, (char)how));
}

void HOOK(lend)(void *address, uint64_t extent) {
  IF_RECORDING(lend((uintptr_t)address, (enum extent)extent));
}

void HOOK(returned)(const struct symbol *callee, uint64_t bits) {
  const struct result returned = {callee, bits};
  if (recording && recording->result_count < MOST_RESULTS)
    GUARDED(PUSH(recording->results, recording->result_count, recording->result_room, returned));
}
