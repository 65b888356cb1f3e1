/* x86 says what it has through CPUID. */
#ifdef WRONGCODE_PROBE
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
#endif

#ifdef WRONGCODE_ILLEGAL_INSTRUCTION
static int may_be_an_extension(const unsigned char *code) {
  while (*code == 0x66 || *code == 0x67 || *code == 0xf2 || *code == 0xf3 || (*code & 0xf0) == 0x40)
    code++;
  if (code[0] == 0x0f)
    return code[1] != 0x0b && code[1] != 0xb9 && code[1] != 0xff; /* ud2, ud1, ud0 */
  return *code == 0xc4 || *code == 0xc5 || *code == 0x62 || *code == 0x8f ||
         *code == 0xd5; /* VEX, EVEX, XOP, REX2 */
}
#endif

#define FLUSH_SUBNORMALS()                                                                                   \
  do {                                                                                                       \
    unsigned mode = 0;                                                                                       \
    __asm__ volatile("stmxcsr %0" : "=m"(mode));                                                             \
    mode |= 0x8040;                                                                                          \
    __asm__ volatile("ldmxcsr %0" : : "m"(mode));                                                            \
  } while (0)
