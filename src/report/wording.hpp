// Phrases that several reports share.
#pragma once

#include <string>
#include <vector>

#include "core/module.hpp"

namespace gameproof::report {

std::vector<std::string> names_of(const std::vector<Variable>& variables);
/// "n = 13, 17", or "(a, b) = (1, 2), (3, 5)".
std::string values_text(const std::vector<Variable>& variables, const std::vector<Values>& tuples);
/// "base 2", or "Fibonacci numeration".
std::string numeration_text(Numeration numeration);

}  // namespace gameproof::report
