/* Linux lists POWER's features in the auxiliary vector. */
#ifdef WRONGCODE_PROBE
#include <sys/auxv.h>

static const struct {
  const char *name, *macro;
  unsigned long entry, bit;
} table[] = {
    {"altivec", "__ALTIVEC__", AT_HWCAP, 28}, {"vsx", "__VSX__", AT_HWCAP, 7},
    {"power8", "_ARCH_PWR8", AT_HWCAP2, 31},  {"crypto", "__CRYPTO__", AT_HWCAP2, 25},
    {"power9", "_ARCH_PWR9", AT_HWCAP2, 23},  {"power10", "_ARCH_PWR10", AT_HWCAP2, 18},
    {"mma", "__MMA__", AT_HWCAP2, 17},
};

static void probe(void) {
  unsigned i;
  for (i = 0; i < sizeof table / sizeof *table; i++)
    feature(table[i].name, table[i].macro, getauxval(table[i].entry) >> table[i].bit & 1);
}
#endif

#ifdef WRONGCODE_ILLEGAL_INSTRUCTION
static int may_be_an_extension(const unsigned char *code) {
  return code[3] >> 2 != 0; /* the primary opcode 0 stays illegal */
}
#endif
