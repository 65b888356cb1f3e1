// Finds the greatest of 22 floats with fmaxf.
// When it optimises for size, the vectoriser skips the elements after the last whole vector.
#include <math.h>

__attribute__((noinline)) float peak(const float *level) {
  float top = 0;
  for (int i = 0; i < 22; i++)
    top = fmaxf(top, level[i]);
  return top;
}

int main(void) {
  static float level[22];
  for (volatile int i = 0; i < 22; i++)
    level[i] = (float)i;
  return peak(level) != 21;
}
