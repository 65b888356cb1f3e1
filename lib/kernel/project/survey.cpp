#include "kernel/project/survey.h"

#include "kernel/project/build.h"
#include "kernel/project/stubs.h"
#include "kernel/project/tree.h"
#include "toolchain/fortran/program_units.h"

#include <fmt/format.h>
#include <set>

namespace wrongcode {
namespace {

struct Symbols {
  Strings defined;
  Strings wanted;
};

class Surveyor {
public:
  Surveyor(ProjectBuild &build, Project &project) : build(build), project(project) {
    std::map<std::string, const JournalEntry *> latest; // by name, for a parallel build has no one order
    for (const JournalEntry &entry : build.entries)
      if (entry.isOfCell())
        latest[entry.unit()] = &entry;
      else if (entry.kind == JournalEntry::Library)
        libraries[entry.made] = &entry;
    for (const auto &[unit, entry] : latest) {
      unitOf.emplace(entry->made, units.size());
      units.push_back(entry);
    }
    listSymbols();
  }

  [[nodiscard]] std::vector<Source> sources() const {
    std::vector<Source> sources;
    sources.reserve(units.size());
    for (const JournalEntry *unit : units)
      sources.push_back(sourceOf(*unit));
    return sources;
  }

  [[nodiscard]] std::map<fs::path, std::vector<size_t>> readers() const {
    std::map<fs::path, std::vector<size_t>> readers;
    for (size_t i = 0; i < units.size(); ++i)
      for (const std::string &file : units[i]->files)
        if (auto &list = readers[(project.directory / units[i]->folder / file).lexically_normal()];
            list.empty() || list.back() != i)
          list.push_back(i);
    return readers;
  }

  /// None unless every object shows its symbols.
  [[nodiscard]] StubPlans stubPlans() const {
    std::vector<CompiledUnit> compiled;
    for (const JournalEntry *unit : units) {
      auto own = readSymbols(build.directory().read(unit->made).value_or(""));
      if (!own)
        return {};
      compiled.push_back({unit->unit(), unit->made, std::move(*own)});
    }
    StubPlans plans = planStubs(compiled);
    for (const JournalEntry *unit : units) // only its compiler writes a module's file
      if (unit->kind == JournalEntry::Fortran && !readFortran(sourceOf(*unit), {})->modules.empty())
        plans.erase(unit->unit());
    return plans;
  }

  [[nodiscard]] Project::LinkedProgram programOf(const JournalEntry &link) const {
    Project::LinkedProgram program{link.output, {}, {}};
    std::map<std::string_view, size_t> offered;
    std::set<const JournalEntry *> seen;
    gather(link, false, program, offered, seen);
    std::set<std::string_view> defined;
    for (const size_t unit : program.sources)
      defined.insert(symbols[unit].defined.begin(), symbols[unit].defined.end());
    const auto want = [&](std::string_view name) {
      if (const auto found = offered.find(name); found != offered.end() && !defined.contains(name)) {
        program.sources.push_back(found->second);
        defined.insert(symbols[found->second].defined.begin(), symbols[found->second].defined.end());
      }
    };
    want("main");
    for (size_t done = 0; done < program.sources.size();)
      std::ranges::for_each(symbols[program.sources[done++]].wanted, want);
    return program;
  }

private:
  void gather(const JournalEntry &link, bool onDemand, Project::LinkedProgram &program,
              std::map<std::string_view, size_t> &offered, std::set<const JournalEntry *> &seen) const {
    if (!seen.insert(&link).second)
      return;
    for (const LinkInput &input : link.inputs) {
      const auto unit = unitOf.find(input.content);
      if (const auto library = libraries.find(input.content); library != libraries.end())
        gather(*library->second, onDemand || input.onDemand, program, offered, seen);
      else if (unit == unitOf.end())
        addOnce(program.libraries,
                input.name.starts_with('-') ? input.name : (project.built / input.name).string());
      else if (!onDemand && !input.onDemand)
        addOnce(program.sources, unit->second);
      else
        for (const std::string &name : symbols[unit->second].defined)
          offered.emplace(name, unit->second);
    }
  }

  void listSymbols() {
    constexpr size_t objectsAtOnce = 100;
    BuildDir &buildDir = build.directory();
    const TemporaryFolder folder(buildDir.path());
    symbols.resize(units.size());
    for (size_t first = 0; first < units.size(); first += objectsAtOnce) {
      Args command = {findProgram("nm").value_or("nm"), "--portability", "--extern-only",
                      "--print-file-name"};
      for (size_t i = first; i < std::min(first + objectsAtOnce, units.size()); ++i)
        if (buildDir.fetch(units[i]->made, folder.path() / std::to_string(i)))
          command.push_back(std::to_string(i));
      const std::string listing = buildDir.build(command, {}, folder.path()).out;
      for (const std::string_view line : split(listing, '\n')) {
        const auto fields = split(line, ' ');
        const auto unit = parseNumber<size_t>(line.substr(0, line.find(':')));
        if (unit && fields.size() > 2 && fields[2] != "w" && fields[2] != "v")
          (fields[2] == "U" ? symbols.at(*unit).wanted : symbols.at(*unit).defined).emplace_back(fields[1]);
      }
    }
  }

  /// The user's file, of which the build compiled a temporary copy, as f2py does.
  [[nodiscard]] std::optional<fs::path> originalOf(const JournalEntry &unit) const {
    if (unit.outsideSource.empty())
      return std::nullopt;
    if (BuildDir::withoutTemporaryFolders(unit.source) == unit.source && fs::exists(unit.source))
      return std::nullopt;
    if (usersFiles.empty())
      for (const fs::path &file : filesBelow(project.directory))
        usersFiles.emplace(file.filename(), file);
    for (auto [file, end] = usersFiles.equal_range(fs::path(unit.source).filename()); file != end; ++file)
      if (digestOfFile(file->second) == unit.outsideSource)
        return file->second;
    return std::nullopt;
  }

  /// By the user's own paths, with the built copy behind them for what the build has generated.
  [[nodiscard]] Source sourceOf(const JournalEntry &unit) const {
    const auto within = [&](const fs::path &top, const fs::path &path) {
      return (top / unit.folder / path).lexically_normal().string();
    };
    const bool readsChangedFile = std::ranges::any_of(unit.files, [&](const std::string &file) {
      const auto users = digestOfFile(within(project.directory, file));
      return users && users != digestOfFile(within(project.built, file));
    });
    const bool needsCopy = readsChangedFile || std::ranges::any_of(unit.files, [&](const std::string &file) {
                             return !fs::exists(within(project.directory, file));
                           });
    const auto places = [&](const std::string &path) {
      const std::string users = within(project.directory, path);
      const std::string built = within(project.built, path);
      if (!needsCopy || users == built)
        return Strings{users};
      return !readsChangedFile && fs::exists(users) ? Strings{users, built} : Strings{built};
    };
    const fs::path spelled = unit.files[0];
    return {.path = originalOf(unit).value_or(places(spelled)[0]),
            .language = static_cast<Language>(unit.kind),
            .unit = unit.unit(),
            .ownFlags = (needsCopy ? Args{"-iquote", within(project.built, spelled.parent_path())} : Args()) +
                        withIncludePaths(unit.ownFlags, places)};
  }

  ProjectBuild &build;
  const Project &project;
  std::vector<const JournalEntry *> units;
  std::vector<Symbols> symbols;
  std::map<Digest, size_t> unitOf;
  std::map<Digest, const JournalEntry *> libraries;
  mutable std::multimap<fs::path, fs::path> usersFiles; ///< By name, once they are needed.
};

std::vector<ProgramCall> callsOf(const ProjectBuild &build, const fs::path &built) {
  std::vector<fs::path> files(fs::directory_iterator(build.calls()), {});
  std::ranges::sort(files, {}, [](const fs::path &file) { return fs::last_write_time(file); });
  std::vector<ProgramCall> calls;
  for (const fs::path &file : files) {
    const std::string text =
        replaceAll(tryReadFile(file).value_or(""), build.tree().string(), built.string());
    if (const auto words = split(text, '\0'); words.size() >= 2)
      addOnce(calls, {std::string(words[0]), words[1], {words.begin() + 2, words.end()}});
  }
  return calls;
}

} // namespace

Kernel surveyed(Session &session, Kernel kernel, const BuildConfig &reference,
                std::vector<ProgramCall> *calls) {
  if (!kernel.project || (kernel.project->surveyed && calls == nullptr))
    return kernel;
  Kernel result = std::move(kernel);
  Project &project = *result.project;
  project.surveyed = true;
  project.shortcuts.reset();
  ProjectBuild build(session, result, reference,
                     calls != nullptr ? ProjectBuild::Tracing::Calls : ProjectBuild::Tracing::None);
  if (!build.trial.built())
    return result;
  project.built = session.executor.lastingFolder();
  fs::rename(build.tree(), project.built);
  const Surveyor surveyor(build, project);
  result.sources = surveyor.sources();
  project.readers = surveyor.readers();
  project.programs.clear();
  project.libraries.clear();
  for (const JournalEntry &entry : build.entries)
    if (entry.isLink())
      (entry.kind == JournalEntry::Program ? project.programs : project.libraries)
          .push_back(surveyor.programOf(entry));
  project.generated = build.trial.coverage.generated;
  project.stubPlans = std::make_shared<const StubPlans>(surveyor.stubPlans());
  project.untested = build.untested;
  project.isHosted = build.trial.coverage.isHosted;
  if (calls != nullptr)
    *calls = callsOf(build, project.built);
  return result;
}

std::optional<BuildConfig> spelledOut(const Kernel &kernel, const BuildConfig &cell,
                                      const std::function<bool(const BuildConfig &)> &behavesAlike) {
  if (!cell.asBuilt)
    return cell;
  std::vector<Strings> tried;
  for (const Source &source : kernel.sources) {
    BuildConfig config = cell;
    config.asBuilt = false;
    config.flags = filterFlags(source.ownFlags, givesWayToCell) + config.flags;
    if (!contains(tried, config.flags) && behavesAlike(config))
      return config;
    addOnce(tried, config.flags);
  }
  return std::nullopt;
}

} // namespace wrongcode
