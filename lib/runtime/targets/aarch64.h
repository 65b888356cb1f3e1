/* Linux lists AArch64's features in the auxiliary vector. */
#ifdef WRONGCODE_PROBE
#include <sys/auxv.h>
#include <sys/prctl.h>

static const struct {
  const char *name, *macro;
  unsigned long entry, bit;
} table[] = {
    {"neon", "__ARM_NEON", AT_HWCAP, 1},
    {"aes", "__ARM_FEATURE_AES", AT_HWCAP, 3},
    {"sha2", "__ARM_FEATURE_SHA2", AT_HWCAP, 6},
    {"crc", "__ARM_FEATURE_CRC32", AT_HWCAP, 7},
    {"lse", "__ARM_FEATURE_ATOMICS", AT_HWCAP, 8},
    {"fp16", "__ARM_FEATURE_FP16_VECTOR_ARITHMETIC", AT_HWCAP, 10},
    {"rdma", "__ARM_FEATURE_QRDMX", AT_HWCAP, 12},
    {"fcma", "__ARM_FEATURE_COMPLEX", AT_HWCAP, 14},
    {"sha3", "__ARM_FEATURE_SHA3", AT_HWCAP, 17},
    {"dotprod", "__ARM_FEATURE_DOTPROD", AT_HWCAP, 20},
    {"sve", "__ARM_FEATURE_SVE", AT_HWCAP, 22},
    {"fp16fml", "__ARM_FEATURE_FP16_FML", AT_HWCAP, 23},
    {"sve2", "__ARM_FEATURE_SVE2", AT_HWCAP2, 1},
    {"i8mm", "__ARM_FEATURE_MATMUL_INT8", AT_HWCAP2, 13},
    {"bf16", "__ARM_FEATURE_BF16_VECTOR_ARITHMETIC", AT_HWCAP2, 14},
    {"sme", "__ARM_FEATURE_SME", AT_HWCAP2, 23},
    {"cssc", "__ARM_FEATURE_CSSC", AT_HWCAP2, 34},
    {"sve2p1", "__ARM_FEATURE_SVE2p1", AT_HWCAP2, 36},
    {"mops", "__ARM_FEATURE_MOPS", AT_HWCAP2, 43},
};

static void probe(void) {
  const int length = prctl(PR_SVE_GET_VL);
  unsigned i;
  for (i = 0; i < sizeof table / sizeof *table; i++)
    feature(table[i].name, table[i].macro, getauxval(table[i].entry) >> table[i].bit & 1);
  if (length > 0)
    printf("vector-bits %d\n", 8 * (length & PR_SVE_VL_LEN_MASK));
}
#endif

#ifdef WRONGCODE_ILLEGAL_INSTRUCTION
static int may_be_an_extension(const unsigned char *code) { return code[2] != 0 || code[3] != 0; /* udf */ }
#endif

#define FLUSH_SUBNORMALS() __asm__ volatile("msr fpcr, %0" : : "r"(1ul << 24))
