// A constant plus multiples of numbered unknowns.
#pragma once

#include <map>

#include "core/integer.hpp"

namespace gameproof::language::pddl {

struct LinearForm {
  std::map<std::size_t, Integer> factors;  // None is 0.
  Integer constant;

  void add(const LinearForm& other, const Integer& times) {
    constant += times * other.constant;
    for (const auto& [unknown, factor] : other.factors) {
      if ((factors[unknown] += times * factor) == 0) factors.erase(unknown);
    }
  }
};

}  // namespace gameproof::language::pddl
