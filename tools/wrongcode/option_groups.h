#pragma once

#include "command_line.h"
#include "support/error.h"

#include <CLI/CLI.hpp>

namespace wrongcode {

Seconds parseSeconds(const std::string &option, const std::string &typed);

/// Adds the options of one group to a subcommand.
class OptionGroup {
public:
  using Take = std::function<void(const std::string &)>;

  OptionGroup(CLI::App &command, std::string title) : command(command), title(std::move(title)) {}

  /// `take` gets each value, in the order typed.
  void each(const std::string &name, const std::string &type, const std::string &help, const Take &take) {
    const auto takeAll = [take](const CLI::results_t &values) {
      std::ranges::for_each(values, take);
      return true;
    };
    command.add_option(name, takeAll, help)->type_name(type)->take_all()->group(title);
  }

  void text(const std::string &name, const std::string &type, const std::string &help, std::string &value) {
    each(name, type, help, [&value](const std::string &typed) { value = typed; });
  }

  void list(const std::string &name, const std::string &type, const std::string &help, Strings &values) {
    each(name, type, help, [&values](const std::string &typed) { values.push_back(typed); });
  }

  void flag(const std::string &name, const std::string &help, const std::function<void()> &set) {
    command.add_flag_callback(name, set, help)->group(title);
  }

  void flag(const std::string &name, const std::string &help, bool &value) {
    flag(name, help, [&value] { value = true; });
  }

  void seconds(const std::string &name, const std::string &help, Seconds &value) {
    each(name, "S", fmt::format("{} (default {})", help, value.count()),
         [name, &value](const std::string &typed) { value = parseSeconds(name, typed); });
  }

  void seconds(const std::string &name, const std::string &help, std::optional<Seconds> &value) {
    each(name, "S", help, [name, &value](const std::string &typed) { value = parseSeconds(name, typed); });
  }

  void size(const std::string &name, const std::string &help, uint64_t &value) {
    each(name, "SIZE", fmt::format("{} (default {})", help, formatSize(value)),
         [name, &value](const std::string &typed) {
           value = parseSize(typed).value_or(0);
           if (value == 0)
             throw Error("{} takes a size such as 64M or 2G, not '{}'", name, typed);
         });
  }

private:
  CLI::App &command;
  std::string title;
};

// The options that several subcommands share.
void addMatrixOptions(CLI::App &command, MatrixOptions &matrix);
void addKernelOptions(CLI::App &command, std::vector<Setting> &settings);
void addCommonOptions(CLI::App &command, CommonOptions &common, bool runsKernels, bool writesJson = true);
void addBaselineOptions(OptionGroup &group, Options &options);
void addAllowSkipped(OptionGroup &group, Options &options);
void addFailOn(OptionGroup &group, Options &options);

} // namespace wrongcode
