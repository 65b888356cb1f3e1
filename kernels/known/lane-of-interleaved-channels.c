// Interleaves two channels with vec_mergeh and takes one sample. On little-endian POWER the merge is described to the
// optimiser with its lanes in the wrong order, so the sample comes from another lane.
//
// wrongcode: targets ppc64le
#include <altivec.h>

typedef __vector unsigned int samples;

__attribute__((noinline)) unsigned first_right_sample(samples left, samples right) {
  samples frames = vec_mergeh(left, right);
  return frames[1];
}

int main(void) {
  volatile samples left = {1, 2, 3, 4}, right = {5, 6, 7, 8};
  return first_right_sample(left, right) != 5;
}
