// Two running totals are stored in turn to the same place, so the second must remain.
// The vectoriser moves both stores out of the loop, in the wrong order.
int debits[64], credits[64], published;
volatile int count = 64;

__attribute__((noinline)) void publish(int *status, const int *debit, const int *credit, int n) {
  int earned = 0, owed = 0;
  for (int i = 0; i < n; i++) {
    owed += debit[i];
    *status = owed;
    earned += credit[i];
    *status = earned;
  }
}

int main(void) {
  for (volatile int i = 0; i < 64; i = i + 1) {
    debits[i] = i;
    credits[i] = 1000 + i;
  }
  publish(&published, debits, credits, count);
  return published != 66016;
}
