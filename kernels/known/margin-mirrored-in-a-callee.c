// Mirrors the last pixels of each row into the margin after it. The caller does
// not see that the loop writes to its array, and keeps the old values.
__attribute__((noinline)) static void mirror(int *image, int width, int rows, int margin) {
  for (int r = 0; r < rows; r++)
    for (int k = 0; k < margin; k++)
      image[r * width + width + k] = image[r * width + width - 1 - k];
}
volatile int one = 1, two = 2;
int main(void) {
  int image[4] = {7, 8, 9, 10};
  mirror(image, one, two, one);
  return image[2] != 7;
}
