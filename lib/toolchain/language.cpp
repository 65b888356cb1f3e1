#include "toolchain/language.h"

namespace wrongcode {
namespace {

/// In the order of the enumeration.
const std::vector<LanguageInfo> &languageTable() {
  static const std::vector<LanguageInfo> table = {
      {.language = Language::C,
       .name = "C",
       .extensions = {".c"},
       .lineComment = "//",
       .driverLanguage = "c",
       .preprocessedExtension = ".i",
       .compilerVariables = {"CC"},
       .wrapperName = "wrongcode-cc",
       .isCOrCxx = true},
      {.language = Language::Cxx,
       .name = "C++",
       .extensions = {".cpp", ".cc", ".cxx", ".c++", ".C"},
       .lineComment = "//",
       .driverLanguage = "c++",
       .preprocessedExtension = ".ii",
       .compilerVariables = {"CXX"},
       .wrapperName = "wrongcode-c++",
       .isCOrCxx = true},
      {.language = Language::Fortran,
       .name = "Fortran",
       .extensions = {".f90", ".f95", ".f03", ".f08", ".f", ".for", ".ftn", ".fpp"},
       .lineComment = "!",
       .driverLanguage = "f95",
       .compilerVariables = {"FC", "F77", "F90"},
       .wrapperName = "wrongcode-fc"},
      {.language = Language::Ir,
       .name = "LLVM IR",
       .extensions = {".ll", ".bc"},
       .lineComment = ";",
       .driverLanguage = "c++"},
      {.language = Language::Cuda,
       .name = "CUDA",
       .extensions = {".cu"},
       .lineComment = "//",
       .driverLanguage = "c++",
       .preprocessedExtension = ".ii",
       .needsGpu = true},
      {.language = Language::Python,
       .name = "Triton",
       .extensions = {".py"},
       .lineComment = "#",
       .driverLanguage = "c++",
       .needsGpu = true,
       .compilesWhileRunning = true}};
  return table;
}

} // namespace

const LanguageInfo &infoOf(Language language) { return languageTable().at(static_cast<size_t>(language)); }

std::optional<Language> languageOf(const fs::path &path) {
  // As it is spelt first, for ".C" is C++.
  for (const std::string &extension : {path.extension().string(), lowerCase(path.extension().string())})
    for (const LanguageInfo &info : languageTable())
      if (contains(info.extensions, extension))
        return info.language;
  return std::nullopt;
}

bool isCpuSource(const fs::path &path) { return isCpuLanguage(languageOf(path).value_or(Language::Ir)); }

bool isFortranModuleFile(const fs::path &path) {
  const std::string start =
      path.extension() == ".mod" || path.extension() == ".smod" ? tryReadFile(path, 16).value_or("") : "";
  return start.starts_with("\x1f\x8b") || hasText(start, "!mod$");
}

bool isCOrCxxSource(const fs::path &path) {
  const auto language = languageOf(path);
  return language && isCOrCxx(*language);
}

} // namespace wrongcode
