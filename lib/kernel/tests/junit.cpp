#include "kernel/tests/readers.h"
#include "support/error.h"

#include <boost/property_tree/ptree.hpp>
#include <boost/property_tree/xml_parser.hpp>
#include <sstream>

namespace wrongcode {
namespace {

using XmlNode = boost::property_tree::ptree;

std::string attributeOf(const XmlNode &node, const std::string &name) {
  return node.get("<xmlattr>." + name, "");
}

std::string nameOfCase(const XmlNode &node, TestRunner runner) {
  const std::string owner = attributeOf(node, "classname");
  const std::string name = attributeOf(node, "name");
  const std::string file = attributeOf(node, "file");
  const std::string module = replaceAll(fs::path(file).replace_extension(), "/", ".");
  if (runner == TestRunner::Pytest && !file.empty() && owner.starts_with(module))
    return file + replaceAll(owner.substr(module.size()), ".", "::") + "::" + name;
  return owner.empty() || owner == name ? name : owner + "." + name;
}

TestResult resultOfCase(const XmlNode &node, TestRunner runner) {
  TestResult test{{.framework = runner, .frameworksName = nameOfCase(node, runner)}};
  for (const auto &[tag, child] : node)
    if (tag == "failure" || tag == "error") {
      test.status = TestResult::Failed;
      // pytest's text shows every local of every frame, which often varies.
      test.message += runner == TestRunner::Pytest ? child.get("<xmlattr>.message", child.data())
                                                   : attributeOf(child, "message") + '\n' + child.data();
    } else if (tag == "skipped" && !test.fails()) {
      test.status =
          attributeOf(child, "type") == "pytest.xfail" ? TestResult::FailedAsExpected : TestResult::Skipped;
    }
  return test;
}

} // namespace

std::vector<TestResult> readJUnit(const std::string &xml, TestRunner runner) {
  XmlNode document;
  try {
    std::istringstream stream(xml);
    boost::property_tree::read_xml(stream, document);
  } catch (const boost::property_tree::xml_parser_error &error) {
    throw Error("line {}: {}", error.line(), error.message());
  }
  std::vector<TestResult> tests;
  for (std::vector<const XmlNode *> waiting = {&document}; !waiting.empty();) {
    const XmlNode &node = *waiting.back();
    waiting.pop_back();
    for (const auto &[tag, child] : node)
      if (tag == "testcase")
        tests.push_back(resultOfCase(child, runner));
      else
        waiting.push_back(&child);
  }
  return tests;
}

} // namespace wrongcode
