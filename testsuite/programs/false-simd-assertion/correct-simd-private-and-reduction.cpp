// Discounts prices in place; all that iterations share is a reduction, a private and a linear variable.
// wrongcode: flags -fopenmp-simd
#include <stdio.h>

static void take_tenth(int &price) { price -= price / 10; }

template <class Price> __attribute__((noinline)) Price discount(Price *out, const Price *in, int count) {
  Price total = 0, kept;
  int slot = 0;
#pragma omp simd reduction(+ : total) private(kept) linear(slot : 1)
  for (int i = 0; i < count; i++) {
    Price price = in[i];
    take_tenth(price);
    kept = price;
    out[slot] = kept;
    total += kept;
    slot++;
  }
  return total;
}

int main() {
  int prices[40];
  for (int i = 0; i < 40; i++)
    prices[i] = 100 + 7 * i;
  for (int round = 0; round < 2; round++)
    printf("%d\n", discount(prices, prices, 40));
}
