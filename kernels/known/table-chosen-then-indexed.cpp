// Indexes one of two arrays, chosen by a conditional expression. The front end
// copies the index into both arms, but makes the call in it in only one.
int narrow[4] = {10, 11, 12, 13}, wide[4] = {20, 21, 22, 23};
unsigned cursor;
volatile int calls;
__attribute__((noinline)) unsigned advance() {
  calls = calls + 1;
  return 2;
}
__attribute__((noinline)) int next_width(bool is_wide) {
  return (is_wide ? wide : narrow)[(cursor += advance()) % 4];
}
volatile bool is_wide = false;
int main() {
  int width = next_width(is_wide);
  return calls != 1 || width != 12;
}
