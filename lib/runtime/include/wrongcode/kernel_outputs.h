// Part of <wrongcode/kernel.h>: named, typed outputs. Each is one line of standard output:
//   [wrongcode] NAME TYPE[ size=N][ ulp=N| rel=X| abs=X] = V V V
#ifndef WC_IMPL_KERNEL_OUTPUTS_H
#define WC_IMPL_KERNEL_OUTPUTS_H

#include "kernel_base.h"

// A list, newest first. The two strings follow the node in its allocation.
struct wc_impl_tolerance {
  struct wc_impl_tolerance *next;
  const char *name;
  const char *text;
};

WC_IMPL_HELPER void *wc_impl_allocate(size_t bytes) {
  void *memory = __builtin_malloc(bytes);
  if (!memory)
    wc_impl_fail("out of memory", "");
  return memory;
}

// Returns the end of a run of digits, or null if there is none.
WC_IMPL_HELPER const char *wc_impl_skip_digits(const char *text) {
  const size_t digits = __builtin_strspn(text, "0123456789");
  return digits ? text + digits : NULL;
}

WC_IMPL_HELPER int wc_impl_is_tolerance(const char *text) {
  const int whole = __builtin_strncmp(text, "ulp=", 4) == 0;
  if (!whole && __builtin_strncmp(text, "rel=", 4) != 0 && __builtin_strncmp(text, "abs=", 4) != 0)
    return 0;
  text = wc_impl_skip_digits(text + 4);
  if (text && !whole && *text == '.')
    text = wc_impl_skip_digits(text + 1);
  if (text && !whole && (*text == 'e' || *text == 'E'))
    text = wc_impl_skip_digits(text + (text[1] == '-' || text[1] == '+' ? 2 : 1));
  return text && *text == '\0';
}

WC_IMPL_HELPER const char *wc_impl_tolerance_of(const char *name) {
  const struct wc_impl_tolerance *entry;
  for (entry = wc_impl.tolerances; entry; entry = entry->next)
    if (__builtin_strcmp(entry->name, name) == 0)
      return entry->text;
  return "";
}

// Gives later outputs called `name` a tolerance: "ulp=2", "rel=1e-6" or "abs=0.01". "" makes them exact.
WC_IMPL_HELPER void wc_tolerance(const char *name, const char *tolerance) {
  const size_t name_bytes = __builtin_strlen(name) + 1, text_bytes = __builtin_strlen(tolerance) + 1;
  struct wc_impl_tolerance *entry;
  char *strings;
  if (*tolerance && !wc_impl_is_tolerance(tolerance))
    wc_impl_fail("wc_tolerance takes ulp=N, rel=X or abs=X, not ", tolerance);
  if (__builtin_strcmp(wc_impl_tolerance_of(name), tolerance) == 0)
    return;
  entry = (struct wc_impl_tolerance *)wc_impl_allocate(sizeof *entry + name_bytes + text_bytes);
  strings = (char *)(entry + 1);
  entry->name = (const char *)__builtin_memcpy(strings, name, name_bytes);
  entry->text = (const char *)__builtin_memcpy(strings + name_bytes, tolerance, text_bytes);
  entry->next = wc_impl.tolerances;
  wc_impl.tolerances = entry;
}

// Each wc_impl_put function writes at `at`, and returns the end of what it wrote.
WC_IMPL_HELPER char *wc_impl_put_text(char *at, const char *text) {
  while (*text)
    *at++ = *text++;
  return at;
}

WC_IMPL_HELPER char *wc_impl_put_name(char *at, const char *name) {
  if (!*name)
    *at++ = '_';
  for (; *name; ++name)
    *at++ = (char)((unsigned char)*name <= ' ' || *name == 0x7f ? '_' : *name);
  return at;
}

WC_IMPL_HELPER char *wc_impl_put_decimal(char *at, uint64_t value) {
  char reversed[20];
  size_t digits = 0;
  do
    reversed[digits++] = (char)('0' + value % 10);
  while (value /= 10);
  while (digits > 0)
    *at++ = reversed[--digits];
  return at;
}

WC_IMPL_STEP char *wc_impl_put_value(char *at, const char *value, size_t type) {
  size_t width = 8 * (type & WC_IMPL_BYTES);
  uint64_t bits = 0;
  size_t byte;
  for (byte = width / 8; byte > 0; --byte)
    bits = bits << 8 | (unsigned char)value[WC_IMPL_BYTE_AT(byte - 1, width / 8)];
  if (type & WC_IMPL_FLOAT) {
    *at++ = '0';
    *at++ = 'x';
    for (; width > 0; width -= 4)
      *at++ = "0123456789abcdef"[(bits >> (width - 4)) & 15];
    return at;
  }
  if ((type & WC_IMPL_SIGNED) && bits >> (width - 1)) {
    *at++ = '-';
    bits = (~bits & (UINT64_MAX >> (64 - width))) + 1;
  }
  return wc_impl_put_decimal(at, bits);
}

// One fwrite of the whole line: other threads cannot split it, and a bad pointer leaves no half of it.
WC_IMPL_HELPER void wc_impl_output(const char *name, const void *values, size_t count, size_t type) {
  const size_t longest_value = 21, fixed_text = 64, bytes = type & WC_IMPL_BYTES;
  const char *const tolerance = wc_impl_tolerance_of(name);
  const char *value = (const char *)values;
  char *line, *at;
  if (count > SIZE_MAX / 4 / longest_value)
    wc_impl_fail("too many values in output ", name);
  line = (char *)wc_impl_allocate(fixed_text + __builtin_strlen(name) + __builtin_strlen(tolerance) +
                                  count * longest_value);
  at = wc_impl_put_name(wc_impl_put_text(line, "[wrongcode] "), name);
  at = wc_impl_put_text(at, type & WC_IMPL_FLOAT ? " f" : type & WC_IMPL_SIGNED ? " i" : " u");
  at = wc_impl_put_decimal(at, 8 * bytes);
  if (wc_impl.sweep_depth > 0)
    at = wc_impl_put_decimal(wc_impl_put_text(at, " size="), wc_impl.sweep_size);
  if (*tolerance)
    at = wc_impl_put_text(wc_impl_put_text(at, " "), tolerance);
  at = wc_impl_put_text(at, " =");
  for (; count > 0; --count, value += bytes) {
    *at++ = ' ';
    at = wc_impl_put_value(at, value, type);
  }
  *at++ = '\n';
  fwrite(line, 1, (size_t)(at - line), stdout);
  fflush(stdout);
  __builtin_free(line);
}

// wc_output_i8(name, values, count) to wc_output_f64(name, values, count).
#define WC_IMPL_DEFINE_OUTPUT(suffix, T, kind)                                                               \
  static inline void wc_output_##suffix(const char *name, const T *values, size_t count) {                   \
    wc_impl_output(name, values, count, kind + sizeof(T));                                                   \
  }
WC_IMPL_NAMED_TYPES(WC_IMPL_DEFINE_OUTPUT)

// wc_output(name, values, count) takes the type from the pointer.
#ifdef __cplusplus
#define WC_IMPL_OVERLOAD_OUTPUT(T, kind)                                                                     \
  static inline void wc_output(const char *name, const T *values, size_t count) {                            \
    wc_impl_output(name, values, count, kind + sizeof(T));                                                   \
  }
extern "C++" {
WC_IMPL_OVERLOADED_TYPES(WC_IMPL_OVERLOAD_OUTPUT)
}
#elif defined(WC_IMPL_TYPE_AT)
#define wc_output(name, values, count) wc_impl_output((name), (values), (count), WC_IMPL_TYPE_AT(values))
#endif

#endif
