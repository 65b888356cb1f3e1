// Asks whether a tagged value is false. The union's bool is read whatever the tag
// says, and the byte of another member is then used as if it were 0 or 1.
struct Value {
  enum Kind { none, flag, letter } kind;
  union {
    bool b;
    unsigned char c;
  };
};
static bool truthy(Value v) {
  if (v.kind == Value::none)
    return false;
  if (v.kind == Value::flag)
    return v.b;
  return true;
}
__attribute__((noinline)) bool falsy(const Value &v) { return !truthy(v); }
volatile unsigned char input = 'f';
int main() {
  Value v;
  v.kind = Value::letter;
  v.c = input;
  volatile int answer = falsy(v);
  return answer != 0;
}
