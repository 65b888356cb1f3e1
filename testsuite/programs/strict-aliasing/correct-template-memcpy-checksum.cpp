// Checksums a packet header through a templated view that copies out each word, and again byte by byte.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct Header {
  uint32_t source, destination;
};

template <class Word> struct View {
  template <class T>
  explicit View(const T *object) : bytes(reinterpret_cast<const unsigned char *>(object)) {}
  Word operator[](int i) const {
    Word word;
    memcpy(&word, bytes + i * sizeof word, sizeof word);
    return word;
  }
  const unsigned char *bytes;
};

int main() {
  Header header = {0x0a000001, 0x0a000002};
  const View<uint16_t> view(&header);
  header.destination = 0xc0a80101;
  unsigned byte_sum = 0;
  for (size_t i = 0; i < sizeof header; i++)
    byte_sum += view.bytes[i];
  reinterpret_cast<char *>(&header)[0] = 9;
  printf("%d %u %x\n", view[0] + view[1] + view[2] + view[3], byte_sum, header.source);
}
