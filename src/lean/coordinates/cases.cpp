#include "lean/coordinates/cases.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checker/engines.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lean/arithmetic/linear.hpp"
#include "lean/coordinates/rewriter.hpp"
#include "lean/deduction/hypotheses.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/syntax/formulas.hpp"

namespace gameproof::lean {
namespace {

using evaluator::Box;
using evaluator::Interval;

constexpr std::size_t most_amounts = 6;

ExprPtr is_at_least(int bound, const ExprPtr& term) { return make(Op::LessEqual, {make_number(bound), term}); }

/// Walks a tree of cases, and writes the tactic that does the same.
class Splitter {
 public:
  Splitter(Development& development, std::size_t outer, const std::vector<Variable>& variables, ExprPtr condition)
      : development_(development),
        outer_(outer),
        scope_(concatenated(std::vector(outer, Variable{.is_signed = true}), variables)),
        condition_(std::move(condition)) {}

  Cases run(const std::vector<std::size_t>& amounts) {
    const Hypotheses known(development_, slot_names(scope_.size()), condition_, "h");
    const std::string tactic =
        settle({known, make_variables(scope_), mapped(amounts, [&](std::size_t place) { return outer_ + place; })});
    std::string signature = fmt::format("{} (h : {}) (C : ", integer_binders(0, scope_.size()), term(condition_));
    for (std::size_t slot = outer_; slot < scope_.size(); ++slot) signature += "Int → ";
    signature += "Prop)";
    for (std::size_t i = 0; i < cases_.size(); ++i) {
      const Case& part = cases_[i];
      signature +=
          fmt::format("\n    (case{} : ∀{} (_ : {}), {})", i, integer_binders(outer_, outer_ + part.variables.size()),
                      term(part.premise), conclusion(part.values));
    }
    return {cases_, development_.add_theorem("cases", signature + " : " + conclusion(make_variables(scope_)),
                                             "by " + tactic, members_library)};
  }

 private:
  struct State {
    Hypotheses known;
    Exprs values;
    std::vector<std::size_t> amounts;   // The slots that are still to be split,
    std::vector<std::size_t> positive;  // and those that are not 0 here.
  };

  std::string term(const ExprPtr& expr) const { return development_.term(expr); }

  std::string conclusion(const Exprs& values) const {
    const Exprs own(values.begin() + static_cast<std::ptrdiff_t>(outer_), values.end());
    return applied("C", mapped(own, [&](const ExprPtr& value) { return term(value); }));
  }

  bool is_parameter(const Expr& node) const { return node.op == Op::Variable && node.index >= outer_; }

  std::string settle(State state) {
    for (const auto& [formula, proof] : state.known.all()) {
      for (std::size_t side = 0; formula->op == Op::Equal && side < 2; ++side) {
        const ExprPtr& other = formula->args[1 - side];
        const bool is_known =
            is_linear(other) && !contains(*other, [&](const Expr& node) { return is_parameter(node); });
        if (!is_parameter(*formula->args[side]) || !is_known) continue;
        return with_value(state, formula->args[side]->index, other, side == 0 ? applied("Eq.symm", {proof}) : proof);
      }
    }
    const std::optional<Box> box = narrowed(state.known);
    if (!box) return "exact False.elim " + state.known.prove(make_truth(false));
    for (std::size_t slot = outer_; slot < scope_.size(); ++slot) {
      if (!is_slot(*state.values[slot], slot) || !(*box)[slot].is_point()) continue;
      const ExprPtr value = make_number((*box)[slot].low.value);
      return with_value(state, slot, value, state.known.prove(make(Op::Equal, {value, state.values[slot]})));
    }
    return state.amounts.empty() ? add_case(state) : split(std::move(state));
  }

  std::optional<Box> narrowed(const Hypotheses& known) const {
    const ExprPtr linear = make(Op::And, filtered(mapped(known.all(), &Hypothesis::formula), is_linear));
    Box box(scope_.size());
    // The ranges may come after what they bound.
    for (int round = 0; round < 2; ++round) {
      if (!evaluator().narrow(linear, Interval::point(1), box, development_.budget())) return std::nullopt;
    }
    return box;
  }

  evaluator::Evaluator& evaluator() const { return development_.engines().evaluator(); }

  /// `proof` has the variable on the right, which is the side that Lean replaces.
  std::string with_value(State state, std::size_t slot, const ExprPtr& value, const std::string& proof) {
    state.known.replace(slot, value);
    state.values[slot] = value;
    std::erase(state.amounts, slot);
    return fmt::format("obtain rfl : {} = x{} := {}; {}", term(value), slot, proof, settle(std::move(state)));
  }

  std::string split(State state) {
    const std::size_t slot = state.amounts.front();
    state.amounts.erase(state.amounts.begin());
    const std::string name = fmt::format("amount{}", slot);
    const std::string natural = state.known.prove(is_at_least(0, state.values[slot]));
    const std::string none = with_value(state, slot, make_number(0), name);
    state.known.add(is_at_least(1, state.values[slot]), name);
    state.positive.push_back(slot);
    return fmt::format("rcases Members.zero_or_positive (n := x{0}) {1} with {2} | {2}; ({3}); ({4})", slot, natural,
                       name, none, settle(std::move(state)));
  }

  std::string add_case(const State& state) {
    Case part;
    std::vector<std::string> names;
    Exprs renamed = make_variables(scope_);
    Exprs ranges;
    Exprs conditions;
    Box box(scope_.size());
    for (std::size_t slot = outer_; slot < scope_.size(); ++slot) {
      if (!is_slot(*state.values[slot], slot)) continue;
      renamed[slot] = make_reference(outer_ + names.size(), scope_[slot]);
      names.push_back(fmt::format("x{}", slot));
      const bool is_natural = state.known.has(*is_at_least(0, state.values[slot]));
      part.variables.push_back({scope_[slot].name, !is_natural});
      if (!is_natural) continue;
      box[slot] = Interval::from(is_among(slot, state.positive) ? 1 : 0);
      ranges.push_back(is_at_least(0, state.values[slot]));
      if (is_among(slot, state.positive)) conditions.push_back(is_at_least(1, state.values[slot]));
    }
    for (const Hypothesis& known : state.known.all()) {
      if (!is_evident(known.formula, box)) conditions.push_back(known.formula);
    }

    const std::size_t scope = outer_ + names.size();
    const auto in_own_scope = [&](const ExprPtr& expr) { return substitute(expr, renamed, scope); };
    const ExprPtr premise = make(Op::And, concatenated(ranges, conditions));
    part.values = mapped(state.values, in_own_scope);
    part.where = in_own_scope(make(Op::And, conditions));
    part.premise = in_own_scope(premise);
    const ExprPtr holds = substitute(condition_, part.values, scope);
    part.theorem = development_.add_theorem(
        "case", fmt::format("{} (h : {}) : {}", integer_binders(0, scope), term(part.premise), term(holds)),
        Hypotheses(development_, slot_names(scope), part.premise, "h").prove(holds));
    cases_.push_back(std::move(part));
    names.push_back(state.known.prove(premise));
    return "exact " + applied(fmt::format("case{}", cases_.size() - 1), names);
  }

  bool is_evident(const ExprPtr& formula, const Box& box) const {
    if (formula->op == Op::Equal && same(*formula->args[0], *formula->args[1])) return true;
    return is_linear(formula) && evaluator().estimate(formula, box, development_.budget()).is_surely_true();
  }

  Development& development_;
  std::size_t outer_;
  std::vector<Variable> scope_;
  ExprPtr condition_;
  std::vector<Case> cases_;
};

}  // namespace

Cases cases_of(Development& development, std::size_t outer, const std::vector<Variable>& variables,
               const ExprPtr& condition, const std::vector<std::size_t>& amounts) {
  Cases whole = Splitter(development, outer, variables, condition).run({});
  if (whole.all.size() != 1 || amounts.size() > most_amounts) return whole;
  const auto is_open = [&](std::size_t place) {
    const Expr& value = *whole.all[0].values[outer + place];
    return value.op == Op::Variable && value.index >= outer;
  };
  const std::vector<std::size_t> open = filtered(amounts, is_open);
  if (open.size() < 2) return whole;

  Cases split = Splitter(development, outer, variables, condition).run(open);
  // Nearly every move must take something, so one case fewer is no gain.
  const bool is_gain = split.all.size() + 1 < std::size_t{1} << open.size() ||
                       std::ranges::all_of(split.all, [](const Case& part) { return part.variables.empty(); });
  return is_gain ? split : whole;
}

std::string integer_binders(std::size_t first, std::size_t end) {
  std::string names;
  for (std::size_t slot = first; slot < end; ++slot) names += fmt::format("x{} ", slot);
  return names.empty() ? "" : fmt::format(" ({}: Int)", names);
}

}  // namespace gameproof::lean
