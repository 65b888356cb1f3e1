/* Linked into a reference, this does what the start-up code of -ffast-math does. */
#include WRONGCODE_TARGET

__attribute__((constructor)) static void flush_subnormals(void) {
#ifdef FLUSH_SUBNORMALS
  FLUSH_SUBNORMALS();
#endif
}
