// Stores to a fixed row alternate with updates of a row that is chosen at run time, and may be the same.
// The vectoriser moves the stores past an update of the same element.
int grid[4][6];
volatile int first_row = 0;

__attribute__((noinline)) void stamp(int row) {
  grid[0][3] = 7;
  grid[row + 1][0] += 20;
  grid[0][4] = 7;
  grid[row + 1][1] += 20;
  grid[0][1] = 7;
  grid[row][0] += 20;
  grid[0][2] = 7;
  grid[row][1] += 20;
}

int main(void) {
  stamp(first_row);
  return grid[0][0] != 20 || grid[0][1] != 27 || grid[0][2] != 7 || grid[0][3] != 7 || grid[0][4] != 7;
}
