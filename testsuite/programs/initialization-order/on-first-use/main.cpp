// Initialises a global from a function in another source, which initialises its value on first use.
#include <stdio.h>

int page_width();

int column_width = page_width() / 2;

int main() { printf("%d\n", column_width); }
