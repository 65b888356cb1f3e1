// A matrix product in tiles: each update of a tile is an OpenMP task that holds a target region.
//
// Deliberately wrong: without `depend`, two updates of one tile may run at once, and one of them is lost.
// That is rare on an idle machine, so look for it with --stress. The fix is in blocked-product.c.
//
// wrongcode: expect undefined-behavior data-race
// wrongcode: repeat 20
// wrongcode: flags -fopenmp
// wrongcode: targets host
#include <wrongcode/kernel.h>

enum { kEdge = 24, kBlocks = 3, kBlock = kEdge * kEdge, kAll = kBlock * kBlocks * kBlocks };

static void update(uint32_t *sum, const uint32_t *a, const uint32_t *b) {
#pragma omp target map(to : a[ : kBlock], b[ : kBlock]) map(tofrom : sum[ : kBlock])
  for (int at = 0; at < kBlock * kEdge; ++at) {
    const int row = at / kBlock, inner = at / kEdge % kEdge, column = at % kEdge;
    sum[row * kEdge + column] += a[row * kEdge + inner] * b[inner * kEdge + column];
  }
}

int main(void) {
  static uint32_t a[kAll], b[kAll], product[kAll];
  wc_fill_u32(a, kAll);
  wc_fill_u32(b, kAll);
#pragma omp parallel num_threads(4)
#pragma omp single
  for (int block = 0; block < kBlocks * kBlocks; ++block)
    for (int inner = 0; inner < kBlocks; ++inner) {
      uint32_t *sum = product + block * kBlock;
#pragma omp task
      update(sum, a + (block / kBlocks * kBlocks + inner) * kBlock,
             b + (inner * kBlocks + block % kBlocks) * kBlock);
    }
  wc_output_u32("product", product, kAll);
  return 0;
}
