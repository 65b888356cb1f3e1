#include "triage/inquiry.h"

namespace wrongcode {

std::string usualMend(std::string_view kind) {
  static const std::map<std::string_view, std::string_view> mends = {
      {"strict-aliasing",
       "Copy the bytes with memcpy, or use std::bit_cast, instead of casting the pointer."},
      {"restrict-overlap",
       "Drop restrict (in IR, noalias), or keep the memory that is written apart from the rest."},
      {"false-simd-assertion",
       "Remove the pragma, or give omp simd a safelen that is no more than the distance."},
      {"false-function-attribute",
       "Remove the attribute; a function that only reads memory may be pure, but not const."},
      {"false-assumption", "Test the condition instead of assuming it."},
      {"false-dereferenceable", "Give dereferenceable no more bytes than every caller passes, or drop it."},
      {"divergent-barrier", "Have every thread of the block, or of the mask, reach the barrier."},
      {"inactive-lanes",
       "Give the load a default with other=, or discard those lanes with tl.where or a masked store."},
      {"misaligned-access",
       "Align the memory (aligned_alloc, alignas), or copy from it with memcpy or an unaligned load."},
      {"inline-asm-constraints",
       R"(Declare what the assembly does: "+" for what it changes, "=&" for an early output, "memory" or an "m" operand.)"},
      {"infinite-loop", "Bound the loop, so that it ends for every input."},
      {"indeterminate-after-longjmp", "Declare the variable volatile."},
      {"uninitialized-read", "Set the value before it is read: initialise the variable or member, return a "
                             "value on every path, or give "
                             "the masked load a default."},
      {"unsequenced-modification", "Split the expression into statements."},
      {"odr", "Keep one definition, in a header that all sources include with the same macros; or make each "
              "one static."},
      {"const-modification", "Do not define the object as const, or write to a copy."},
      {"out-of-bounds", "Keep the index within the array; mask or peel the tail of a vector loop."},
      {"invalid-access", "Keep the access within its buffer; mask or peel the tail of a vector loop."},
      {"fortify-abort", "Pass the buffer's real size, or meet what else the C library's message asks for."},
      {"dangling-pointer", "Give the object a lifetime as long as that of the pointer to it."},
      {"signed-overflow", "Compute in an unsigned or a wider type, or use __builtin_add_overflow; -fwrapv "
                          "defines the overflow."},
      {"oversized-shift", "Keep the count below the width of the type, or shift a wider type."},
      {"invalid-bool", "Read the bytes as unsigned char, and compare them with 0."},
      {"memcpy-overlap", "Use memmove."},
      {"missing-return", "Return a value on every path, or declare the function void."},
      {"null-check-removed", "Test the pointer before passing it, even with a length of 0."},
      {"float-cast-overflow", "Clamp the value before converting it."},
      {"data-race", "Order the accesses with an atomic, a lock, or OpenMP's reduction or depend."},
      {"evaluation-order", "Evaluate the operands in statements of their own."},
      {"padding-bytes", "Hash, compare and write the members one by one."},
      {"literal-identity", "Compare the text with strcmp."},
      {"comparison-size", "Compare the result with 0, and use nothing more of it."},
      {"char-signedness", "Say signed char or unsigned char."},
      {"long-double", "Use double, or a type of a fixed width such as _Float128."},
      {"build-dependent", "Make both branches compute the same."},
      {"fma-contraction",
       "Build with -ffp-contract=off (nvcc: --fmad=false), or allow for it with --tolerance."},
      {"finite-math-only", "Build this file with -fno-finite-math-only."},
      {"reciprocal-math", "Build this file with -fno-reciprocal-math, or allow for it with --tolerance."},
      {"fast-math-reassociation",
       "Build this file with -fno-associative-math, or allow for it with --tolerance."},
      {"signed-zeros", "Build this file with -fsigned-zeros."},
      {"fast-math", "Build this file without -ffast-math, or allow for it with --tolerance."},
      {"flush-to-zero", "Link without -ffast-math or -Ofast."},
      {"math-library", "Allow for it with --tolerance."},
      {"reduction-order", "Allow for it with --tolerance, or drop the simd reduction."},
      {"excess-precision", "Build with -msse2 -mfpmath=sse."},
      {"rounding-mode",
       "Build with -frounding-math, and pass the operands and the result through volatile variables."},
      {"nan-sign", "Test for NaN before using a value's sign or bits."},
      {"prints-address", "Print an offset, or blank the address with --ignore."},
      {"time-seed", "Use a fixed seed, or blank what varies with --ignore."},
      {"random-seed", "Use a fixed seed, or blank what varies with --ignore."},
      {"openmp-schedule", "Combine the threads' results in a fixed order, or allow for it with --tolerance."},
      {"thread-schedule", "Combine the threads' results in a fixed order."},
  };
  const auto found = mends.find(kind);
  return found == mends.end() ? "" : std::string(found->second);
}

} // namespace wrongcode
