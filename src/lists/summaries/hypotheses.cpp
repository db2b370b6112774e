#include "lists/summaries/hypotheses.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/module.hpp"
#include "core/vectors.hpp"

namespace gameproof::lists {
namespace {

ExprPtr measured_variable(const Expr& term) {
  return term.op == Op::Length && term.args[0]->op == Op::Variable ? term.args[0] : nullptr;
}

/// The side of a list equation that is a variable which the other side does not mention.
std::optional<std::size_t> solved_side(const Expr& formula) {
  if (formula.op != Op::EqualLists) return std::nullopt;
  for (const std::size_t side : {0, 1}) {
    const ExprPtr& variable = formula.args[side];
    if (variable->op == Op::Variable && !mentions_any(formula.args[1 - side], {variable})) return side;
  }
  return std::nullopt;
}

/// The formula with a negation at its root moved one level in, where that is possible.
ExprPtr without_negation(Terms& terms, const ExprPtr& formula) {
  if (formula->op != Op::Not) return formula;
  const ExprPtr& inner = formula->args[0];
  const Exprs& args = inner->args;
  if (inner->op == Op::Not) return without_negation(terms, args[0]);
  if (inner->op == Op::And) return any_of(mapped(args, negation));
  if (inner->op == Op::Or) return all_of(mapped(args, negation));
  if (inner->op == Op::Implies) return all_of({args[0], negation(args[1])});
  if (inner->op == Op::Iff) return make(Op::Iff, {args[0], negation(args[1])});
  if (inner->op == Op::If) return make(Op::If, {args[0], negation(args[1]), negation(args[2])});
  if (inner->op != Op::Forall) return negation(inner);
  const Opened opened = terms.open_binder(*inner);
  return terms.quantify(Op::Exists, opened.variables, opened.where, negation(opened.body));
}

Exprs flattened(Terms& terms, const Exprs& hypotheses) {
  Exprs pending(hypotheses.rbegin(), hypotheses.rend());
  Exprs flat;
  while (!pending.empty()) {
    const ExprPtr next = without_negation(terms, pending.back());
    pending.pop_back();
    if (next->op == Op::And) {
      pending.insert(pending.end(), next->args.rbegin(), next->args.rend());
    } else if (next->op == Op::Exists && has_list(next->bound)) {
      pending.push_back(witnessed(terms, next));
    } else if (!is_true(*next)) {
      add_unless_alike(flat, next);
    }
  }
  return flat;
}

bool substitute_equation(Terms& terms, Exprs& hypotheses) {
  const auto found = std::ranges::find_if(hypotheses, [](const ExprPtr& one) { return solved_side(*one).has_value(); });
  if (found == hypotheses.end()) return false;
  const std::size_t side = *solved_side(**found);
  const ExprPtr variable = (*found)->args[side];
  const ExprPtr value = (*found)->args[1 - side];
  *found = terms.in_range(terms.declared(*variable), value);
  hypotheses = replaced(terms, hypotheses, bindings_of({variable}, {value}));
  return true;
}

/// Where `i < len(h)` and `h[i]` is asked for, `h` is `l ++ [x] ++ r` and `i` is `len(l)`.
bool cut_at_place(Terms& terms, Exprs& hypotheses) {
  const std::vector<Exprs> groups = equally_long(hypotheses);
  for (const ExprPtr& place : free_variables(hypotheses)) {
    if (place->type != Type::Integer || !terms.is_natural(*place)) continue;
    for (const ExprPtr& hypothesis : hypotheses) {
      const ExprPtr list = list_longer_than(*hypothesis, *place);
      const auto has_list = [&](const Exprs& group) { return has_alike(group, *list); };
      if (!list || std::ranges::any_of(groups, has_list)) continue;
      const ExprPtr member = make(Op::Index, {list, place});
      const auto is_read = [&](const Expr& node) {
        const bool is_compared = node.op == Op::Equal || node.op == Op::NotEqual;
        return alike(node, *member) || (is_compared && has_alike(node.args, *place));
      };
      if (!contains(*make(Op::And, hypotheses), is_read)) continue;
      const bool is_signed = !terms.is_natural(*list);
      const Exprs parts = terms.fresh({{"l", is_signed, true}, {"x", is_signed}, {"r", is_signed, true}});
      const ExprPtr whole = make(Op::Concat, {parts[0], singleton(parts[1]), parts[2]});
      hypotheses = replaced(terms, hypotheses, bindings_of({list, place}, {whole, length_of(parts[0])}));
      return true;
    }
  }
  return false;
}

}  // namespace

ExprPtr witnessed(Terms& terms, const ExprPtr& formula) {
  if (formula->op != Op::Exists && formula->op != Op::ExistsIn) return nullptr;
  const Opened opened = terms.open_binder(*formula);
  ExprPtr condition = all_of({opened.where, opened.body});
  if (formula->op == Op::Exists) return condition;
  return all_of({make(Op::InList, {opened.variables[0], formula->args[2]}), condition});
}

Exprs cases_of(const ExprPtr& formula) {
  const Exprs& args = formula->args;
  if (formula->op == Op::Or) return args;
  if (formula->op == Op::Implies) return {negation(args[0]), args[1]};
  if (formula->op == Op::Iff) return {all_of(args), all_of(mapped(args, negation))};
  if (formula->op == Op::If) return {all_of({args[0], args[1]}), all_of({negation(args[0]), args[2]})};
  return {};
}

bool fixes_a_list(const ExprPtr& formula) {
  return std::ranges::any_of(conjuncts(formula), [](const ExprPtr& part) {
    return solved_side(*part) || (part->op == Op::Exists && has_list(part->bound));
  });
}

Exprs replaced(Terms& terms, const Exprs& formulas, const Bindings& bindings) {
  return mapped(formulas, [&](const ExprPtr& formula) { return terms.replace(formula, bindings); });
}

Exprs normalised(Terms& terms, Exprs hypotheses) {
  do {
    hypotheses = flattened(terms, hypotheses);
  } while (substitute_equation(terms, hypotheses) || cut_at_place(terms, hypotheses));
  return hypotheses;
}

Exprs members_below_mex(const Exprs& hypotheses) {
  Exprs mexes;
  Exprs sought;
  for_each_node(*make(Op::And, hypotheses), [&](const Expr& node) {
    if (node.op == Op::MexOf) add_unless_alike(mexes, with_arguments(node, node.args));
    if (node.op == Op::InList) add_unless_alike(sought, node.args[0]);
  });
  if (mexes.empty()) return {};
  const Exprs variables = free_variables(hypotheses);
  Exprs instances;
  for (const ExprPtr& mex : mexes) {
    for (const ExprPtr& term : concatenated(mexes, sought)) {
      const ExprPtr is_below = all_of({make(Op::GreaterEqual, {term, make_number(0)}), make(Op::Less, {term, mex})});
      if (alike(*term, *mex) || !mentions_only(is_below, variables)) continue;
      instances.push_back(implication(is_below, make(Op::InList, {term, mex->args[0]})));
    }
  }
  return instances;
}

std::vector<Exprs> equally_long(const Exprs& hypotheses) {
  std::vector<Exprs> groups;
  for (const ExprPtr& hypothesis : hypotheses) {
    if (hypothesis->op != Op::Equal) continue;
    const Exprs pair = {measured_variable(*hypothesis->args[0]), measured_variable(*hypothesis->args[1])};
    if (!pair[0] || !pair[1] || alike(*pair[0], *pair[1])) continue;
    Exprs joined = pair;
    std::erase_if(groups, [&](const Exprs& group) {
      if (!has_alike(group, *pair[0]) && !has_alike(group, *pair[1])) return false;
      for (const ExprPtr& list : group) add_unless_alike(joined, list);
      return true;
    });
    groups.push_back(std::move(joined));
  }
  return groups;
}

ExprPtr list_longer_than(const Expr& formula, const Expr& place) {
  if (formula.op != Op::Less && formula.op != Op::Greater) return nullptr;
  const std::size_t smaller = formula.op == Op::Less ? 0 : 1;
  return alike(*formula.args[smaller], place) ? measured_variable(*formula.args[1 - smaller]) : nullptr;
}

}  // namespace gameproof::lists
