// Reads two digits of a text; the `pure` function moves the cursor, in a helper.
// wrongcode: expect undefined-behavior false-function-attribute
// diverges with: --cc clang-19 --flags=-O2
#include <stdio.h>

#define PURE __attribute__((pure, noinline))

struct lexer {
  const char *text;
  int position;
};

static void advance(struct lexer *lexer) {
  lexer->position++; // <- fault
}

PURE int next_digit(struct lexer *lexer) {
  const int digit = lexer->text[lexer->position] - '0';
  advance(lexer);
  return digit;
}

int main(void) {
  struct lexer lexer = {"47", 0};
  const int tens = next_digit(&lexer);
  const int ones = next_digit(&lexer);
  printf("%d\n", 10 * tens + ones);
  return 0;
}
