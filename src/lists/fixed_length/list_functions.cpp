// Numbers and truth values that are worked out from the members of a list.
#include <algorithm>

#include "core/vectors.hpp"
#include "lists/fixed_length/writer.hpp"

namespace gameproof::lists::fixed {

ExprPtr Writer::list_function(const Expr& node, const Scope& scope) {
  const Op op = node.op;
  const Box& box = scope.box;
  const auto summarise = [&](const Members& members) { return summary(op, members, box); };
  if (!node.bound.empty()) return with_turns(node, scope, {node.type, summarise});
  if (op == Op::Length || op == Op::SumOf || op == Op::XorOf || op == Op::MexOf) {
    return with_members(node.args[0], scope, {node.type, summarise});
  }
  if (op == Op::InList) {
    const ExprPtr subject = term(node.args[0], scope);
    const auto look_for = [&](const Members& members) { return membership(subject, members, box); };
    return folder_.after(folder_.all_defined({subject}, box), with_members(node.args[1], scope, {node.type, look_for}),
                         box);
  }
  const auto apply = [&](const Bindings& arguments) {
    const Exprs& first = arguments[0].terms;
    if (op == Op::Index) return member_at(first, arguments[1].terms[0], box);
    if (op == Op::MinOf || op == Op::MaxOf) {
      return first.empty() ? undefined(Type::Integer) : folder_.make(op == Op::MinOf ? Op::Min : Op::Max, first, box);
    }
    if (op != Op::EqualLists) decline("it has a function of lists that cannot be written out");
    const Exprs& second = arguments[1].terms;
    if (first.size() != second.size()) return make_truth(false);
    Exprs equations;
    for (std::size_t i = 0; i < first.size(); ++i)
      equations.push_back(folder_.make(Op::Equal, {first[i], second[i]}, box));
    return folder_.make(Op::And, std::move(equations), box);
  };
  return with_arguments(node.args, scope, {node.type, apply});
}

/// For a fold or a quantifier, the members are the values of its body.
ExprPtr Writer::summary(Op op, const Members& members, const Box& box) {
  const ExprPtr zero = make_number(0);
  const auto counted = [&](const ExprPtr& holds) { return folder_.make(Op::If, {holds, make_number(1), zero}, box); };
  if (op == Op::MexOf) {
    ExprPtr least = make_number(members.size());
    for (std::size_t value = members.size(); value-- > 0;) {
      least = folder_.make(Op::If, {membership(make_number(value), members, box), least, make_number(value)}, box);
    }
    return least;
  }
  const bool is_forall = op == Op::Forall || op == Op::ForallIn;
  const bool is_exists = op == Op::Exists || op == Op::ExistsIn;
  Exprs parts = mapped(members, [&](const Member& member) {
    if (op == Op::Length) return counted(member.is_there);
    if (is_forall) return folder_.make(Op::Implies, {member.is_there, member.value}, box);
    if (member.value->type == Type::Integer) return folder_.make(Op::If, {member.is_there, member.value, zero}, box);
    const ExprPtr holds = folder_.make(Op::And, {member.is_there, member.value}, box);
    return is_exists ? holds : counted(holds);
  });
  if (is_forall || is_exists) return folder_.make(is_forall ? Op::And : Op::Or, std::move(parts), box);
  // A lone member must not be negative either.
  if (op == Op::XorOf && parts.size() == 1 && !folder_.is_natural(parts[0], box)) parts.push_back(zero);
  return folder_.make(op == Op::XorOf ? Op::Xor : Op::Add, std::move(parts), box);
}

ExprPtr Writer::member_at(const Exprs& members, const ExprPtr& place, const Box& box) {
  ExprPtr member = undefined(Type::Integer);
  for (std::size_t i = members.size(); i-- > 0;) {
    member = folder_.make(Op::If, {folder_.make(Op::Equal, {place, make_number(i)}, box), members[i], member}, box);
  }
  return member;
}

/// Requires a subject that is defined.
ExprPtr Writer::membership(const ExprPtr& subject, const Members& members, const Box& box) {
  const auto is_constant = [](const Member& member) {
    return is_true(*member.is_there) && member.value->op == Op::Number;
  };
  if (members.size() > 1 && std::ranges::all_of(members, is_constant)) {
    return folder_.make(Op::InSet, concatenated({subject}, mapped(members, &Member::value)), box);
  }
  const auto is_subject = [&](const Member& member) {
    return folder_.make(Op::And, {member.is_there, folder_.make(Op::Equal, {subject, member.value}, box)}, box);
  };
  return folder_.make(Op::Or, mapped(members, is_subject), box);
}

}  // namespace gameproof::lists::fixed
