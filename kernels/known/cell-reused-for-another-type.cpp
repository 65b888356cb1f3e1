// One cell holds a long, then a long long, then a long of the same value, each made by placement new.
// The last store is dropped because it changes no bits, and the first long is then taken to be still there.
//
// wrongcode: flags -std=c++17
#include <new>

alignas(long long) unsigned char cell[sizeof(long long)];
void *volatile place = cell;

__attribute__((noinline)) long convert(void *first, void *second, void *third) {
  long *ticks = new (first) long(25);
  new (second) long long(4096);
  long carried = *std::launder(static_cast<long long *>(third));
  new (third) long(carried);
  return *std::launder(ticks);
}

int main() { return convert(place, place, place) != 4096; }
