// Reuses the storage of destroyed objects: by a constructor, for bit-fields, and through the C library.
// raises no question
#include <cstdio>
#include <cstring>
#include <new>

struct Lease {
  int number = 7, returned = 0;
  ~Lease() { returned++; }
};
struct Flags {
  unsigned low : 4, high : 4;
};

int main() {
  alignas(Lease) unsigned char storage[sizeof(Lease)];
  (new (storage) Lease)->~Lease();
  Lease *again = new (storage) Lease;
  std::printf("%d\n", again->number);
  again->~Lease();
  Flags *flags = new (storage) Flags;
  flags->low = 3;
  flags->high = 4;
  std::printf("%d\n", flags->low);
  (new (storage) Lease)->~Lease();
  std::strncpy(reinterpret_cast<char *>(storage), "", sizeof storage);
  std::printf("%d\n", storage[1]);
}
