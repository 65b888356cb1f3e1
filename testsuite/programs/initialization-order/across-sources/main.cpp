// Initialises a global from one in another source, which is initialised later unless the optimiser folds it.
// wrongcode: expect undefined-behavior initialization-order
// diverges with: --cc clang-19 --flags=-O2
#include <stdio.h>

extern int page_width;

int column_width = page_width / 2; // <- fault

int main() { printf("%d\n", column_width); }
