#include "help.h"
#include "support/json.h"
#include "support/shell.h"

#include <fmt/format.h>

namespace wrongcode {
namespace {

/// Of a value such as "all|status". Empty where any word or file will do.
std::string choicesOf(const std::string &value) {
  return hasText(value, "|") && value == lowerCase(value) ? replaceAll(value, "|", " ") : "";
}

std::string bashCompletion(const std::vector<CommandHelp> &commands) {
  Strings names;
  std::string ofOptions;
  std::string ofValues;
  for (const CommandHelp &command : commands) {
    names.push_back(command.name);
    Args all = {"--help"};
    for (const OptionHelp &option : command.options) {
      append(all, option.names);
      if (const std::string choices = choicesOf(option.value); !choices.empty())
        ofValues += fmt::format("    {}:{}) words='{}' ;;\n", command.name, option.names.back(), choices);
    }
    if (const std::string choices = choicesOf(command.operands); !choices.empty())
      ofValues += fmt::format("    {0}:{0}) words='{1}' ;;\n", command.name, choices);
    ofOptions += fmt::format("    {}) words='{}' ;;\n", command.name, join(all, " "));
  }
  return fmt::format(R"sh(# shellcheck shell=bash
_wrongcode() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} words=
  [[ $before != = ]] || before=${{COMP_WORDS[COMP_CWORD - 2]}}
  [[ $word != = ]] || word=
  if ((COMP_CWORD == 1)); then
    words='{} --help --version'
  elif [[ $word = -* ]]; then
    case ${{COMP_WORDS[1]}} in
{}    esac
  else
    case ${{COMP_WORDS[1]}}:$before in
{}    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _wrongcode wrongcode
)sh",
                     join(names, " "), ofOptions, ofValues);
}

std::string zshCompletion(const std::vector<CommandHelp> &commands) {
  const auto actionFor = [](const std::string &value) {
    const std::string choices = choicesOf(value);
    return choices.empty() ? "_files" : "(" + choices + ")";
  };
  Strings described;
  std::string cases;
  for (const CommandHelp &command : commands) {
    described.push_back(command.name + ":" + command.help);
    Args specs = {"*:operand:" + actionFor(command.operands)};
    for (const OptionHelp &option : command.options)
      for (const std::string &name : option.names)
        specs.push_back(option.value.empty()
                            ? fmt::format("{}[{}]", name, option.help)
                            : fmt::format("*{}{}[{}]:{}:{}", name, name.starts_with("--") ? "=" : "+",
                                          option.help, option.value, actionFor(option.value)));
    cases += fmt::format("  {}) _arguments {} ;;\n", command.name, shellJoin(specs));
  }
  return fmt::format(R"sh(#compdef wrongcode
if ((CURRENT == 2)); then
  local -a subcommands=({})
  _describe command subcommands
else
  shift words
  ((CURRENT--))
  case $words[1] in
{}  esac
fi
)sh",
                     shellJoin(described), cases);
}

} // namespace

std::string completionScript(const std::string &shell, const std::vector<CommandHelp> &commands) {
  return knownKey(shell, {"bash", "zsh"}, "shell") == "bash" ? bashCompletion(commands)
                                                             : zshCompletion(commands);
}

} // namespace wrongcode
