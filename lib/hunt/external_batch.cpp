#include "hunt/batch.h"
#include "hunt/generator/random.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

class ExternalBatch : public Batch {
public:
  ExternalBatch(const HuntSettings &settings, HuntSession &session, HuntState &state, std::string id)
      : settings(settings), session(session), state(state), id(std::move(id)) {}

  BatchResult tryIn(const Cell &cell) override {
    const std::string &text = texts.get("", [&] { return generate(); });
    if (text.empty())
      return {};
    Attempted tried{kernelFromTexts(id, settings.generatorLanguage, {text}), &cell, {}, {}};
    tried.reference = tryCell(session, tried.kernel, session.referenceOf(cell));
    if (const std::string flaw = flawOf(tried.reference); !flaw.empty()) {
      state.note("programs were left out, for " + flaw);
      return {};
    }
    tried = session.attempt(tried.kernel, cell);
    if (tried.goesWrong())
      state.addHit(session, {.program = id}, tried);
    else if (tried.result.status == Status::BuildError)
      state.addUnbuildable(id, tried);
    else if (tried.result.status != Status::Match)
      state.note("programs were left out: " + firstLine(tried.result.reason));
    return tried.goesWrong() || tried.result.status == Status::Match ? BatchResult{{id}, {}} : BatchResult();
  }

  [[nodiscard]] size_t loopsOf(const std::string & /*id*/) const override { return 0; }

private:
  /// Generators that do not promise an end, as Csmith does not, would cost a time-out in every build.
  static std::string flawOf(const CellResult &reference) {
    if (reference.status == Status::BuildError)
      return "they do not build: " + firstLine(reference.reason);
    if (reference.outcome && reference.outcome->ending.hitLimit())
      return "their reference ends in a " + toString(reference.outcome->ending);
    return "";
  }

  std::string generate() {
    // Consecutive, so that none repeats, and within what any generator takes for a seed.
    const uint64_t number = parseNumber<uint64_t>(id.substr(id.rfind('-') + 1)).value_or(0);
    const uint64_t seed = (generator::Random(settings.seed).next() + number) % INT32_MAX + 1;
    RunStep step{.command = settings.generator, .timeout = settings.executor.build.time, .fresh = true};
    for (std::string &word : step.command)
      word = replaceAll(word, "{seed}", std::to_string(seed));
    const Outcome outcome = *session.executor.trial({{}, step}).outcome;
    if (outcome.ending.succeeded() && !outcome.out.empty())
      return outcome.out.read();
    state.note(outcome.ending.succeeded()
                   ? "the generator wrote no program to its standard output"
                   : fmt::format("the generator ended with {}: {}", toString(outcome.ending),
                                 abbreviate(firstLine(outcome.err.read()), 200)));
    return "";
  }

  const HuntSettings &settings;
  HuntSession &session;
  HuntState &state;
  const std::string id;
  OnceMap<std::string> texts;
};

} // namespace

std::unique_ptr<Batch> externalBatch(const HuntSettings &settings, HuntSession &session, HuntState &state,
                                     const std::string &id) {
  return std::make_unique<ExternalBatch>(settings, session, state, id);
}

} // namespace wrongcode
