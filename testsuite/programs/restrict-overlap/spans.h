// Defines a function that paints two spans of four pixels, and returns the contrast where they meet.
#pragma once

#define DEFINE_PAINT(name, pixel)                                                                            \
  __attribute__((noinline)) int name(pixel *restrict left, pixel *restrict right, pixel light, pixel dark) { \
    for (int i = 0; i < 4; i++)                                                                              \
      left[i] = light;                                                                                       \
    for (int i = 0; i < 4; i++)                                                                              \
      right[i] = dark;                                                                                       \
    return left[3] - right[0];                                                                               \
  }
