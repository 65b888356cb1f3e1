#include "support/pattern.h"

#include "support/error.h"

// Not std::regex, which overflows the stack on a long line.
#include <boost/regex.hpp>

namespace wrongcode {

struct Pattern::Compiled {
  boost::regex expression;
};

Pattern::Pattern(const std::string &text) {
  try {
    compiled =
        std::make_shared<Compiled>(Compiled{boost::regex(text, boost::regex::perl | boost::regex::no_mod_s)});
  } catch (const boost::regex_error &error) {
    throw Error("'{}' is not a valid regular expression: {}", text, error.what());
  }
}

std::string Pattern::text() const { return compiled->expression.str(); }

bool Pattern::occursIn(const std::string &subject) const {
  return boost::regex_search(subject, compiled->expression);
}

Strings Pattern::groupsIn(std::string_view subject) const {
  boost::match_results<std::string_view::const_iterator> match;
  return boost::regex_search(subject.begin(), subject.end(), match, compiled->expression)
             ? Strings(match.begin(), match.end())
             : Strings();
}

std::string Pattern::removeFrom(const std::string &subject) const {
  try {
    return boost::regex_replace(subject, compiled->expression, "");
  } catch (const std::runtime_error &) {
    throw Error("the regular expression '{}' backtracks too much on this output; make it simpler", text());
  }
}

} // namespace wrongcode
