// Turns sources and flags into build steps.
#pragma once

#include "toolchain/toolchain.h"

#include <map>

namespace wrongcode {

class ModuleGraph;

/// What a toolchain says about a list of flags.
struct FlagFacts {
  std::string rejection; ///< The compiler's message, if it does not accept them.
  std::map<std::string, std::string> macros;
  Strings includeFolders;
  Digest salt; ///< What `-march=native`, or a wrapper script, makes of them today.

  /// Empty if it is not defined.
  [[nodiscard]] std::string macro(const std::string &name) const;
  /// Takes a macro's name, or "NAME>=NUMBER".
  [[nodiscard]] bool defines(const std::string &condition) const;
  /// Whether it computes in the x87's registers, which are wider than their types.
  [[nodiscard]] bool hasExcessPrecision() const {
    return (defines("__i386__") || defines("__x86_64__")) && !defines("__SSE2_MATH__");
  }
  [[nodiscard]] bool isBigEndian() const { return macro("__BYTE_ORDER__") == "__ORDER_BIG_ENDIAN__"; }
};

/// What is changed in IR before it is compiled.
struct IrRewrites {
  bool dropsOptnone = false;
  bool dropsCpu = false;
  Strings exposed{}; ///< Functions that get external linkage.

  [[nodiscard]] bool empty() const { return !dropsOptnone && !dropsCpu && exposed.empty(); }
};

struct Source {
  fs::path path; ///< Absolute, unless `text` is given.
  Language language = Language::C;
  std::optional<std::string> text{}; ///< For a source of wrongcode's own making.
  std::optional<Args> flags{};       ///< In place of the build's, for one of wrongcode's own runtime.
  bool asBuilt = false;              ///< With `flags`.
  std::string unit{};                ///< In a project, which of its build's compilations this is,
  Args ownFlags{};                   ///< and the flags that the build gives it.
  IrRewrites rewrites{};
  const Toolchain *toolchain =
      nullptr; ///< With `flags`. A project heeds another version of its build's compiler.
};

struct Program {
  fs::path path;
  Digest stamp;
};

struct BuildRequest {
  const Toolchain *toolchain = nullptr;
  std::vector<Source> sources;
  Args flags;
  bool quickLink = true; ///< False: link through the driver, and cache nothing of it.
  const Program *frontEnd =
      nullptr; ///< Compiles in the driver's place, but for sources with flags of their own.
  bool findsKernelHeader = true;
};

/// The name of every built program, so that argv[0] never differs.
constexpr std::string_view ProgramName = "kernel";

/// Says how a toolchain turns sources into a program.
class Builder {
public:
  explicit Builder(Executor &executor) : executor(executor) {}

  /// At -O0 and without a kernel's own flags, so that many builds share one question.
  const FlagFacts &facts(const Toolchain &toolchain, Language language, const Args &flags);

  /// By the compiler's own word, for a wrapper or a configuration file may set another level.
  bool optimises(const Toolchain &toolchain, Language language, const Args &flags);

  /// What a wrapper script makes of the flags today.
  Digest saltOf(const Toolchain &toolchain, const Args &flags) {
    return toolchain.wrapped ? factsOfBuild(toolchain, Language::C, flags).salt : "";
  }

  /// The compiler's message if it does not accept the flags; empty otherwise.
  std::string rejection(const Toolchain &toolchain, Language language, const Args &flags);

  /// One step for each source, then the link.
  std::vector<BuildStep> steps(const BuildRequest &request);

  /// Has the compiler read one source and print something of it, as `how` says: `-E`, say.
  static BuildStep printStep(const BuildRequest &request, size_t index, const Args &how);

  /// The same build as commands for a person, which leave the program at `program`.
  static std::vector<Args> commands(const BuildRequest &request, const std::string &program);

private:
  struct LinkFacts {
    Args directCommand; ///< The linker's own command line, where starting the driver is worth avoiding.
    Strings libraryFolders;
    std::string linkerStamp;
  };

  const FlagFacts &answerTo(const Toolchain &toolchain, Language language, const Args &flags);
  FlagFacts probeFortran(const Toolchain &toolchain, const Args &flags);
  /// With the level and the search paths.
  const FlagFacts &factsOfBuild(const Toolchain &toolchain, Language language, const Args &flags);
  BuildStep compileStep(const BuildRequest &request, size_t index, const ModuleGraph &modules);
  BuildStep linkStep(const BuildRequest &request);
  LinkFacts probeLink(const Toolchain &toolchain, const Args &command);

  Executor &executor;
  OnceMap<FlagFacts> flagFacts;
  OnceMap<LinkFacts> linkFacts;
};

/// False if pragmas or attributes keep the compiler from optimising each function of that source.
bool optimisesAnyFunction(Executor &executor, const BuildRequest &request, size_t index);

Language linkLanguage(const std::vector<Source> &sources);

/// What the step has to be given, or watch, to read the source.
void provideSource(BuildStep &step, const Source &source);

std::string objectName(size_t index);

/// A program's bare name if the PATH leads to it, else its path.
std::string commandName(const fs::path &program);

} // namespace wrongcode
