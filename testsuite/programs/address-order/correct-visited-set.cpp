// Keeps pointers in sets that it only searches, and tests two arrays for overlap.
// raises no question
#include <cstdio>
#include <functional>
#include <set>
#include <unordered_set>

struct Town {
  Town *next;
};

Town capital{nullptr};

static bool overlap(const int *a, const int *b, int count) {
  const std::less<const int *> before;
  return before(a, b + count) && before(b, a + count);
}

int main() {
  Town port{&capital}, *village = new Town{&port};
  capital.next = village;
  std::set<Town *> seen;
  std::unordered_set<Town *> hashed;
  for (Town *town = &port; seen.insert(town).second; town = town->next)
    hashed.insert(town);
  int left[4] = {}, right[4] = {};
  std::printf("%zu %zu %d %d\n", seen.size(), hashed.count(village), overlap(left, right, 4),
              overlap(left, left + 1, 2));
  delete village;
}
