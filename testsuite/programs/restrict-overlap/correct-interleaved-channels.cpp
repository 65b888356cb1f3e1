// Swaps the red and blue bytes of pixels: the restrict ranges interleave, but share no byte.
#include <stdio.h>

struct Image {
  unsigned char bytes[12];

  __attribute__((noinline)) static void swap_channels(unsigned char *__restrict red,
                                                      unsigned char *__restrict blue, int pixels) {
    auto swap_at = [&](int offset) {
      const unsigned char kept = red[offset];
      red[offset] = blue[offset];
      blue[offset] = kept;
    };
    for (int i = 0; i < pixels; i++)
      swap_at(3 * i);
  }
};

int main() {
  Image image = {{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}};
  Image::swap_channels(image.bytes, image.bytes + 2, 4);
  for (unsigned char byte : image.bytes)
    printf("%d\n", byte);
}
