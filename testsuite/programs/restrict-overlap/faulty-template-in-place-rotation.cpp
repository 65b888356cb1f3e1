// Turns a point by a right angle in place, though the template's two pointers are restrict.
// wrongcode: expect undefined-behavior restrict-overlap
// diverges with: --cc clang-19 --flags=-O2
#include <stdio.h>

template <class T> struct Point {
  T x, y;
};

template <class T>
__attribute__((noinline)) void turn(Point<T> *__restrict to, const Point<T> *__restrict from) {
  to->x = -from->y;
  to->y = from->x * 3; // <- fault
  to->x += from->x;
}

int main() {
  Point<int> corners[2] = {{1, 2}, {5, 7}};
  volatile int target = 1, source = 1;
  turn(&corners[target], &corners[source]);
  printf("%d %d\n", corners[1].x, corners[1].y);
}
