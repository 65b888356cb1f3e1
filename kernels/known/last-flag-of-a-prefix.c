// Asks whether the last flag of a prefix is one of two characters. The bit test
// that replaces the comparisons also says yes to a third, with a code above 63.
int padded;
__attribute__((noinline)) void pad(void) { padded++; }
__attribute__((noinline)) void parse(const char *spec) {
  char flag = '0';
  while (*spec == '#' || *spec == 'Z')
    flag = *spec++;
  if (flag == '0' || flag == '#')
    pad();
}
const char *volatile spec = "Zd";
int main(void) {
  parse(spec);
  return padded != 0;
}
