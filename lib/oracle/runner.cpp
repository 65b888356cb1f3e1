#include "oracle/runner.h"

namespace wrongcode {
namespace {

class SessionRunner : public VariantRunner {
public:
  explicit SessionRunner(Session &session) : session(session) {}

  CellResult run(const Kernel &kernel, const BuildConfig &config) override {
    return tryCell(session, kernel, config);
  }

  Repetition runUntilDifferent(const Kernel &kernel, const BuildConfig &config,
                               const std::shared_ptr<const Outcome> &expected, size_t runs) override {
    return countFailures(session, kernel, config, expected, runs, 1);
  }

  [[nodiscard]] Seconds timeLimit(const Kernel &kernel) const override {
    return timeLimitFor(session, kernel);
  }

private:
  Session &session;
};

} // namespace

std::unique_ptr<VariantRunner> runnerIn(Session &session) { return std::make_unique<SessionRunner>(session); }

} // namespace wrongcode
