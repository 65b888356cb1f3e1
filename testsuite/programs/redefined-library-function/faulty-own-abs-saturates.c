// Defines abs to do more than the C library's, but the compiler knows what abs does.
// wrongcode: expect undefined-behavior redefined-library-function
#include <stdio.h>

int abs(int value) { return value < -100 ? 100 : value < 0 ? -value : value; } // <- fault

int main(void) { printf("%d\n", abs(-500)); }
