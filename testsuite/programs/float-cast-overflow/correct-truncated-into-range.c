// Scales a sample to 32 bits; full scale is above INT_MAX, but fits once its fraction is dropped.
#include <stdio.h>

static int quantise(double sample) { return (int)(sample * 2147483647.5); }

int main(void) { printf("%d %d\n", quantise(-1), quantise(1)); }
