#include "lean/coordinates/list_steps.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/vectors.hpp"
#include "lean/deduction/hypotheses.hpp"
#include "lean/syntax/operator_sets.hpp"

namespace gameproof::lean {
namespace {

/// The terms for a sorted list, and the cases of a filtered one, double with each member.
constexpr std::size_t most_doubling_members = 5;

ListStep by_definition(ExprPtr result) { return {std::move(result), "rfl"}; }

void require_few(const Exprs& members) {
  if (members.size() > most_doubling_members) throw NoProof("it sorts or filters a list that is too long");
}

/// `a + (b + c)`.
ExprPtr joined_right(Op op, const Exprs& terms) {
  if (terms.empty()) return make_number(0);
  ExprPtr whole = terms.back();
  for (std::size_t i = terms.size() - 1; i-- > 0;) whole = make(op, {terms[i], whole});
  return whole;
}

Exprs pairwise(Op op, const Exprs& left, const Exprs& right) {
  Exprs results;
  while (results.size() < std::min(left.size(), right.size())) {
    results.push_back(make(op, {left[results.size()], right[results.size()]}));
  }
  return results;
}

ExprPtr in_rising_order(const Exprs& members) {
  require_few(members);
  Exprs rising;
  for (std::size_t i = members.size(); i-- > 0;) {
    ExprPtr sinking = members[i];
    for (ExprPtr& member : rising) {
      const Exprs both = {sinking, member};
      member = make(Op::Min, both);
      sinking = make(Op::Max, both);
    }
    rising.push_back(sinking);
  }
  return make(Op::List, std::move(rising));
}

ListStep member_at(Development& development, const Exprs& members, const ExprPtr& place) {
  if (const std::optional<Integer> known = constant_value(development, place)) {
    if (*known >= 0 && *known < Integer(members.size())) return by_definition(members[known->small()]);
  }
  ExprPtr member = make_number(0);
  for (std::size_t i = members.size(); i-- > 0;) {
    member = make(Op::If, {make(Op::LessEqual, {place, make_number(i)}), members[i], member});
  }
  return {member, "Members.index"};
}

ExprPtr selections(const Exprs& conditions, const Exprs& values, const Exprs& chosen = {}, std::size_t next = 0) {
  if (next == values.size()) return make(Op::List, chosen);
  return make(Op::If, {conditions[next], selections(conditions, values, concatenated(chosen, {values[next]}), next + 1),
                       selections(conditions, values, chosen, next + 1)});
}

ListStep fold_step(const Expr& fold) {
  const Exprs members = list_of_fold(fold)->args;
  const Exprs outer = make_variables(std::vector<Variable>(fold.index));
  const auto at_each = [&](const ExprPtr& term) {
    return mapped(members,
                  [&](const ExprPtr& at) { return substitute(term, concatenated(outer, {at}), outer.size()); });
  };
  const ExprPtr& where = fold.args[0];
  const ExprPtr& body = fold.args[1];
  const bool is_filtered = !is_true(*where);
  const auto guarded = [&](Op op) { return is_filtered ? make(op, {where, body}) : body; };
  const auto total = [&](const ExprPtr& condition, const ExprPtr& term) {
    return joined_right(Op::Add, at_each(make(Op::If, {condition, term, make_number(0)})));
  };
  if (fold.op == Op::ForallIn) return {make(Op::And, at_each(guarded(Op::Implies))), "Members.all"};
  if (fold.op == Op::ExistsIn) return {make(Op::Or, at_each(guarded(Op::And))), "Members.any"};
  if (fold.op == Op::CountIn) return {total(guarded(Op::And), make_number(1)), "Members.count"};
  if (fold.op == Op::SumIn && is_filtered) return {total(where, body), "Members.sumWhere"};
  if (fold.op == Op::SumIn) return {joined_right(Op::Add, at_each(body)), "Members.sum"};
  if (!is_filtered) return by_definition(make(Op::List, at_each(body)));
  require_few(members);
  return {selections(at_each(where), at_each(body)), "Members.collect"};
}

ListStep pair_step(Op op, const Exprs& left, const Exprs& right) {
  if (op == Op::EqualLists && left.size() != right.size()) return {make_truth(false), "Members.unequal rfl"};
  if (op == Op::EqualLists) return {make(Op::And, pairwise(Op::Equal, left, right)), "Members.equal rfl"};
  const auto with_sign = [&](const ExprPtr& term) { return op == Op::SubtractLists ? make(Op::Negate, {term}) : term; };
  return by_definition(make(Op::List, pairwise(Op::Add, left, mapped(right, with_sign))));
}

}  // namespace

std::optional<ListStep> list_step(Development& development, const Expr& node) {
  const Op op = node.op;
  if (is_fold(op)) return fold_step(node);
  if (!is_list_operator(op) || op == Op::List) return std::nullopt;
  if (op == Op::Concat) return by_definition(make(Op::List, flattened(mapped(node.args, &Expr::args))));
  if (op == Op::InList) {
    const auto is_subject = [&](const ExprPtr& member) { return make(Op::Equal, {node.args[0], member}); };
    return ListStep{make(Op::Or, mapped(node.args[1]->args, is_subject)), "Members.among"};
  }
  const Exprs& members = node.args[0]->args;
  if (is_one_of(op, {Op::EqualLists, Op::AddLists, Op::SubtractLists}))
    return pair_step(op, members, node.args[1]->args);
  if (op == Op::Length) return by_definition(make_number(members.size()));
  if (op == Op::Index) return member_at(development, members, node.args[1]);
  if (op == Op::Tail)
    return by_definition(make(Op::List, {members.begin() + (members.empty() ? 0 : 1), members.end()}));
  if (op == Op::Sorted) return ListStep{in_rising_order(members), "Members.sort"};
  if (op == Op::SumOf) return ListStep{joined_right(Op::Add, members), "Members.sum"};
  if (op == Op::XorOf) return ListStep{joined_right(Op::Xor, members), "Members.nimSum"};
  if (op != Op::MinOf && op != Op::MaxOf) {
    throw NoProof(fmt::format("`{}` is not written out member by member in Lean", operator_of(op).name));
  }
  if (members.size() <= 1) return by_definition(members.empty() ? make_number(0) : members[0]);
  return by_definition(make(op == Op::MinOf ? Op::Min : Op::Max, members));
}

}  // namespace gameproof::lean
