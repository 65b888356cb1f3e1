// Looks ahead in a text; the `pure` function reads changing memory, but moves only a copy of the cursor.
#include <stdio.h>

#define PURE __attribute__((pure, noinline))

struct lexer {
  const char *text;
  int position;
};

static void advance(struct lexer *lexer) { lexer->position++; }

PURE int digit_ahead(const struct lexer *lexer) {
  struct lexer copy = *lexer;
  advance(&copy);
  return copy.text[copy.position] - '0';
}

int main(void) {
  struct lexer lexer = {"472", 0};
  const int tens = digit_ahead(&lexer);
  advance(&lexer);
  printf("%d\n", 10 * tens + digit_ahead(&lexer));
  return 0;
}
