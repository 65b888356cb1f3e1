#include "bisect/gcc/listings.h"

#include <array>
#include <fmt/format.h>
#include <map>

namespace wrongcode {
namespace {

struct ListedPass {
  GccPass pass;
  bool gateOpen;
  bool runs; ///< Its gate is open, and so are those of the passes that hold it.
};

std::vector<ListedPass> listedPasses(std::string_view listing) {
  // The listing is made with an empty function, in which no register has been allocated.
  constexpr std::array openLater = {"*all-postreload", "*all-late_compilation"};
  constexpr size_t indentation = 3;
  std::vector<ListedPass> passes;
  std::vector<bool> running;
  for (const std::string_view line : split(listing, '\n')) {
    const size_t colon = line.rfind(':');
    const size_t depth = line.find_first_not_of(' ') / indentation;
    if (colon == std::string_view::npos || depth == 0 || depth > running.size() + 1)
      continue;
    const std::string_view name = trim(line.substr(0, colon));
    const bool gateOpen = trim(line.substr(colon + 1)).starts_with("ON") || contains(openLater, name);
    running.resize(depth - 1);
    running.push_back(gateOpen && (running.empty() || running.back()));
    if (const size_t dash = name.find('-'); !name.starts_with('*') && dash != std::string_view::npos)
      passes.push_back({{std::string(name.substr(0, dash)), std::string(name.substr(dash + 1))},
                        gateOpen,
                        running.back()});
  }
  return passes;
}

/// Passes that hold others, set up or tear down for them, or lower what later ones cannot take.
bool isScaffolding(const GccPass &pass) {
  constexpr std::array stems = {"early_optimizations",
                                "loop",
                                "no_loop",
                                "loopinit",
                                "loopdone",
                                "fix_loops",
                                "loop2_init",
                                "loop2_done",
                                "dfinit",
                                "vsetvl",
                                "split",
                                "cplxlower",
                                "veclower",
                                "switchlower",
                                "objsz",
                                "early_objsz",
                                "fab",
                                "crited",
                                "simduid",
                                "ipa_oacc_kernels",
                                "stack",
                                "jump_after_combine",
                                "vartrack",
                                "profile",
                                "profile_estimate",
                                "graphite",
                                "post_ipa_warn",
                                "uninit",
                                "early_uninit",
                                "wrestrict",
                                "init-regs"};
  constexpr std::array families = {"omp", "oacc", "tm",      "asan",    "tsan", "ubsan",
                                   "san", "coro", "waccess", "walloca", "hard"};
  return contains(stems, pass.stem()) || startsWithAny(pass.name, families);
}

std::string_view fieldOf(std::string_view header, std::string_view name) {
  const size_t start = header.rfind(name);
  const std::string_view rest = start == std::string_view::npos ? "" : header.substr(start + name.size());
  return rest.substr(0, rest.find_first_of(",)"));
}

/// For each option, the flag that sets it as listed.
std::map<std::string, std::string> listedSettings(std::string_view listing) {
  std::map<std::string, std::string> settings;
  for (std::string_view line : split(listing, '\n')) {
    line = trim(line);
    const std::string option(line.substr(0, line.find_first_of(" \t")));
    const std::string_view value = trim(line.substr(option.size()));
    if (!option.starts_with("-f") && !option.starts_with("--param="))
      continue;
    if (value == "[enabled]" || value == "[disabled]") {
      settings[option] = value == "[enabled]" ? option : "-fno-" + option.substr(2);
    } else if (hasText(option, "=") && !value.empty() && !value.starts_with('[') && !value.starts_with('-')) {
      const std::string name = option.substr(0, option.rfind('=') + 1);
      settings[name] = name + std::string(value);
    }
  }
  return settings;
}

} // namespace

std::string GccPass::stem() const { return name.substr(0, name.find_last_not_of("0123456789") + 1); }

std::string GccPass::dumping(std::string_view detail) const {
  return fmt::format("-fdump-{}-{}{}=stderr", kind, name.substr(name.rfind(' ') + 1), detail);
}

std::vector<GccPass> optionalGccPasses(std::string_view optimised, std::string_view unoptimised) {
  // Their gates look at the function, so the listing shows them shut.
  constexpr std::array mayRunUnlisted = {"ehcleanup", "fre", "dse", "postreload"};
  std::vector<GccPass> required;
  for (const ListedPass &listed : listedPasses(unoptimised))
    if (listed.runs)
      required.push_back(listed.pass);
  std::vector<GccPass> optional;
  for (const auto &[pass, gateOpen, runs] : listedPasses(optimised))
    if ((gateOpen || contains(mayRunUnlisted, pass.stem())) && !contains(required, pass) &&
        !isScaffolding(pass))
      addOnce(optional, pass);
  return optional;
}

std::vector<DumpSection> dumpSections(std::string_view dump) {
  constexpr std::string_view start = "\n;; Function ";
  std::vector<DumpSection> sections;
  for (size_t at = dump.find(start); at != std::string_view::npos;) {
    const size_t next = dump.find(start, at + 1);
    const std::string_view text = dump.substr(at + 1, next == std::string_view::npos ? next : next - at);
    const std::string_view header = text.substr(0, text.find('\n'));
    const std::string_view names = header.substr(0, header.rfind(", funcdef_no="));
    sections.push_back({std::string(names.substr(names.rfind('(') + 1)),
                        parseNumber<size_t>(fieldOf(header, "cgraph_uid=")).value_or(0), text});
    at = next;
  }
  return sections;
}

Strings statementsIn(std::string_view dump) {
  Strings statements;
  for (const std::string_view line : split(dump, '\n')) {
    if (!line.starts_with("  ") || !hasAnyText(line, std::array{"=", "("}) ||
        hasAnyText(line, std::array{"{CLOBBER", "# DEBUG", "= PHI <"}))
      continue;
    std::string statement(trim(line));
    std::erase_if(statement, [](char letter) { return letter >= '0' && letter <= '9'; });
    statements.push_back(std::move(statement));
  }
  std::ranges::sort(statements);
  return statements;
}

Strings sharedSlotsIn(std::string_view dump) {
  Strings slots;
  const auto lines = split(dump, '\n');
  for (size_t i = 0; i + 1 < lines.size(); ++i) {
    if (!lines[i].starts_with("Partition ") || !hasText(lines[i], ": size "))
      continue;
    Strings names;
    for (const std::string_view name : split(trim(lines[i + 1]), '\t'))
      names.emplace_back(name.starts_with("D.") ? "D" : name); // temporaries are numbered anew in each build
    std::ranges::sort(names);
    if (names.size() > 1)
      slots.push_back(join(names, " "));
  }
  std::ranges::sort(slots);
  return slots;
}

Args gccFlagDifference(std::string_view from, std::string_view to) {
  const auto before = listedSettings(from);
  Args flags;
  for (const auto &[option, flag] : listedSettings(to))
    if (const auto old = before.find(option); old == before.end() || old->second != flag)
      flags.push_back(flag);
  return flags;
}

} // namespace wrongcode
