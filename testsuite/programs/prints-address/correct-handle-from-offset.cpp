// Lists open documents by a handle, which is the distance between two addresses in one array.
#include <stdint.h>
#include <stdio.h>

struct Document {
  const char *title;
  uintptr_t address() const { return reinterpret_cast<uintptr_t>(this); }
};

int main() {
  const Document documents[] = {{"agenda"}, {"minutes"}};
  for (const Document &document : documents)
    printf("%s #%#zx\n", document.title, static_cast<size_t>(document.address() - documents[0].address()));
}
