// The forward pass: from a box to the values of an expression, and whether it may be undefined.
#include "evaluator/ranges/analysis.hpp"

#include <algorithm>

#include "evaluator/ranges/linear.hpp"
#include "evaluator/ranges/real_sum.hpp"
#include "evaluator/ranges/shape.hpp"

namespace gameproof::evaluator {
namespace {

constexpr Work node_work = 50;
constexpr std::size_t deepest_descent = 8;
constexpr std::size_t most_descents = 400;

bool overlap(const Box& a, const Box& b) {
  return std::ranges::equal(a, b, [](const Interval& x, const Interval& y) { return !intersect(x, y).is_empty(); });
}

Interval range_of_query(const Expr& query, const Game& game) {
  if (query.op == Op::Draw && !has_draws(game)) return Interval::point(0);
  const bool is_natural = query.type == Type::Integer && query.op != Op::Score;
  return is_natural ? Interval::from(0) : Interval::of(query.type);
}

/// Whether each recursive call takes a positive number from the same natural argument, so that recursion ends.
bool counts_down(const Module& module, DefinitionId definition, const Expr& body) {
  const std::vector<Variable>& variables = module.definitions[definition].variables;
  for (std::size_t slot = 0; slot < variables.size(); ++slot) {
    const auto may_not_fall = [&](const Expr& node) {
      if (node.op != Op::Call || node.index != definition) return false;
      const Linear change = Linear(node.args[slot]).add(make_variable(slot, "_"), -1);
      return !change.terms.empty() || change.constant >= 0;
    };
    if (!variables[slot].is_signed && !variables[slot].is_list && !contains(body, may_not_fall)) return true;
  }
  return false;
}

}  // namespace

bool is_open(const Expr& expr, const Box& box) {
  const std::size_t scope = expr.bound.empty() ? box.size() : std::min(expr.index, box.size());
  return contains(expr, [&](const Expr& node) {
    return node.op == Op::Variable && node.index < scope && !box[node.index].is_point();
  });
}

bool Analysis::may_descend() {
  descents_ = depth_ == 0 ? 0 : descents_ + 1;
  return depth_ < deepest_descent && descents_ <= most_descents;
}

void Analysis::assume_ends(DefinitionId definition) {
  GAMEPROOF_REQUIRE(symbolic_ == nullptr);
  if (ending_.insert(definition).second) std::erase_if(total_, [](const auto& entry) { return !entry.second; });
}

/// By induction on its calls: it ends, and its body is defined if the inner calls that are within its range are.
bool Analysis::is_total(DefinitionId definition) {
  if (symbolic_ != nullptr) return symbolic_->is_total(definition);
  if (const auto known = total_.find(definition); known != total_.end()) return known->second;
  const Simplifier::Function& tidy = simplifier_.function(definition);
  if (!ending_.contains(definition) && !counts_down(context_.module, definition, *tidy.body)) return false;
  Box box = extend({}, 0, context_.module.definitions[definition].variables);
  total_[definition] = true;
  try {
    return total_[definition] = !assume(tidy.where, true, box) || !estimate(tidy.body, box).may_be_undefined;
  } catch (...) {
    total_.erase(definition);
    throw;
  }
}

Estimate Analysis::estimate(const ExprPtr& expr, const Box& box) {
  if (!expr->args.empty()) context_.spend(node_work + 15 * (is_sorted_set(*expr) ? 4 : expr->args.size()));
  switch (role_of(expr->op)) {
    case Role::Literal: return {Interval::point(expr->value)};
    case Role::Variable: return {box[expr->index]};
    case Role::Strict: return estimate_strict(*expr, box);
    case Role::Set: return estimate_set(*expr, box);
    case Role::Connective: return estimate_connective(*expr, box);
    case Role::Choice: return estimate_choice(*expr, box);
    case Role::Call: return refine_by_evaluation(expr, box, estimate_call(*expr, box));
    case Role::Query: return refine_by_evaluation(expr, box, estimate_query(*expr, box));
    case Role::ListFunction: {
      Box args;
      return estimate_list_function(*expr, box, args);
    }
    case Role::Fold: return estimate_turns(expr, box);
    case Role::Quantifier:
      if (goes_by_turns(*expr)) return estimate_turns(expr, box);
      if (expr->type == Type::Truth) return estimate_quantifier(*expr, box);
      return refine_by_evaluation(expr, box, estimate_quantifier(*expr, box));
    case Role::Target: break;
  }
  throw InternalFault("the evaluator analysed a position as if it were a number");
}

bool Analysis::estimate_each(const Exprs& args, const Box& box, Box& ranges) {
  bool may_be_undefined = false;
  ranges.reserve(ranges.size() + args.size());
  for (const ExprPtr& arg : args) {
    Estimate part = estimate(arg, box);
    may_be_undefined = may_be_undefined || part.may_be_undefined;
    ranges.push_back(std::move(part.range));
  }
  return may_be_undefined;
}

Estimate Analysis::estimate_strict(const Expr& expr, const Box& box) {
  Box args;
  const bool in_arguments = estimate_each(expr.args, box, args);
  Estimate result = enclose(expr, args, *context_.budget);
  result.may_be_undefined = result.may_be_undefined || in_arguments;
  if (const std::optional<RealSum> sum = result.range.is_point() ? std::nullopt : RealSum::of(expr)) {
    const Interval closer = intersect(result.range, sum->range(box, *this));
    if (!closer.is_empty()) result.range = closer;
  }
  return result;
}

Estimate Analysis::estimate_connective(const Expr& expr, const Box& box) {
  GAMEPROOF_REQUIRE(expr.op == Op::And || expr.op == Op::Or);
  const bool goes_on = expr.op == Op::And;  // The value with which a part lets the next one be looked at.
  const Interval stopped = Interval::point(truth(!goes_on));
  Estimate result = {Interval::point(truth(goes_on))};
  Box rest = box;
  for (const ExprPtr& arg : expr.args) {
    const Estimate part = estimate(arg, rest);
    result.may_be_undefined = result.may_be_undefined || part.may_be_undefined;
    if (!part.range.has(stopped.low)) continue;
    if (part.range.is_point() || !assume(arg, goes_on, rest)) return {stopped, result.may_be_undefined};
    result.range = {0, 1};
  }
  return result;
}

Estimate Analysis::estimate_choice(const Expr& expr, const Box& box) {
  bool may_be_undefined = estimate(expr.args[0], box).may_be_undefined;
  std::optional<Interval> range;
  for (const bool value : {true, false}) {
    Box part = box;
    if (!assume(expr.args[0], value, part)) continue;
    const Estimate branch = estimate(expr.args[value ? 1 : 2], part);
    may_be_undefined = may_be_undefined || branch.may_be_undefined;
    range = range ? join(*range, branch.range) : branch.range;
  }
  return {range.value_or(Interval::of(expr.type)), may_be_undefined};
}

Estimate Analysis::estimate_set(const Expr& expr, const Box& box) {
  Box subject;
  Estimate result = {Interval::point(0), estimate_each(components(expr.args[0]), box, subject)};
  const bool is_fixed = std::ranges::all_of(subject, &Interval::is_point);
  if (is_sorted_set(expr)) {
    const auto first = std::partition_point(expr.args.begin() + 1, expr.args.end(),
                                            [&](const ExprPtr& member) { return member->value < subject[0].low; });
    if (first != expr.args.end() && subject[0].has((*first)->value)) result.range = {truth(is_fixed), 1};
    return result;
  }
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    Box member;
    result.may_be_undefined = estimate_each(components(expr.args[i]), box, member) || result.may_be_undefined;
    if (overlap(subject, member)) result.range.high = 1;
    if (is_fixed && subject == member) result.range.low = 1;
  }
  return result;
}

Estimate Analysis::estimate_quantifier(const Expr& expr, const Box& box) {
  Box inner = extend(box, expr.index, expr.bound);
  const bool in_where = estimate(expr.args[0], inner).may_be_undefined;
  const Interval if_empty = Interval::point(truth(expr.op == Op::Forall));
  for (std::size_t round = 0; round < expr.bound.size(); ++round) {
    if (!assume(expr.args[0], true, inner)) return {if_empty, in_where};
  }
  const Estimate body = estimate(expr.args[1], inner);
  if (expr.type == Type::Truth) return {join(if_empty, body.range), in_where || body.may_be_undefined};
  Interval size = Interval::point(1);
  bool is_finite = true;
  for (const Interval& range : std::span(inner).subspan(expr.index)) {
    size = size * (range.is_list() ? Interval::from(1) : range + -range + Interval{1, 1});
    is_finite = is_finite && magnitudes(range).is_finite();
  }
  return {Interval{0, size.high} * body.range, in_where || body.may_be_undefined || !is_finite};
}

Estimate Analysis::estimate_call(const Expr& expr, const Box& box) {
  const Definition& definition = context_.module.definitions[expr.index];
  const Interval anything = Interval::of(expr.type);
  if (expr.type == Type::List && expr.args.empty()) {  // A constant that is too long to be written out.
    const std::optional<Integer> value = simplifier_.semantics().speculate(make_call(expr.index, expr.type, {}), {});
    if (value) return {Interval::point(*value)};
  }
  Box args;
  bool may_be_undefined = estimate_each(expr.args, box, args);
  for (std::size_t i = 0; i < args.size(); ++i) {
    const Variable& variable = definition.variables[i];
    const Interval allowed = definition.automaton ? Interval::from(0) : Interval::of(variable);
    spend_on(args[i]);
    const bool is_allowed =
        variable.is_list ? variable.is_signed || members_of(args[i]).low.sign() >= 0 : allowed.covers(args[i]);
    may_be_undefined = may_be_undefined || !is_allowed;
    args[i] = intersect(args[i], allowed);
    if (args[i].is_empty()) return {anything, true};
  }
  if (!may_descend()) return {anything, true};
  const Override deeper(depth_, depth_ + 1);
  const Simplifier::Function& tidy = simplifier_.function(expr.index);
  if (!estimate(tidy.where, args).is_surely_true()) may_be_undefined = true;
  if (definition.automaton) return {anything, may_be_undefined};
  if (definition.is_recursive) return {anything, may_be_undefined || !is_total(expr.index)};
  const Estimate body = estimate(tidy.body, args);
  return {body.range, may_be_undefined || body.may_be_undefined};
}

Estimate Analysis::estimate_query(const Expr& expr, const Box& box) {
  Box coordinates;
  bool may_be_undefined = estimate_each(spread_arguments(expr), box, coordinates);
  const Game& game = context_.module.games[expr.index];
  const Interval anything = range_of_query(expr, game);
  if (!may_descend()) return {anything, true};
  const Override deeper(depth_, depth_ + 1);
  Semantics& games = simplifier_.semantics();
  const bool is_well_formed = games.is_well_formed(expr.index);
  if (expr.op == Op::Position || expr.op == Op::Legal) {
    const ExprPtr& formula = games.formula(expr);
    if (!formula) return {anything, true};
    const Estimate answer = estimate(formula, coordinates);
    return {answer.range, may_be_undefined || (answer.may_be_undefined && !is_well_formed)};
  }
  may_be_undefined = may_be_undefined || !are_surely_positions(expr, std::move(coordinates));
  const bool may_meet_draw = expr.op == Op::Remoteness && has_draws(game);
  return {anything, may_be_undefined || may_meet_draw || !is_well_formed};
}

bool Analysis::are_surely_positions(const Expr& query, Box coordinates) {
  const ExprPtr& position = simplifier_.semantics().position_formula(query.index);
  if (query.args[0]->op == Op::HeapList) {
    coordinates.back() = members_of(coordinates.back());
    if (coordinates.back().is_empty()) return true;
  }
  const auto width = static_cast<std::ptrdiff_t>(context_.module.games[query.index].variables.size());
  for (auto first = coordinates.begin(); first != coordinates.end(); first += width) {
    if (!estimate(position, Box(first, first + width)).is_surely_true()) return false;
  }
  return true;
}

Estimate Analysis::refine_by_evaluation(const ExprPtr& expr, const Box& box, Estimate rough) {
  const bool is_good_enough = !rough.may_be_undefined && (rough.range.is_point() || expr->type == Type::Truth);
  if (is_good_enough || symbolic_ == nullptr || is_open(*expr, box)) return rough;
  Values values;
  for (const Interval& range : box) values.push_back(range.low.value);
  const std::optional<Integer> value = simplifier_.semantics().speculate(expr, values);
  return value ? Estimate{Interval::point(*value)} : rough;
}

}  // namespace gameproof::evaluator
