// Variables and binders. Every copy of a binder gets new symbols, so nothing is ever captured.
#include <algorithm>
#include <memory>

#include "core/limits.hpp"
#include "core/vectors.hpp"
#include "lists/terms/terms.hpp"

namespace gameproof::lists {
namespace {

constexpr Work node_work = 150;

using Renaming = std::vector<std::pair<Symbol, Symbol>>;

bool are_one_variable(Symbol a, Symbol b, const Renaming& renaming) {
  for (std::size_t i = renaming.size(); i-- > 0;) {
    if (renaming[i].first == a || renaming[i].second == b) return renaming[i] == std::pair(a, b);
  }
  return a == b;
}

bool alike(const Expr& a, const Expr& b, Renaming& renaming) {
  if (a.op != b.op || a.args.size() != b.args.size() || a.bound.size() != b.bound.size()) return false;
  if (a.op == Op::Variable) return are_one_variable(a.index, b.index, renaming);
  if (a.bound.empty() && (a.index != b.index || a.value != b.value)) return false;
  const std::size_t outer = renaming.size();
  bool agrees = true;
  for (std::size_t i = 0; i < a.bound.size(); ++i) {
    renaming.emplace_back(a.index + i, b.index + i);
    agrees = agrees && a.bound[i].is_signed == b.bound[i].is_signed && a.bound[i].is_list == b.bound[i].is_list;
  }
  for (std::size_t i = 0; agrees && i < a.args.size(); ++i) agrees = alike(*a.args[i], *b.args[i], renaming);
  renaming.resize(outer);
  return agrees;
}

void collect_free(const ExprPtr& expr, std::vector<Symbol>& bound, Exprs& found) {
  if (expr->op == Op::Variable && !is_among(expr->index, bound)) add_unless_alike(found, expr);
  for (std::size_t i = 0; i < expr->bound.size(); ++i) bound.push_back(expr->index + i);
  for (const ExprPtr& arg : expr->args) collect_free(arg, bound, found);
  bound.resize(bound.size() - expr->bound.size());
}

}  // namespace

Bindings bindings_of(const Exprs& variables, const Exprs& values) {
  GAMEPROOF_REQUIRE(variables.size() == values.size());
  Bindings bindings;
  for (std::size_t i = 0; i < variables.size(); ++i) bindings[variables[i]->index] = values[i];
  return bindings;
}

bool alike(const Expr& a, const Expr& b) {
  Renaming renaming;
  return &a == &b || alike(a, b, renaming);
}

bool has_alike(const Exprs& items, const Expr& item) {
  return std::ranges::any_of(items, [&](const ExprPtr& other) { return alike(*other, item); });
}

void add_unless_alike(Exprs& items, const ExprPtr& item) {
  if (!has_alike(items, *item)) items.push_back(item);
}

Exprs free_variables(const Exprs& exprs) {
  std::vector<Symbol> bound;
  Exprs found;
  for (const ExprPtr& expr : exprs) collect_free(expr, bound, found);
  return found;
}

bool mentions_any(const ExprPtr& expr, const Exprs& variables) {
  return std::ranges::any_of(free_variables({expr}), [&](const ExprPtr& free) { return has_alike(variables, *free); });
}

bool mentions_only(const ExprPtr& expr, const Exprs& variables) {
  return std::ranges::all_of(free_variables({expr}), [&](const ExprPtr& free) { return has_alike(variables, *free); });
}

ExprPtr with_term_replaced(const ExprPtr& expr, const Expr& term, const ExprPtr& replacement) {
  if (alike(*expr, term)) return replacement;
  if (expr->args.empty()) return expr;
  const auto change = [&](const ExprPtr& arg) { return with_term_replaced(arg, term, replacement); };
  return with_arguments(*expr, mapped(expr->args, change));
}

ExprPtr Terms::fresh(Variable variable) {
  symbols_.push_back(std::move(variable));
  return make_reference(symbols_.size() - 1, symbols_.back());
}

Exprs Terms::fresh(const std::vector<Variable>& variables) {
  return mapped(variables, [&](const Variable& variable) { return fresh(variable); });
}

std::vector<Variable> Terms::declared(const Exprs& variables) const {
  return mapped(variables, [&](const ExprPtr& variable) { return declared(*variable); });
}

ExprPtr Terms::open(const ExprPtr& expr, const Exprs& slots) {
  Bindings bindings;
  for (const ExprPtr& value : slots) bindings.emplace(bindings.size(), value);
  return replace(expr, bindings);
}

Opened Terms::open_binder(const Expr& binder) {
  const Exprs variables = fresh(binder.bound);
  Bindings bindings;
  for (const ExprPtr& variable : variables) bindings.emplace(binder.index + bindings.size(), variable);
  return {variables, replace(binder.args[0], bindings), replace(binder.args[1], bindings)};
}

ExprPtr Terms::replace(const ExprPtr& expr, const Bindings& bindings) {
  budget_.spend(node_work);
  if (expr->op == Op::Variable) {
    const auto found = bindings.find(expr->index);
    return found != bindings.end() ? found->second : expr;
  }
  if (!expr->bound.empty()) return replace_in_binder(*expr, bindings);
  if (expr->args.empty() && !expr->written) return expr;
  return with_arguments(*expr, mapped(expr->args, [&](const ExprPtr& arg) { return replace(arg, bindings); }));
}

ExprPtr Terms::replace_in_binder(const Expr& binder, Bindings bindings) {
  Expr copy = binder;
  if (is_fold(binder.op)) {
    copy.args[2] = replace(binder.args[2], bindings);
    copy.bound[0].is_signed = !is_natural(*copy.args[2]);
  }
  copy.index = symbols_.size();
  for (std::size_t i = 0; i < copy.bound.size(); ++i) bindings[binder.index + i] = fresh(copy.bound[i]);
  for (const std::size_t part : {0, 1}) copy.args[part] = replace(binder.args[part], bindings);
  return std::make_shared<const Expr>(std::move(copy));
}

ExprPtr Terms::quantify(Op op, const Exprs& variables, const ExprPtr& where, const ExprPtr& body) {
  GAMEPROOF_REQUIRE(!variables.empty());
  const std::vector<Variable> bound = declared(variables);
  const Exprs own = fresh(bound);
  const Bindings renamed = bindings_of(variables, own);
  return make_quantifier(op, own[0]->index, bound, replace(where, renamed), replace(body, renamed));
}

ExprPtr Terms::fold(Op op, const ExprPtr& member, const ExprPtr& list, const ExprPtr& where, const ExprPtr& body) {
  const Expr binder = {.op = op,
                       .type = operator_of(op).result.value(),
                       .args = {where, body, list},
                       .index = member->index,
                       .bound = {declared(*member)}};
  return replace_in_binder(binder, {});
}

/// The variables in scope, by slot.
struct Terms::Closing {
  /// Gives it a name that no other in scope has.
  const Variable& add(Symbol symbol, Variable variable) {
    if (symbols.size() >= limits::variables) throw NoProof("a step would have too many variables");
    const std::string stem = variable.name;
    for (int copy = 2; std::ranges::find(variables, variable.name, &Variable::name) != variables.end(); ++copy) {
      variable.name = stem + std::to_string(copy);
    }
    symbols.push_back(symbol);
    return variables.emplace_back(std::move(variable));
  }

  std::size_t slot_of(Symbol symbol) const {
    for (std::size_t slot = symbols.size(); slot-- > 0;) {
      if (symbols[slot] == symbol) return slot;
    }
    throw InternalFault("the list prover lost a variable");
  }

  std::vector<Symbol> symbols;
  std::vector<Variable> variables;
  std::size_t height = 0;
};

Closed Terms::close(const ExprPtr& expr, const Exprs& variables) const {
  Closing scope;
  for (const ExprPtr& variable : variables) scope.add(variable->index, declared(*variable));
  ExprPtr closed = close(expr, scope);
  return {std::move(scope.variables), std::move(closed)};
}

ExprPtr Terms::close(const ExprPtr& expr, Closing& scope) const {
  budget_.spend(node_work);
  if (expr->op == Op::Variable) {
    const std::size_t slot = scope.slot_of(expr->index);
    return make_reference(slot, scope.variables[slot]);
  }
  if (++scope.height > limits::nesting_depth) throw NoProof("a step would be nested too deeply");
  Expr copy = *expr;
  const std::size_t outer = scope.symbols.size();
  if (!copy.bound.empty()) copy.index = outer;
  if (is_fold(copy.op)) copy.bound[0].is_signed = true;
  for (std::size_t i = 0; i < copy.bound.size(); ++i) copy.bound[i] = scope.add(expr->index + i, copy.bound[i]);
  for (ExprPtr& arg : copy.args) arg = close(arg, scope);
  scope.symbols.resize(outer);
  scope.variables.resize(outer);
  --scope.height;
  return std::make_shared<const Expr>(std::move(copy));
}

}  // namespace gameproof::lists
