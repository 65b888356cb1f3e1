/* RISC-V's features are tried, and its vector instructions decoded. */
#ifdef WRONGCODE_PROBE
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
#endif

#ifdef WRONGCODE_ILLEGAL_INSTRUCTION
#define BIT(n) (1ULL << (n))
#define BITS(first, last) (BIT(last) - BIT(first) + BIT(last))

enum { OPFVV = 1, OPMVV = 2, OPFVF = 5, OPMVX = 6, OPCFG = 7 };

/* Whether V 1.0 defines the operation. Zvbb and others use the codes that it leaves free. */
static int is_base_vector_operation(unsigned category, unsigned funct6, unsigned vs1) {
  const unsigned long long integer =
      BIT(0) | BITS(2, 7) | BITS(9, 12) | BITS(14, 19) | BITS(23, 35) | BIT(37) | BITS(39, 49);
  const unsigned long long mask_and_multiply = BITS(0, 11) | BITS(14, 16) | BIT(20) | BITS(23, 39) | BIT(41) |
                                               BIT(43) | BIT(45) | BITS(47, 56) | BITS(58, 63);
  const unsigned long long floating = BITS(0, 10) | BITS(14, 16) | BIT(19) | BITS(23, 25) | BITS(27, 29) |
                                      BITS(31, 33) | BIT(36) | BITS(39, 52) | BIT(54) | BIT(56) |
                                      BITS(60, 63);
  if (category == OPCFG)
    return 1;
  if (category == OPMVV || category == OPMVX) /* 18: extensions to wider integers */
    return funct6 == 18 ? vs1 >= 2 && vs1 <= 7 : mask_and_multiply >> funct6 & 1;
  if (category == OPFVV || category == OPFVF) /* 18: conversions, of which two are for bfloat16 */
    return funct6 == 18 ? vs1 != 13 && vs1 != 29 : floating >> funct6 & 1;
  return integer >> funct6 & 1;
}

/* A vector instruction also traps on a CPU that has it: for a misaligned or overlapping register group, or a
   wrong vtype. The instructions here are numbers, for this file is built without V. */
static int is_supported_vector_instruction(const unsigned char *code) {
  const unsigned opcode = code[0] & 0x7f, funct3 = code[1] >> 4 & 7;
  unsigned long vtype;
  if (opcode == 0x07 || opcode == 0x27) {
    /* A scalar load or store, or a reserved width. */
    if ((funct3 != 0 && funct3 < 5) || (code[3] & 0x10) != 0)
      return 0;
  } else if (opcode != 0x57 ||
             !is_base_vector_operation(funct3, code[3] >> 2, (code[2] & 15) << 1 | code[1] >> 7)) {
    return 0;
  }
  signal(SIGILL, report_unknown_instruction);
  __asm__ volatile("csrr %0, 0xc21" : "=r"(vtype));
  /* vsetvli t0, zero, e64, m1, ta, ma; vfadd.vv v8, v8, v8 */
  __asm__ volatile(".word 0x0d8072d7, 0x02841457" ::: "t0");
  /* On elements under 32 bits, floating point needs Zvfh. The same with e16. */
  if (opcode == 0x57 && (funct3 == OPFVV || funct3 == OPFVF) && (long)vtype >= 0 && (vtype >> 3 & 7) < 2)
    __asm__ volatile(".word 0x0c8072d7, 0x02841457" ::: "t0");
  return 1;
}

static int may_be_an_extension(const unsigned char *code) {
  if (is_supported_vector_instruction(code))
    return 0;
  return (code[0] != 0 || code[1] != 0) && memcmp(code, "\x73\x10\x00\xc0", 4) != 0; /* unimp */
}
#endif
