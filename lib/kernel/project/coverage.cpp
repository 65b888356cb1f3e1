#include "kernel/project/coverage.h"

#include "execute/snapshot.h"
#include "kernel/project/tree.h"

#include <fmt/format.h>
#include <span>

namespace wrongcode {
namespace {

/// "libz" of "libz.so.1", "libz.a" and "-lz".
std::string libraryStem(const std::string &name) {
  const std::string file = fs::path(name.starts_with("-l") ? "lib" + name.substr(2) : name).filename();
  return file.substr(0, file.find('.'));
}

bool isSharedLibraryName(const fs::path &file) {
  return file.extension() == ".so" || hasText(file.filename().string(), ".so.");
}

class CoverageReviewer {
public:
  explicit CoverageReviewer(const BuildRecord &record) : record(record) {
    std::set<fs::path> compiled;
    for (const JournalEntry &entry : record.entries) {
      makers[entry.made] = makers[entry.code] = &entry;
      if (entry.isLink())
        linked[record.tree / entry.output] = &entry;
      else
        compiled.insert(record.tree / entry.source);
      if (entry.kind == JournalEntry::Library && !entry.output.ends_with(".o"))
        sharedStems.insert(libraryStem(entry.output));
    }
    makers.erase("");
    for (const fs::path &file : compiled)
      compiledNames.insert(file.filename());
    for (const fs::path &file : filesBelow(record.tree)) {
      if (!compiled.contains(file)) // an object names its source without the folder
        compiledNames.erase(file.filename());
      if (lowerCase(file.extension().string()) != ".s" && file.extension() != ".asm")
        sourceNames.insert(file.filename());
      if (file.extension() == ".a" && !fs::exists(record.untouched / file.lexically_relative(record.tree)))
        archiveStems.insert(libraryStem(file));
    }
  }

  CoverageReview go() {
    const bool hasLooseObjects = hasObjectsNeverLinked();
    for (const JournalEntry &entry : record.entries)
      for (const LinkInput &input : entry.inputs)
        reviewInput(input, hasLooseObjects);
    const Strings installed = programsOnlyInstalled();
    review.coverage.needsTrace = !record.loaded && (!sharedStems.empty() || !record.created.empty() ||
                                                    !installed.empty() || !record.startIsCertain);
    reviewWhatRan();
    findWhatWasUsed();
    review.coverage.isHosted = !sharedStems.empty() && std::ranges::none_of(linked, [&](const auto &link) {
      return link.second->kind == JournalEntry::Program &&
             (record.opened.contains(link.first) || record.created.contains(link.first));
    });
    for (const LoadedProgram &program : loadedPrograms()) {
      reviewLibraries(program);
      if (const std::string name = fs::path(program.name).filename(); contains(installed, name))
        addOnce(review.coverage.notTested,
                fmt::format("starts an installed {0} in place of the {0} that it builds", name));
    }
    std::ranges::sort(review.foreign);
    return std::move(review);
  }

private:
  [[nodiscard]] std::span<const LoadedProgram> loadedPrograms() const {
    return record.loaded ? std::span<const LoadedProgram>(*record.loaded) : std::span<const LoadedProgram>();
  }

  void reviewInput(const LinkInput &input, bool hasLooseObjects) {
    if (const JournalEntry *maker = makerOf(input)) {
      if (maker->kind == JournalEntry::Foreign)
        reviewAssembly(maker->source, input.facts);
    } else if (!input.content.empty()) {
      // After `ld -r` and `strip`, nothing in an object shows what it was made of.
      if (!input.facts.sources.empty() || oldContents().contains(input.content) || !hasLooseObjects)
        isOfOurObjects(input.name, input.content, input.facts);
    } else {
      addOnce(review.foreign, input.name);
      reviewOutsideObjects(input.name);
      const std::string stem = libraryStem(input.name);
      if ((sharedStems.contains(stem) || archiveStems.contains(stem)) && !isLinkedToProgram(stem))
        addOnce(review.coverage.notTested,
                fmt::format("links {} from outside the project in place of the {} that it builds", input.name,
                            stem));
    }
  }

  /// If the project's own library is in use, one of the same name from outside is another library.
  [[nodiscard]] bool isLinkedToProgram(const std::string &stem) const {
    return std::ranges::any_of(linked, [&](const auto &link) {
      return link.second->kind == JournalEntry::Program &&
             std::ranges::any_of(link.second->inputs, [&](const LinkInput &input) {
               return input.onDemand && makerOf(input) != nullptr && libraryStem(input.name) == stem;
             });
    });
  }

  /// A build with a folder of its own for objects finds there what the build for another cell has left.
  void reviewOutsideObjects(const fs::path &file) {
    if (!file.is_absolute() || isSharedLibraryName(file) || usersFilesAmong({file})->empty() ||
        !reviewed.insert(file).second)
      return;
    const Strings members = membersOf(file);
    const auto isOwnSource = [&](const std::string &member) {
      const ObjectFacts facts = readObject(member);
      return facts.sources.size() == 1 && sourceNames.contains(facts.sources[0]);
    };
    const auto isMade = [&](const std::string &member) { return makers.contains(digestOf(member)); };
    if (std::ranges::all_of(members, isOwnSource) && !std::ranges::all_of(members, isMade))
      addOnce(
          review.coverage.notTested,
          fmt::format("links {}, which another build made of its sources; build within the project's folder",
                      file.string()));
  }

  /// The names of programs that were built and not started, and that are on the PATH too.
  [[nodiscard]] Strings programsOnlyInstalled() const {
    Strings names;
    for (const auto &[file, entry] : linked)
      if (entry->kind == JournalEntry::Program && !record.opened.contains(file) &&
          !record.created.contains(file))
        if (const auto other = findProgram(file.filename()); other && isCompiledFile(*other))
          names.push_back(file.filename());
    return names;
  }

  [[nodiscard]] bool hasObjectsNeverLinked() const {
    std::set<const JournalEntry *> taken;
    for (const JournalEntry &entry : record.entries)
      for (const LinkInput &input : entry.inputs)
        taken.insert(makerOf(input));
    return std::ranges::any_of(record.entries, [&](const JournalEntry &entry) {
      return entry.isOfCell() && !entry.code.empty() && !taken.contains(&entry);
    });
  }

  void reviewAssembly(const std::string &source, const ObjectFacts &facts) {
    addOnce(review.foreign, source);
    for (const std::string &name : facts.sources)
      if (sourceNames.contains(name) && !compiledNames.contains(name) &&
          !fs::exists(record.untouched / source))
        addOnce(review.coverage.notTested, unwrappedReason(name + " to " + source));
  }

  /// All of them, unless a file that ran is one of the wrapper's links.
  void findWhatWasUsed() {
    std::set<const JournalEntry *> used;
    std::vector<const JournalEntry *> waiting;
    for (const std::set<fs::path> *files : {&record.opened, &record.created})
      for (const fs::path &file : *files)
        if (const auto link = linked.find(file); link != linked.end())
          waiting.push_back(link->second);
    const bool isUnknown = waiting.empty();
    for (const JournalEntry *link : waiting)
      for (const LinkInput &input : link->inputs)
        if (const JournalEntry *maker = makerOf(input);
            maker != nullptr && link->kind == JournalEntry::Program && !input.onDemand)
          review.programs[fs::path(link->output).filename()].push_back(maker);
    while (!waiting.empty()) {
      const JournalEntry *entry = waiting.back();
      waiting.pop_back();
      if (used.insert(entry).second)
        for (const LinkInput &input : entry->inputs)
          if (const JournalEntry *maker = makerOf(input))
            waiting.push_back(maker);
    }
    for (const JournalEntry &entry : record.entries)
      if (entry.isOfCell() && (isUnknown || used.contains(&entry)))
        review.used.push_back(&entry);
  }

  [[nodiscard]] const JournalEntry *makerOf(const LinkInput &input) const {
    const auto maker = makers.find(makers.contains(input.content) ? input.content : input.facts.code);
    return maker == makers.end() ? nullptr : maker->second;
  }

  /// For a file that the wrapper did not make: whether another linker made it of what the wrapper compiled.
  /// Records it if not.
  bool isOfOurObjects(const std::string &name, const Digest &content, const ObjectFacts &facts) {
    const bool isOld = oldContents().contains(content);
    const bool mayBeOurs = !isOld && (facts.sources.size() > 1 || facts.code.empty()); // ours keep their code
    Strings unwrapped;
    bool hasOurs = false;
    for (const std::string &source : facts.sources)
      if (mayBeOurs && compiledNames.contains(source))
        hasOurs = true;
      else if (sourceNames.contains(source))
        addOnce(unwrapped, source);
    if (hasOurs && unwrapped.empty())
      return true;
    addOnce(review.foreign, name);
    const std::string what =
        unwrapped.empty() ? name : abbreviate(join(unwrapped, ", "), 200) + " in " + name;
    if (isOld && (!unwrapped.empty() || facts.hasInterpreter))
      addOnce(review.coverage.notTested,
              fmt::format("uses {} as an earlier build left it; clean the project", what));
    else if (!isOld && (!unwrapped.empty() || (facts.isFromCompiler && !facts.code.empty())))
      addOnce(review.coverage.notTested, unwrappedReason(what));
    return hasOurs;
  }

  const std::set<Digest> &oldContents() {
    if (!old) {
      old.emplace();
      for (const fs::path &file : filesBelow(record.untouched))
        for (const std::string &member : isCompiledFile(file) ? membersOf(file) : Strings())
          old->insert(digestOf(member));
    }
    return *old;
  }

  /// The loader only knows the name by which a file was asked for.
  [[nodiscard]] std::set<std::string> loadedNames() const {
    std::set<std::string> names;
    for (const LoadedProgram &program : loadedPrograms()) {
      names.insert(libraryStem(program.name));
      for (const LoadedProgram::Library &library : program.libraries)
        if (!isForeignPath(library.path))
          names.insert(libraryStem(library.path));
    }
    return names;
  }

  [[nodiscard]] std::vector<fs::path> filesThatRan() const {
    const std::set<std::string> names = loadedNames();
    std::vector<fs::path> files;
    for (const fs::path &file : record.opened)
      if (!(record.runLinks && isSharedLibraryName(file)) || names.contains(libraryStem(file)))
        files.push_back(file);
    for (const fs::path &file : record.loaded ? record.created : std::set<fs::path>()) {
      const bool isTraced = linked.contains(file) || isSharedLibraryName(file) ||
                            readObject(tryReadFile(file).value_or("")).hasInterpreter;
      if (!isTraced || names.contains(libraryStem(file)))
        files.push_back(file);
    }
    return files;
  }

  void reviewWhatRan() {
    bool oursRan = false;
    Strings others;
    for (const fs::path &file : filesThatRan()) {
      if (isOurs(file)) {
        oursRan |= !record.loaded || record.startIsCertain;
      } else if (isCompiledFile(file)) {
        const std::string bytes = tryReadFile(file).value_or("");
        others.push_back(file.lexically_relative(record.tree));
        oursRan |= isOfOurObjects(others.back(), digestOf(bytes), readObject(bytes));
      }
    }
    if (oursRan || review.coverage.needsTrace)
      return;
    review.coverage.nothingTested =
        others.empty()
            ? "starts none of the programs that it builds, and loads none of its libraries; see that its "
              "run command finds the tests, and no installed copy"
            : fmt::format("starts {}, which was not built through $CC, $CXX or $FC. If an earlier build left "
                          "it, clean the project; else have the build use those variables",
                          others[0]);
  }

  [[nodiscard]] bool isOurs(const fs::path &file) const {
    if (linked.contains(file))
      return true;
    // An earlier build can have left the very same bytes.
    const bool isNew =
        isWithin(file, record.tree) ? !isLeftover(file) : Snapshot::changeTimeOf(file) >= record.started;
    const std::string bytes = tryReadFile(file).value_or("");
    return isNew && (makers.contains(digestOf(bytes)) || makers.contains(readObject(bytes).code));
  }

  [[nodiscard]] bool isForeignPath(const fs::path &library) const {
    std::error_code missing;
    const fs::path real = fs::canonical(library, missing);
    return library.is_absolute() && !missing && !isWithin(real, record.tree.parent_path());
  }

  /// The tools that run the tests may well use the system's copy of this very library, so only what the
  /// project's own files ask for counts, and what dlopen does.
  void reviewLibraries(const LoadedProgram &program) {
    std::set<std::string> loadedHere;
    for (const LoadedProgram::Library &library : program.libraries)
      if (!isForeignPath(library.path))
        loadedHere.insert(libraryStem(library.path));
    const auto isLinkedHere = [&](const std::string &needer) {
      return !isForeignPath(needer) && std::ranges::any_of(linked, [&](const auto &link) {
        return libraryStem(link.first) == libraryStem(needer);
      });
    };
    for (const auto &[path, neededBy] : program.libraries)
      if (const std::string stem = libraryStem(path);
          sharedStems.contains(stem) && !loadedHere.contains(stem) &&
          (neededBy.empty() || isLinkedHere(neededBy)) && !isOurs(path))
        addOnce(review.coverage.notTested,
                fmt::format("loads {} in place of the {} that it builds; remove that copy, or take it off "
                            "LD_LIBRARY_PATH or PYTHONPATH",
                            path, stem));
  }

  const BuildRecord &record;
  CoverageReview review;
  std::map<Digest, const JournalEntry *> makers; ///< By content, and by code.
  std::map<fs::path, const JournalEntry *> linked;
  std::set<fs::path> reviewed;
  std::set<std::string> compiledNames;
  std::set<std::string> sourceNames;
  std::set<std::string> sharedStems;
  std::set<std::string> archiveStems;
  std::optional<std::set<Digest>> old;
};

} // namespace

CoverageReview reviewCoverage(const BuildRecord &record) { return CoverageReviewer(record).go(); }

std::string unwrappedReason(const std::string &what) {
  return fmt::format(
      "compiles {} with another compiler than $CC, $CXX or $FC, so no flag of a cell reaches it", what);
}

std::vector<fs::path> runnableAmong(std::vector<fs::path> files) {
  std::erase_if(files, [](const fs::path &file) {
    const bool canRun = (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
    return !(canRun || isSharedLibraryName(file)) || file.extension() == ".real" ||
           file.extension() == ".o" || isConfigureCheck(file);
  });
  return files;
}

} // namespace wrongcode
