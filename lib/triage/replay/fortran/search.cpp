#include "triage/replay/fortran/search.h"

#include "kernel/location.h"
#include "kernel/plain_sources.h"
#include "support/log.h"
#include "toolchain/fortran/program_units.h"
#include "triage/checks/checks.h"
#include "triage/replay/fortran/driver.h"
#include "triage/replay/program.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

class FortranReplaySearch {
public:
  FortranReplaySearch(const CheckContext &program, const Divergence &divergence,
                      const std::function<bool(const Replay &)> &accepts)
      : program(program), divergence(divergence), sources(divergence.kernel.sources), accepts(accepts) {
    for (const Source &source : sources)
      files.push_back(source.language == Language::Fortran ? readFortran(source, divergence.cell.flags)
                                                           : std::make_shared<const FortranFile>());
  }

  ReplayOutcome go(const std::vector<size_t> &guilty) {
    Strings names;
    for (const size_t source : guilty)
      names.push_back(sources[source].path.filename());
    const auto calls = recordFortranCalls(program, names);
    if (!calls)
      return ReplayOutcome::NotBuilt;
    for (const size_t source : guilty)
      for (const ProgramUnit *unit : calleesFirst(*files[source])) {
        std::vector<FortranCall> own;
        const FortranStatement &header = files[source]->statements[unit->first];
        std::ranges::copy_if(*calls, std::back_inserter(own), [&](const FortranCall &call) {
          return call.file == sources[source].path.filename() && header.firstLine <= call.line &&
                 call.line <= header.lastLine && canBeWritten(call) && (unit->parent || !call.needsInterface);
        });
        tryProcedure(source, *unit, own);
      }
    return outcome;
  }

private:
  /// Those that another program can call.
  static std::vector<const ProgramUnit *> calleesFirst(const FortranFile &file) {
    std::vector<const ProgramUnit *> order;
    std::set<const ProgramUnit *> seen;
    const std::function<void(const ProgramUnit &)> visit = [&](const ProgramUnit &unit) {
      if (!seen.insert(&unit).second)
        return;
      for (const ProgramUnit &other : file.units)
        if (unit.names.contains(other.name))
          visit(other);
      if ((unit.kind == ProgramUnit::Subroutine || unit.kind == ProgramUnit::Function) &&
          (!unit.parent || file.units[*unit.parent].kind == ProgramUnit::Module))
        order.push_back(&unit);
    };
    std::ranges::for_each(file.units, visit);
    return order;
  }

  /// It, and the sources that define the modules and the procedures which it names, and so on.
  [[nodiscard]] std::vector<size_t> sourcesNeededBy(size_t guilty) const {
    std::map<std::string, size_t> definers;
    for (size_t source = 0; source < sources.size(); ++source)
      for (const ProgramUnit &unit : files[source]->units)
        if (!unit.parent && unit.kind != ProgramUnit::Main &&
            (isBeside(source, guilty) || !definers.contains(unit.name)))
          definers[unit.name] = source;
    std::vector<size_t> needed = {guilty};
    for (size_t done = 0; done < needed.size(); ++done)
      for (const ProgramUnit &unit : files[needed[done]]->units)
        for (const std::string &name : unit.kind == ProgramUnit::Main ? std::set<std::string>() : unit.names)
          if (definers.contains(name) &&
              std::ranges::count(files[guilty]->units, name, &ProgramUnit::name) == 0)
            addOnce(needed, definers.at(name));
    return needed;
  }

  /// A test suite may have its own version of a library's procedure.
  [[nodiscard]] bool isBeside(size_t source, size_t other) const {
    return sources[source].path.parent_path() == sources[other].path.parent_path();
  }

  /// Its lines stay where they are.
  [[nodiscard]] Source withoutMainProgram(size_t index) const {
    Source source{sources[index].path, Language::Fortran};
    const FortranFile &file = *files[index];
    const auto main = std::ranges::find(file.units, ProgramUnit::Main, &ProgramUnit::kind);
    if (main == file.units.end())
      return source;
    const std::string whole = readSource(source.path);
    std::string text;
    size_t number = 0;
    for (const std::string_view line : split(whole, '\n')) {
      ++number;
      const bool isMain =
          number >= file.statements[main->first].firstLine && number <= file.statements[main->last].lastLine;
      (text += isMain && !line.starts_with('#') ? "" : line) += '\n';
    }
    source.path = folder / std::to_string(index) / source.path.filename();
    makeFolders(source.path.parent_path());
    writeFile(source.path, text);
    return source;
  }

  Divergence replayWith(size_t guilty, const std::string &driver) {
    const std::vector<size_t> needed = sourcesNeededBy(guilty);
    PlainSources plain = plainSourcesOf(divergence.kernel, needed, guilty);
    // The driver is in free form, so the extensions have to choose.
    if (std::ranges::all_of(needed,
                            [&](size_t source) { return fortranFormOf(sources[source].path, {}).isFixed; }))
      std::erase(plain.flags, "-ffixed-form");
    Kernel kernel{.name = divergence.kernel.name, .path = divergence.kernel.path};
    kernel.options.tolerance = divergence.kernel.options.tolerance;
    for (const size_t source : needed) {
      kernel.sources.push_back(withoutMainProgram(source));
      if (files[source]->hasMain() && !files[source]->includes.empty())
        append(plain.flags, {"-I", sources[source].path.parent_path()});
    }
    kernel.sources.push_back({folder / std::to_string(++programs) / "replay.f90", Language::Fortran});
    makeFolders(kernel.sources.back().path.parent_path());
    writeFile(kernel.sources.back().path, driver);
    putModulesFirst(kernel);
    Divergence replay{kernel, plain.forCell(divergence.cell), plain.forReference(divergence.reference)};
    for (BuildConfig *config : {&replay.cell, &replay.reference})
      config->toolchain = program.session.catalog.forFortran(*config->toolchain);
    return replay;
  }

  struct Replayed {
    size_t calls; ///< Up to the first that goes wrong, or that stops the program, as an error handler may.
    bool lastIsWrong;
  };

  /// Nothing if the replay does not build or run.
  std::optional<Replayed> firstWrongAmong(size_t source, const CalledProcedure &procedure,
                                          std::span<const FortranCall> calls) {
    const Divergence replay = replayWith(source, fortranDriver(procedure, calls));
    std::array<KernelTrial, 2> trials;
    program.session.executor.forEach(2, [&](size_t i) {
      trials.at(i) = tryKernel(program.session, replay.kernel, i == 0 ? replay.reference : replay.cell);
    });
    logDetail(fmt::format("replay: {} of {}: {}", counted(calls.size(), "call"), procedure.name,
                          trials[0].outcome ? toString(trials[0].outcome->ending) : troubleOf(trials[0])));
    if (!trials[0].outcome || !trials[1].outcome)
      return std::nullopt;
    const std::string start(calls.size() == 1 ? ReplaySeparator : "");
    const auto results = compareCalls(Strings(calls.size()), start + transcriptOf(*trials[0].outcome),
                                      start + transcriptOf(*trials[1].outcome));
    if (const auto wrong = std::ranges::find(results, ReplayedCall::Wrong); wrong != results.end())
      return Replayed{static_cast<size_t>(wrong - results.begin()) + 1, true};
    return Replayed{std::max<size_t>(results.size(), 1), false};
  }

  void tryProcedure(size_t source, const ProgramUnit &unit, std::span<const FortranCall> calls) {
    constexpr size_t mostValues = 40'000;
    constexpr size_t mostCalls = 200;
    constexpr size_t mostPrograms = 40;
    constexpr size_t mostRefused = 2;
    const CalledProcedure procedure{unit.name, unit.parent ? files[source]->units[*unit.parent].name : ""};
    for (size_t refused = 0; !calls.empty() && outcome != ReplayOutcome::Found && programs < mostPrograms &&
                             refused < mostRefused;) {
      size_t count = 0;
      for (size_t values = 0; count < std::min(calls.size(), mostCalls) && values < mostValues; ++count)
        for (const FortranArgument &argument : calls[count].arguments)
          values += argument.values.size();
      outcome = std::max(outcome, ReplayOutcome::NotWritten);
      const auto replayed = firstWrongAmong(source, procedure, calls.first(count));
      if (!replayed)
        return;
      outcome = std::max(outcome, ReplayOutcome::Right);
      if (replayed->lastIsWrong && !offer(source, unit, procedure, calls[replayed->calls - 1]))
        ++refused;
      calls = calls.subspan(replayed->calls);
    }
  }

  bool offer(size_t source, const ProgramUnit &unit, const CalledProcedure &procedure,
             const FortranCall &call) {
    const Divergence alone = replayWith(source, fortranDriver(procedure, {&call, 1}));
    const auto found = Oracle(program.session, alone, Patience::Full).findAnyDivergence();
    if (!found)
      return false;
    Location location = locationAt(sources[source].path, files[source]->statements[unit.first].firstLine, 0);
    location.function = unit.name;
    const bool isAccepted = accepts({*found, unit.name, call.number, location});
    outcome = std::max(outcome, isAccepted ? ReplayOutcome::Found : ReplayOutcome::Refused);
    return isAccepted;
  }

  const CheckContext &program;
  const Divergence &divergence;
  const std::vector<Source> &sources;
  const std::function<bool(const Replay &)> &accepts;
  std::vector<std::shared_ptr<const FortranFile>> files;
  fs::path folder = program.session.executor.lastingFolder();
  ReplayOutcome outcome = ReplayOutcome::NoCall;
  size_t programs = 0;
};

} // namespace

ReplayOutcome searchFortranReplays(const CheckContext &program, const Divergence &divergence,
                                   const GuiltyCode &guilty,
                                   const std::function<bool(const Replay &)> &accepts) {
  return FortranReplaySearch(program, divergence, accepts).go(guilty.sources);
}

} // namespace wrongcode
