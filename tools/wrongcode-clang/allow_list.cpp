#include "wrongcode-clang/allow_list.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/raw_ostream.h>
#include <memory>

namespace wrongcode {
namespace {

struct ListRow {
  Listed what;
  llvm::StringRef title;
  llvm::StringRef names; ///< One that ends in * stands for all that start so.
};

const std::vector<ListRow> &allowList() {
  static const std::vector<ListRow> rows = {
      {Listed::Statement, "Statements",
       "AttributedStmt, BreakStmt, CapturedStmt, CaseStmt, CompoundStmt, ContinueStmt, CXXCatchStmt, "
       "CXXForRangeStmt, "
       "CXXTryStmt, DeclStmt, DefaultStmt, DoStmt, ForStmt, GotoStmt, IfStmt, LabelStmt, NullStmt, "
       "ReturnStmt, "
       "SwitchStmt, WhileStmt, OMP*"},
      {Listed::Statement, "Expressions of C",
       "ArraySubscriptExpr, AtomicExpr, BinaryConditionalOperator, BinaryOperator, CallExpr, "
       "CharacterLiteral, ChooseExpr, "
       "CompoundAssignOperator, CompoundLiteralExpr, ConditionalOperator, ConstantExpr, ConvertVectorExpr, "
       "CStyleCastExpr, DeclRefExpr, DesignatedInit*, FloatingLiteral, GenericSelectionExpr, GNUNullExpr, "
       "ImaginaryLiteral, ImplicitCastExpr, ImplicitValueInitExpr, InitListExpr, IntegerLiteral, MemberExpr, "
       "NoInitExpr, OffsetOfExpr, OpaqueValueExpr, ParenExpr, PredefinedExpr, ShuffleVectorExpr, "
       "SourceLocExpr, "
       "StmtExpr, StringLiteral, UnaryExprOrTypeTraitExpr, UnaryOperator, VAArgExpr, ArraySectionExpr"},
      {Listed::Statement, "Expressions of C++",
       "ArrayInit*, BuiltinBitCastExpr, ConceptSpecializationExpr, CXXBindTemporaryExpr, CXXBoolLiteralExpr, "
       "CXXConstCastExpr, CXXConstructExpr, CXXDefault*, CXXDeleteExpr, CXXDynamicCastExpr, "
       "CXXFunctionalCastExpr, "
       "CXXInheritedCtorInitExpr, CXXMemberCallExpr, CXXNewExpr, CXXNoexceptExpr, CXXNullPtrLiteralExpr, "
       "CXXOperatorCallExpr, CXXParenListInitExpr, CXXPseudoDestructorExpr, CXXReinterpretCastExpr, "
       "CXXRewrittenBinaryOperator, CXXScalarValueInitExpr, CXXStaticCastExpr, CXXStdInitializerListExpr, "
       "CXXTemporaryObjectExpr, CXXThisExpr, CXXThrowExpr, CXXTypeidExpr, ExprWithCleanups, LambdaExpr, "
       "MaterializeTemporaryExpr, RequiresExpr, SizeOfPackExpr, SubstNonTypeTemplateParmExpr, TypeTraitExpr, "
       "UserDefinedLiteral"},
      {Listed::Attribute, "Attributes",
       "abi_tag, alignas, aligned, _Alignas, always_inline, artificial, assume_aligned, cleanup, "
       "cold, const, "
       "constinit, constructor, deprecated, destructor, externally_visible, fallthrough, final, flatten, "
       "format, format_arg, hot, "
       "likely, loop, malloc, may_alias, maybe_unused, mode, no_icf, no_unique_address, noclone, nodebug, "
       "nodiscard, noinline, noipa, "
       "nonnull, nonstring, noreturn, _Noreturn, nounroll, optnone, override, packed, pure, returns_nonnull, "
       "sentinel, "
       "target, unlikely, unroll, unused, used, visibility, warn_unused_result"},
      {Listed::Pragma, "Pragmas",
       "clang diagnostic*, clang loop*, clang system_header, GCC diagnostic*, GCC ivdep, GCC novector, GCC "
       "pop_options, "
       "GCC push_options, GCC system_header, GCC target*, GCC unroll*, GCC visibility*, GCC warning*, ivdep, "
       "mark*, message*, nounroll, "
       "omp*, once, pack*, pop_macro*, push_macro*, region*, endregion*, STDC FENV_ACCESS*, unroll*, "
       "warning*"},
      {Listed::Builtin, "Builtins",
       "add_overflow, addc*, addressof, alloca, as_const, assume, assume_aligned, bitreverse*, bswap*, "
       "clrsb*, clz*, complex, "
       "constant_p, cpu_init, cpu_supports, ctz*, expect*, ffs*, forward, fpclassify, huge_val*, inf*, "
       "isinf_sign, launder, move, "
       "move_if_noexcept, mul_overflow, nan, nanf, nanl, parity*, popcount*, prefetch, rotate*, sadd*, "
       "shufflevector, smul*, ssub*, "
       "sub_overflow, subc*, trap, uadd*, umul*, unreachable, usub*, va_copy, va_end, va_start, __atomic_*, "
       "__c11_atomic_*, __sync_*"},
      {Listed::Function, "Memory",
       "aligned_alloc, calloc, free, getpagesize, malloc, memalign, mmap, mprotect, munmap, posix_memalign, "
       "realloc, sysconf"},
      {Listed::Function, "Strings",
       "atof, atoi, atol, atoll, bcmp, bzero, memchr, memcmp, memcpy, memmove, memset, strcasecmp, "
       "strcat, strchr, "
       "strcmp, strcpy, strcspn, strdup, strerror, strlen, strncasecmp, strncat, strncmp, strncpy, strndup, "
       "strnlen, "
       "strpbrk, strrchr, strspn, strstr, strtod, strtof, strtok, strtok_r, strtol, strtold, strtoll, "
       "strtoul, strtoull, "
       "tolower, toupper, __ctype_*"},
      {Listed::Function, "Input and output",
       "close, fclose, feof, ferror, fflush, fgetc, fgets, fileno, fopen, fprintf, fputc, fputs, fread, "
       "fscanf, fseek, "
       "ftell, fwrite, getc, getchar, getline, isatty, open, perror, printf, putc, putchar, puts, read, "
       "rewind, scanf, setbuf, setvbuf, "
       "snprintf, sprintf, sscanf, ungetc, vfprintf, vprintf, vsnprintf, vsprintf, write"},
      {Listed::Function, "The rest of the C library",
       "abort, abs, atexit, bsearch, clock, clock_gettime, drand48, exit, _exit, _Exit, fegetround, "
       "fesetround, getenv, "
       "gettimeofday, labs, llabs, longjmp, _longjmp, lrand48, nanosleep, qsort, rand, rand_r, random, "
       "setjmp, _setjmp, sleep, srand, "
       "srand48, srandom, time, usleep, __assert_fail, __errno_location"},
      {Listed::Function, "Signals",
       "alarm, raise, setitimer, sigaction, sigaddset, sigemptyset, signal, __sysv_signal"},
      {Listed::Function, "Threads",
       "omp_*, pthread_barrier_*, pthread_cond_*, pthread_create, pthread_equal, pthread_join, "
       "pthread_mutex_*, "
       "pthread_once, pthread_rwlock_*, pthread_self, sched_yield, std::condition_variable::*, "
       "std::thread::*"},
      {Listed::MathFunction, "Mathematics, also for `float` and `long double`",
       "acos, acosh, asin, asinh, atan, atan2, atanh, cabs, carg, cbrt, ceil, cexp, cimag, clog, conj, "
       "copysign, cos, "
       "cosh, cpow, creal, csqrt, erf, erfc, exp, exp2, expm1, fabs, fdim, floor, fma, fmax, fmin, fmod, "
       "frexp, hypot, ldexp, "
       "llrint, llround, log, log10, log1p, log2, lrint, lround, modf, nearbyint, nextafter, pow, remainder, "
       "rint, round, "
       "scalbn, sin, sincos, sinh, sqrt, tan, tanh, tgamma, trunc"},
      {Listed::Predicate, "Only as a condition",
       "isalnum, isalpha, isblank, iscntrl, isdigit, isfinite, isgraph, isgreater*, isinf, isless*, islower, "
       "isnan, "
       "isnormal, isprint, ispunct, isspace, isunordered, isupper, isxdigit, signbit*"},
      {Listed::Header, "Headers of libstdc++ whose functions you may call",
       "algorithmfwd.h, alloc_traits.h, allocator.h, array, atomic, atomic_base.h, basic_ios.h, "
       "basic_string.*, bit, "
       "char_traits.h, charconv, chrono*, cmath, compare, complex, condition_variable, cstddef, cstdlib, "
       "deque.tcc, "
       "exception.h, forward_list.*, fstream*, functional, functional_hash.h, hashtable*, initializer_list, "
       "invoke.h, iomanip, "
       "ios_base.h, istream*, iterator_concepts.h, limits, list.tcc, move.h, mutex, new, new_allocator.h, "
       "numeric, optional, "
       "ostream*, random.*, range_access.h, ranges*, refwrap.h, shared_ptr*, span, sstream*, std_abs.h, "
       "std_function.h, "
       "std_mutex.h, std_thread.h, stdexcept, stl_*, string_view*, this_thread_sleep.h, tuple, type_traits, "
       "uniform_int_dist.h, unique_lock.h, unique_ptr.h, unordered_*, utility*, variant, vector.tcc"},
      {Listed::Function, "What the C++ library's headers call",
       "operator delete*, operator new*, std::__basic_file<*, std::__cxx11::basic_*, "
       "std::__detail::_List_node*, "
       "std::__detail::_Prime_rehash_policy::*, std::__glibcxx_assert_fail, std::__ostream_insert<*, "
       "std::__throw_*, std::_Hash_bytes, "
       "std::_Rb_tree_*, std::_Sp_make_shared_tag::*, std::allocator<*, std::bad_*, std::basic_*, "
       "std::chrono::*, std::ctype<*, "
       "std::domain_error::*, std::endl<*, std::exception::*, std::flush<*, std::getline<*, "
       "std::invalid_argument::*, "
       "std::ios_base::*, std::iostream::*, std::istream::*, std::length_error::*, std::locale::*, "
       "std::logic_error::*, "
       "std::operator+*, std::operator<<*, std::operator>>*, std::ostream::*, std::out_of_range::*, "
       "std::overflow_error::*, std::range_error::*, std::runtime_error::*, std::string::*, std::terminate"},
      {Listed::Function, "What compilers call",
       "__atomic_*, __cpu_indicator_init, __cxa_*, __divdc3, __divsc3, __divtc3, __divxc3, __dynamic_cast, "
       "__muldc3, __mulsc3, __multc3, __mulxc3, "
       "_Unwind_Resume"},
      {Listed::TargetIntrinsic, "Target intrinsics that neither take nor give a vector",
       "llvm.aarch64.crc32*, llvm.aarch64.dmb, llvm.aarch64.hint, llvm.aarch64.sve.cnt*, "
       "llvm.riscv.vsetvli*, llvm.x86.addcarry*, "
       "llvm.x86.avx.vzero*, llvm.x86.bmi*, llvm.x86.mmx.*, llvm.x86.sse.ldmxcsr, llvm.x86.sse.sfence, "
       "llvm.x86.sse.stmxcsr, "
       "llvm.x86.sse2.lfence, llvm.x86.sse2.mfence, llvm.x86.sse2.pause, llvm.x86.sse42.crc32*, "
       "llvm.x86.subborrow*"},
      {Listed::IrInstruction, "LLVM IR: instructions",
       "add, alloca, and, ashr, bitcast, br, call, extractelement, extractvalue, fadd, fcmp, fdiv, fmul, "
       "fneg, fpext, "
       "fptosi, fptoui, fptrunc, freeze, frem, fsub, getelementptr, icmp, insertelement, insertvalue, load, "
       "lshr, mul, or, phi, ret, "
       "sdiv, select, sext, shl, shufflevector, sitofp, srem, store, sub, switch, trunc, udiv, uitofp, urem, "
       "xor, zext"},
      {Listed::IrIntrinsic, "LLVM IR: intrinsics, after `llvm.`",
       "assume, bitreverse, bswap, ceil, copysign, ctpop, dbg.*, expect, fabs, floor, fma, fshl, fshr, "
       "lifetime.*, "
       "masked.load, masked.store, memcpy, memmove, memset, sadd.*, smax, smin, smul.with.overflow, sqrt, "
       "ssub.*, trap, trunc, uadd.*, umax, umin, "
       "umul.with.overflow, usub.*, vector.reduce.add, vector.reduce.and, vector.reduce.mul, "
       "vector.reduce.or, "
       "vector.reduce.s*, vector.reduce.u*, vector.reduce.xor, vscale"},
      {Listed::IrAttribute, "LLVM IR: attributes",
       "align, allocsize, alwaysinline, byval, cold, dead_on_unwind, dereferenceable*, hot, inlinehint, "
       "minsize, mustprogress, noalias, nobuiltin, noinline, "
       "nonnull, noundef, nounwind, optnone, optsize, signext, sret, ssp*, uwtable, vscale_range, "
       "willreturn, writable, zeroext, "
       "cpu-*, frame-pointer, min-legal-vector-width, no-trapping-math, prefer-vector-width, "
       "stack-protector-buffer-size, target-*, tune-cpu"},
      {Listed::IrMetadata, "LLVM IR: metadata", "alias.scope, dbg, llvm.loop, noalias, noundef, prof, tbaa*"},
      {Listed::HlfirOperation, "Fortran: operations of flang's HLFIR",
       "arith.*, cf.*, complex.*, hlfir.*, math.*, return, fir.absent, fir.addc, fir.address_of, fir.alloca, "
       "fir.allocmem, fir.array_coor, fir.box*, "
       "fir.call, fir.cmpc, fir.convert, fir.coordinate_of, fir.dispatch, fir.divc, fir.do_loop, "
       "fir.dummy_scope, fir.embox*, fir.extract_value, fir.field_index, fir.freemem, "
       "fir.if, fir.insert_value, fir.is_present, fir.iterate_while, fir.load, fir.mulc, fir.negc, "
       "fir.no_reassoc, fir.rebox, fir.result, fir.save_result, "
       "fir.select, fir.select_case, fir.select_type, fir.shape*, fir.shift, fir.slice, fir.store, fir.subc, "
       "fir.type_desc, fir.unboxchar, fir.undefined, fir.unreachable, fir.zero_bits"},
      {Listed::FortranDirective, "Fortran: directives", "ivdep, novector, unroll, vector"},
  };
  return rows;
}

} // namespace

bool isListed(Listed what, llvm::StringRef name) {
  const auto matches = [&](llvm::StringRef pattern) {
    return pattern.consume_back("*") ? name.starts_with(pattern) : name == pattern;
  };
  return llvm::any_of(allowList(), [&](const ListRow &row) {
    return row.what == what && llvm::any_of(llvm::split(row.names, ", "), matches);
  });
}

std::string nameOfFunction(llvm::StringRef symbol) {
  const std::string mangled = symbol.ltrim('\1').str();
  llvm::ItaniumPartialDemangler demangler;
  if (symbol.starts_with("_Z") && !demangler.partialDemangle(mangled.c_str()) && demangler.isFunction())
    return std::unique_ptr<char, decltype(&free)>(demangler.getFunctionName(nullptr, nullptr), free).get();
  // The C library's headers choose among several symbols for one function.
  llvm::StringRef name = mangled;
  name.consume_front("__isoc99_");
  name.consume_front("__isoc23_");
  if (name.consume_back("_chk"))
    name.consume_front("__");
  name.consume_back("64");
  return name.str();
}

bool isListedFunction(llvm::StringRef symbol) {
  const std::string spelled = nameOfFunction(symbol);
  const llvm::StringRef name = spelled;
  return isListed(Listed::Function, name) || isListed(Listed::Predicate, name) ||
         isListed(Listed::MathFunction, name) ||
         ((name.ends_with("f") || name.ends_with("l")) && isListed(Listed::MathFunction, name.drop_back()));
}

void printAllowList() {
  llvm::outs() << "| what | listed |\n| --- | --- |\n";
  for (const ListRow &row : allowList())
    llvm::outs() << "| " << row.title << " | `" << llvm::join(llvm::split(row.names, ", "), "`, `")
                 << "` |\n";
}

} // namespace wrongcode
