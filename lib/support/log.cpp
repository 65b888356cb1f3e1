#include "support/log.h"

#include "support/strings.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace wrongcode {
namespace {

spdlog::logger &logger() {
  static spdlog::logger instance("wrongcode", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  return instance;
}

} // namespace

void setVerbose(bool on) {
  logger().set_pattern("%T.%e %v");
  logger().set_level(on ? spdlog::level::debug : spdlog::level::warn);
}

bool verbose() { return logger().should_log(spdlog::level::debug); }

void logDetail(std::string_view message) { logger().debug("{}", printable(message)); }

} // namespace wrongcode
