// The formulas and Lean text that the equations of one game are made of.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "lean/automata/translator.hpp"

namespace gameproof::lean::machines {

/// Says something of a position, or of heaps in a row, from their givens and coordinates.
using Property = std::function<ExprPtr(const Exprs&)>;

/// A game with its variables in the first slots, which are called `x0`, `x1`, ...
struct Subject {
  Subject(Translator& printer, GameId game_id);

  ExprPtr query(Op op) const { return query(op, values); }
  ExprPtr query(Op op, const Exprs& at) const { return make_game_query(op, id, {make(Op::Tuple, at)}); }
  /// That some move leads to such a position, in a scope of so many slots.
  ExprPtr some_option(std::size_t scope, const Property& property) const;
  ExprPtr is_stuck() const;
  /// That a player who is stuck has this outcome.
  ExprPtr ends_in(Outcome outcome) const;

  /// The property as a Lean function of a position. `others` are the slots after the game's.
  std::string predicate(const Property& property, const std::vector<std::string>& others = {}) const;

  // Proofs that those formulas say what they should.

  std::string options_proof(const Property& property, const std::vector<std::string>& others = {}) const;
  std::string moves_proof() const;
  std::string ending_proof(Outcome outcome) const;

  // Proofs of what the rules are.

  std::string is(GameDemand::Property property, bool is_of_sum = false) const;
  std::string is_decisive() const;

  Translator& translator;
  Development& development;
  GameId id;
  const Game& game;
  std::size_t width;
  Exprs values;
  std::vector<std::string> names;
  std::string position;
};

ExprPtr denied(const ExprPtr& formula);

}  // namespace gameproof::lean::machines
