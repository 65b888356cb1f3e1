// Checksums a packet header through a templated view, which reads its 32-bit fields as 16-bit words.
// wrongcode: expect undefined-behavior strict-aliasing
// diverges with: --cc gcc-12 --flags=-O2
#include <stdint.h>
#include <stdio.h>

struct Header {
  uint32_t source, destination;
};

template <class Word> struct View {
  template <class T> explicit View(const T *object) : words(reinterpret_cast<const Word *>(object)) {}
  Word operator[](int i) const {
    return words[i]; // <- fault
  }
  const Word *words;
};

__attribute__((noinline)) unsigned checksum_for(Header *header, View<uint16_t> view, uint32_t gateway) {
  const uint32_t original = header->destination;
  header->destination = gateway;
  const unsigned sum = view[0] + view[1] + view[2] + view[3];
  header->destination = original;
  return sum;
}

int main() {
  Header header = {0x0a000001, 0x0a000002};
  printf("%u\n", checksum_for(&header, View<uint16_t>(&header), 0xc0a80101));
}
