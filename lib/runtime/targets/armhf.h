/* Linux lists Arm's features in the auxiliary vector. */
#ifdef WRONGCODE_PROBE
#include <sys/auxv.h>

static const struct {
  const char *name, *macro;
  unsigned long entry, bit;
} table[] = {
    {"neon", "__ARM_NEON", AT_HWCAP, 12},
    {"vfpv4", "__ARM_FEATURE_FMA", AT_HWCAP, 16},
    {"idiv", "__ARM_FEATURE_IDIV", AT_HWCAP, 18},
    {"fp16", "__ARM_FEATURE_FP16_VECTOR_ARITHMETIC", AT_HWCAP, 23},
    {"dotprod", "__ARM_FEATURE_DOTPROD", AT_HWCAP, 24},
    {"aes", "__ARM_FEATURE_AES", AT_HWCAP2, 0},
    {"sha2", "__ARM_FEATURE_SHA2", AT_HWCAP2, 3},
    {"crc", "__ARM_FEATURE_CRC32", AT_HWCAP2, 4},
};

static void probe(void) {
  unsigned i;
  for (i = 0; i < sizeof table / sizeof *table; i++)
    feature(table[i].name, table[i].macro, getauxval(table[i].entry) >> table[i].bit & 1);
}
#endif

#ifdef WRONGCODE_ILLEGAL_INSTRUCTION
static int may_be_an_extension(const unsigned char *code) {
  const int is_thumb_udf = code[1] == 0xde;
  const int is_arm_udf = code[3] == 0xe7 && code[2] >> 4 == 15 && code[0] >> 4 == 15;
  return !is_thumb_udf && !is_arm_udf;
}
#endif

#define FLUSH_SUBNORMALS() __asm__ volatile("vmsr fpscr, %0" : : "r"(1u << 24))
