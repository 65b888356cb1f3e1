// Gives a default for an optional that has been reset.
#include <optional>
#include <stdio.h>

int main() {
  std::optional<int> port = 8080;
  port.reset();
  printf("%d\n", port ? *port : 80);
}
