/* Prints the features of the CPU that it finds itself on, real or emulated, each with the macro that a
   compiler defines when it may use that feature. */
#include <stdio.h>

static void feature(const char *name, const char *macro, int present) {
  printf("feature %s %s %d\n", name, macro, present != 0);
}

#if defined(__x86_64__)
#include <cpuid.h>

enum { A, B, C, D };
/* The register state that the operating system must save for a feature to be usable. */
enum { ANY = 0, YMM = 0x6, ZMM = 0xe6, TILES = 0x60000, APX = 0x80000 };

static const struct {
  const char *name, *macro;
  unsigned leaf, subleaf, word, bit, state;
} table[] = {
    {"sse2", "__SSE2__", 1, 0, D, 26, ANY},
    {"sse3", "__SSE3__", 1, 0, C, 0, ANY},
    {"ssse3", "__SSSE3__", 1, 0, C, 9, ANY},
    {"sse4.1", "__SSE4_1__", 1, 0, C, 19, ANY},
    {"sse4.2", "__SSE4_2__", 1, 0, C, 20, ANY},
    {"popcnt", "__POPCNT__", 1, 0, C, 23, ANY},
    {"avx", "__AVX__", 1, 0, C, 28, YMM},
    {"avx2", "__AVX2__", 7, 0, B, 5, YMM},
    {"fma", "__FMA__", 1, 0, C, 12, YMM},
    {"f16c", "__F16C__", 1, 0, C, 29, YMM},
    {"bmi", "__BMI__", 7, 0, B, 3, ANY},
    {"bmi2", "__BMI2__", 7, 0, B, 8, ANY},
    {"lzcnt", "__LZCNT__", 0x80000001, 0, C, 5, ANY},
    {"movbe", "__MOVBE__", 1, 0, C, 22, ANY},
    {"avx512f", "__AVX512F__", 7, 0, B, 16, ZMM},
    {"avx512vl", "__AVX512VL__", 7, 0, B, 31, ZMM},
    {"avx512bw", "__AVX512BW__", 7, 0, B, 30, ZMM},
    {"avx512dq", "__AVX512DQ__", 7, 0, B, 17, ZMM},
    {"avx512cd", "__AVX512CD__", 7, 0, B, 28, ZMM},
    {"avx512er", "__AVX512ER__", 7, 0, B, 27, ZMM},
    {"avx512ifma", "__AVX512IFMA__", 7, 0, B, 21, ZMM},
    {"avx512vbmi", "__AVX512VBMI__", 7, 0, C, 1, ZMM},
    {"avx512vbmi2", "__AVX512VBMI2__", 7, 0, C, 6, ZMM},
    {"avx512vnni", "__AVX512VNNI__", 7, 0, C, 11, ZMM},
    {"avx512bitalg", "__AVX512BITALG__", 7, 0, C, 12, ZMM},
    {"avx512vpopcntdq", "__AVX512VPOPCNTDQ__", 7, 0, C, 14, ZMM},
    {"avx512bf16", "__AVX512BF16__", 7, 1, A, 5, ZMM},
    {"avx512fp16", "__AVX512FP16__", 7, 0, D, 23, ZMM},
    {"avx10.1", "__AVX10_1__", 7, 1, D, 19, ZMM},
    {"avxvnni", "__AVXVNNI__", 7, 1, A, 4, YMM},
    {"avxifma", "__AVXIFMA__", 7, 1, A, 23, YMM},
    {"avxvnniint8", "__AVXVNNIINT8__", 7, 1, D, 4, YMM},
    {"avxvnniint16", "__AVXVNNIINT16__", 7, 1, D, 10, YMM},
    {"avxneconvert", "__AVXNECONVERT__", 7, 1, D, 5, YMM},
    {"apxf", "__APX_F__", 7, 1, D, 21, APX},
    {"amx-tile", "__AMX_TILE__", 7, 0, D, 24, TILES},
    {"gfni", "__GFNI__", 7, 0, C, 8, ANY},
    {"adx", "__ADX__", 7, 0, B, 19, ANY},
    {"aes", "__AES__", 1, 0, C, 25, ANY},
    {"vaes", "__VAES__", 7, 0, C, 9, YMM},
    {"pclmul", "__PCLMUL__", 1, 0, C, 1, ANY},
    {"vpclmulqdq", "__VPCLMULQDQ__", 7, 0, C, 10, YMM},
    {"sha", "__SHA__", 7, 0, B, 29, ANY},
    {"sse4a", "__SSE4A__", 0x80000001, 0, C, 6, ANY},
    {"xop", "__XOP__", 0x80000001, 0, C, 11, YMM},
    {"fma4", "__FMA4__", 0x80000001, 0, C, 16, YMM},
    {"tbm", "__TBM__", 0x80000001, 0, C, 21, ANY},
};

static unsigned cpuid_bit(unsigned leaf, unsigned subleaf, unsigned word, unsigned bit) {
  unsigned words[4] = {0};
  __get_cpuid_count(leaf, subleaf, &words[A], &words[B], &words[C], &words[D]);
  return words[word] >> bit & 1;
}

static void probe(void) {
  unsigned saved = 0, high = 0, i;
  if (cpuid_bit(1, 0, C, 27))
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(high) : "c"(0));
  for (i = 0; i < sizeof table / sizeof *table; i++)
    feature(table[i].name, table[i].macro,
            cpuid_bit(table[i].leaf, table[i].subleaf, table[i].word, table[i].bit) &&
                (saved & table[i].state) == table[i].state);
}

#elif defined(__aarch64__)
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

#elif defined(__riscv)
#include <setjmp.h>
#include <signal.h>

static sigjmp_buf illegal;

static void on_illegal(int signal_number) { siglongjmp(illegal, signal_number); }

/* Older kernels and emulators do not list these features, so each is tried. The instructions are given
   as numbers, for the assembler only knows those of the -march that this is built for. */
#define TRY(name, macro, instruction)                                                                        \
  if (sigsetjmp(illegal, 1) == 0) {                                                                          \
    __asm__ volatile(".word " #instruction ::: "t0", "ft0");                                                 \
    feature(name, macro, 1);                                                                                 \
  } else                                                                                                     \
    feature(name, macro, 0)

static void probe(void) {
  signal(SIGILL, on_illegal);
  TRY("zba", "__riscv_zba", 0x2052a2b3);       /* sh1add t0, t0, t0 */
  TRY("zbb", "__riscv_zbb", 0x4052f2b3);       /* andn t0, t0, t0 */
  TRY("zbs", "__riscv_zbs", 0x285292b3);       /* bset t0, t0, t0 */
  TRY("zicond", "__riscv_zicond", 0x0e52d2b3); /* czero.eqz t0, t0, t0 */
  TRY("zfh", "__riscv_zfh", 0x04000053);       /* fadd.h ft0, ft0, ft0 */
  TRY("v", "__riscv_vector", 0x0c0072d7);      /* vsetvli t0, zero, e8, m1, ta, ma */
  if (sigsetjmp(illegal, 1) == 0) {
    unsigned long bytes = 0;
    __asm__ volatile("csrr %0, 0xc22" : "=r"(bytes)); /* vlenb */
    printf("vector-bits %lu\n", 8 * bytes);
  }
}

#else
static void probe(void) { feature("base", "-", 1); }
#endif

int main(void) {
  probe();
  puts("probe done");
  return 0;
}
