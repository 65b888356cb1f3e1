#include "commands.h"
#include "model/report.h"
#include "support/json.h"
#include "toolchain/survey.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace wrongcode {
namespace {

void printCapabilities(Console &console, const std::vector<Capability> &capabilities,
                       const Strings &packages) {
  size_t nameWidth = 0;
  for (const Capability &capability : capabilities)
    nameWidth = std::max(nameWidth, capability.name.size() + 2);
  std::string target;
  for (const Capability &capability : capabilities) {
    if (std::exchange(target, capability.target) != capability.target)
      console.line(target, Style::Bold);
    console.paragraph(
        fmt::format("  {}  {}", capability.available ? "yes" : "no ", padded(capability.name, nameWidth)),
        capability.detail, capability.available ? Style::Green : Style::Yellow);
  }
  console.line();
  if (packages.empty())
    console.line("No package is missing.");
  else
    console.line("To fill the holes on Debian:")
        .line("  sudo apt-get install " + join(packages, " "), Style::Cyan);
}

std::string doctorJson(const std::vector<Capability> &capabilities, const Strings &packages) {
  Json list = Json::array();
  for (const Capability &capability : capabilities)
    list.push_back({{"target", capability.target},
                    {"name", capability.name},
                    {"available", capability.available},
                    {"detail", capability.detail},
                    {"package", capability.package.empty() ? Json() : Json(capability.package)}});
  return compactJson({{"schema_version", 1}, {"capabilities", list}, {"packages", packages}}) + "\n";
}

} // namespace

int doctorCommand(const Options &options) {
  Session session(prepare(options.common));
  const std::vector<Capability> capabilities = surveyMachine(session);
  Strings packages;
  for (const Capability &capability : capabilities)
    if (!capability.package.empty())
      addOnce(packages, capability.package);
  Console console = consoleFor(options.common);
  printCapabilities(console, capabilities, packages);
  if (!options.common.json.empty())
    writeJson(options.common, doctorJson(capabilities, packages));
  return Success;
}

} // namespace wrongcode
