#include "lean/automata/powers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/vectors.hpp"
#include "lean/automata/digit_counts.hpp"
#include "lean/automata/place_graphs.hpp"

namespace gameproof::lean::machines {
namespace {

/// A constant in an exponent becomes a factor, whose automaton has a state for each carry.
constexpr int greatest_factor = 1 << 12;

const Imports cuts = {"Gameproof.Numerations.Cuts"};

bool is_base(const Expr& term, Numeration numeration) { return term.op == Op::Number && term.value == numeration.base; }

bool is_power(const Expr& term, Numeration numeration) {
  return term.op == Op::Power && is_base(*term.args[0], numeration) && !is_closed(term);
}

class Powers {
 public:
  explicit Powers(Steps& steps) : steps_(steps) {}

  Meaning meaning_of(const Expr& expr) {
    if (is_power(expr, numeration_)) return without_constant(expr.args[1]);
    if (expr.op == Op::IsPower && is_base(*expr.args[1], numeration_)) {
      const ExprPtr& n = expr.args[0];
      return Rewriting{make(Op::Equal, {lowest_power(n), n}), at_base("isPower_iff"), {n}, nullptr, cuts};
    }
    if (expr.op == Op::Remainder && is_base(*expr.args[1], numeration_)) return digit(*expr.args[0]);
    if (!is_comparison(expr.op)) return {};
    const Expr& left = *expr.args[0];
    if (expr.op == Op::Equal && is_power(left, numeration_) && is_exponent(*left.args[1], numeration_)) {
      return graph(*left.args[1], expr.args[1]);
    }
    if (expr.op == Op::Equal && left.op == Op::Remainder && is_power(*left.args[1], numeration_)) {
      return remainder_graph(left, expr.args[1]);
    }
    return comparison_of_exponents(expr);
  }

 private:
  ExprPtr power_of(const ExprPtr& exponent) const { return make(Op::Power, {base_, exponent}); }
  ExprPtr lowest_power(const ExprPtr& n) const { return power_of(make(Op::Ctz, {n, base_})); }
  std::string at_base(std::string_view theorem) const {
    return fmt::format("(@Numerations.{} {} rfl)", theorem, numeration_.base);
  }

  /// The base to the size of this constant, unless that is too large.
  std::optional<Integer> factor_for(const Integer& constant) const {
    if (abs(constant) > greatest_factor) return std::nullopt;
    const Integer factor = power(base_->value, abs(constant));
    return factor <= greatest_factor ? std::optional(factor) : std::nullopt;
  }

  Match graph(const Expr& count, const ExprPtr& result) {
    const bool is_lowest = count.op == Op::Ctz;
    const PlaceGraph graph = {
        .function = power_of(make(count.op, {slot(0), base_})),
        .restarts = [=](bool is_zero, bool ends_in_zero) { return is_zero || (is_lowest && !ends_in_zero); },
        .theorem = is_lowest ? "Numerations.lowest_power" : "Numerations.next_power",
        .module = "Gameproof.Numerations.Powers"};
    return match_of(steps_, graph, count.args[0], result);
  }

  /// For an exponent that is a count and a constant.
  Meaning without_constant(const ExprPtr& written) {
    const std::optional<ShiftedCount> exponent = shifted_count(written);
    if (!exponent || !is_exponent(*exponent->count, numeration_) || exponent->count == written) return {};
    const std::optional<Integer> factor = factor_for(exponent->constant);
    if (!factor) return {};
    const ExprPtr plain = power_of(slot(0));
    const bool rises = exponent->constant >= 0;
    const ExprPtr replacement =
        rises ? make(Op::Multiply, {make_number(*factor), plain})
              : make(Op::Max, {make_number(1), make(Op::FloorDivide, {plain, make_number(*factor)})});
    return by_counts(steps_, {exponent->count}, power_of(exponent->shape), replacement,
                     fmt::format("exact Numerations.pow_{} {} n0 {} (by omega)", rises ? "raised" : "lowered",
                                 numeration_.base, abs(exponent->constant).to_string()));
  }

  /// Two exponents compare as the powers do.
  Meaning comparison_of_exponents(const Expr& comparison) {
    Operands operands;
    const Exprs sides = mapped(comparison.args, [&](const ExprPtr& side) { return operands.abstracted(side); });
    const auto has_power = [&](const ExprPtr& term) { return is_exponent(*term, numeration_); };
    if (operands.terms.size() != 2 || !std::ranges::all_of(operands.terms, has_power)) return {};
    const Linear difference = linear_of(*sides[0]).value().plus(linear_of(*sides[1]).value(), -1);
    const auto& coefficients = difference.coefficients;
    if (coefficients.size() != 2 || coefficients.at(0) * coefficients.at(1) != -1 || !factor_for(difference.constant))
      return {};
    const std::size_t left = coefficients.at(0) == 1 ? 0 : 1;
    const Integer more = std::max<Integer>(difference.constant, 0);
    const Integer less = more - difference.constant;
    const auto side = [&](std::size_t count, const Integer& constant) {
      return make(Op::Multiply, {make_number(power(base_->value, constant)), power_of(slot(count))});
    };
    const std::string proof =
        fmt::format("have := Numerations.pow_order {} n{} n{} {} {}\n  simp only [Int.reducePow] at this\n  omega",
                    numeration_.base, left, 1 - left, more.to_string(), less.to_string());
    return by_counts(steps_, operands.terms, make(comparison.op, sides),
                     make(comparison.op, {side(left, more), side(1 - left, less)}), proof);
  }

  Rewriting remainder_graph(const Expr& remainder, const ExprPtr& rest) const {
    const ExprPtr& n = remainder.args[0];
    const ExprPtr& divisor = remainder.args[1];
    const ExprPtr multiple = make(Op::Add, {n, make(Op::Negate, {rest})});
    const ExprPtr divides =
        make(Op::And, {make(Op::Less, {rest, n}), make(Op::LessEqual, {divisor, lowest_power(multiple)})});
    return {.replacement = make(Op::And, {make(Op::LessEqual, {make_number(0), rest}), make(Op::Less, {rest, divisor}),
                                          make(Op::Or, {make(Op::Equal, {rest, n}), divides})}),
            .theorem = at_base("mod_pow_iff"),
            .arguments = {n, divisor->args[1], rest},
            .guard = make(Op::LessEqual, {make_number(0), n}),
            .imports = cuts};
  }

  /// For the last digit of this quotient. The machine is the twin of `marked` in Cuts.lean.
  Meaning digit(const Expr& quotient) {
    if (quotient.op != Op::FloorDivide || !is_power(*quotient.args[1], numeration_)) return {};
    const ExprPtr& n = quotient.args[0];
    const ExprPtr& exponent = quotient.args[1]->args[1];
    const auto at_mark = [&](const ExprPtr& mark, const ExprPtr& number) {
      return make(Op::Remainder, {make(Op::FloorDivide, {number, lowest_power(mark)}), base_});
    };
    if (exponent->op != Op::Ctz || !is_exponent(*exponent, numeration_)) {
      return Rewriting{at_mark(quotient.args[1], n), at_base("digit_by_mark"), {n, exponent}, nullptr, cuts};
    }
    const Alphabet alphabet = steps_.alphabet(2);
    Machine machine;
    machine.next = [&](const Integer& key, Column column) -> Integer {
      if (alphabet.digit(column, 0) != 0) return 2 * alphabet.digit(column, 1) + 1;
      return key.bit(0) ? key : 2 * alphabet.digit(column, 1);
    };
    machine.output = [](const Integer& key) { return number_output(key.small() / 2); };
    const auto prove = [](const std::string& follows) { return "Numerations.marked_digit z0 z1 " + follows; };
    const ExprPtr statement = at_mark(slot(0), slot(1));
    const std::string text = steps_.development().term(statement, tracks_as_integers(2));
    return Match{statement, {exponent->args[0], n}, steps_.atom(text, 2, machine, prove, cuts)};
  }

  Steps& steps_;
  Numeration numeration_ = steps_.numeration();
  ExprPtr base_ = make_number(numeration_.base);
};

}  // namespace

Meaning meaning_of_powers(Steps& steps, const Expr& expr) { return Powers(steps).meaning_of(expr); }

}  // namespace gameproof::lean::machines
