// A closure that refers to a local flag is returned inside a wrapper, and called through it.
// The compiler loses track of the flag's address, and takes the flag to be unchanged.
template <class Visit> struct Visitor {
  Visit visit;
  __attribute__((noinline)) void operator()(int value) { visit(value); }
};

template <class Visit> __attribute__((noinline)) Visitor<Visit> make_visitor(Visit visit) { return {visit}; }

int sizes[4] = {4, 8, -1, 16};

template <class Visit> void for_all_sizes(Visit &visit) {
  auto visitor = make_visitor(visit);
  for (int size : sizes)
    visitor(size);
}

__attribute__((noinline)) bool all_known() {
  bool known = true;
  auto note = [&known](int size) {
    if (size < 0)
      known = false;
  };
  for_all_sizes(note);
  return known;
}

int main() { return all_known(); }
