// Seats guests by ticket number: two dispensers in one call, then arguments whose effects commute.
#include <stdio.h>

struct Dispenser {
  int next = 1;
  int draw() { return next++; }
};

struct Table {
  int window, aisle;
};

static int bill(int first, int second) { return first + 2 * second; }

int main() {
  Dispenser red, blue;
  const Table table{red.draw(), red.draw()};
  const int mixed = bill(red.draw(), blue.draw());
  int served = 0;
  auto serve = [&](int price) {
    served++;
    return price;
  };
  const int total = bill(serve(12), serve(30));
  printf("%d %d %d %d %d\n", table.window, table.aisle, mixed, total, served);
}
