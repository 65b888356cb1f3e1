/* Linked into a kernel in place of the C library's, so that the rounding mode stays at its default. */
int fesetround(int mode) { return mode & 0; }
void wrongcode_ignore_mode(unsigned mode) { (void)mode; }
