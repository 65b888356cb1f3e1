#include "wrongcode-clang/check.h"

#include <llvm/Support/Regex.h>

namespace wrongcode {
namespace {

/// Notes what a program takes from, or does to, its surroundings: each calls for an experiment of triage's.
class Surroundings final : public Check {
public:
  using Check::Check;

  void onStatement(const clang::Stmt &statement) override {
    const clang::SourceLocation location = statement.getBeginLoc();
    const auto *cast = llvm::dyn_cast<clang::CastExpr>(&statement);
    const auto *text = llvm::dyn_cast<clang::StringLiteral>(&statement);
    if (const auto *call = llvm::dyn_cast<clang::CallExpr>(&statement))
      noteCall(*call);
    else if ((text != nullptr && text->getBytes().contains("%p")) ||
             (cast != nullptr && cast->getCastKind() == clang::CK_PointerToIntegral))
      unit.remark(RemarkRole::Fact, "prints-address", location, "an address is used as a number");
    else if (cast != nullptr && isPlainCharWidened(*cast))
      unit.remark(RemarkRole::Fact, "plain-char", location, "a plain char is widened");
  }

  void instrumentLocals(Instrumenter &code) override {
    for (const llvm::CallBase *call : code.all<llvm::CallBase>()) {
      const llvm::StringRef name = externalCallee(*call);
      const auto note = [&](llvm::StringRef id, const llvm::Twine &message) {
        unit.remark(RemarkRole::Fact, id, code.isUsers ? code.siteOf(*call).place : FilePosition(), message);
      };
      if (name == "pthread_create" || name == "thrd_create" || name.contains("_M_start_thread"))
        note("threads", "it starts a thread");
      else if (llvm::is_contained({"time", "clock", "times", "gettimeofday", "timespec_get", "omp_get_wtime"},
                                  name) ||
               name.starts_with("clock_gettime") || name.contains("clock3now"))
        note("time-seed", "it reads the clock");
      else if (llvm::is_contained({"getrandom", "getentropy", "arc4random", "getpid"}, name) ||
               name.contains("random_device"))
        note("random-seed", "it takes a value that differs on every run");
      else if (name.starts_with("_ZNSolsEPKv"))
        note("prints-address", "an address is printed");
      if (isUninstrumented(*call, name))
        unit.remark(RemarkRole::Fact, "uninstrumented", FilePosition(),
                    "it runs code that MSan cannot follow");
    }
  }

private:
  static bool isPlainCharWidened(const clang::CastExpr &cast) {
    const clang::QualType from = cast.getSubExpr()->getType();
    return (cast.getCastKind() == clang::CK_IntegralCast ||
            cast.getCastKind() == clang::CK_IntegralToFloating) &&
           !cast.getType()->isCharType() && !llvm::isa<clang::CharacterLiteral>(cast.getSubExpr()) &&
           (from->isSpecificBuiltinType(clang::BuiltinType::Char_S) ||
            from->isSpecificBuiltinType(clang::BuiltinType::Char_U));
  }

  /// Assembly, vector instructions that MSan has no model of, and library code that may set memory unseen.
  /// MSan knows most of the C library, but only these are taken on trust.
  static bool isUninstrumented(const llvm::CallBase &call, llvm::StringRef external) {
    static const llvm::Regex known("^(mem[a-z]*|str(n?(cpy|cat|cmp|len)|r?chr|str|dup|to[a-z]+)|ato[ilf]|v?["
                                   "fs]?n?printf|f?puts|f?putc|putchar|fflush|fwrite|"
                                   "free|realloc|m(un)?map|mprotect|qsort|_?(set|long)jmp|pthread_(create|"
                                   "join|mutex_[a-z]+)|_Zd[la]Pv.*|__cxa_.*|"
                                   "__wrongcode_.*|.*ios_base4Init.*)$");
    const llvm::Function *callee = call.getCalledFunction();
    const auto mayBeWritten = [](const llvm::Value *argument) {
      const auto *global = llvm::dyn_cast<llvm::GlobalVariable>(argument);
      return argument->getType()->isPointerTy() && !llvm::isa<llvm::ConstantPointerNull>(argument) &&
             (global == nullptr || !global->isConstant());
    };
    return call.isInlineAsm() || (callee != nullptr && callee->isTargetIntrinsic()) ||
           (!external.empty() && !call.doesNotReturn() && llvm::any_of(call.args(), mayBeWritten) &&
            !known.match(external));
  }

  void noteCall(const clang::CallExpr &call) {
    const llvm::StringRef name = calleeName(call);
    const clang::SourceLocation location = call.getBeginLoc();
    if (llvm::is_contained({"fesetround", "fesetenv", "_mm_setcsr", "ia32_ldmxcsr", "aarch64_set_fpcr"},
                           name))
      unit.remark(RemarkRole::Fact, "sets-rounding", location, name);
    else if (llvm::is_contained({"setcontext", "vfork"}, name))
      unit.remark(RemarkRole::OpenQuestion, "asynchronous-control", location,
                  "no check follows the changes of control that " + name + " allows");
    else if (name == "__errno_location")
      unit.remark(RemarkRole::Fact, "reads-errno", location, "it uses errno");
  }
};

const Registered<Surroundings> surroundings({Input::Source, Input::Ir});

} // namespace
} // namespace wrongcode
