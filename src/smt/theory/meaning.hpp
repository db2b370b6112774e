// What each operator of the language means to the SMT prover: its domain, and its value as a term.
#pragma once

#include "core/operators.hpp"
#include "smt/terms/term.hpp"

namespace gameproof::smt {

/// What an operator asks of its arguments.
enum class Domain : std::uint8_t {
  Everywhere,
  Naturals,
  Positives,
  PositiveDivisor,
  NaturalExponent,
  FiniteRange,
  GamePositions,
  OfTheDef,
};

struct Meaning {
  Domain domain;
  /// From the values of the arguments. Null for the few that need more than those, which Theory translates.
  Term (*translate)(const Terms& args) = nullptr;
  /// Whether it lies beyond linear arithmetic, so that earlier claims about it are worth a try.
  bool is_opaque = false;
};

Meaning meaning_of(Op op);

}  // namespace gameproof::smt
