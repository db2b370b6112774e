// Defs, games and claims as Lean declarations, in either style of term_printer.hpp.
#pragma once

#include <string>

#include "lean/syntax/term_printer.hpp"

namespace gameproof::lean {

/// The variables of a game without its givens, which are parameters in Lean.
std::vector<Variable> coordinates_of(const Game& game);

class DeclarationPrinter {
 public:
  DeclarationPrinter(const Module& module, Style style, Vocabulary vocabulary)
      : module_(module), style_(style), vocabulary_(std::move(vocabulary)) {}

  /// These two give whole lines. A def must not be an open given.
  std::string definition(DefinitionId id) const;
  std::string game(GameId id) const;

  /// `∀ variables, ranges → where → body`.
  Phrase proposition(const Claim& claim) const;
  /// `∀ variables, ranges → where → f variables = body`, for a recursive def.
  Phrase equation(DefinitionId id) const;
  /// The disjunction of the moves, over the game's variables, with what `at_target` says of each target.
  Phrase rule(GameId id, const TermPrinter::AtTarget& at_target) const;

 private:
  TermPrinter start() const { return {module_, style_, vocabulary_}; }
  std::string comment(const Head& head) const;
  /// One line or more for each move, as the value of a field.
  std::string rule_lines(GameId id, TermPrinter& terms, bool has_gain) const;

  const Module& module_;
  Style style_;
  Vocabulary vocabulary_;
};

}  // namespace gameproof::lean
