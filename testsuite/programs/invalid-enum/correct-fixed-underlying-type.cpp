// Checks an opcode once it is in an enumeration, which has every value of its underlying type.
// agrees with: --cc clang-19 --flags="-O2 -fstrict-enums"
#include <stdio.h>

enum Opcode : unsigned char { Load, Store, Add, Halt };

__attribute__((noinline)) bool is_known(const Opcode &opcode) { return opcode <= Halt; }

int main() {
  volatile int byte = 9;
  puts(is_known(static_cast<Opcode>(byte)) ? "known" : "unknown");
}
