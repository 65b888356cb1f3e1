// Decodes a record; a macro advances the same cursor in two arguments of one call.
// wrongcode: expect undefined-behavior unsequenced-modification
// diverges with: --cc gcc-12 --cc clang-19 --flags=-O2
#include <stdio.h>

#define NEXT(reader) ((reader).bytes[(reader).at++])

struct reader {
  const unsigned char *bytes;
  int at;
};

static int big_endian(int high, int low) { return high << 8 | low; }

int main(void) {
  static const unsigned char record[] = {0x12, 0x34, 0x56};
  struct reader reader = {record, 0};
  const int port = big_endian(NEXT(reader), NEXT(reader)); // <- fault
  printf("%04x, %d read\n", port, reader.at);
  return 0;
}
