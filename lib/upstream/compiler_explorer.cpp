#include "upstream/compiler_explorer.h"

#include "support/json.h"
#include "support/shell.h"

#include <boost/beast/core/detail/base64.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

/// The ids for C++; an id for C has a "c" where the "*" stands.
struct ExplorerNames {
  Family family;
  std::string_view target;
  std::string_view newest;
  std::string_view releases; ///< "VERSION=ID ..."
};

constexpr std::array ExplorerTable = {
    ExplorerNames{Family::Gcc, "x86_64", "*gsnapshot",
                  "7.5=*g75 8.5=*g85 9.3=*g93 9.4=*g94 9.5=*g95 10.2=*g102 10.3=*g103 10.4=*g104 10.5=*g105 "
                  "11.2=*g112 11.3=*g113 11.4=*g114 12.1=*g121 12.2=*g122 12.3=*g123 12.4=*g124 12.5=*g125 "
                  "13.1=*g131 13.2=*g132 13.3=*g133 13.4=*g134 14.1=*g141 14.2=*g142 14.3=*g143 14.4=*g144 "
                  "15.1=*g151 15.2=*g152 15.3=*g153 16.1=*g161 16.2=*g162"},
    ExplorerNames{Family::Gcc, "aarch64", "*arm64gtrunk",
                  "12.2=*arm64g1220 12.5=*arm64g1250 13.2=*arm64g1320 13.4=*arm64g1340 14.2=*arm64g1420 "
                  "14.3=*arm64g1430 15.1=*arm64g1510 15.2=*arm64g1520 16.1=*arm64g1610"},
    ExplorerNames{Family::Gcc, "riscv64", "rv64-*gcctrunk",
                  "12.2=rv64-*gcc1220 13.2=rv64-*gcc1320 14.1=rv64-*gcc1410 14.2=rv64-*gcc1420 "
                  "15.2=rv64-*gcc1520 16.1=rv64-*gcc1610"},
    ExplorerNames{Family::Clang, "", "*clang_trunk",
                  "13.0=*clang1301 14.0=*clang1400 15.0=*clang1500 16.0=*clang1600 17.0=*clang1701 "
                  "18.1=*clang1810 19.1=*clang1910 20.1=*clang2010 21.1=*clang2110 22.1=*clang2210 "
                  "23.1=*clang2310"},
};

/// The site's Clangs are for x86-64, and find another target's headers only where its cross GCC keeps them.
Args explorerTargetFlags(const Toolchain &toolchain) {
  static const std::map<std::string, std::string> crossGccs = {{"aarch64", "arm64/gcc-15.2.0"},
                                                               {"riscv64", "riscv64/gcc-14.2.0"}};
  const auto gcc = crossGccs.find(toolchain.target);
  if (toolchain.family != Family::Clang || gcc == crossGccs.end())
    return toolchain.targetFlags;
  const std::string triple = toolchain.target + "-unknown-linux-gnu";
  const std::string root = fmt::format("/opt/compiler-explorer/{}/{}", gcc->second, triple);
  return {"--target=" + triple, "--gcc-toolchain=" + root,
          fmt::format("--sysroot={}/{}/sysroot", root, triple)};
}

Strings explorerIds(const Toolchain &toolchain, Language language) {
  if (language == Language::Fortran)
    return {toolchain.family == Family::Gcc ? "gfortransnapshot" : "flangtrunk"};
  Strings ids;
  for (const ExplorerNames &names : ExplorerTable) {
    if (names.family != toolchain.family || (!names.target.empty() && names.target != toolchain.target))
      continue;
    for (const std::string_view release : split(names.releases, ' '))
      if (const size_t equals = release.find('=');
          toolchain.version.starts_with(std::string(release.substr(0, equals)) + "."))
        ids.emplace_back(release.substr(equals + 1));
    ids.emplace_back(names.newest);
  }
  for (std::string &id : ids)
    id = replaceAll(id, "*", language == Language::C ? "c" : "");
  return ids;
}

std::string base64Url(const std::string &bytes) {
  namespace base64 = boost::beast::detail::base64;
  std::string encoded(base64::encoded_size(bytes.size()), '\0');
  base64::encode(encoded.data(), bytes.data(), bytes.size());
  return replaceAll(replaceAll(encoded, "+", "-"), "/", "_");
}

} // namespace

std::string compilerExplorerLink(const BuildConfig &cell, Language language, const std::string &source) {
  const std::string options =
      shellJoin(explorerTargetFlags(*cell.toolchain) + compileFlags(cell.flags, language) +
                (language == Language::Ir ? Args{"-x", "ir"} : Args()));
  Json compilers = Json::array();
  for (const std::string &id : explorerIds(*cell.toolchain, language))
    compilers.push_back({{"id", id}, {"options", options}});
  const Json session = {{"id", 1},
                        {"language", language == Language::Fortran ? "fortran" : driverLanguageOf(language)},
                        {"source", source},
                        {"compilers", compilers},
                        {"executors", Json::array()}};
  // The site reads the decoded bytes as ASCII.
  return "https://godbolt.org/clientstate/" + base64Url(Json{{"sessions", Json::array({session})}}.dump(
                                                  -1, ' ', true, Json::error_handler_t::replace));
}

} // namespace wrongcode
