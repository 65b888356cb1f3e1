#include "hunt/fortran/programs.h"

#include <fmt/format.h>

namespace wrongcode::generator::fortran {
namespace {

/// A line may have 132 characters. No string of the generator has a blank in it.
std::string withContinuations(std::string_view code) {
  constexpr size_t widest = 100;
  std::string text;
  for (std::string_view line : split(code, '\n')) {
    const std::string indent(std::min(line.find_first_not_of(' '), line.size()) + 4, ' ');
    while (line.size() > widest) {
      const size_t blank = line.rfind(' ', widest);
      text += fmt::format("{} &\n{}", line.substr(0, blank), indent);
      line.remove_prefix(blank + 1);
    }
    text += fmt::format("{}\n", line);
  }
  return text;
}

std::string asComment(std::string_view output) {
  std::string text = "! It has to print:\n";
  for (const std::string_view line : split(output, '\n'))
    text += fmt::format("!   {}\n", line);
  return text;
}

} // namespace

BatchSource batchOf(std::span<const Function> functions, std::string_view only, Layout layout) {
  BatchSource batch{{""}, {}, {}};
  std::string callers;
  std::string calls;
  std::string output;
  size_t lines = 0;
  for (const Function &function : functions) {
    const std::string prefix = replaceAll(function.id, "-", "_") + "_";
    const std::string module = withContinuations(replaceAll(function.code, "@", prefix)) + "\n";
    batch.texts[0] += module;
    batch.firstLines.push_back(lines + 1);
    batch.lastLines.push_back(lines += static_cast<size_t>(std::ranges::count(module, '\n')));
    callers += fmt::format(
        "subroutine {0}try()\n  use {0}kernels\n  implicit none\n{1}  print '(a,*(1x,i0))', '{2}', {3}\n"
        "end subroutine\n\n",
        prefix, function.call, function.id,
        join(columnOf<std::string>(function.printed, &Printed::expression), ", "));
    if (!only.empty() && only != function.id)
      continue;
    calls += fmt::format("  if (is_due('{}')) call {}try()\n", function.id, prefix);
    output += lineInBatch(function);
  }
  addSource(batch.texts, layout,
            withContinuations(fmt::format(R"({}program hunt
  use, intrinsic :: iso_fortran_env, only: output_unit
  implicit none
  character(64) :: first
  first = ''
  if (command_argument_count() > 0) call get_command_argument(1, first)
{}contains
  logical function is_due(id)
    character(*), intent(in) :: id
    flush (output_unit) ! so that a crash shows where it came
    if (first == id) first = ''
    is_due = first == ''
  end function
end program
)",
                                          callers, calls)) +
                asComment(output));
  return batch;
}

std::string lineInBatch(const Function &function) {
  std::string line = function.id;
  for (const Printed &one : function.printed)
    for (const int64_t value : one.values)
      line += fmt::format(" {}", value);
  return line + "\n";
}

Strings programOf(const Function &function, Layout layout) {
  std::string main = "program main\n  use kernels\n  implicit none\n" + function.call;
  for (const Printed &one : function.printed)
    main += fmt::format("  print '(*(i0,:,1x))', {}\n", one.expression);
  Strings texts = {withContinuations(replaceAll(function.code, "@", "")) + "\n"};
  addSource(texts, layout, withContinuations(main) + "end program\n" + asComment(outputOfProgram(function)));
  return texts;
}

std::string outputOfProgram(const Function &function) {
  std::string output;
  for (const Printed &one : function.printed)
    output += fmt::format("{}\n", fmt::join(one.values, " "));
  return output;
}

} // namespace wrongcode::generator::fortran
