#include "hunt/generator/programs.h"

#include "hunt/fortran/programs.h"
#include "hunt/generator/value.h"
#include "support/resources.h"

#include <array>
#include <fmt/format.h>

namespace wrongcode::generator {
namespace {

constexpr int LongestShortList = 12;

constexpr const char *DriverInterface =
    R"(void hunt_datum(void *address, int count, int bytes, int floating, unsigned long long low,
                unsigned long long span, int shown);
void hunt_try(const char *id, void (*call)(void), unsigned long long seed);
void hunt_all(void);
)";

std::string declarationOf(const Datum &datum) {
  return fmt::format("{} @{}{}", datum.type.name(), datum.name,
                     datum.length > 0 ? fmt::format("[{}]", datum.length) : "");
}

std::string trialOf(const Function &function) {
  std::string text;
  for (const Datum &datum : function.data)
    text += fmt::format("  hunt_datum(&@{}, {}, {}, {:d}, {}ull, {}ull, {:d});\n", datum.name,
                        std::max(datum.length, 1), datum.type.bytes(), datum.type.isFloating(),
                        static_cast<uint64_t>(datum.range.low),
                        static_cast<uint64_t>(datum.range.high - datum.range.low), datum.isShown);
  return text + fmt::format("  hunt_try(\"{}\", @call, {}ull);\n", function.id, function.dataSeed);
}

std::optional<std::string> initialiserOf(const Datum &datum, std::string_view line) {
  Strings values;
  for (const std::string_view word : split(line, ' ')) {
    const auto number = parseNumber<int64_t>(word);
    if (!number)
      return std::nullopt;
    const Wide value = datum.type == U64 ? Wide{static_cast<uint64_t>(*number)} : Wide{*number};
    values.push_back(literal(I32.range().holds({value, value}) ? I32 : datum.type, value).text);
  }
  if (std::cmp_not_equal(values.size(), std::max(datum.length, 1)))
    return std::nullopt;
  return datum.length > 0 ? "{" + join(values, ", ") + "}" : values[0];
}

/// Each array gets another `salt`, so that no two are equal. The counter is volatile to keep the values unknown.
std::string fillingOf(const Datum &datum, Filling filling, size_t salt) {
  const Value i{"i", I32, {0, datum.length}};
  const int period = std::array{7, 11, 13, 5}.at(salt % 4);
  Value value =
      (i * 3 + static_cast<int>(salt)) % static_cast<int>(std::min<Wide>(period, datum.range.high + 1));
  if (filling == Filling::WideFormula && datum.range.holds(datum.type.range()) && !datum.type.isFloating() &&
      datum.type != Bool)
    value = (i + static_cast<int>(salt)) * literal(U64, 0x9e3779b97f4a7c15);
  return fmt::format("  for (volatile int i = 0; i < {}; i = i + 1) {}[i] = {};\n", datum.length, datum.name,
                     value.text);
}

std::string printingOf(const Datum &datum) {
  const bool isUnsigned = datum.type == U64;
  const std::string value = fmt::format("{}{}", isUnsigned ? "" : "(long long)", datum.name);
  const char *format = isUnsigned ? "%llu" : "%lld";
  if (datum.length == 0)
    return fmt::format("  printf(\"{} = {}\\n\", {});\n", datum.name, format, value);
  return fmt::format("  for (int i = 0; i < {}; i++) printf(\"{}[%d] = {}\\n\", i, {}[i]);\n", datum.length,
                     datum.name, format, value);
}

/// What has the function and declares its data, where those lie in another source.
std::string calleeOf(const Function &function) {
  std::string text;
  for (const Datum &datum : function.data)
    text += "extern " + declarationOf(datum) + ";\n";
  return text + function.itself;
}

} // namespace

void addSource(Strings &texts, Layout layout, const std::string &text) {
  (layout == Layout::Apart ? texts.emplace_back() : texts.back()) += text;
}

BatchSource batchOf(std::span<const Function> functions, Layout layout, std::string_view only) {
  if (functions[0].language == Language::Fortran)
    return fortran::batchOf(functions, only, layout);
  const bool isApart = layout == Layout::Apart;
  BatchSource batch{Strings(isApart ? 2 : 1), {}, {}};
  std::string &callees = batch.texts.front();
  std::string &callers = batch.texts.back();
  callers = functions[0].language == Language::Cxx ? fmt::format("extern \"C\" {{\n{}}}\n", DriverInterface)
                                                   : DriverInterface;
  size_t lines = 0;
  size_t counted = 0;
  const auto linesSoFar = [&] {
    lines += static_cast<size_t>(std::ranges::count(std::string_view(callees).substr(counted), '\n'));
    counted = callees.size();
    return lines;
  };
  std::string trials;
  for (const Function &function : functions) {
    const auto named = [prefix = replaceAll(function.id, "-", "_") + "_"](const std::string &text) {
      return replaceAll(text, "@", prefix);
    };
    callers += "\n";
    for (const Datum &datum : function.data)
      callers += named(declarationOf(datum)) + ";\n";
    batch.firstLines.push_back(linesSoFar() + 1);
    callees += named(isApart ? calleeOf(function) : function.code);
    batch.lastLines.push_back(linesSoFar());
    callers += named((isApart ? function.surroundings : "") + "void @call(void) {\n" + function.call + "}\n");
    if (only.empty() || only == function.id)
      trials += named(trialOf(function));
  }
  callers += "\nvoid hunt_all(void) {\n" + trials + "}\n";
  return batch;
}

Strings wholeProgram(std::span<const Function> functions, Layout layout, std::string_view only) {
  Strings texts = batchOf(functions, layout, only).texts;
  if (functions[0].language != Language::Fortran)
    texts.back() += "\n" + readFile(resourceFolder() / "runtime" / DriverName, "driver", MiB);
  return texts;
}

Strings programOf(const Function &function, Layout layout) {
  return function.language == Language::Fortran ? fortran::programOf(function, layout)
                                                : wholeProgram({&function, 1}, layout);
}

std::optional<Strings> cutOutProgram(const Function &function, std::string_view data, Filling filling,
                                     Layout layout) {
  const auto lines = split(data, '\n');
  if (lines.size() != function.data.size())
    return std::nullopt;
  std::string text = "#include <stdio.h>\n\n";
  std::string filled;
  std::string printing;
  for (size_t i = 0; i < lines.size(); ++i) {
    const Datum &datum = function.data[i];
    const auto initialiser = initialiserOf(datum, lines[i]);
    if (!initialiser)
      return std::nullopt;
    if (filling == Filling::Listed || datum.length <= LongestShortList || !datum.range.holds({})) {
      text += fmt::format("{} = {};\n", declarationOf(datum), *initialiser);
    } else {
      text += declarationOf(datum) + ";\n";
      filled += fillingOf(datum, filling, i);
    }
    printing += datum.isShown ? printingOf(datum) : "";
  }
  text = replaceAll(fmt::format("{}\n{}\nint main(void) {{\n{}{}  return 0;\n}}\n", text,
                                layout == Layout::Apart ? function.surroundings : function.code,
                                filled + function.call, printing),
                    "@", "");
  return layout == Layout::Apart ? Strings{replaceAll(calleeOf(function), "@", ""), text} : Strings{text};
}

} // namespace wrongcode::generator
