// Names and layouts that other tools choose.
#include "toolchain/openmp.h"
#include "upstream/compiler_explorer.h"

#include <boost/beast/core/detail/base64.hpp>
#include <gmock/gmock.h>

namespace wrongcode {
namespace {

TEST(OpenMpRuntime, IsFoundWhereverADistributionKeepsIt) {
  for (const char *libraries : {"lib", "lib64", "lib/x86_64-unknown-linux-gnu"}) {
    const TemporaryFolder prefix;
    makeFolders(prefix.path() / libraries);
    for (const char *name : {"libomp.so", "libarcher.so"})
      writeFile(prefix.path() / libraries / name, "");
    const Toolchain clang{
        .family = Family::Clang, .target = "x86_64", .compiler = prefix.path() / "bin/clang"};
    EXPECT_TRUE(hasOpenMpRuntime(clang)) << libraries;
    EXPECT_EQ(archerLibrary(clang), prefix.path() / libraries / "libarcher.so");
  }
}

TEST(OpenMpRuntime, OfAnotherTargetDoesNotCount) {
  const TemporaryFolder prefix;
  makeFolders(prefix.path() / "lib/aarch64-unknown-linux-gnu");
  writeFile(prefix.path() / "lib/aarch64-unknown-linux-gnu/libomp.so", "");
  EXPECT_FALSE(hasOpenMpRuntime(
      {.family = Family::Clang, .target = "x86_64", .compiler = prefix.path() / "bin/clang"}));
}

std::string explorerStateOf(const Toolchain &toolchain) {
  const std::string link = compilerExplorerLink({&toolchain, {"-O2"}}, Language::C, "int x;");
  const std::string encoded = replaceAll(replaceAll(link.substr(link.rfind('/') + 1), "-", "+"), "_", "/");
  std::string state(encoded.size(), '\0');
  state.resize(boost::beast::detail::base64::decode(state.data(), encoded.data(), encoded.size()).first);
  return state;
}

TEST(CompilerExplorer, NamesTheReleaseAndGivesACrossClangItsHeaders) {
  using testing::HasSubstr;
  EXPECT_THAT(explorerStateOf({.family = Family::Gcc, .version = "16.1.0", .target = "x86_64"}),
              HasSubstr("cg161"));
  const std::string cross =
      explorerStateOf({.family = Family::Clang, .version = "22.1.3", .target = "aarch64"});
  EXPECT_THAT(cross, HasSubstr("cclang2210"));
  EXPECT_THAT(cross, HasSubstr("--target=aarch64"));
  EXPECT_THAT(cross, HasSubstr("--sysroot=/opt/compiler-explorer/arm64/"));
}

} // namespace
} // namespace wrongcode
