// Includes the target's intrinsics, for the intrinsics.c of each family.
#ifndef KERNELS_INTRINSICS_H
#define KERNELS_INTRINSICS_H

// <immintrin.h> declares every x86 extension, and takes longer to parse than a kernel takes to build. On
// the compiler versions where that is known to work, an AVX2 build reads only the parts that it needs. A
// kernel of your own should simply include <immintrin.h>.
#if defined(__AVX2__) && !defined(__AVX512F__) &&                                                            \
    ((__clang_major__ >= 14 && __clang_major__ <= 22) || __GNUC__ == 11 || __GNUC__ == 12)
#define __IMMINTRIN_H         // Clang's parts refuse to be included without this
#define _IMMINTRIN_H_INCLUDED // and GCC's without this
#include <smmintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>
#elif defined(__AVX2__)
#include <immintrin.h>
#elif defined(__ARM_FEATURE_SVE)
#include <arm_sve.h>
#elif defined(__ARM_NEON)
#include <arm_neon.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__VSX__)
#include <altivec.h>
#define VECTOR_FACILITY
#elif defined(__VEC__) &&                                                                                    \
    __ARCH__ >= 12 // IBM z14 with -mzvector, which spells these intrinsics as POWER does
#include <vecintrin.h>
#define VECTOR_FACILITY
#endif

#endif
