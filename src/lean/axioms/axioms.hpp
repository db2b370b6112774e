// The theorems of lean/Gameproof/Axioms, as proofs of what Z3 is told about products and built-ins.
//
// Each states its axiom as src/smt/theory builds it, before any simplification. `is_odd(n)` is `¬ n % 2 = 0`,
// `divides(d, n)` is `1 ≤ d ∧ n % d = 0`, a choice between formulas is two implications, and `abs`, `min` and `max`
// stand for their choices. The names are those of the namespace `Gameproof`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lean/development/lemmas.hpp"
#include "smt/theory/lemmas.hpp"

namespace gameproof::lean {

/// A Lean term whose type need not be given, and what it needs.
struct Citation {
  std::string proof;
  Imports imports;
};

/// The module that has the theorem `Gameproof.Axiom.NAME`, if one has.
std::optional<std::string> module_of(const smt::Axiom& axiom);

/// The positive ones, of a number that is not 0.
Values divisors_of(const Integer& number);
/// The axiom `divisors_of_number`, with a case for each of those: `1 ≤ d → (1 ≤ d ∧ n % d = 0 ↔ d = 1 ∨ ...)`.
Citation cite_divisors(const Integer& number, const std::string& divisor);

/// The built-in applied to these atoms or bracketed terms, in brackets; and the module that defines it.
Citation apply_builtin(smt::Symbol symbol, const std::vector<std::string>& arguments);

/// `f a b = value` for a built-in at these numbers; or `f a b` or `¬ f a b`, if it gives a truth value. Nothing where
/// smt::builtin() gives no value, or where the kernel would take too long.
std::optional<Citation> cite_value(smt::Symbol symbol, const smt::Terms& numbers);

}  // namespace gameproof::lean
