#include "toolchain/fortran/program_units.h"

#include "support/pattern.h"

namespace wrongcode {
namespace {

/// Without the type and the attributes that may come before `function` or `subroutine`.
std::string_view withoutProcedurePrefix(std::string_view code) {
  static const Pattern prefix(
      R"(\A(recursive|non_recursive|pure|impure|elemental|module|integer|real|complex|)"
      R"(logical|character|doubleprecision|doublecomplex|type(?=\()|class(?=\())(\*\d*)?)");
  for (Strings found; !(found = prefix.groupsIn(code)).empty();) {
    code.remove_prefix(found[0].size());
    if (code.starts_with('('))
      code.remove_prefix(std::min(findAtTopLevel(code, ')', 1), code.size() - 1) + 1);
  }
  return code;
}

class UnitReader {
public:
  explicit UnitReader(FortranFile &file) : file(file) {}

  void read(size_t index) {
    static const Pattern loop(R"(\A(\w+:)?do(\d*,?(while\(|concurrent\(|\w+=).*|\d*)\z)");
    const FortranStatement &statement = file.statements[index];
    const std::string &code = statement.code;
    const bool assigns = isFortranAssignment(code);
    if (!assigns && (readInclude(statement) || readEnd(code, index) || readStart(code, index)))
      return;
    if (open.empty())
      begin(ProgramUnit::Main, "", index);
    ProgramUnit &unit = file.units[open.back().unit];
    for (const std::string &name : fortranNames(statement.text)) // fixed form needs no blank after CALL
      unit.names.insert({name, name.starts_with("call") ? name.substr(4) : name});
    if (!assigns && loop.occursIn(code))
      unit.loops.push_back(index);
    static const Pattern named(R"(\A\w+:(?!:))"); // a construct, whose name may start like a keyword
    if (!assigns && !named.occursIn(code))
      readSpecification(code);
  }

private:
  struct OpenUnit {
    size_t unit;
    bool isPastContains = false;
    bool isInType = false;
    int interfaces = 0;
  };

  bool readInclude(const FortranStatement &statement) {
    if (statement.code != "include''" && statement.code != "include\"\"")
      return false;
    const size_t start = statement.text.find_first_of("'\"") + 1;
    addOnce(file.includes, statement.text.substr(start, statement.text.size() - start - 1));
    return true;
  }

  void readSpecification(const std::string &code) {
    static const Pattern use(R"(\Ause(?:,non_intrinsic)?(?:::)?(\w+)(,|\z))");
    static const Pattern typeStart(R"(\Atype(?!\(|is\())");
    OpenUnit &unit = open.back();
    if (const Strings used = use.groupsIn(code); !used.empty())
      addOnce(file.usedModules, used[1]);
    else if (code.starts_with("interface") || code == "abstractinterface")
      ++unit.interfaces;
    else if (code.starts_with("endinterface"))
      --unit.interfaces;
    else if (code.starts_with("endtype") || typeStart.occursIn(code))
      unit.isInType = code.starts_with("type");
    else if (code == "contains" && !unit.isInType)
      unit.isPastContains = true;
  }

  bool readEnd(const std::string &code, size_t index) {
    static const Pattern end(
        R"(\Aend((program|module|submodule|subroutine|function|procedure|blockdata)\w*)?\z)");
    if (!end.occursIn(code) || (!open.empty() && open.back().interfaces > 0))
      return false;
    if (open.empty())
      begin(ProgramUnit::Main, "", index);
    file.units[open.back().unit].last = index;
    open.pop_back();
    return true;
  }

  bool readStart(const std::string &code, size_t index) {
    static const Pattern procedure(R"(\A(?:subroutine(\w+?)(?:\(|bind\(|\z)|function(\w+)\())");
    static const Pattern outermost(R"(\A(program|module|blockdata|submodule\((\w+)(?::(\w+))?\))(\w*)\z)");
    if (!open.empty() && !open.back().isPastContains)
      return false;
    if (const Strings found = open.empty() ? outermost.groupsIn(code) : Strings(); !found.empty()) {
      const bool isModule = found[1] != "program" && found[1] != "blockdata";
      begin(isModule                ? ProgramUnit::Module
            : found[1] == "program" ? ProgramUnit::Main
                                    : ProgramUnit::BlockData,
            found[4], index);
      if (isModule)
        addOnce(file.modules, found[2].empty() ? found[4] : found[2] + "@" + found[4]);
      if (!found[2].empty())
        addOnce(file.usedModules, found[3].empty() ? found[2] : found[2] + "@" + found[3]);
    } else if (const Strings name = procedure.groupsIn(withoutProcedurePrefix(code)); !name.empty()) {
      begin(name[1].empty() ? ProgramUnit::Function : ProgramUnit::Subroutine, name[1] + name[2], index);
    } else if (constexpr std::string_view separate = "moduleprocedure"; code.starts_with(separate)) {
      begin(ProgramUnit::Subroutine, code.substr(separate.size()), index);
    } else {
      return false;
    }
    return true;
  }

  void begin(ProgramUnit::UnitKind kind, std::string name, size_t index) {
    file.units.push_back({kind, std::move(name),
                          open.empty() ? std::nullopt : std::optional(open.back().unit), index,
                          file.statements.size() - 1});
    open.push_back({file.units.size() - 1});
  }

  FortranFile &file;
  std::vector<OpenUnit> open;
};

void readConditionsAndMacros(const std::vector<FortranNote> &lines, FortranFile &file) {
  std::map<size_t, int> depthFrom = {{0, 0}};
  int depth = 0;
  for (const FortranNote &line : lines) {
    depthFrom[line.line] = depth += line.text.starts_with("if") ? 1 : line.text.starts_with("endif") ? -1 : 0;
    if (const Strings names = fortranNames(line.text); names.size() > 1 && names[0] == "define")
      file.macros.push_back(names[1]);
  }
  for (const ProgramUnit &unit : file.units)
    file.hasUnknownInput |=
        unit.kind == ProgramUnit::Module &&
        std::prev(depthFrom.upper_bound(file.statements[unit.first].firstLine))->second > 0;
}

} // namespace

bool isFortranAssignment(std::string_view code) {
  const size_t equals = findAtTopLevel(code, '=');
  const std::string_view target = code.substr(0, equals);
  static const Pattern isGuarded(R"(\A(\w+:)?(if|where|forall)\(.*\)[a-z])");
  return equals != std::string_view::npos && !hasText(target, "::") &&
         findAtTopLevel(code, ',') == std::string_view::npos && !isGuarded.occursIn(std::string(target));
}

bool FortranFile::hasMain() const {
  return std::ranges::count(units, ProgramUnit::Main, &ProgramUnit::kind) > 0;
}

FortranForm fortranFormOf(const fs::path &path, const Args &flags) {
  constexpr std::string_view length = "-ffixed-line-length";
  constexpr size_t noLimit = 1'000'000;
  FortranForm form{contains(Strings{".f", ".for", ".ftn", ".fpp"}, lowerCase(path.extension().string()))};
  for (const std::string &flag : flags)
    if (flag == "-ffixed-form" || flag == "-ffree-form") {
      form.isFixed = flag == "-ffixed-form";
    } else if (flag.starts_with(length) && flag.size() > length.size()) {
      const size_t columns = parseNumber<size_t>(flag.substr(length.size() + 1)).value_or(0);
      form.lastColumn = columns == 0 ? noLimit : columns;
    }
  return form;
}

FortranFile readFortran(std::string_view source, FortranForm form) {
  static const Pattern included(R"(\Ainclude\s*["<](.*?)[">])");
  FortranText text = splitFortran(source, form);
  FortranFile file{std::move(text.statements)};
  UnitReader reader(file);
  for (size_t i = 0; i < file.statements.size(); ++i)
    reader.read(i);
  for (const FortranNote &line : text.preprocessorLines)
    if (const Strings name = included.groupsIn(line.text); !name.empty())
      addOnce(file.includes, name[1]);
    else
      file.hasUnknownInput |= line.text.starts_with("include") || hasText(line.text, "__has_include");
  readConditionsAndMacros(text.preprocessorLines, file);
  // A line that starts with `!$ ` is code under OpenMP.
  for (const FortranNote &comment : text.comments)
    if (const Strings names = fortranNames(comment.text);
        comment.text.starts_with("$ ") && names.size() > 1) {
      if (names[0] == "use")
        addOnce(file.usedModules, names[1]);
      file.hasUnknownInput |= names[0] == "include";
    }
  file.hasUnknownInput |= hasAnyText(source, Strings{"__TIME__", "__DATE__", "__TIMESTAMP__"});
  return file;
}

std::shared_ptr<const FortranFile> readFortran(const Source &source, const Args &flags) {
  static OnceMap<std::shared_ptr<const FortranFile>> files;
  const FortranForm form = fortranFormOf(source.path, flags + source.ownFlags);
  if (source.text)
    return std::make_shared<const FortranFile>(readFortran(*source.text, form));
  const std::string text = tryReadFile(source.path).value_or("");
  return files.get(digestOf(text) + std::to_string(form.isFixed ? form.lastColumn : 0),
                   [&] { return std::make_shared<const FortranFile>(readFortran(text, form)); });
}

} // namespace wrongcode
