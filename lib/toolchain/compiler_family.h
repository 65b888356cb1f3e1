// All that differs between the families of compilers for CPUs. Those for GPUs have devices.h.
#pragma once

#include "support/error.h"
#include "toolchain/toolchain.h"

namespace wrongcode {

struct CompilerFamily {
  /// In their names {} stands for the platform. A release gets those of them that exist in its version.
  struct CondaPackages {
    Strings compilers;
    Strings fortran;
    Strings ofAnyVersion;
    bool alwaysHasFortran;
  };

  Family family;
  Family independent; ///< The one that is asked for a second opinion.
  Strings drivers;    ///< For C and for C++, without a version.
  std::string_view fortranName;
  Args fortranLibraries; ///< What its Fortran driver adds to a link.
  std::string_view openMpRuntime;
  bool shipsOpenMpRuntime;
  bool readsIr;
  bool isCrossCompiler; ///< One driver builds for every target.

  /// Under these `-MD` lists a header as it was named, and not under where a link leads today.
  Args headerListingFlags;
  /// Under these an unoptimised build prints the functions that it optimises all the same, after a pragma.
  Args optimisedFunctionsFlags;
  /// Under these it says on standard error what it has vectorised. They change no code.
  Args vectorRemarkFlags;
  /// What its team asks a reporter to try.
  Args cautiousFlags;
  /// Under it `_mm_setcsr` does nothing.
  std::string_view ignoringControlRegister;
  /// A regular expression for the pragma that turns optimisation off.
  std::string_view pragmaForNoOptimisation;

  /// The attribute that turns optimisation off in one function, and the lines that do so between them.
  std::string_view attributeForNoOptimisation;
  std::pair<std::string_view, std::string_view> linesForNoOptimisation;
  /// The shared libraries with ASan and UBSan, where {} stands for the target.
  Strings sharedSanitizers;

  CondaPackages conda;
  std::string_view newestRelease; ///< Until conda-forge names a newer one.

  /// Under these it accepts the old or lax code that another compiler has.
  Args (*lenientFlags)(const Toolchain &);
  /// UBSan and ASan together.
  Args (*addressSanitizerFlags)(const Toolchain &);
  /// Nothing if this version has no such sanitizer.
  std::optional<Args> (*typeSanitizerFlags)(const Toolchain &);
};

/// Each is in its own folder.
const CompilerFamily &gccFamily();
const CompilerFamily &clangFamily();

const std::vector<const CompilerFamily *> &compilerFamilies();

/// Throws for a family that builds for GPUs.
const CompilerFamily &compilerFamily(Family family);

/// The same, for a table that another layer keeps of each family.
template <class Row>
const Row &rowFor(Family family, std::initializer_list<std::pair<Family, const Row *>> rows) {
  for (const auto &[key, row] : rows)
    if (key == family)
      return *row;
  throw Error("this cannot be done with {}", toString(family));
}

} // namespace wrongcode
