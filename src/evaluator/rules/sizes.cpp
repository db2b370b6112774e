// From terms to sizes. What conditions say about them is in sizes_conditions.cpp.
#include "evaluator/rules/sizes.hpp"

#include <algorithm>

#include "core/vectors.hpp"

namespace gameproof::evaluator {
namespace {

constexpr Work node_work = 150;
constexpr std::size_t most_steps = 2'000;
constexpr std::size_t most_open_calls = 4;

ExprPtr difference(const ExprPtr& a, const ExprPtr& b) { return make(Op::Add, {a, make(Op::Negate, {b})}); }

}  // namespace

ExprPtr Sizes::symbol(const Interval& range) {
  facts_.box.push_back(range);
  return make_variable(facts_.box.size() - 1, "_");
}

/// The ceiling is the greatest member, or 0.
Sized Sizes::any_list(const Interval& members) {
  Sized list = {.length = symbol(Interval::from(0)), .members = members};
  list.sum = symbol(list.is_natural_list() ? Interval::from(0) : Interval());
  list.pieces = {{list.length}};
  if (list.is_natural_list()) {
    list.ceiling = symbol(Interval::from(0));
    know_at_most(list.ceiling, list.sum);
  }
  return list;
}

void Sizes::declare(const std::vector<Variable>& variables) {
  for (const Variable& variable : variables) {
    const Interval range = variable.is_signed ? Interval() : Interval::from(0);
    slots_.push_back(variable.is_list ? any_list(range) : Sized{.number = symbol(range)});
  }
}

void Sizes::require_at_most(const ExprPtr& term, const ExprPtr& limit) const {
  if (!at_most(term, Linear(limit))) throw Unclear();
}

Sized Sizes::restate(const ExprPtr& expr) {
  if (expr->type == Type::List) return build_list(*expr);
  const ExprPtr term = tidy(number(expr));
  if (facts_.analysis->estimate(term, facts_.box).may_be_undefined) throw Unclear();
  return {.number = term};
}

/// The parts that are about lists must be defined whatever guards them. The rest is left to the analysis.
ExprPtr Sizes::number(const ExprPtr& expr) {
  facts_.analysis->context().spend(node_work);
  const Op op = expr->op;
  if (++steps_ > most_steps || is_game_query(op)) throw Unclear();
  if (op == Op::Variable) return slots_[expr->index].number;
  if (is_fold(op)) return read_fold(*expr);
  if (!expr->bound.empty()) throw Unclear();
  if (is_list_operator(op)) return read_list(*expr);
  const auto is_list = [](const ExprPtr& arg) { return arg->type == Type::List; };
  if (op == Op::Call && std::ranges::any_of(expr->args, is_list)) return call(*expr).number;
  return with_arguments(*expr, mapped(expr->args, [&](const ExprPtr& arg) { return number(arg); }));
}

ExprPtr Sizes::read_list(const Expr& expr) {
  const Op op = expr.op;
  const std::vector<Sized> args = mapped(expr.args, [&](const ExprPtr& arg) { return restate(arg); });
  const Sized& list = args[0];
  if (op == Op::Length) return list.length;
  if (op == Op::SumOf) return list.sum;
  if (op == Op::EqualLists && args[1].pieces.empty()) return make(Op::Equal, {list.length, make_number(0)});
  if (op == Op::EqualLists || op == Op::InList) return make(Op::Equal, {symbol({0, 1}), make_number(1)});
  if (op == Op::MexOf || (op == Op::XorOf && list.is_natural_list())) {
    ExprPtr value = symbol(Interval::from(0));
    know_at_most(value, op == Op::MexOf ? list.length : list.sum);
    return value;
  }
  if (op != Op::Index && op != Op::MinOf && op != Op::MaxOf) throw Unclear();
  const ExprPtr place = op == Op::Index ? args[1].number : make_number(0);
  require_at_most(make_number(0), place);
  require_at_most(place, difference(list.length, make_number(1)));
  ExprPtr member = symbol(list.members);
  if (list.is_natural_list()) know_at_most(member, list.sum);
  return member;
}

Sizes::Turn Sizes::any_turn(const Expr& fold) {
  Turn turn = {.list = restate(list_of_fold(fold))};
  turn.member = symbol(turn.list.members);
  std::vector<Sized> inner = first_few(slots_, fold.index);
  inner.push_back({.number = turn.member});
  const Override within(slots_, std::move(inner));
  turn.where = restate(fold.args[0]).number;
  turn.body = restate(fold.args[1]).number;
  return turn;
}

Interval Sizes::members_where(const Turn& turn, const ExprPtr& condition) const {
  Box box = facts_.box;
  return facts_.analysis->assume(tidy(condition), true, box) ? box[turn.member->index] : Interval{1, 0};
}

ExprPtr Sizes::read_fold(const Expr& fold) {
  const Turn turn = any_turn(fold);
  if (fold.op == Op::SumIn) return symbol(facts_.range(turn.body).low.sign() >= 0 ? Interval::from(0) : Interval());
  const ExprPtr is_counted =
      make(Op::And, {turn.where, fold.op == Op::ForallIn ? make(Op::Not, {turn.body}) : turn.body});
  const Interval counted = members_where(turn, is_counted);
  ExprPtr count = symbol(Interval::from(0));
  know_at_most(count, turn.list.length);
  if (turn.list.is_natural_list() && counted.low >= 1) know_at_most(count, turn.list.sum);
  if (fold.op == Op::CountIn) return count;
  return make(fold.op == Op::ForallIn ? Op::Equal : Op::Greater, {count, make_number(0)});
}

Sized Sizes::concatenate(const std::vector<Sized>& parts) const {
  Sized whole = {.length = tidy(make(Op::Add, mapped(parts, &Sized::length))),
                 .sum = tidy(make(Op::Add, mapped(parts, &Sized::sum))),
                 .members = parts.empty() ? Interval::from(0) : parts[0].members,
                 .pieces = {}};
  for (const Sized& part : parts) {
    whole.members = join(whole.members, part.members);
    whole.pieces = concatenated(std::move(whole.pieces), part.pieces);
  }
  const Exprs ceilings = mapped(parts, &Sized::ceiling);
  if (!is_among(ExprPtr(), ceilings)) whole.ceiling = parts.empty() ? make_number(0) : make(Op::Max, ceilings);
  return whole;
}

Sized Sizes::collect(const Expr& fold) {
  const Turn turn = any_turn(fold);
  Sized list = any_list(facts_.analysis->estimate(turn.body, facts_.box).range);
  know(make(is_true(*turn.where) ? Op::Equal : Op::LessEqual, {list.length, turn.list.length}));
  if (turn.list.is_natural_list() && at_most(turn.body, Linear(turn.member))) know_at_most(list.sum, turn.list.sum);
  // The symbols from the member's on stand for one turn only. Without them, each member changes by the same amount.
  const ExprPtr change = tidy(difference(turn.body, turn.member));
  if (is_true(*turn.where) && !mentions_slots(*change, turn.member->index, facts_.box.size())) {
    list = {.length = turn.list.length, .members = list.members};
    list.sum = tidy(make(Op::Add, {turn.list.sum, make(Op::Multiply, {change, list.length})}));
  }
  return list;
}

Sized Sizes::call(const Expr& expr) {
  const Definition& definition = facts_.analysis->context().module.definitions[expr.index];
  if (definition.is_recursive || !definition.body || open_calls_ == most_open_calls) throw Unclear();
  const Override deeper(open_calls_, open_calls_ + 1);
  const Override within(slots_, mapped(expr.args, [&](const ExprPtr& arg) { return restate(arg); }));
  for (std::size_t i = 0; i < definition.variables.size(); ++i) {
    const Variable& variable = definition.variables[i];
    if (variable.is_signed) continue;
    if (variable.is_list && !slots_[i].is_natural_list()) throw Unclear();
    if (!variable.is_list) require_at_most(make_number(0), slots_[i].number);
  }
  const ExprPtr where = restate(definition.where).number;
  if (!facts_.analysis->estimate(where, facts_.box).is_surely_true()) throw Unclear();
  return restate(definition.body);
}

Sized Sizes::build_list(const Expr& expr) {
  facts_.analysis->context().spend(node_work);
  const Op op = expr.op;
  if (++steps_ > most_steps || op == Op::Collect) throw Unclear();
  if (op == Op::Variable) return slots_[expr.index];
  if (op == Op::CollectIn) return collect(expr);
  if (op == Op::Call) return call(expr);
  std::vector<Sized> args = mapped(expr.args, [&](const ExprPtr& arg) { return restate(arg); });
  if (op == Op::List) {
    for (Sized& arg : args) {
      const ExprPtr member = arg.number;
      arg = {nullptr, make_number(1), member, facts_.range(member), member, {{member, true}}};
      if (arg.members.is_empty()) throw Unclear();
    }
  }
  if (op == Op::List || op == Op::Concat) return concatenate(args);
  if (op == Op::If) {
    return {.length = make(Op::If, {args[0].number, args[1].length, args[2].length}),
            .sum = make(Op::If, {args[0].number, args[1].sum, args[2].sum}),
            .members = join(args[1].members, args[2].members)};
  }
  const Sized& list = args[0];
  if (op == Op::Sorted) return {nullptr, list.length, list.sum, list.members, list.ceiling};
  if (op == Op::Tail) {
    require_at_most(make_number(1), list.length);
    const ExprPtr sum = difference(list.sum, symbol(list.members));
    return {nullptr, difference(list.length, make_number(1)), sum, list.members, list.ceiling};
  }
  if (op != Op::AddLists && op != Op::SubtractLists) throw Unclear();
  require_at_most(list.length, args[1].length);
  require_at_most(args[1].length, list.length);
  if (op == Op::AddLists) {
    return {nullptr, list.length, make(Op::Add, {list.sum, args[1].sum}), list.members + args[1].members};
  }
  return {nullptr, list.length, difference(list.sum, args[1].sum), list.members + -args[1].members};
}

}  // namespace gameproof::evaluator
