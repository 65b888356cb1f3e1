// Replaces all that leads to a function by one recorded call of it.
#include "reduce/context.h"
#include "support/log.h"
#include "support/shell.h"
#include "toolchain/target.h"

#include <bit>
#include <cmath>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

/// A parameter or a global variable of the function, as one call found it.
struct CallInput {
  std::string name;
  std::string passed; ///< "value", "reference", "pointer" or "global"
  std::string type;
  std::string number; ///< "signed", "unsigned", "floating", or empty for a structure.
  size_t elementSize = 0;
  bool constant = false;
  std::string address{}; ///< Of the object.
  size_t offset = 0;
  std::string bytes{};
};

/// All targets are little-endian.
std::optional<std::string> numberAt(const CallInput &input, size_t index) {
  uint64_t bits = 0;
  for (size_t i = input.elementSize; i-- > 0;)
    bits = bits << 8 | static_cast<unsigned char>(input.bytes[index * input.elementSize + i]);
  const size_t unused = 64 - 8 * input.elementSize;
  if (input.number == "unsigned")
    return fmt::format("{}{}", bits, bits > INT64_MAX ? "u" : "");
  if (input.number == "signed")
    return std::to_string(static_cast<int64_t>(bits << unused) >> unused);
  const double value = unused == 0 ? std::bit_cast<double>(bits)
                                   : static_cast<double>(std::bit_cast<float>(static_cast<uint32_t>(bits)));
  return std::isfinite(value) ? std::optional(fmt::format("{}", value)) : std::nullopt;
}

/// Without the zeroes at the end. Nothing unless all are finite numbers.
std::optional<std::string> numbersOf(const CallInput &input) {
  const size_t used = input.bytes.find_last_not_of('\0') + 1;
  Strings numbers;
  for (size_t i = 0; i == 0 || i * input.elementSize < used; ++i) {
    const auto number = input.number.empty() ? std::nullopt : numberAt(input, i);
    if (!number)
      return std::nullopt;
    numbers.push_back(*number);
  }
  return join(numbers, ", ");
}

std::string copyingBytes(const CallInput &input, const std::string &to) {
  std::string escaped;
  for (const char byte : input.bytes)
    escaped += fmt::format("\\{:o}", static_cast<unsigned char>(byte));
  return fmt::format("__builtin_memcpy({}, \"{}\", {});\n", to, escaped, input.bytes.size());
}

std::string printingOf(std::string_view number, const std::string &value) {
  return number == "floating" ? fmt::format("__builtin_printf(\"%a\\n\", (double){});\n", value)
                              : fmt::format("__builtin_printf(\"%lld\\n\", (long long){});\n", value);
}

/// Writes a main that makes one call again, and prints all that it may have changed.
class Replay {
public:
  bool add(const CallInput &input) {
    if (input.bytes.empty() || input.bytes.size() % input.elementSize != 0)
      return false;
    const auto numbers = numbersOf(input);
    if (input.passed == "value" && numbers) {
      arguments.push_back(*numbers);
      return true;
    }
    const std::string object = objectFor(input, numbers);
    if (input.passed == "pointer")
      arguments.push_back(input.offset == 0
                              ? fmt::format("({} *){}", input.type, object)
                              : fmt::format("({} *)((char *){} + {})", input.type, object, input.offset));
    else if (input.passed != "global")
      arguments.push_back(fmt::format("*({} *){}", input.type, object));
    if (input.constant || input.passed == "value")
      return true;
    const bool asBytes = input.number.empty();
    after +=
        fmt::format("for (int i = 0; i < {}; i++) ", input.bytes.size() / (asBytes ? 1 : input.elementSize)) +
        printingOf(input.number,
                   fmt::format("(({} *){})[i]", asBytes ? "unsigned char" : input.type, object));
    return true;
  }

  /// The call goes through a volatile pointer, so that the function is compiled without knowing its inputs.
  [[nodiscard]] std::string main(const std::string &function, const std::string &result) const {
    const std::string call = fmt::format("call({})", join(arguments, ", "));
    return fmt::format("\nint main(void) {{\n{0}__typeof__({1}) *volatile call = {1};\n{2}{3}return 0;\n}}\n",
                       before, function, result.empty() ? call + ";\n" : printingOf(result, call), after);
  }

private:
  /// Inputs that lay in one object do so again.
  std::string objectFor(const CallInput &input, const std::optional<std::string> &numbers) {
    const auto [known, isNew] =
        objects.emplace(input.address, input.passed == "global" ? "&" + input.name : input.name + "_data");
    const std::string &name = known->second;
    if (isNew && input.passed != "global")
      before += fmt::format("static {} {}[{}]{};\n", input.type, name, input.bytes.size() / input.elementSize,
                            numbers ? " = {" + *numbers + "}" : "");
    if (isNew && (input.passed == "global" || !numbers))
      before += copyingBytes(input, name);
    return name;
  }

  std::map<std::string, std::string> objects;
  std::string before;
  Args arguments;
  std::string after;
};

/// Global variables come first, for a pointer may lead into one.
std::vector<CallInput> inputsOf(const Json &interface) {
  std::vector<CallInput> inputs;
  for (const Json &json : interface.at("inputs"))
    inputs.push_back({json.at("name"), json.at("passed"), json.at("type"), json.at("number"),
                      json.at("bytes"), json.at("constant")});
  std::ranges::stable_partition(inputs, [](const CallInput &input) { return input.passed == "global"; });
  return inputs;
}

/// A line for each input of each recorded call. ASan knows where the object behind a pointer starts and ends.
Strings recordCalls(const ReduceContext &context, size_t source, size_t body,
                    const std::vector<CallInput> &inputs) {
  const Candidate &candidate = context.history.current();
  std::string recording;
  for (const CallInput &input : inputs)
    recording += input.passed == "pointer" ? fmt::format("wrongcode_record({}, 0);", input.name)
                                           : fmt::format("wrongcode_record(&{0}, sizeof {0});", input.name);
  const Candidate probed =
      candidate.with(source, probeDeclarations(candidate.sources[source].language) +
                                 applyEdits(candidate.text(source),
                                            {{{{body, body, "if (wrongcode_call()) {" + recording + "}"}}}}));
  const Divergence variant = variantOf(context.original, candidate);
  const CheckContext program(context.checkers, variant.kernel, variant.reference, context.original.expected);
  const Toolchain *clang = context.checkers.first(Family::Clang, hostTarget());
  if (clang == nullptr)
    return {};
  return context
      .probe(probed, withSerialOpenMp(program.forChecking(*clang, {"-fsanitize=address"})),
             "wrongcode-input ")
      .value_or(Strings());
}

CallInput recorded(CallInput input, const std::string &line) {
  Args words = splitWords(line);
  words.resize(3);
  input.address = words[0];
  input.offset = parseNumber<size_t>(words[1]).value_or(0);
  for (size_t i = 0; i + 1 < words[2].size(); i += 2)
    input.bytes += static_cast<char>(std::stoi(words[2].substr(i, 2), nullptr, 16));
  return input;
}

/// Most functions read only the start of what a pointer leads to, so all past `elements` of it is made zero.
std::vector<CallInput> narrowed(std::vector<CallInput> call, size_t elements) {
  for (CallInput &input : call) {
    if (input.passed != "pointer" || input.number.empty() ||
        std::ranges::count(call, input.address, &CallInput::address) > 1)
      continue;
    input.bytes.erase(0, std::exchange(input.offset, 0));
    const size_t size = input.bytes.size();
    input.bytes.resize(std::min(size, elements * input.elementSize));
    input.bytes.resize(size);
  }
  return call;
}

/// Nothing if the call cannot be written down, or is not much shorter than the code that led to it: recorded data
/// is harder to read, and to reduce.
std::optional<Candidate> replaying(const ReduceContext &context, size_t source, const std::string &function,
                                   const Json &interface, const std::vector<CallInput> &call) {
  const Candidate &candidate = context.history.current();
  Replay replay;
  if (!std::ranges::all_of(call, [&](const CallInput &input) { return replay.add(input); }))
    return std::nullopt;
  Candidate cut =
      candidate.with(source, applyEdits(candidate.text(source),
                                        {{{{interface.at("main_begin"), interface.at("main_end")}}}}) +
                                 replay.main(function, interface.at("result")));
  if (const auto unused = context.edits(cut, source, "unreferenced", false))
    cut = cut.with(source, applyEdits(cut.text(source), *unused));
  logDetail(
      fmt::format("reduce: cutting out {}: {} to {} tokens", function, candidate.tokens(), cut.tokens()));
  return cut.tokens() * 10 <= candidate.tokens() * 9 ? std::optional(cut) : std::nullopt;
}

} // namespace

void cutOut(ReduceContext &context, const std::string &function) {
  const Candidate candidate = context.history.current();
  for (size_t source = 0; source < candidate.sources.size(); ++source) {
    const Json interface = context.askForJson(candidate, source, {"--job=interface:" + function});
    const std::vector<CallInput> inputs =
        interface.is_null() ? std::vector<CallInput>() : inputsOf(interface);
    const Strings lines =
        inputs.empty() ? Strings() : recordCalls(context, source, interface.at("body"), inputs);
    for (size_t first = 0; !lines.empty() && first + inputs.size() <= lines.size(); first += inputs.size()) {
      std::vector<CallInput> call;
      call.reserve(inputs.size());
      for (const CallInput &input : inputs)
        call.push_back(recorded(input, lines[first + call.size()]));
      constexpr size_t few = 8;
      const auto shortest = replaying(context, source, function, interface, narrowed(call, few));
      if (!shortest || context.history.offer(*shortest))
        return;
      for (const std::vector<CallInput> &fuller : {narrowed(call, 4 * few), call})
        if (const auto cut = replaying(context, source, function, interface, fuller);
            cut && context.history.offer(*cut))
          return;
    }
  }
}

} // namespace wrongcode
