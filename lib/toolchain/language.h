// The languages of kernels, as one table.
#pragma once

#include "support/files.h"

namespace wrongcode {

/// A kernel of several is of the last of them.
enum class Language : uint8_t { C, Cxx, Fortran, Ir, Cuda, Python };

struct LanguageInfo {
  Language language;
  std::string_view name;
  Strings extensions; ///< The first is the one that wrongcode gives to new files.
  std::string_view lineComment;
  std::string_view driverLanguage{}; ///< What `-x` takes when GCC or Clang is asked about flags for it.
  std::string_view preprocessedExtension{}; ///< Empty if it has no preprocessor.
  Strings compilerVariables{};              ///< That build systems take its compiler from.
  std::string wrapperName{};                ///< By which a project's commands can call the cell's compiler.
  bool isCOrCxx = false; ///< wrongcode-clang reads its source, and any compiler of a CPU builds it.
  bool needsGpu = false;
  bool compilesWhileRunning = false;
};

const LanguageInfo &infoOf(Language language);

inline bool isCOrCxx(Language language) { return infoOf(language).isCOrCxx; }
/// C, C++ or Fortran.
inline bool isCpuLanguage(Language language) { return language <= Language::Fortran; }
inline std::string extensionOf(Language language) { return infoOf(language).extensions[0]; }
inline std::string driverLanguageOf(Language language) {
  return std::string(infoOf(language).driverLanguage);
}

/// Going by its extension.
std::optional<Language> languageOf(const fs::path &path);
bool isCOrCxxSource(const fs::path &path);
/// C, C++ or Fortran: what a project's build compiles for a cell.
bool isCpuSource(const fs::path &path);

/// As gfortran or flang writes one. Go and Linux have other files that end in .mod.
bool isFortranModuleFile(const fs::path &path);

} // namespace wrongcode
