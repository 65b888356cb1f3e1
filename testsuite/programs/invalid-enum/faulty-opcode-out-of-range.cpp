// Checks an opcode only once it is in an enumeration whose values need two bits.
// wrongcode: expect undefined-behavior invalid-enum
// diverges with: --cc clang-19 --flags="-O2 -fstrict-enums"
#include <stdio.h>

enum Opcode { Load, Store, Add, Halt };

__attribute__((noinline)) bool is_known(const Opcode &opcode) {
  return opcode <= Halt; // <- fault
}

int main() {
  volatile int byte = 9;
  puts(is_known(static_cast<Opcode>(byte)) ? "known" : "unknown");
}
