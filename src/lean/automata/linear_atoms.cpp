// Linear comparisons and remainders. `omega` shows that the text says the same as the atom's normal form, which takes
// it no search. Each such theorem speaks of the first tracks, so that all places with that shape share it.
#include <fmt/core.h>

#include <algorithm>

#include "core/vectors.hpp"
#include "lean/automata/translator.hpp"

namespace gameproof::lean::machines {
namespace {

/// A comparison has a state for each number up to its constant.
constexpr int greatest_plain_constant = 150;
constexpr int most_values_of_a_track = 32;

/// `form relation 0`.
struct Comparison {
  Linear form;
  Relation relation = Relation::LessEqual;
};

std::optional<Comparison> comparison_of(const Expr& formula) {
  const std::optional<Linear> left = linear_of(*formula.args[0]);
  const std::optional<Linear> right = left ? linear_of(*formula.args[1]) : std::nullopt;
  if (!left || !right) return std::nullopt;
  const Op op = formula.op;
  Linear form = left->plus(*right, -1);
  const bool is_equation = op == Op::Equal || op == Op::NotEqual;
  const bool starts_negative = !form.coefficients.empty() && form.coefficients.begin()->second < 0;
  if (is_equation ? starts_negative : op == Op::Greater || op == Op::GreaterEqual) form = Linear().plus(form, -1);
  if (op == Op::Less || op == Op::Greater) form.constant += 1;
  return Comparison{form, !is_equation ? Relation::LessEqual : op == Op::Equal ? Relation::Equal : Relation::NotEqual};
}

Output evident_truth(const Comparison& comparison) {
  const Linear& form = comparison.form;
  const Linear negated = Linear().plus(form, -1);
  const bool is_positive = form.is_natural() && form.constant > 0;
  if (comparison.relation == Relation::LessEqual) {
    return negated.is_natural() ? tells_true : is_positive ? tells_false : tells_nothing;
  }
  const bool is_equal = comparison.relation == Relation::Equal;
  if (is_positive || (negated.is_natural() && negated.constant > 0)) return verdict_output(!is_equal);
  return form.coefficients.empty() ? verdict_output(is_equal) : tells_nothing;
}

struct Range {
  Integer least;
  std::optional<Integer> greatest;
};

/// A range that a track does not leave where the formula holds.
Range range_of(const Expr& formula, std::size_t track) {
  if (formula.op == Op::And || formula.op == Op::Or) {
    const Range left = range_of(*formula.args[0], track);
    const Range right = range_of(*formula.args[1], track);
    if (formula.op == Op::Or) {
      return {std::min(left.least, right.least),
              left.greatest && right.greatest ? std::max(left.greatest, right.greatest) : std::nullopt};
    }
    return {std::max(left.least, right.least), left.greatest && right.greatest
                                                   ? std::min(left.greatest, right.greatest)
                                                   : std::max(left.greatest, right.greatest)};
  }
  const std::optional<Comparison> comparison = is_comparison(formula.op) ? comparison_of(formula) : std::nullopt;
  if (!comparison || comparison->relation == Relation::NotEqual) return {};
  const Linear& form = comparison->form;
  if (form.coefficients.size() != 1 || !form.coefficients.contains(track)) return {};
  const Integer& factor = form.coefficients.at(track);
  if (factor < 0) return {std::max(Integer(0), ceil_divide(form.constant, -factor)), std::nullopt};
  const Integer greatest = floor_divide(-form.constant, factor);
  return {comparison->relation == Relation::Equal ? greatest : 0, greatest};
}

/// An expression without binders, moved to the first tracks.
struct Shape {
  Shape(const ExprPtr& original, std::size_t scope) {
    tracks = filtered(first_tracks(scope), [&](std::size_t track) { return mentions_slot(*original, track); });
    expr = replaced(original, [&](const ExprPtr& node) {
      return node->op == Op::Variable ? slot(std::ranges::find(tracks, node->index) - tracks.begin()) : nullptr;
    });
  }

  std::vector<std::size_t> tracks;  // Where it was.
  ExprPtr expr;
};

std::vector<std::size_t> tracks_of(const Linear& form) {
  std::vector<std::size_t> tracks;
  for (const auto& term : form.coefficients) tracks.push_back(term.first);
  return tracks;
}

Values coefficients_of(const Linear& form) {
  return mapped(tracks_of(form), [&](std::size_t track) { return form.coefficients.at(track); });
}

}  // namespace

Output Translator::glance(const Expr& formula, std::size_t scope) {
  if (formula.op == Op::Truth) return verdict_output(is_true(formula));
  if (formula.op == Op::Forall || formula.op == Op::Exists) return glance(*formula.args[1], scope);
  if (is_connective(formula.op)) {
    const Output left = glance(*formula.args[0], scope);
    const Output output = connected(formula.op, left, tells_nothing);
    return output != tells_nothing || formula.op == Op::Not
               ? output
               : connected(formula.op, left, glance(*formula.args[1], scope));
  }
  const auto is_unknown = [&](const Expr& node) { return node.op == Op::Variable && node.index >= scope; };
  if (!is_comparison(formula.op) || contains(formula, is_unknown)) return tells_nothing;
  const std::optional<Comparison> comparison = comparison_of(formula);
  return comparison ? evident_truth(*comparison) : tells_nothing;
}

std::optional<Told> Translator::tell_linear_comparison(const ExprPtr& comparison, std::size_t scope) {
  const std::optional<Comparison> normal = comparison_of(*comparison);
  if (!normal) return std::nullopt;
  const Shape shape(comparison, scope);
  const auto theorem = [&](const std::string& output, const std::string& proof) {
    const std::string statement = fmt::format("Automata.Tells {} {}", output, text(shape.expr, shape.tracks.size()));
    return at_tracks(steps_.theorem("linear", shape.tracks.size(), statement, proof), shape.tracks);
  };
  if (const Output truth = evident_truth(*normal); truth != tells_nothing) {
    return Told{std::nullopt, truth,
                theorem(std::to_string(truth), truth == tells_true ? ".yes (by omega)" : ".no (by omega)")};
  }
  const Linear& form = normal->form;
  if (abs(form.constant) > greatest_plain_constant) {
    if (std::optional<Told> told = by_naming_constant(*comparison, form.constant, scope)) return told;
  }
  const Atom atom = numerals_->comparison(steps_, coefficients_of(form), normal->relation, -form.constant);
  const std::vector<std::size_t> own = tracks_of(comparison_of(*shape.expr).value().form);
  const std::string proof =
      ".of_iff (by simp only [Automata.Relation.Holds, Automata.dot] <;> omega) " + at_tracks(atom.theorem, own);
  return Inference::read({atom.table, tracks_of(form)}, theorem(steps_.output_of({atom.table, own}), proof));
}

std::optional<Told> Translator::by_naming_constant(const Expr& comparison, const Integer& constant, std::size_t scope) {
  const std::optional<Atom> atom = numerals_->long_constant(steps_, abs(constant));
  if (!atom) return std::nullopt;
  // The left side gains `hole - size` or its opposite, so that the constant cancels.
  const ExprPtr& left = comparison.args[0];
  const ExprPtr& right = comparison.args[1];
  const ExprPtr size = make_number(abs(constant));
  const Integer sign = (linear_of(*left).value().constant - linear_of(*right).value().constant).sign();
  const ExprPtr padded = make(Op::Add, {left, Linear{{{scope, sign}}, -sign * abs(constant)}.expr()});
  const ExprPtr context = make(comparison.op, {padded, right});

  const Told guard = Inference::read({atom->table, {scope}}, at_tracks(atom->theorem, {scope}));
  const Told body = tell(context, scope + 1).by(rewrite_rule(context, size, slot(scope), "h", scope, scope + 1));
  const std::string guard_text = text(make(Op::Equal, {size, slot(scope)}), scope + 1);
  const ExprPtr same = filled(padded, scope, size, scope);
  return inference_.anywhere(scope, inference_.provided(true, guard_text, guard, body))
      .by(rewrite_rule(make(comparison.op, {slot(scope), right}), left, same, linear_equation(left, same, scope), scope,
                       scope));
}

std::optional<Values> Translator::values_left_to(std::size_t track) const {
  ExprPtr all = make_truth(true);
  for (const ExprPtr& guard : guards_) all = make(Op::And, {all, guard});
  const Range range = range_of(*all, track);
  if (!range.greatest || *range.greatest - range.least >= most_values_of_a_track) return std::nullopt;
  Values values;
  for (Integer value = range.least; value <= *range.greatest; value += 1) values.push_back(value);
  return values;
}

Told Translator::tell_linear_remainder(const ExprPtr& remainder, const Linear& dividend, std::size_t scope) {
  const ExprPtr& modulus = remainder->args[1];
  if (dividend.coefficients.empty()) {
    const ExprPtr context = make(Op::Remainder, {slot(scope), modulus});
    return replacing(context, remainder->args[0], dividend.expr(),
                     linear_equation(remainder->args[0], dividend.expr(), scope), scope);
  }
  const std::optional<Atom> atom =
      numerals_->remainder(steps_, {coefficients_of(dividend), dividend.constant}, modulus->value);
  if (!atom) return unknown(*remainder);
  const Shape shape(remainder, scope);
  const std::size_t count = shape.tracks.size();
  const std::vector<std::size_t> own = tracks_of(linear_of(*shape.expr->args[0]).value());
  const std::string statement =
      fmt::format("Automata.Tells {} {}", steps_.output_of({atom->table, own}), text(shape.expr, count));
  const std::string proof = ".remainder (by simp only [Automata.dot] <;> omega) " + at_tracks(atom->theorem, own);
  return Inference::read({atom->table, tracks_of(dividend)},
                         at_tracks(steps_.theorem("linear", count, statement, proof), shape.tracks));
}

std::string Translator::linear_equation(const ExprPtr& term, const ExprPtr& other, std::size_t scope) {
  const Shape shape(make(Op::Equal, {term, other}), scope);
  const std::size_t count = shape.tracks.size();
  return at_tracks(steps_.theorem("linear", count, text(shape.expr, count), "by omega"), shape.tracks);
}

}  // namespace gameproof::lean::machines
