// Turns `[0, 1, 0, 2][n % 4]` into a case for each value, which Z3 and the automata read as they read any other term.
// That is done where the place is plainly within the list: a remainder by at most its length, or a natural variable in
// the first branch of `if n < length`. Any other index may be undefined, and is left as it is.
#include <algorithm>
#include <map>

#include "core/vectors.hpp"
#include "language/lowering/pass.hpp"

namespace gameproof::language {
namespace {

/// Each case nests one level deeper.
constexpr std::size_t most_cases = 64;
constexpr std::size_t most_members = 10'000;

std::optional<Integer> literal_value(const Expr& term) {
  if (term.op == Op::Number) return term.value;
  if (term.op == Op::Negate && term.args[0]->op == Op::Number) return -term.args[0]->value;
  return std::nullopt;
}

/// Requires an Index whose place lies in 0 .. count - 1 wherever it is defined. Null if it is no lookup among numbers.
ExprPtr cases_of(const ExprPtr& lookup, const Expr& count) {
  const Expr& list = *lookup->args[0];
  if (list.op != Op::List || list.args.size() > most_members) return nullptr;
  if (count.op != Op::Number || count.value < 1 || count.value > list.args.size()) return nullptr;
  const ExprPtr& place = lookup->args[1];
  std::map<Integer, Exprs, std::greater<>> conditions;
  for (std::size_t i = 0; i < list.args.size(); ++i) {
    const std::optional<Integer> value = literal_value(*list.args[i]);
    if (!value) return nullptr;
    if (i < count.value) conditions.try_emplace(*value, Exprs{place}).first->second.push_back(make_number(i));
  }
  // With one value there would be no condition, and so nothing to be undefined where the place is.
  if (conditions.size() < 2 || conditions.size() > most_cases) return nullptr;
  ExprPtr cases;
  for (const auto& [value, operands] : conditions) {
    const ExprPtr holds = make(operands.size() == 2 ? Op::Equal : Op::InSet, operands, lookup->span);
    cases = cases ? make(Op::If, {holds, make_number(value), cases}, lookup->span) : make_number(value);
  }
  return lowered_from(*cases, lookup);
}

ExprPtr lowered(const ExprPtr& expr, const std::vector<Variable>& variables) {
  const auto is_natural = [&](const Expr& term) {
    return term.op == Op::Variable && term.index < variables.size() && !variables[term.index].is_signed;
  };
  Exprs args = mapped(expr->args, [&](const ExprPtr& arg) { return lowered(arg, variables); });
  // A place is copied into each case, so one that holds a lookup itself would grow exponentially.
  if (expr->op == Op::Index && args == expr->args && args[1]->op == Op::Remainder) {
    if (ExprPtr cases = cases_of(expr, *args[1]->args[1])) return cases;
  }
  if (expr->op == Op::If && args[0]->op == Op::Less && args[1]->op == Op::Index) {
    const Exprs& sides = args[0]->args;
    const bool is_within = is_natural(*sides[0]) && same(*sides[0], *args[1]->args[1]);
    if (ExprPtr cases = is_within ? cases_of(args[1], *sides[1]) : nullptr) args[1] = cases;
  }
  if (args == expr->args) return expr;
  Expr node = *expr;
  node.args = std::move(args);
  return lowered_from(std::move(node), expr);
}

}  // namespace

void lower_lookups(Module& module, Reporter& /*reporter*/) {
  const auto has_index = [](const Expr& node) { return node.op == Op::Index && node.args[0]->op == Op::List; };
  for (const Declaration declaration : module.order) {
    if (declaration.kind == Declaration::Kind::Game) continue;
    const std::vector<Variable>& variables = module.head(declaration).variables;
    const auto rewrite = [&](const ExprPtr& root) {
      return contains(*root, has_index) ? lowered(root, variables) : root;
    };
    Rewriter(module, rewrite).apply(declaration);
  }
}

}  // namespace gameproof::language
