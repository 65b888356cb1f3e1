// Seats two guests by ticket number; both arguments of one call draw a ticket.
// wrongcode: expect unspecified evaluation-order
// diverges with: --cc gcc-12 --cc clang-19 --flags=-O2
#include <stdio.h>

struct Dispenser {
  int next = 1;
  int draw() { return next++; }
};

struct Table {
  Table(int first, int second) : window(first), aisle(second) {}
  int window, aisle;
};

int main() {
  Dispenser dispenser;
  auto ticket = [&] { return 100 + dispenser.draw(); };
  const Table table(ticket(), ticket()); // <- fault
  printf("window %d, aisle %d\n", table.window, table.aisle);
}
