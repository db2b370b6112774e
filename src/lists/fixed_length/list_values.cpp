// Terms whose value is a list. Whatever uses the members is reached only where all of the list is defined.
#include <algorithm>

#include "core/limits.hpp"
#include "core/vectors.hpp"
#include "lists/fixed_length/writer.hpp"

namespace gameproof::lists::fixed {
namespace {

constexpr std::size_t most_members = 256;
/// The terms for a sorted list double with each member.
constexpr std::size_t most_sorted_members = 8;

/// The k-th least of some terms is the least of the greatest of any k of them.
Exprs in_rising_order(const Exprs& terms, Folder& folder, const Box& box) {
  if (terms.size() > most_sorted_members) decline("it sorts a list that is too long");
  std::vector<Exprs> greatest_by_size(terms.size());
  for (std::size_t subset = 1; subset < std::size_t{1} << terms.size(); ++subset) {
    Exprs chosen;
    for (std::size_t i = 0; i < terms.size(); ++i) {
      if ((subset >> i & 1) != 0) chosen.push_back(terms[i]);
    }
    greatest_by_size[chosen.size() - 1].push_back(folder.make(Op::Max, chosen, box));
  }
  return mapped(greatest_by_size, [&](const Exprs& greatest) { return folder.make(Op::Min, greatest, box); });
}

Exprs heap_by_heap(const Exprs& left, const Exprs& right, bool subtracts, Folder& folder, const Box& box) {
  Exprs results;
  for (std::size_t i = 0; i < left.size(); ++i) {
    results.push_back(
        folder.make(Op::Add, {left[i], subtracts ? folder.make(Op::Negate, {right[i]}, box) : right[i]}, box));
  }
  return results;
}

}  // namespace

ExprPtr Writer::with_members(const ExprPtr& list, const Scope& scope, const Use<Members>& use) {
  const Expr& node = *list;
  const auto level = descend();
  if (node.args.size() > most_members) decline("a list in it is too long to be written out");
  const auto use_all = [&](const Exprs& terms) {
    return use.make(mapped(terms, [](const ExprPtr& value) { return Member{make_truth(true), value}; }));
  };
  if (node.op == Op::Variable) {
    const Binding& binding = scope.bindings[node.index];
    const std::size_t deeper = scope.box.size() - binding.scope;
    return use_all(mapped(binding.terms, [&](const ExprPtr& value) { return deepen(value, binding.scope, deeper); }));
  }
  if (node.op == Op::List) {
    const Exprs terms = mapped(node.args, [&](const ExprPtr& arg) { return term(arg, scope); });
    const ExprPtr check = folder_.all_defined(terms, scope.box);
    return folder_.after(check, use_all(terms), scope.box);
  }
  if (node.op == Op::If) {
    const auto branch = [&](bool holds) { return with_members(node.args[holds ? 1 : 2], scope, use); };
    return choice(term(node.args[0], scope), scope.box, branch);
  }
  if (node.op == Op::Concat) return with_pieces(node.args, 0, {}, scope, use);
  if (node.op == Op::Call) return with_called_list(node, scope, use);
  if (node.op == Op::Collect || node.op == Op::CollectIn) return with_turns(node, scope, use);
  return with_changed_list(node, scope, {use.type, use_all});
}

ExprPtr Writer::with_list(const ExprPtr& list, const Scope& scope, const Use<Exprs>& use) {
  const auto select = [&](const Members& members) { return with_each_selection(members, {}, 0, scope.box, use); };
  return with_members(list, scope, {use.type, select});
}

/// A case for each way in which the members from `next` on may be there or not.
ExprPtr Writer::with_each_selection(const Members& members, Exprs chosen, std::size_t next, const Box& box,
                                    const Use<Exprs>& use) {
  for (; next < members.size() && is_true(*members[next].is_there); ++next) chosen.push_back(members[next].value);
  if (next == members.size()) return use.make(chosen);
  const auto level = descend();
  return choice(members[next].is_there, box, [&](bool is_there) {
    return with_each_selection(members, is_there ? concatenated(chosen, {members[next].value}) : chosen, next + 1, box,
                               use);
  });
}

ExprPtr Writer::with_pieces(const Exprs& pieces, std::size_t next, const Members& done, const Scope& scope,
                            const Use<Members>& use) {
  if (done.size() > most_members) decline("a list in it is too long to be written out");
  if (next == pieces.size()) return use.make(done);
  const auto go_on = [&](const Members& piece) {
    return with_pieces(pieces, next + 1, concatenated(done, piece), scope, use);
  };
  return with_members(pieces[next], scope, {use.type, go_on});
}

/// `tail`, `sorted`, `+` and `-`.
ExprPtr Writer::with_changed_list(const Expr& node, const Scope& scope, const Use<Exprs>& use) {
  const auto change = [&](const Bindings& lists) {
    const Exprs& first = lists[0].terms;
    if (node.op == Op::Tail) return first.empty() ? undefined(use.type) : use.make({first.begin() + 1, first.end()});
    if (node.op == Op::Sorted) return use.make(in_rising_order(first, folder_, scope.box));
    if (node.op != Op::AddLists && node.op != Op::SubtractLists) decline("it has a list that cannot be written out");
    if (first.size() != lists[1].terms.size()) return undefined(use.type);
    return use.make(heap_by_heap(first, lists[1].terms, node.op == Op::SubtractLists, folder_, scope.box));
  };
  return with_arguments(node.args, scope, {use.type, change});
}

/// No def can give several integers, so the body takes the place of the call.
ExprPtr Writer::with_called_list(const Expr& node, const Scope& scope, const Use<Members>& use) {
  const Definition& called = module_.definitions[node.index];
  const auto unfold = [&](const Bindings& arguments) {
    return choice(admits(called, arguments, scope.box), scope.box, [&](bool is_admitted) {
      return is_admitted ? with_members(called.body, {arguments, scope.box}, use) : undefined(use.type);
    });
  };
  return with_arguments(node.args, scope, {use.type, unfold});
}

/// The values of a fold's body, or of a quantifier's over few values, each there if the `where` holds.
ExprPtr Writer::with_turns(const Expr& binder, const Scope& scope, const Use<Members>& use) {
  const Box& box = scope.box;
  const auto take_turns = [&](const Members& members) {
    Members turns;
    Exprs checks;
    const auto require_defined = [&](const ExprPtr& is_reached, const ExprPtr& value) {
      const ExprPtr check = folder_.all_defined({value}, box);
      if (!is_true(*check)) checks.push_back(folder_.make(Op::Implies, {is_reached, check}, box));
    };
    for (const Member& member : members) {
      const Scope inner = scope.with_term(binder.index, member.value);
      const ExprPtr is_there = folder_.make(Op::And, {member.is_there, term(binder.args[0], inner)}, box);
      require_defined(make_truth(true), is_there);
      if (is_false(*is_there)) continue;
      turns.push_back({is_there, term(binder.args[1], inner)});
      require_defined(is_there, turns.back().value);
    }
    return folder_.after(make(Op::And, std::move(checks)), use.make(turns), box);
  };
  if (is_fold(binder.op)) return with_members(binder.args[2], scope, {use.type, take_turns});
  const std::optional<Exprs> values = few_values(binder, scope);
  if (!values) decline("the length of a list that it builds has no known bound");
  return take_turns(mapped(*values, [](const ExprPtr& value) { return Member{make_truth(true), value}; }));
}

/// The numbers outside which the `where` of a quantifier with one integer variable is false, if there are few.
std::optional<Exprs> Writer::few_values(const Expr& quantifier, const Scope& scope) {
  if (quantifier.bound.size() != 1 || quantifier.bound[0].is_list) return std::nullopt;
  Scope outer = scope;
  outer.bindings.resize(quantifier.index);
  const Scope inner = outer.with(quantifier.bound, Layout(1));
  const std::optional<Box> box = folder_.narrowed(term(quantifier.args[0], inner), inner.box);
  if (!box) return Exprs();
  const Interval& range = box->back();
  if (!range.is_finite() || range.high.value - range.low.value >= Integer(limits::variables)) return std::nullopt;
  Exprs values;
  for (Integer value = range.low.value; value <= range.high.value; value += 1) values.push_back(make_number(value));
  return values;
}

}  // namespace gameproof::lists::fixed
