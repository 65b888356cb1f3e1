#include "model/hunt_record.h"

namespace wrongcode {

ShapeTally HuntRecord::total() const {
  ShapeTally sum;
  for (const auto &[name, shape] : shapes)
    sum = {sum.next + shape.next, sum.tested + shape.tested, sum.vectorised + shape.vectorised,
           sum.hits + shape.hits};
  return sum;
}

std::string HuntRecord::origin() const {
  return generator.empty() ? "wrongcode hunt" : fs::path(generator[0]).filename().string();
}

} // namespace wrongcode
