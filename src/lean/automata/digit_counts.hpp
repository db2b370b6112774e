// `ctz`, `digit_sum` and `digit_count` in the base at hand. An automaton keeps such a count up to a cap, or modulo a
// constant, so the formulas around it are rewritten to ask for no more.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "lean/automata/meanings.hpp"
#include "lean/automata/terms.hpp"

namespace gameproof::lean::machines {

/// Of Lean's library.
std::string counts_module(Numeration numeration);

/// The trailing zeros of a Fibonacci sum, as a call of a def that stands for the library's function.
ExprPtr fib_zeros(Module& module, const ExprPtr& argument);
bool is_fib_zeros(const Expr& term);
/// As Development::term(), for an expression that may call that def.
std::string text_with_counts(const Module& module, const Vocabulary& others, const ExprPtr& expr,
                             const std::vector<std::string>& scope);
std::string text_with_counts(Steps& steps, const ExprPtr& expr, const std::vector<std::string>& scope);

bool is_digit_count(const Expr& term, Numeration numeration);
/// Whether the place with this number has an automaton.
bool is_exponent(const Expr& term, Numeration numeration);

/// A term as a linear form of its operands: its variables, and its greatest parts that are not linear.
struct Operands {
  /// With the operands in the slots.
  ExprPtr abstracted(const ExprPtr& term);

  Exprs terms;
};

/// A term that is one operand and a constant.
struct ShiftedCount {
  ExprPtr count;
  Integer constant;
  ExprPtr shape;  // The term, with the operand in slot 0.
};
std::optional<ShiftedCount> shifted_count(const ExprPtr& term);

/// Adds the theorem that `original` equals `replacement`, in whose slots the operands stand. For the tactics, `n0` says
/// that operand 0 is not negative, if it is a count.
Rewriting by_counts(Steps& steps, const Exprs& operands, const ExprPtr& original, const ExprPtr& replacement,
                    const std::string& tactics, const ExprPtr& guard = nullptr);

Meaning meaning_of_counts(Steps& steps, const ExprPtr& expr);

/// Whether the variable numbers a place: it is an exponent of the base or an index of `fib`, or is compared with such.
bool numbers_a_place(const Expr& formula, std::size_t variable, Numeration numeration);

}  // namespace gameproof::lean::machines
