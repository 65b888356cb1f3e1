/* Follows what one target settles in one way and another in another. Each site is told here what the other kind
   of target would give, says so once if that differs, and takes it if WRONGCODE_CHOOSE names the site.
   A site is the text "ID\tKIND\tLINE\tFILE"; tools/wrongcode-clang/choices writes them. */
#define _GNU_SOURCE
#include <errno.h>
#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HOOK(name) __wrongcode_choice_##name

enum { SITES = 1 << 17, PAGES = 1 << 18, PAGE = 4096 };

static const char *choices = ""; /* "ID,ID=VALUE,..." */

__attribute__((constructor(101))) static void read_choices(void) {
  if (getenv("WRONGCODE_CHOOSE"))
    choices = strdup(getenv("WRONGCODE_CHOOSE"));
}

/* The index of `key` in a table that only grows. */
static size_t place_in(uintptr_t *keys, size_t count, uintptr_t key, int *is_new) {
  for (size_t i = key * 0x9e3779b9u >> 7, tries = 0; tries < count; i++, tries++) {
    const uintptr_t found =
        keys[i % count] ? keys[i % count] : __sync_val_compare_and_swap(&keys[i % count], 0, key);
    *is_new = found == 0;
    if (found == 0 || found == key)
      return i % count;
  }
  _exit(125);
}

/* Null unless the site is chosen; then what follows its id. */
static const char *choice_at(const char *site, long long value) {
  static uintptr_t sites[SITES];
  static const char *answers[SITES];
  int is_new = 0;
  const size_t index = place_in(sites, SITES, (uintptr_t)site, &is_new);
  if (is_new) {
    const int saved_errno = errno;
    const size_t length = strcspn(site, "\t");
    const char *named = memmem(choices, strlen(choices), site, length);
    answers[index] = named ? named + length : NULL;
    dprintf(2, "\nwrongcode-choice\t%lld\t%s\n", value, site);
    errno = saved_errno;
  }
  return answers[index];
}

uint32_t HOOK(taken)(const char *site, uint32_t differs) { return differs && choice_at(site, 0); }

long long HOOK(constant)(const char *site, long long value) {
  const char *other = choice_at(site, value);
  return other ? atoll(other + 1) : value;
}

static long long either(const char *site, long long own, long long other) {
  return HOOK(taken)(site, own != other) ? other : own;
}

long long HOOK(long)(const char *site, long long value) { return either(site, value, (int32_t)value); }
long long HOOK(unsigned_long)(const char *site, long long value) {
  return either(site, value, (uint32_t)value);
}
long long HOOK(signed_char)(const char *site, long long value) { return either(site, value, (uint8_t)value); }
long long HOOK(unsigned_char)(const char *site, long long value) {
  return either(site, value, (int8_t)value);
}

long double HOOK(long_double)(const char *site, long double value) {
  const volatile double rounded = (double)value;
  return HOOK(taken)(site, value == value && rounded != value) ? rounded : value;
}

/* What a byte of memory would hold in the other byte order. Once it no longer holds `own`, a library has written
   it, and then nothing is known. */
struct mirror {
  uint8_t is_known, own, other;
};

static struct mirror *mirror_of(const uint8_t *byte) {
  static uintptr_t numbers[PAGES];
  static struct mirror *volatile pages[PAGES];
  int is_new = 0;
  const size_t index = place_in(numbers, PAGES, (uintptr_t)byte / PAGE + 1, &is_new);
  if (is_new && !(pages[index] = calloc(PAGE, sizeof(struct mirror))))
    _exit(125);
  while (!pages[index])
    sched_yield();
  return pages[index] + (uintptr_t)byte % PAGE;
}

static int is_mirrored(const uint8_t *byte) {
  return mirror_of(byte)->is_known && mirror_of(byte)->own == *byte;
}

/* After `size` bytes were written, as numbers of `unit` bytes. A unit of 0 says that nothing is known. */
void HOOK(stored)(const uint8_t *at, uint64_t size, uint64_t unit) {
  for (size_t i = 0; i < size; i++)
    *mirror_of(at + i) = (struct mirror){unit != 0, at[i], unit ? at[i - i % unit + unit - 1 - i % unit] : 0};
}

void HOOK(copied)(const uint8_t *to, const uint8_t *from, uint64_t size) {
  for (size_t step = 0; step < size; step++) {
    const size_t i = to < from ? step : size - 1 - step;
    *mirror_of(to + i) = *mirror_of(from + i);
  }
}

/* Only a little-endian target asks. */
uint64_t HOOK(loaded)(const char *site, const uint8_t *at, uint64_t size, uint64_t value) {
  uint64_t other = 0;
  for (size_t i = 0; i < size; i++) {
    if (!is_mirrored(at + i))
      return value;
    other = other << 8 | mirror_of(at + i)->other;
  }
  return HOOK(taken)(site, other != value) ? other : value;
}

/* The bytes that a library is to read. A copy lasts until the same argument is lent again. */
const void *HOOK(lent)(const char *site, const uint8_t *at, uint64_t size, uint64_t argument) {
  static __thread uint8_t *copies[2];
  uint8_t *copy = copies[argument] = realloc(copies[argument], size + 1);
  for (size_t i = 0; copy && i < size; i++)
    copy[i] = is_mirrored(at + i) ? mirror_of(at + i)->other : at[i];
  return copy && HOOK(taken)(site, memcmp(copy, at, size) != 0) ? copy : at;
}
