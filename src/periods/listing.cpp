#include "periods/listing.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/vectors.hpp"
#include "discovery/syntax.hpp"
#include "periods/repetition.hpp"

namespace gameproof::periods {
namespace {

/// A list may have so many times the nodes of the chain that it replaces.
constexpr std::size_t greatest_growth = 4;

/// Several cases, or one that lists remainders.
bool is_chain(const Expr& term) {
  if (term.op != Op::If || term.type != Type::Integer) return false;
  const bool lists_remainders = term.args[0]->op == Op::InSet && term.args[0]->args[0]->op == Op::Remainder;
  return lists_remainders || term.args[1]->op == Op::If || term.args[2]->op == Op::If;
}

/// Null unless the term has just one variable, and that is a natural number.
ExprPtr only_variable(const Expr& term, const std::vector<Variable>& variables) {
  std::set<std::size_t> slots;
  for_each_node(term, [&](const Expr& node) {
    if (node.op == Op::Variable) slots.insert(node.index);
  });
  const std::size_t slot = slots.size() == 1 ? *slots.begin() : variables.size();
  if (slot >= variables.size() || variables[slot].is_signed || variables[slot].is_list) return nullptr;
  return make_reference(slot, variables[slot]);
}

ExprPtr member_of(const std::vector<Value>& values, const ExprPtr& place) {
  return make(Op::Index, {make(Op::List, mapped(values, [](Value value) { return make_number(value); })), place});
}

ExprPtr listing_of(const Sequence& sequence, const ExprPtr& n) {
  const auto [start, length] = sequence.period();
  std::vector<Value> cycle(length);
  for (std::uint64_t heap = start; heap < start + length; ++heap) cycle[heap % length] = sequence.values()[heap];
  ExprPtr lasting =
      length == 1 ? make_number(cycle[0]) : member_of(cycle, discovery::modulo(n, static_cast<std::int64_t>(length)));

  const std::vector<Value> first = first_few(sequence.values(), start);
  std::map<Value, std::vector<std::int64_t>> exceptions;
  for (std::uint64_t heap = 0; heap < start; ++heap) {
    if (first[heap] != cycle[heap % length]) exceptions[first[heap]].push_back(static_cast<std::int64_t>(heap));
  }
  if (exceptions.empty()) return lasting;
  if (exceptions.size() > 1)
    return make(Op::If, {make(Op::Less, {n, make_number(start)}), member_of(first, n), lasting});
  const auto& [value, heaps] = *exceptions.begin();
  return make(Op::If, {discovery::among(n, heaps), make_number(value), lasting});
}

}  // namespace

ExprPtr with_lists(const Module& module, evaluator::Evaluator& evaluator, const std::vector<Variable>& variables,
                   const ExprPtr& term, Budget& budget) {
  if (!contains(*term, is_chain) || !term->bound.empty()) return term;
  if (const ExprPtr n = is_chain(*term) ? only_variable(*term, variables) : nullptr) {
    const ExprPtr alone = substitute(term, Exprs(variables.size(), make_variable(0, n->name)), 1);
    const std::optional<Sequence> sequence = sequence_of(module, evaluator, alone, 4 * longest_listing, budget);
    if (sequence && sequence->period().end() <= longest_listing && !is_among(no_value, sequence->values())) {
      ExprPtr listed = listing_of(*sequence, n);
      if (discovery::size_of(*listed) <= greatest_growth * discovery::size_of(*term)) return listed;
    }
  }
  const auto listed = [&](const ExprPtr& part) { return with_lists(module, evaluator, variables, part, budget); };
  return with_arguments(*term, mapped(term->args, listed));
}

}  // namespace gameproof::periods
