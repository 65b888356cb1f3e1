// Tests a file's kind by comparing addresses that come from one evaluation of a literal, then by strcmp.
#include <stdio.h>
#include <string.h>

static const char *const text_kind = ".txt";
static const char *const image_kind = ".png";

template <class T> __attribute__((noinline)) bool equal(T a, T b) { return a == b; }

static const char *kind_of(const char *name) {
  return strcmp(strrchr(name, '.'), ".txt") == 0 ? text_kind : image_kind;
}

int main() {
  printf("%d %d\n", equal(kind_of("notes.txt"), text_kind), equal(kind_of("map.png"), text_kind));
}
