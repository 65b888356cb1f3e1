/* Linux lists IBM Z's features in the auxiliary vector. Each machine is known by the vector facility that it brought. */
#ifdef WRONGCODE_PROBE
#include <sys/auxv.h>

static const struct {
  const char *name, *macro;
  unsigned long entry, bit;
} table[] = {
    {"vx", "__VX__", AT_HWCAP, 11},
    {"vxe", "__ARCH__>=12", AT_HWCAP, 13},
    {"vxe2", "__ARCH__>=13", AT_HWCAP, 15},
    {"vxpde2", "__ARCH__>=14", AT_HWCAP, 19},
};

static void probe(void) {
  unsigned i;
  for (i = 0; i < sizeof table / sizeof *table; i++)
    feature(table[i].name, table[i].macro, getauxval(table[i].entry) >> table[i].bit & 1);
}
#endif

#ifdef WRONGCODE_ILLEGAL_INSTRUCTION
static int may_be_an_extension(const unsigned char *code) {
  return code[0] != 0; /* GCC traps by jumping into the middle of that jump */
}
#endif
