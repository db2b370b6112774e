// How the translator is told what a built-in, a def or a question about a game means.
#pragma once

#include <cstddef>
#include <string>
#include <variant>

#include "core/module.hpp"
#include "lean/automata/steps.hpp"

namespace gameproof::lean::machines {

/// The expression is `statement` with the arguments in its slots, and the atom tells that statement of its tracks.
/// Nothing is told where an argument is negative.
struct Match {
  ExprPtr statement;
  Exprs arguments;
  Atom atom;
};

/// Where the guard holds the expression equals the replacement, and elsewhere nothing is told.
struct Rewriting {
  ExprPtr replacement;
  /// Takes the arguments, and then a proof of the guard if there is one. It gives `↔` for a formula, and otherwise `=`.
  std::string theorem;
  Exprs arguments;
  ExprPtr guard;  // May be null.
  Imports imports;
};

/// Expressions are normalised(), and stand in a scope of so many tracks. The translator asks about
/// - each formula that is no connective, quantifier or linear comparison, and an equation also with its sides
/// exchanged;
/// - each integer term that is not linear. A Match for a term says that it has few values.
/// A term that has no meaning by itself gets a track `z`, and the translator asks about `term == z`.
using Meaning = std::variant<std::monostate, Match, Rewriting>;

/// What is known of games and recursive defs.
class Meanings {
 public:
  virtual ~Meanings() = default;
  virtual Meaning meaning_of(const ExprPtr& expr, std::size_t scope) = 0;
  virtual Vocabulary vocabulary() = 0;
};

}  // namespace gameproof::lean::machines
