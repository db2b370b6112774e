// Parameters and quantifiers over lists. Each choice of lengths is a case of its own. In it, what a pattern such as
// `h == l ++ [x] ++ r` determines is put in the place of the variables, so that a move reads as if written by hand.
#include <fmt/core.h>

#include <algorithm>

#include "core/vectors.hpp"
#include "evaluator/ranges/shape.hpp"
#include "lists/fixed_length/lengths.hpp"
#include "lists/fixed_length/writer.hpp"

namespace gameproof::lists::fixed {
namespace {

constexpr std::size_t most_split_variables = 6;

Interval range_of(const Expr& term, const Box& box) {
  if (term.op == Op::Number) return Interval::point(term.value);
  return term.op == Op::Variable ? box[term.index] : Interval();
}

/// The ranges of the source's variables.
Box source_box(const Scope& scope) {
  return mapped(scope.bindings, [&](const Binding& binding) {
    const Box members = mapped(binding.terms, [&](const ExprPtr& term) { return range_of(*term, scope.box); });
    if (binding.is_list) return evaluator::Shape{.length = Interval::point(members.size()), .first = members}.settled();
    return members.empty() ? Interval() : members[0];
  });
}

/// A slot from `first` on that one of the conditions equates with a term in earlier slots, and that term.
std::optional<std::pair<std::size_t, ExprPtr>> find_equation(const Exprs& conditions, std::size_t first) {
  for (const ExprPtr& condition : conditions) {
    if (condition->op != Op::Equal) continue;
    for (const std::size_t side : {0, 1}) {
      const Expr& variable = *condition->args[side];
      const ExprPtr& other = condition->args[1 - side];
      const auto is_as_late = [&](const Expr& node) { return node.op == Op::Variable && node.index >= variable.index; };
      if (variable.op == Op::Variable && variable.index >= first && !contains(*other, is_as_late)) {
        return std::pair(variable.index, other);
      }
    }
  }
  return std::nullopt;
}

}  // namespace

ExprPtr Writer::quantifier(const Expr& node, const Scope& scope) {
  const bool reads_lists = mentions_list(node);
  if (reads_lists && few_values(node, scope)) return list_function(node, scope);
  Scope outer = scope;
  outer.bindings.resize(node.index);
  const auto quantified = [&](const Instance& instance) {
    if (instance.variables.empty()) return summary(node.op, {{instance.where, instance.body}}, scope.box);
    const ExprPtr whole =
        make_quantifier(node.op, scope.box.size(), instance.variables, instance.where, instance.body, node.span);
    return folder_.fold(whole, scope.box);
  };
  const auto body = [&](const Scope& inner) { return term(node.args[1], inner); };
  const Exprs cases = mapped(instances(node.bound, node.args[0], outer, body), quantified);
  if (node.type == Type::Integer) return folder_.make(Op::Add, cases, scope.box);
  return folder_.unguarded(node.op == Op::Forall ? Op::And : Op::Or, cases, scope.box);
}

/// Each tuple of values at which the `where` is not false belongs to exactly one of them.
std::vector<Writer::Instance> Writer::instances(const std::vector<Variable>& variables, const ExprPtr& where,
                                                const Scope& scope, const Body& body) {
  const bool has_lists = has_list(variables);
  std::optional<std::vector<Layout>> layouts = std::vector<Layout>(1, Layout(variables.size()));
  if (has_lists)
    layouts = possible_layouts({variables, where, 0, source_box(scope)}, std::nullopt, evaluator_, budget_);
  if (!layouts) {
    const std::string& name = std::ranges::find_if(variables, &Variable::is_list)->name;
    decline(fmt::format("the length of `{}` has no small bound", name));
  }
  std::vector<Instance> all;
  for (const Layout& layout : *layouts) {
    const Scope inner = scope.with(variables, layout);
    Instance instance = {coordinates_of(variables, layout), term(where, inner)};
    if (is_false(*instance.where)) continue;
    instance.body = body(inner);
    if (!has_lists) {
      all.push_back(std::move(instance));
    } else if (const std::optional<Instance> simple = solved(std::move(instance), scope.box)) {
      all = concatenated(std::move(all), split_by_zeros(*simple, scope.box));
    }
  }
  return all;
}

/// Requires a term in the slots before the variable's, that is defined everywhere.
Writer::Instance Writer::replaced(const Instance& instance, std::size_t variable, const ExprPtr& term,
                                  const Box& outer) {
  Instance result = {instance.variables};
  result.variables.erase(result.variables.begin() + static_cast<std::ptrdiff_t>(variable));
  const Box box = evaluator::extend(outer, outer.size(), result.variables);
  const std::size_t gone = outer.size() + variable;
  // The other variables keep their names, which only the nodes hold.
  const std::function<ExprPtr(const ExprPtr&)> without = [&](const ExprPtr& expr) -> ExprPtr {
    if (expr->op == Op::Variable && expr->index == gone) return term;
    Expr copy = *expr;
    if ((copy.op == Op::Variable || !copy.bound.empty()) && copy.index > gone) --copy.index;
    copy.args = mapped(copy.args, without);
    return std::make_shared<const Expr>(std::move(copy));
  };
  const ExprPtr is_in_range =
      instance.variables[variable].is_signed ? make_truth(true) : make(Op::GreaterEqual, {term, make_number(0)});
  result.where = folder_.refold(make(Op::And, {is_in_range, without(instance.where)}), box);
  result.body = folder_.refold(without(instance.body), box);
  return result;
}

/// Without the variables that the `where` determines. Empty if it is false.
std::optional<Writer::Instance> Writer::solved(Instance instance, const Box& outer) {
  while (true) {
    const Box box = evaluator::extend(outer, outer.size(), instance.variables);
    if (const auto equation = find_equation(folder_.leading_conditions(instance.where, box), outer.size())) {
      instance = replaced(instance, equation->first - outer.size(), equation->second, outer);
      continue;
    }
    const std::optional<Box> ranges = folder_.narrowed(instance.where, box);
    if (!ranges) return std::nullopt;
    std::size_t slot = outer.size();
    while (slot < box.size() && !(*ranges)[slot].is_point()) ++slot;
    if (slot == box.size()) return instance;
    instance = replaced(instance, slot - outer.size(), make_number((*ranges)[slot].low.value), outer);
  }
}

/// A case for each choice of the variables that are 0, if that settles something: which heaps a move takes from.
std::vector<Writer::Instance> Writer::split_by_zeros(const Instance& instance, const Box& outer) {
  const std::vector<Variable>& variables = instance.variables;
  if (variables.size() < 2 || variables.size() > most_split_variables) return {instance};
  if (std::ranges::any_of(variables, &Variable::is_signed)) return {instance};
  const std::size_t choices = std::size_t{1} << variables.size();
  std::vector<Instance> cases;
  for (std::size_t positive = 0; positive < choices; ++positive) {
    Instance part = instance;
    for (std::size_t i = variables.size(); i-- > 0;) {
      if ((positive >> i & 1) == 0) part = replaced(part, i, make_number(0), outer);
    }
    Box box = outer;
    Exprs conditions;
    for (const Variable& variable : part.variables) {
      conditions.push_back(make(Op::GreaterEqual, {make_reference(box.size(), variable), make_number(1)}));
      box.push_back(Interval::from(1));
    }
    conditions.push_back(folder_.refold(part.where, box));
    part.where = folder_.make(Op::And, std::move(conditions), evaluator::extend(outer, outer.size(), part.variables));
    if (std::optional<Instance> simple = solved(std::move(part), outer)) cases.push_back(std::move(*simple));
  }
  // Nearly every move must take something, so one case fewer is no gain.
  const bool is_gain = cases.size() + 1 < choices ||
                       std::ranges::all_of(cases, [](const Instance& part) { return part.variables.empty(); });
  return is_gain ? cases : std::vector{instance};
}

}  // namespace gameproof::lists::fixed
