// Sorts, searches and edits through the C++ library, which compares and subtracts many pointers.
// raises no question
// wrongcode: flags -std=c++20
#include <algorithm>
#include <deque>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <variant>
#include <vector>

static void reject(int depth) {
  std::string reasons[2] = {"too", "deep"};
  if (depth == 0)
    throw std::runtime_error(reasons[0] + ' ' + reasons[1]);
  reject(depth - 1);
}

int main() {
  int values[40];
  std::vector<int *> pointers;
  for (int i = 0; i < 40; i++) {
    values[i] = i * 7 % 11;
    pointers.push_back(&values[39 - i]);
  }
  std::sort(pointers.begin(), pointers.end());
  std::stable_sort(values, values + 40);
  std::deque<int> queue(300, 1);
  queue.insert(queue.begin() + 150, values, values + 40);
  std::sort(queue.begin(), queue.end());

  std::map<std::string, std::shared_ptr<std::string>> names;
  std::string text = "a text that is too long for the string itself";
  char word[] = "word";
  text.replace(2, 4, word).insert(0, text, 2, 4);
  names[text] = std::make_shared<std::string>(text);
  std::variant<std::string, long> either = text;
  either = 4L;
  std::optional<std::vector<int>> maybe(std::in_place, 3, 1);
  maybe.emplace(5, 2);
  std::function<size_t()> size = [text] { return text.size(); };
  std::ostringstream out;
  try {
    reject(3);
  } catch (const std::exception &error) {
    out << error.what();
  }
  out << *pointers[9] << queue[200] << *names.begin()->second << std::get<long>(either) << maybe->size()
      << size();
  std::cout << out.str() << '\n';
}
