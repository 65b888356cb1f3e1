// Two functions add up at most 2 and at most 12 terms. Their loops are merged as
// identical, and the merged loop keeps the smaller bound on its trip count.
int terms[64];
void add_few(int n) {
  if (__builtin_expect(n > 2, 1))
    return;
  for (int k = 0; k < n; k++)
    terms[k] += 3 * k;
}
void add_many(int n) {
  if (__builtin_expect(n > 12, 1))
    return;
  for (int k = 0; k < n; k++)
    terms[k] += 3 * k;
}
volatile int few = 2, many = 12;
int main(void) {
  add_few(few);
  add_few(few);
  add_many(many);
  return terms[11] != 33;
}
