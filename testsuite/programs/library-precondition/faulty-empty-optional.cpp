// Dereferences an optional that has been reset.
// wrongcode: expect undefined-behavior library-precondition
#include <optional>
#include <stdio.h>

int main() {
  std::optional<int> port = 8080;
  port.reset();
  printf("%d\n", *port); // <- fault
}
