#include "lean/automata/built_ins.hpp"

#include <fmt/core.h>

#include "automata/machine/numeration.hpp"
#include "core/vectors.hpp"
#include "lean/automata/declared.hpp"
#include "lean/automata/digit_counts.hpp"
#include "lean/automata/fib_indices.hpp"
#include "lean/automata/powers.hpp"
#include "lean/automata/slopes.hpp"
#include "lean/automata/terms.hpp"
#include "lean/syntax/operator_sets.hpp"

namespace gameproof::lean::machines {
namespace {

Match bitwise_graph(Steps& steps, const Expr& term, const ExprPtr& result) {
  const Op op = term.op;
  Machine machine;
  machine.next = [&](const Integer& key, Column column) {
    const Column x = column % 2;
    const Column y = column / 2 % 2;
    const Column expected = op == Op::Xor ? x ^ y : op == Op::BitAnd ? x & y : x | y;
    return key == 0 && expected == column / 4 ? 0 : 1;
  };
  machine.output = [](const Integer& key) { return verdict_output(key == 0); };
  const auto prove = [&](const std::string& follows) {
    return fmt::format("Automata.{}_graph z0 z1 z2 {}",
                       op == Op::Xor      ? "xor"
                       : op == Op::BitAnd ? "and"
                                          : "or",
                       follows);
  };
  const ExprPtr statement = make(Op::Equal, {make(op, {slot(0), slot(1)}), slot(2)});
  const std::string text = steps.development().term(statement, tracks_as_integers(3));
  return {statement, concatenated(term.args, {result}),
          steps.atom(text, 3, machine, prove, {"Gameproof.Automata.Bits"})};
}

Rewriting quotient_graph(const Expr& quotient, const ExprPtr& result) {
  const ExprPtr& dividend = quotient.args[0];
  const ExprPtr& divisor = quotient.args[1];
  const ExprPtr multiple = make(Op::Multiply, {result, divisor});
  return {.replacement = make(Op::And, {make(Op::LessEqual, {multiple, dividend}),
                                        make(Op::Less, {dividend, make(Op::Add, {multiple, divisor})})}),
          .theorem = "Automata.quotient_iff",
          .arguments = {dividend, divisor, result},
          .guard = make(Op::Less, {make_number(0), divisor})};
}

bool is_missing(const Meaning& meaning) { return std::holds_alternative<std::monostate>(meaning); }

/// The built-ins that need one numeration, apart from those on bits.
Meaning meaning_by_digits(Steps& steps, const ExprPtr& expr) {
  if (expr->op == Op::Call) return meaning_of_declared(steps, *expr);
  Meaning meaning = meaning_of_counts(steps, expr);
  if (!is_missing(meaning)) return meaning;
  if (!steps.numeration().is_recurrence()) return meaning_of_powers(steps, *expr);
  meaning = meaning_of_fib(steps, *expr);
  return is_missing(meaning) ? meaning_in_a_recurrence(steps, *expr) : meaning;
}

}  // namespace

Meaning meaning_of_built_in(Steps& steps, const ExprPtr& expr, std::size_t /*scope*/) {
  if (Meaning meaning = meaning_by_digits(steps, expr); !is_missing(meaning)) return meaning;
  if (expr->op != Op::Equal) return {};
  const Expr& term = *expr->args[0];
  if (term.op == Op::FloorDivide && term.args[1]->op == Op::Number) return quotient_graph(term, expr->args[1]);
  if (is_one_of(term.op, {Op::Xor, Op::BitAnd, Op::BitOr}) && steps.numeration() == automata::binary) {
    return bitwise_graph(steps, term, expr->args[1]);
  }
  return {};
}

}  // namespace gameproof::lean::machines
