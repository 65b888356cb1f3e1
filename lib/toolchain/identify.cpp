#include "toolchain/identify.h"

#include "support/error.h"
#include "support/shell.h"
#include "toolchain/target.h"

#include <array>
#include <sys/stat.h>

namespace wrongcode {
namespace {

std::string fileStamp(const fs::path &path) {
  std::error_code error;
  const fs::path resolved = fs::canonical(path, error);
  struct stat status{};
  if (error || stat(resolved.c_str(), &status) != 0)
    return "missing " + path.string();
  return fmt::format("{} {} {}.{}", resolved.string(), status.st_size, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec);
}

bool isScript(const fs::path &program) { return tryReadFile(program, 4) != "\177ELF"; }

bool isWrapper(const fs::path &driver) {
  const std::string name = fs::canonical(driver).filename();
  return isScript(driver) || !hasAnyText(name, std::array{"gcc", "g++", "gfortran", "clang", "flang"});
}

/// A part of a C driver's name, and what stands for it in the name of the Fortran driver beside it.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> FortranSiblings = {
    {{"gcc", "gfortran"},
     {"clang", "flang-new"},
     {"clang", "flang"},
     {"mpicc", "mpifort"},
     {"mpicc", "mpif90"},
     {"mpicc", "mpif77"}}};

std::optional<fs::path> siblingOf(const fs::path &driver, std::string_view from, std::string_view to) {
  std::string name = driver.filename();
  const size_t at = name.rfind(from);
  return at == std::string::npos ? std::nullopt
                                 : findProgram(driver.parent_path() / name.replace(at, from.size(), to));
}

/// `gcc` and `gfortran` may lead to different versions, so a name only counts if its real file has no other sibling.
std::optional<fs::path> siblingOfSameVersion(const fs::path &driver, std::string_view from,
                                             std::string_view to) {
  const auto named = siblingOf(driver, from, to);
  const auto real = siblingOf(fs::canonical(driver), from, to);
  return named && (!real || fs::equivalent(*named, *real)) ? named : real;
}

fs::path fortranDriverBeside(const fs::path &cDriver) {
  for (const auto &[c, fortran] : FortranSiblings)
    if (const auto found = siblingOfSameVersion(cDriver, c, fortran))
      return *found;
  return {};
}

/// gfortran compiles C too.
fs::path cDriverBeside(const fs::path &fortranDriver) {
  for (const auto &[c, fortran] : FortranSiblings)
    if (const auto found = siblingOfSameVersion(fortranDriver, fortran, c))
      return *found;
  return fortranDriver;
}

bool isFortranDriver(const fs::path &driver) {
  return std::ranges::any_of(
      FortranSiblings, [&](const auto &names) { return hasText(driver.filename().string(), names.second); });
}

/// The C and the C++ driver, given either.
std::pair<fs::path, fs::path> driverPair(const fs::path &driver) {
  const std::string name = driver.filename();
  const auto sibling = [&](std::string_view from, std::string_view to) {
    return siblingOf(driver, from, to).value_or(driver);
  };
  for (const auto &[c, cxx] :
       {std::pair{"clang", "clang++"}, {"gcc", "g++"}, {"mpicc", "mpicxx"}, {"cc", "c++"}}) {
    if (hasText(name, cxx))
      return {sibling(cxx, c), driver};
    if (hasText(name, c))
      return {driver, sibling(c, cxx)};
  }
  return {driver, driver};
}

/// What is behind a wrapper can change while the wrapper does not, so it is asked anew each time.
StepResult ask(Executor &executor, const Toolchain &toolchain, const Strings &question) {
  BuildStep step = probeStep(toolchain.driver(Language::C) + question, fileStamp(toolchain.cDriver));
  step.cacheable = !toolchain.wrapped;
  // A file that appears beside the driver (specs, a Clang configuration, an assembler) changes the answer.
  step.salt += fileStamp(fs::canonical(toolchain.cDriver).parent_path()) + environmentValue("PATH");
  return executor.trial({{step}}).steps[0];
}

std::string listingOf(Executor &executor, const Toolchain &toolchain) {
  const StepResult answer = ask(executor, toolchain, {"-###", "-x", "c", "/dev/null"});
  return answer.ending.kind == Ending::Kind::NotStarted ? toString(answer.ending) : answer.err.read();
}

std::optional<std::string> restOfLine(std::string_view text, std::string_view marker) {
  for (const std::string_view line : split(text, '\n'))
    if (const size_t at = line.find(marker); at != std::string_view::npos && !line.starts_with(' '))
      return std::string(trim(line.substr(at + marker.size())));
  return std::nullopt;
}

fs::path located(const std::string &program) { return findProgram(program).value_or(program); }

} // namespace

std::vector<Args> listedCommands(std::string_view listing) {
  std::vector<Args> commands;
  for (const std::string_view line : split(listing, '\n'))
    if (line.starts_with(' ') && !trim(line).empty() && trim(line) != "(in-process)")
      commands.push_back(splitWords(line));
  return commands;
}

Toolchain identify(Executor &executor, const fs::path &driver, const Args &targetFlags) {
  Toolchain toolchain;
  toolchain.isNamedForFortran = isFortranDriver(driver);
  std::tie(toolchain.cDriver, toolchain.cxxDriver) =
      driverPair(toolchain.isNamedForFortran ? cDriverBeside(driver) : driver);
  toolchain.fortranDriver = toolchain.isNamedForFortran ? driver : fortranDriverBeside(toolchain.cDriver);
  toolchain.targetFlags = targetFlags;
  toolchain.wrapped = isWrapper(toolchain.cDriver) || isWrapper(toolchain.cxxDriver) ||
                      (!toolchain.fortranDriver.empty() && isWrapper(toolchain.fortranDriver));

  const std::string listing = listingOf(executor, toolchain);
  auto version = restOfLine(listing, "clang version ");
  toolchain.family = version ? Family::Clang : Family::Gcc;
  version = version ? version : restOfLine(listing, "gcc version ");
  const auto triple = restOfLine(listing, "Target: ");
  const auto commands = version && triple ? listedCommands(listing) : std::vector<Args>();
  if (hasText(listing, "flang") && toolchain.cDriver == toolchain.fortranDriver) {
    toolchain.missing = fmt::format("{} needs the Clang of its version beside it", driver.string());
    return toolchain;
  }
  if (!version || !triple || commands.empty()) {
    toolchain.missing = fmt::format("{} is neither GCC nor Clang; asked with -###, it says: {}",
                                    driver.string(), listing.empty() ? "nothing" : firstLines(listing, 3));
    return toolchain;
  }
  toolchain.version = version->substr(0, version->find_first_not_of("0123456789."));
  toolchain.target = targetOfTriple(*triple);
  toolchain.compiler = located(commands.front()[0]);
  toolchain.linker =
      located(toolchain.family == Family::Clang
                  ? commands.back()[0]
                  : std::string(trim(ask(executor, toolchain, {"-print-prog-name=ld"}).out.read())));
  return toolchain;
}

std::string programStamp(Executor &executor, const fs::path &program) {
  std::string stamp = fileStamp(program);
  if (!fs::is_regular_file(program))
    return stamp;
  if (isScript(program))
    return stamp + digestOfFile(program).value_or("");
  // The dynamic loader lists the libraries and stops, as under ldd.
  BuildStep step = probeStep({program, "--version"}, stamp + fileStamp("/etc/ld.so.cache"));
  step.environment.emplace_back("LD_TRACE_LOADED_OBJECTS=1");
  const std::string libraries = executor.trial({{step}}).steps[0].out.read();
  for (const std::string_view line : split(libraries, '\n'))
    if (const size_t start = line.find("=> /"); start != std::string_view::npos)
      stamp += fileStamp(line.substr(start + 3, line.rfind(" (") - start - 3));
  return stamp;
}

Digest fingerprintOf(Executor &executor, const Toolchain &toolchain) {
  const std::string listing = listingOf(executor, toolchain);
  Hasher hasher;
  hasher.add(toolchain.version).add(toolchain.targetFlags);
  std::vector<fs::path> programs = {toolchain.compiler, toolchain.linker};
  for (const Args &command : listedCommands(listing)) {
    addOnce(programs, located(command[0]));
    for (const std::string &word : command) // these show what a wrapper adds
      if (!hasText(word, ScratchMarker))
        hasher.add(word);
  }
  for (const fs::path &program : programs)
    hasher.add(programStamp(executor, program));
  hasher.add(toolchain.familyName());
  for (const fs::path &driver : {toolchain.cDriver, toolchain.cxxDriver, toolchain.fortranDriver})
    hasher.add(isScript(driver) ? programStamp(executor, driver) : fileStamp(driver));
  for (const char *name : {"cc1plus", "f951", "lto1", "lto-wrapper", "liblto_plugin.so", "specs"})
    hasher.add(fileStamp(toolchain.compiler.parent_path() / name));
  for (const char *marker : {"Configuration file: ", "Reading specs from "})
    hasher.add(digestOfFile(restOfLine(listing, marker).value_or("")).value_or(""));
  return hasher.digest();
}

} // namespace wrongcode
