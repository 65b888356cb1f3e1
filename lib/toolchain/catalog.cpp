#include "toolchain/catalog.h"

#include "support/error.h"
#include "toolchain/compiler_family.h"
#include "toolchain/conda/installed.h"
#include "toolchain/identify.h"
#include "toolchain/target.h"

namespace wrongcode {
namespace {

/// gcc, clang-19, aarch64-linux-gnu-gcc-12; not gcc-ar or c99-gcc.
bool isDriverName(std::string_view name) {
  const size_t dash = name.find_last_not_of("0123456789.");
  if (dash != std::string_view::npos && dash + 1 < name.size() && name[dash] == '-')
    name = name.substr(0, dash);
  return name == "gcc" || name == "clang" || (name.ends_with("-gcc") && hasText(name, "-linux-"));
}

/// Each driver once, under the name that says most: gcc-12 rather than gcc or x86_64-linux-gnu-gcc-12.
std::vector<fs::path> driversOnPath() {
  const auto rank = [](const fs::path &path) {
    const std::string name = path.filename();
    return std::tuple(hasText(name, "-linux-"), std::isdigit(name.back()) == 0, name);
  };
  std::vector<fs::path> drivers;
  std::vector<fs::path> seen;
  for (const fs::path &folder : programFolders()) {
    std::vector<fs::path> here;
    std::error_code ignored;
    for (const auto &entry : fs::directory_iterator(folder, ignored))
      if (isDriverName(entry.path().filename().string()) && findProgram(entry.path()))
        here.push_back(entry.path());
    std::ranges::sort(here, {}, rank);
    for (const fs::path &driver : here) {
      const fs::path resolved = fs::canonical(driver);
      if (!contains(seen, resolved) ||
          !isDriverName(resolved.filename().string())) // links to a launcher differ
        drivers.push_back(driver);
      seen.push_back(resolved);
    }
  }
  return drivers;
}

/// aarch64-linux-gnu-gcc-12 for gcc-12, in the same folder if that is a path.
std::string crossName(const fs::path &driver, const std::string &target) {
  const std::string name = replaceAll(driver.filename(), targetTriple(hostTarget()) + "-", "");
  return driver.parent_path() / (targetTriple(target) + "-" + name);
}

/// Clang finds a target's libraries under the triple of its GCC, which outside Debian has a vendor in it.
std::string tripleOfCrossGcc(const std::string &target) {
  for (const fs::path &driver :
       fs::exists("/usr/" + targetTriple(target)) ? std::vector<fs::path>() : driversOnPath())
    if (const std::string name = driver.filename(), triple = name.substr(0, name.rfind("-gcc"));
        targetOfTriple(triple) == target)
      return triple;
  return targetTriple(target);
}

/// Of an installed toolchain: whether its major version alone would also name another.
bool sharesItsSeries(const Toolchain &toolchain) {
  const std::string series = toString(toolchain.family) + "-" + toolchain.major();
  return findProgram(series) ||
         std::ranges::count_if(installedToolchains(), [&](const InstalledToolchain &one) {
           return one.name().starts_with(series + ".");
         }) > 1;
}

Toolchain deviceToolchain(const DeviceFamily &family, const fs::path &driver) {
  Toolchain toolchain;
  toolchain.family = family.family;
  toolchain.target = DeviceTarget;
  toolchain.cDriver = toolchain.cxxDriver = driver;
  return toolchain;
}

} // namespace

const Toolchain &Catalog::identified(const fs::path &driver, const Args &targetFlags) {
  return identities.get(driver.string() + join(targetFlags, " "), [&] {
    const DeviceFamily *device = deviceFamilyOfDriver(driver);
    if (device == nullptr) {
      Toolchain found = identify(executor, driver, targetFlags);
      found.isInstalled = isWithin(driver, toolchainsFolder());
      return found;
    }
    Toolchain toolchain = deviceToolchain(*device, driver);
    device->identify(executor, toolchain);
    return toolchain;
  });
}

const std::vector<const Toolchain *> &Catalog::onPath() {
  return discovery.get("", [&] {
    const std::vector<fs::path> drivers = driversOnPath();
    executor.forEach(drivers.size(), [&](size_t i) { identified(drivers[i]); });
    std::vector<const Toolchain *> found;
    for (const fs::path &driver : drivers) {
      const Toolchain &toolchain = identified(driver);
      const auto same = [&](const Toolchain *other) { return other->compiler == toolchain.compiler; };
      if (toolchain.missing.empty() && std::ranges::none_of(found, same))
        found.push_back(&toolchain);
    }
    return found;
  });
}

const std::vector<const Toolchain *> &Catalog::installed() {
  return discovery.get("installed", [&] {
    const std::vector<InstalledToolchain> all = installedToolchains();
    std::vector<const Toolchain *> found(all.size());
    executor.forEach(all.size(), [&](size_t i) { found[i] = &identified(all[i].driver); });
    std::erase_if(found, [](const Toolchain *one) { return !one->missing.empty(); });
    return found;
  });
}

/// Oldest first; of two with one version, the one earlier on the PATH comes last.
std::vector<const Toolchain *> Catalog::ofFamily(const std::vector<const Toolchain *> &among, Family family,
                                                 const std::string &target) {
  std::vector<const Toolchain *> found;
  for (const Toolchain *toolchain : among)
    if (toolchain->family == family &&
        (compilerFamily(family).isCrossCompiler || toolchain->target == target))
      found.insert(found.begin(), toolchain);
  std::ranges::stable_sort(found, isOlderVersion, &Toolchain::version);
  return found;
}

std::vector<const Toolchain *> Catalog::select(const std::string &wanted,
                                               const std::optional<std::string> &target) {
  const std::string word = lowerCase(wanted);
  if (word != "all" && word != "newest-gcc" && word != "newest-clang")
    return {named(wanted, target)};
  const std::string forTarget = target.value_or(hostTarget());
  std::vector<const Toolchain *> chosen;
  for (const CompilerFamily *row : compilerFamilies()) {
    const Family family = row->family;
    if (word != "all" && word != "newest-" + toString(family))
      continue;
    auto found = ofFamily(onPath(), family, forTarget);
    if (word == "all" || found.empty()) {
      append(found, installed());
      found = ofFamily(found, family, forTarget);
    }
    for (const Toolchain *toolchain : found)
      if (word == "all" || toolchain == found.back())
        chosen.push_back(retargeted(*toolchain, forTarget));
    if (found.empty() && !row->isCrossCompiler && forTarget != hostTarget())
      chosen.push_back(absentGcc("", forTarget));
  }
  return chosen;
}

const Toolchain *Catalog::forFortran(const Toolchain &toolchain) {
  if (toolchain.isNamedForFortran || toolchain.target == DeviceTarget)
    return &toolchain;
  Toolchain named = toolchain;
  named.isNamedForFortran = true;
  named.fingerprint.clear();
  if (named.fortranDriver.empty()) {
    const bool isCross = named.target != hostTarget() && !compilerFamily(named.family).isCrossCompiler;
    named.missing = fmt::format("{} has no Fortran compiler; install {}{}{}", toolchain.id(),
                                named.familyName(), named.version.empty() ? "" : "-" + named.major(),
                                isCross ? "-" + replaceAll(targetTriple(named.target), "_", "-") : "");
  } else if (!named.buildsFortran()) {
    named.missing = fmt::format("{} links only for this machine; install gfortran-{}", named.familyName(),
                                replaceAll(targetTriple(named.target), "_", "-"));
  }
  return enrol(named);
}

const Toolchain *Catalog::usual(const DeviceFamily &family) {
  for (const std::string &name : family.programs)
    if (const auto driver = findProgram(name); driver && identified(*driver).missing.empty())
      return enrol(identified(*driver));
  Toolchain absent = deviceToolchain(family, {});
  absent.missing = fmt::format("no {} was found; {}", toString(family.family), family.howToGet);
  return enrol(absent);
}

void Catalog::prefetch(const Strings &wanted) {
  executor.forEach(wanted.size(), [&](size_t i) {
    if (const auto driver = findProgram(wanted[i]);
        driver && identified(*driver).missing.empty() && identified(*driver).fingerprint.empty())
      fingerprintOf(executor, identified(*driver));
  });
}

const Toolchain *Catalog::named(const std::string &wanted, const std::optional<std::string> &target) {
  auto driver = findProgram(wanted);
  if (!driver && target)
    driver = findProgram(crossName(wanted, *target));
  if (constexpr std::string_view flang = "flang";
      !driver && wanted.starts_with(flang)) // its name up to LLVM 19
    driver = findProgram("flang-new" + wanted.substr(flang.size()));
  if (const auto fetched = driver ? std::nullopt : findInstalled(wanted))
    driver =
        parseReleaseName(wanted)->isForFortran ? identified(fetched->driver).fortranDriver : fetched->driver;
  if (!driver && hasText(wanted, "/"))
    throw Error("the compiler {} {}", wanted, fs::exists(wanted) ? "is not a program" : "does not exist");
  if (!driver) {
    Strings names = {"newest-gcc", "newest-clang", "all"};
    for (const Toolchain *toolchain : onPath())
      addOnce(names, toolchain->cDriver.filename().string());
    for (const Toolchain *toolchain : onPath())
      if (toolchain->buildsFortran())
        addOnce(names, toolchain->fortranDriver.filename().string());
    for (const InstalledToolchain &one : installedToolchains())
      names.push_back(one.name());
    throw Error("the compiler '{}' is not on the PATH; {}the choices are {}", wanted,
                parseReleaseName(wanted)
                    ? fmt::format("`wrongcode toolchain install {}` fetches it, and ", wanted)
                    : "",
                join(names, ", "));
  }
  const Toolchain &found = identified(*driver);
  if (!found.missing.empty())
    throw Error("{}", found.missing);
  if (found.target == DeviceTarget)
    return enrol(found);
  if (!target || found.target == *target || compilerFamily(found.family).isCrossCompiler)
    return retargeted(found, target.value_or(found.target));

  for (const std::string &name :
       {crossName(wanted, *target), crossName(found.familyName() + "-" + found.major(), *target)}) {
    const auto cross = findProgram(name);
    if (cross && identified(*cross).target == *target && identified(*cross).major() == found.major())
      return enrol(identified(*cross));
    if (hasText(wanted, "/")) // a compiler given by path is never swapped for the system's
      break;
  }
  if (found.isInstalled) {
    Toolchain native = found;
    native.target = *target;
    native.missing =
        fmt::format("the {} of wrongcode toolchain install builds only for this machine", wanted);
    return enrol(native);
  }
  const Toolchain *absent = absentGcc(found.version, *target);
  return found.isNamedForFortran ? forFortran(*absent) : absent;
}

const Toolchain *Catalog::retargeted(const Toolchain &found, const std::string &target) {
  return enrol(found.target == target
                   ? found
                   : identified(found.isNamedForFortran ? found.fortranDriver : found.cDriver,
                                {"--target=" + tripleOfCrossGcc(target)}));
}

const Toolchain *Catalog::absentGcc(const std::string &version, const std::string &target) {
  Toolchain toolchain;
  toolchain.version = version;
  toolchain.target = target;
  toolchain.missing =
      fmt::format("no GCC{} for {} was found; install {}", version.empty() ? "" : " " + toolchain.major(),
                  target, gccPackage(target, toolchain.major()));
  return enrol(toolchain);
}

const Toolchain *Catalog::enrol(Toolchain toolchain) {
  if (toolchain.fingerprint.empty())
    toolchain.fingerprint =
        toolchain.missing.empty() ? fingerprintOf(executor, toolchain) : toolchain.missing;
  const std::scoped_lock lock(mutex);
  if (const auto same = std::ranges::find(enrolled, toolchain.fingerprint, &Toolchain::fingerprint);
      same != enrolled.end())
    return &*same;
  const std::string family = toolchain.familyName();
  toolchain.name = toolchain.version.empty() ? family : family + "-" + toolchain.major();
  if (toolchain.isInstalled && sharesItsSeries(toolchain))
    toolchain.name = family + "-" + toolchain.version;
  for (int n = 1; std::ranges::find(enrolled, toolchain.id(), &Toolchain::id) != enrolled.end(); ++n)
    toolchain.name = fmt::format("{}-{}{}", family, toolchain.version, n == 1 ? "" : fmt::format("#{}", n));
  return &enrolled.emplace_back(std::move(toolchain));
}

} // namespace wrongcode
