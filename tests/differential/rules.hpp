// Random definitions and games.
#pragma once

#include <string>

#include "differential/grammar.hpp"

namespace gameproof::differential {

struct RandomGame {
  std::string name;
  std::string text;
  Scope coordinates;
  bool is_misere = false;
  bool splits = false;
  bool is_tame = false;
};

/// A const, def or automaton, which the grammar may use from then on.
std::string random_definition(const std::string& name, Grammar& grammar, Random& random);
RandomGame random_game(const std::string& name, Grammar& grammar, Random& random);
/// `game name = base with {...}`, which may differ from the base only far out.
RandomGame random_variant(const std::string& name, const RandomGame& base, Grammar& grammar, Random& random);

}  // namespace gameproof::differential
