#include "report/wording.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace gameproof::report {

std::vector<std::string> names_of(const std::vector<Variable>& variables) {
  std::vector<std::string> names;
  names.reserve(variables.size());
  for (const Variable& variable : variables) names.push_back(variable.name);
  return names;
}

std::string values_text(const std::vector<Variable>& variables, const std::vector<Values>& tuples) {
  std::vector<std::string> values;
  values.reserve(tuples.size());
  for (const Values& tuple : tuples) values.push_back(to_string(tuple));
  const std::string names = joined(names_of(variables));
  return fmt::format("{} = {}", variables.size() == 1 ? names : "(" + names + ")", joined(values));
}

std::string numeration_text(Numeration numeration) {
  return numeration.is_fibonacci ? "Fibonacci numeration" : fmt::format("base {}", numeration.base);
}

}  // namespace gameproof::report
