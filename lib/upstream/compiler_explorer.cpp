#include "upstream/compiler_explorer.h"

#include "support/json.h"
#include "support/shell.h"
#include "toolchain/target.h"

#include <boost/beast/core/detail/base64.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

/// As `TargetInfo::Upstream` lists GCC's.
constexpr std::string_view ExplorerClangs =
    "13.0=*clang1301 14.0=*clang1400 15.0=*clang1500 16.0=*clang1600 17.0=*clang1701 18.1=*clang1810 "
    "19.1=*clang1910 20.1=*clang2010 21.1=*clang2110 22.1=*clang2210 23.1=*clang2310 *clang_trunk";

/// The site's Clangs are for x86-64, and find another target's headers only where its cross GCC keeps them.
Args explorerTargetFlags(const Toolchain &toolchain) {
  const TargetInfo::Upstream &names = targetInfo(toolchain.target).upstream;
  if (!names.explorerFlags.empty())
    return names.explorerFlags;
  if (toolchain.family != Family::Clang || names.explorerRoot.empty())
    return toolchain.targetFlags;
  const fs::path root = "/opt/compiler-explorer/" + names.explorerRoot;
  const std::string triple = root.filename();
  return {"--target=" + triple, "--gcc-toolchain=" + root.string(),
          "--sysroot=" + (root / triple / "sysroot").string()};
}

Strings explorerIds(const Toolchain &toolchain, Language language) {
  if (language == Language::Fortran)
    return {toolchain.family == Family::Gcc ? "gfortransnapshot" : "flangtrunk"};
  Strings ids;
  const std::string_view listed =
      toolchain.family == Family::Gcc ? targetInfo(toolchain.target).upstream.explorerGccs : ExplorerClangs;
  for (const std::string_view release : split(listed, ' '))
    if (const size_t equals = release.find('=');
        equals == std::string_view::npos ||
        toolchain.version.starts_with(std::string(release.substr(0, equals)) + "."))
      ids.emplace_back(release.substr(equals + 1));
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
