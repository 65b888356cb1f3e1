// Autocorrelation: two restrict pointers read the same samples, and a third writes just behind them.
#include <stdio.h>

template <class T>
__attribute__((noinline)) void correlate(T *__restrict result, T *__restrict a, T *__restrict b, int count) {
  *result = 0;
  for (int i = 0; i < count; i++)
    *result += a[i] * b[i];
}

int main() {
  int record[9] = {3, -1, 4, -1, 5, -9};
  for (int lag = 0; lag < 3; lag++)
    correlate(record + 6 + lag, record, record + lag, 6 - lag);
  printf("%d %d %d\n", record[6], record[7], record[8]);
}
