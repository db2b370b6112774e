// Formulas and integer terms. Whatever has no list in it stays as it is.
#include "lists/summaries/abstraction.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/limited.hpp"
#include "core/vectors.hpp"
#include "lists/terms/rules.hpp"

namespace gameproof::lists {
namespace {

constexpr std::size_t deepest_unfolding = 8;
constexpr int farthest_exposed_member = 3;
constexpr std::size_t longest_compared_literal = 8;

/// Such as `[i * i for i where i < n]`, whose sum the integer provers know better.
bool is_sum_of_places(const Expr& list) {
  if (list.op != Op::Collect || mentions_list(*list.args[0]) || mentions_list(*list.args[1])) return false;
  return mentions_slot(*list.args[1], list.index);
}

ExprPtr as_type(Type type, const ExprPtr& variable) {
  return type == Type::Truth ? make(Op::NotEqual, {variable, make_number(0)}) : variable;
}

}  // namespace

Exprs Strand::reading() const { return concatenated(members, {place}); }

Abstraction::Abstraction(Session& session, const std::vector<Exprs>& groups)
    : session_(session), terms_(session.terms) {
  for (const Exprs& lists : groups) add_strand(lists);
}

ExprPtr Abstraction::abstract(const ExprPtr& expr) {
  GAMEPROOF_REQUIRE(expr->type != Type::List);
  ExprPtr result = abstract_by_form(expr);
  if (result->type != Type::Truth || assumed_.empty()) return result;
  if (has_alike(assumed_, *result)) return make_truth(true);
  return has_alike(assumed_, *negation(result)) ? make_truth(false) : result;
}

ExprPtr Abstraction::assume(const ExprPtr& formula) {
  ExprPtr result = abstract(formula);
  assumed_ = concatenated(std::move(assumed_), conjuncts(result));
  return result;
}

ExprPtr Abstraction::abstract_by_form(const ExprPtr& expr) {
  if (expr->op == Op::Call) return abstract_call(expr);
  if (expr->args.empty()) return expr;
  if (!expr->bound.empty()) return abstract_binder(*expr);
  if (is_game_query(expr->op)) return abstract_query(expr);
  if (is_list_operator(expr->op)) return abstract_list_function(expr);
  return operator_of(expr->op).guard != Guard::None ? abstract_guarded(*expr) : abstract_node(expr);
}

ExprPtr Abstraction::abstract_node(const ExprPtr& expr) {
  return terms_.rebuild(*expr, mapped(expr->args, [&](const ExprPtr& arg) { return abstract(arg); }));
}

/// What is not reached is not looked at, which ends the unfolding of a def.
ExprPtr Abstraction::abstract_guarded(const Expr& node) {
  const Guard guard = operator_of(node.op).guard;
  Exprs args;
  for (const ExprPtr& arg : node.args) {
    args.push_back(abstract(arg));
    if (args.back()->op != Op::Truth) continue;
    const bool holds = is_true(*args.back());
    if (guard == Guard::Condition && args.size() == 1) return abstract(node.args[holds ? 1 : 2]);
    const bool is_last = args.size() == node.args.size();
    if (!is_last && guard == (holds ? Guard::IfFalse : Guard::IfTrue)) return make_truth(node.op != Op::And);
  }
  return terms_.rebuild(node, std::move(args));
}

ExprPtr Abstraction::abstract_list_function(const ExprPtr& expr) {
  const Op op = expr->op;
  if (op == Op::SumOf && is_sum_of_places(*expr->args[0])) {
    const Opened opened = terms_.open_binder(*expr->args[0]);
    return abstract(terms_.quantify(Op::Sum, opened.variables, opened.where, opened.body));
  }
  if (op == Op::Length) return length(shape_of(expr->args[0]));
  if (op == Op::SumOf) return sum(shape_of(expr->args[0]));
  if (op == Op::XorOf) return nim_sum(shape_of(expr->args[0]));
  if (op == Op::MinOf) return extreme(Fold::Min, shape_of(expr->args[0]));
  if (op == Op::MaxOf) return extreme(Fold::Max, shape_of(expr->args[0]));
  if (op == Op::MexOf) return least_excluded(expr);
  if (op == Op::Index) return member_at(expr->args[0], expr->args[1]);
  if (op == Op::EqualLists) return are_equal(expr);
  if (op != Op::InList) throw InternalFault("the list prover took a list for an integer");
  const ExprPtr member = terms_.fresh({.name = "x", .is_signed = true});
  const ExprPtr is_sought = make(Op::Equal, {member, expr->args[0]});
  return abstract(terms_.fold(Op::ExistsIn, member, expr->args[1], make_truth(true), is_sought));
}

ExprPtr Abstraction::abstract_binder(const Expr& binder) {
  if (has_list(binder.bound)) throw NoProof("the list prover cannot choose a value for a quantifier's list");
  const std::optional<Range> range = range_of(binder);
  if (!range) {
    const Opened opened = terms_.open_binder(binder);
    const Override inside(bound_, concatenated(bound_, opened.variables));
    const ExprPtr where = abstract(opened.where);
    const ExprPtr whole = terms_.quantify(binder.op, opened.variables, where, abstract(opened.body));
    return terms_.rebuild(*whole, whole->args);
  }
  const Op op = binder.op;
  const bool is_universal = op == Op::Forall || op == Op::ForallIn;
  if (op == Op::Sum || op == Op::SumIn) return sum(mapped_range(*range, range->where, range->body));
  const ExprPtr counts = all_of({range->where, is_universal ? negation(range->body) : range->body});
  ExprPtr count = length(mapped_range(*range, counts, make_number(1)));
  if (binder.type == Type::Integer) return count;
  return is_universal ? terms_.compare(Op::Less, count, 1) : terms_.compare(Op::GreaterEqual, count, 1);
}

std::pair<ExprPtr, bool> Abstraction::step_into(const ExprPtr& call) {
  has_seen_order_ = true;
  bool shows_its_head = false;
  const Exprs args = mapped(call->args, [&](const ExprPtr& arg) {
    if (arg->type != Type::List) return abstract(arg);
    const Shape shape = shape_of(arg);
    shows_its_head = shows_its_head || shape.segments.empty() || !shape.segments[0].strand;
    return shape.is_ordered ? term_of(shape) : arg;
  });
  if (!shows_its_head || unfoldings_ >= deepest_unfolding || !session_.total_definitions.contains(call->index)) {
    return {with_arguments(*call, args), false};
  }
  const Definition& definition = session_.module.definitions[call->index];
  const Exprs parts = {admits(terms_, definition, args), terms_.open(definition.body, args), default_of(call->type)};
  return {expand(session_.module, terms_, make(Op::If, parts)), true};
}

ExprPtr Abstraction::abstract_call(const ExprPtr& call) {
  if (!needs_lists(session_.module, {Declaration::Kind::Definition, call->index})) return abstract_node(call);
  const auto [term, is_unfolded] = step_into(call);
  if (is_unfolded) {
    const Override deeper(unfoldings_, unfoldings_ + 1);
    return abstract(term);
  }
  const Exprs lists = filtered(term->args, [](const ExprPtr& arg) { return arg->type == Type::List; });
  for (std::size_t strand = 0; strand < strands_.size() && !lists.empty(); ++strand) {
    if (!std::ranges::all_of(lists, [&](const ExprPtr& list) { return has_alike(strands_[strand].lists, *list); }))
      continue;
    const ExprPtr value = call->type == Type::Truth ? indicator(term) : term;
    return as_type(call->type, summarise({strand, Fold::Call, make_truth(true), value}));
  }
  return as_type(call->type, opaque(term, true).first);
}

ExprPtr Abstraction::abstract_query(const ExprPtr& query) {
  const auto asked = GameRules::asked_by(session_.module, terms_, *query);
  if (!asked) return abstract_node(query);
  const bool is_negated = query->op == Op::Lose && !has_draws(asked->first.game());
  const Op op = is_negated ? Op::Win : query->op;
  const ExprPtr position = make(asked->first.is_side_by_side() ? Op::HeapList : Op::Tuple, asked->second);
  const ExprPtr value = opaque(make_game_query(op, query->index, {position}), op == Op::Score).first;
  return is_negated ? negation(as_type(Type::Truth, value)) : as_type(query->type, value);
}

ExprPtr Abstraction::member_at(const ExprPtr& list, const ExprPtr& place) {
  if (list->op == Op::Sorted) return order_statistic(list, place);
  const Shape shape = shape_of(list);
  require_order(shape);
  const ExprPtr from_front = abstract(place);
  const bool is_at_front = from_front->op == Op::Number;
  const ExprPtr distance = is_at_front ? from_front : difference(length(shape), sum_of({from_front, make_number(1)}));
  if (distance->op == Op::Number && distance->value >= 0 && distance->value <= farthest_exposed_member) {
    const std::size_t count = shape.segments.size();
    for (std::size_t i = 0; i < count && i <= distance->value; ++i) {
      const Segment& segment = shape.segments[is_at_front ? i : count - 1 - i];
      if (!is_true(*segment.guard) || !is_true(*segment.keeps)) break;
      if (segment.strand) expose(segment, is_at_front);
      if (distance->value == i) return segment.value;
    }
  }
  Range range = {.shape = shape, .columns = {shape}};
  range.members = {terms_.fresh({.name = "x", .is_signed = true})};
  range.place = terms_.fresh({.name = "i"});
  return sum(mapped_range(range, make(Op::Equal, {range.place, from_front}), range.members[0]));
}

/// At most `place` members are less than it, and more than that many are no greater.
ExprPtr Abstraction::order_statistic(const ExprPtr& sorted, const ExprPtr& place) {
  const ExprPtr& list = sorted->args[0];
  const ExprPtr rank = abstract(place);
  if (is_number(*rank, 0)) return extreme(Fold::Min, shape_of(list));
  const ExprPtr count = length(shape_of(list));
  if (is_number(*difference(count, rank), 1)) return extreme(Fold::Max, shape_of(list));

  const auto [value, is_new] = opaque(make(Op::Index, {sorted, rank}), !terms_.is_natural(*list));
  if (!is_new) return value;
  const auto members = [&, &value = value](Op comparison) {
    const ExprPtr member = terms_.fresh({.name = "x", .is_signed = true});
    return abstract(terms_.fold(Op::CountIn, member, list, make_truth(true), make(comparison, {member, value})));
  };
  const ExprPtr is_place = all_of({terms_.compare(Op::GreaterEqual, rank, 0), terms_.compare(Op::Less, rank, count)});
  const ExprPtr has_rank =
      all_of({make(Op::LessEqual, {members(Op::Less), rank}), make(Op::Less, {rank, members(Op::LessEqual)})});
  constraints_.push_back(choice(is_place, has_rank, terms_.compare(Op::Equal, value, 0)));
  return value;
}

ExprPtr Abstraction::are_equal(const ExprPtr& equation) {
  const ExprPtr& left = equation->args[0];
  const ExprPtr& right = equation->args[1];
  if (alike(*left, *right)) return make_truth(true);
  has_seen_order_ = true;
  Shape one = shape_of(left);
  const Shape other = shape_of(right);
  if (are_aligned(one, other)) {
    for (std::size_t i = 0; i < one.segments.size(); ++i) {
      Segment& segment = one.segments[i];
      segment.value = indicator(terms_.compare(Op::NotEqual, segment.value, other.segments[i].value));
    }
    return terms_.compare(Op::LessEqual, sum(one), 0);
  }
  ExprPtr lengths_agree = terms_.compare(Op::Equal, length(one), length(other));
  if (is_false(*lengths_agree)) return lengths_agree;
  for (const auto& [literal, list] : {std::pair(left, right), std::pair(right, left)}) {
    if (literal->op != Op::List || literal->args.size() > longest_compared_literal) continue;
    Exprs conditions = {lengths_agree};
    for (const ExprPtr& member : literal->args) {
      conditions.push_back(
          terms_.compare(Op::Equal, member_at(list, make_number(conditions.size() - 1)), abstract(member)));
    }
    return all_of(conditions);
  }
  const ExprPtr sums_agree = terms_.compare(Op::Equal, sum(one), sum(other));
  const auto [variable, is_new] = opaque(equation, false);
  if (is_new) constraints_.push_back(implication(as_type(Type::Truth, variable), all_of({lengths_agree, sums_agree})));
  return as_type(Type::Truth, variable);
}

/// It is no member and at most the length. Unless it is 0, both 0 and the number before it are members.
ExprPtr Abstraction::least_excluded(const ExprPtr& mex) {
  const auto [value, is_new] = opaque(mex, false);
  if (!is_new) return value;
  const auto has = [&](const ExprPtr& member) { return make(Op::InList, {member, mex->args[0]}); };
  const ExprPtr has_smaller = all_of({has(make_number(0)), has(difference(value, make_number(1)))});
  const ExprPtr is_least = any_of({terms_.compare(Op::Equal, value, 0), has_smaller});
  const ExprPtr is_within = make(Op::LessEqual, {value, length_of(mex->args[0])});
  constraints_.push_back(abstract(all_of({negation(has(value)), is_least, is_within})));
  return value;
}

std::pair<ExprPtr, bool> Abstraction::opaque(const ExprPtr& term, bool is_signed) {
  has_seen_order_ = true;
  require_fixed(term);
  for (const auto& [variable, meaning] : meanings_) {
    if (alike(*meaning, *term)) return {variable, false};
  }
  return {meanings_.emplace_back(terms_.fresh({"value", is_signed, term->type == Type::List}), term).first, true};
}

void Abstraction::require_fixed(const ExprPtr& term) const {
  if (!mentions_any(term, bound_)) return;
  throw NoProof(session_.quoted(restore(term)) + " has no summary, since it depends on a bound variable");
}

ExprPtr Abstraction::restore(const ExprPtr& expr) const {
  Bindings bindings;
  for (const auto& [variable, meaning] : meanings_) {
    const ExprPtr value = terms_.replace(meaning, bindings);
    bindings[variable->index] = value->type == Type::Truth ? indicator(value) : value;
  }
  return terms_.replace(expr, bindings);
}

std::optional<std::pair<ExprPtr, ExprPtr>> Abstraction::twins() const {
  if (has_seen_order_) return std::nullopt;
  // What one fold saw of a strand, said of `member`.
  const auto views = [&](const Shape& shape, std::size_t strand, const ExprPtr& member) {
    Exprs seen;
    for (const Segment& segment : shape.segments) {
      if (segment.strand != strand) continue;
      for (const ExprPtr& part : {segment.guard, segment.keeps, segment.value}) {
        seen.push_back(terms_.replace(part, bindings_of(strands_[strand].members, {member})));
      }
    }
    return make(Op::List, std::move(seen));
  };
  const auto is_alone = [](const Strand& strand) { return strand.lists.size() == 1 && !strand.is_implicit; };
  for (std::size_t second = 0; second < strands_.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      if (!is_alone(strands_[first]) || !is_alone(strands_[second])) continue;
      const ExprPtr& member = strands_[first].members[0];
      if (terms_.is_natural(*member) != terms_.is_natural(*strands_[second].members[0])) continue;
      const auto sees_both = [&](const Shape& shape) {
        return alike(*views(shape, first, member), *views(shape, second, member));
      };
      if (std::ranges::all_of(folded_, sees_both))
        return std::pair(strands_[first].lists[0], strands_[second].lists[0]);
    }
  }
  return std::nullopt;
}

}  // namespace gameproof::lists
