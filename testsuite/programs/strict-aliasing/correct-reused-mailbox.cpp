// Passes messages of several types through one mailbox, and uses one stack slot for several types in turn.
#include <new>
#include <stdio.h>

struct Move {
  short dx, dy;
};
struct Zoom {
  double factor;
};

struct Mailbox {
  template <class T> void post(T message) { new (storage) T(message); }
  template <class T> const T &peek() const { return *std::launder(reinterpret_cast<const T *>(storage)); }
  alignas(double) unsigned char storage[8];
};

template <class T> __attribute__((noinline)) T doubled(T value) {
  T pair[2] = {value, value};
  const T *first = pair;
  return first[0] + first[1];
}

int main() {
  Mailbox box;
  box.post(Move{3, -4});
  printf("%d\n", doubled<int>(box.peek<Move>().dy));
  box.post(Zoom{1.25});
  printf("%g\n", doubled<float>(box.peek<Zoom>().factor));
  box.post(77L);
  printf("%ld\n", doubled(box.peek<long>()));
}
