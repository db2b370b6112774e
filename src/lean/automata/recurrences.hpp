// Linear arithmetic in a recurrence such as Fibonacci's. The machines are the twins of those in Comparison.lean.
#pragma once

#include <memory>
#include <string>

#include "lean/automata/numerals.hpp"

namespace gameproof::lean::machines {

/// Requires a recurrence with q >= 1, here and below.
std::unique_ptr<Numerals> recurrence_numerals(Numeration numeration);
/// A Lean term of the type `Numerations.Recurrence`, an atom or in brackets.
std::string recurrence_text(Numeration numeration);

/// A linear form of the tracks, and of each with a zero appended.
struct RaisedForm {
  Values plain;
  Values raised;  // As many, or none.
};

/// Its statement is comparison_text() where nothing is raised, and otherwise speaks of `Form.value`.
Atom recurrence_comparison(Steps& steps, const RaisedForm& form, Relation relation, const Integer& bound);

}  // namespace gameproof::lean::machines
