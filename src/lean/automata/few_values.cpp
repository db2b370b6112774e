// Terms with few values. An automaton gives the value as its output, so they need no track, and may stand in any
// operator that the kernel can work out.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/limited.hpp"
#include "core/vectors.hpp"
#include "lean/automata/translator.hpp"

namespace gameproof::lean::machines {
namespace {

constexpr int greatest_modulus = 1000;
constexpr int greatest_value = 1'000'000;
/// Lean finds the `Decidable` instance only for a short formula.
constexpr std::size_t most_comparisons = 12;

bool is_small_remainder(const Expr& term) {
  if (term.op != Op::Remainder || term.args[1]->op != Op::Number) return false;
  return term.args[1]->value > 0 && term.args[1]->value <= greatest_modulus;
}

Output output_of(const std::optional<Integer>& value, Type type) {
  if (!value || abs(*value) > greatest_value) return tells_nothing;
  return type == Type::Truth ? verdict_output(*value != 0) : number_output(value->small());
}

/// Of working it out once, in the unit of LeanCost.
std::size_t cost_of(const Expr& function) {
  constexpr std::size_t cost_of_a_loop = 200;
  const std::vector<Op> loops = {Op::Isqrt, Op::FloorPhi, Op::Fib, Op::LeastFib, Op::Ctz, Op::DigitSum, Op::DigitCount};
  std::size_t cost = 0;
  for_each_node(function, [&](const Expr& node) { cost += is_among(node.op, loops) ? cost_of_a_loop : 1; });
  return cost;
}

std::size_t formulas_in(const Expr& formula) {
  std::size_t count = 0;
  for_each_node(formula, [&](const Expr& node) { count += node.type == Type::Truth ? 1 : 0; });
  return count;
}

}  // namespace

bool Translator::is_computed(const ExprPtr& expr, std::size_t scope) {
  const auto is_operand = [&](const ExprPtr& arg) {
    return arg->type == Type::Truth ? is_computed(arg, scope) : has_few_values(arg, scope);
  };
  return is_computable(expr->op) && std::ranges::all_of(expr->args, is_operand);
}

bool Translator::has_few_values(const ExprPtr& term, std::size_t scope) {
  if (term->op == Op::Variable) return false;
  const Override deeper(depth_, depth_ + 1);
  require_room();
  if (is_small_remainder(*term) || is_computed(term, scope)) return true;
  if (term->op == Op::If) {
    const Output condition = glance(*term->args[0], scope);
    return (condition == tells_false || has_few_values(term->args[1], scope)) &&
           (condition == tells_true || has_few_values(term->args[2], scope));
  }
  const Meaning meaning = meaning_of(term, scope);
  const auto* rewriting = std::get_if<Rewriting>(&meaning);
  if (rewriting != nullptr) return has_few_values(prepared(rewriting->replacement, scope), scope);
  return std::holds_alternative<Match>(meaning);
}

Told Translator::tell_term(const ExprPtr& term, std::size_t scope) {
  if (is_closed(*term)) {
    const Output output = output_of(value_at(*term, {}, development_.budget()), Type::Integer);
    if (output == tells_nothing) return unknown(*term);
    const std::string statement = fmt::format("Automata.Tells {} {}", output, text(term, 0));
    return {std::nullopt, output, steps_.theorem("constant", 0, statement, ".exactly _ (by decide +kernel)")};
  }
  if (term->op == Op::If) return by_cases(slot(scope), term, scope);
  if (std::optional<Told> told = by_computing(term, scope)) return *told;
  if (std::optional<Told> told = by_meaning(term, scope)) return *told;
  if (!is_small_remainder(*term)) return unknown(*term);
  const std::optional<Linear> dividend = linear_of(*term->args[0]);
  return dividend ? tell_linear_remainder(term, *dividend, scope) : eliminate(term, scope);
}

void Translator::gather_operands(const ExprPtr& expr, bool is_root, std::size_t scope, Exprs& operands) {
  const Exprs open = filtered(expr->args, [](const ExprPtr& arg) { return !is_closed(*arg); });
  if (is_root || expr->type == Type::Truth || (open.size() == 1 && is_computed(expr, scope))) {
    for (const ExprPtr& arg : open) gather_operands(arg, false, scope, operands);
  } else if (std::ranges::none_of(operands, [&](const ExprPtr& known) { return same(*known, *expr); })) {
    operands.push_back(expr);
  }
}

std::optional<Told> Translator::by_computing(const ExprPtr& expr, std::size_t scope) {
  if (!is_computed(expr, scope)) return std::nullopt;
  Exprs operands;
  gather_operands(expr, true, scope, operands);
  if (operands.size() > 2) return std::nullopt;
  const ExprPtr function = replaced(expr, [&](const ExprPtr& node) {
    const auto found = std::ranges::find_if(operands, [&](const ExprPtr& operand) { return same(*operand, *node); });
    return found == operands.end() ? nullptr : slot(found - operands.begin());
  });
  if (formulas_in(*function) > 2 * most_comparisons) return std::nullopt;
  operands.resize(2, make_number(0));

  const bool is_formula = expr->type == Type::Truth;
  const std::string lambda = fmt::format("(fun u w : Int => {})", text(function, {"u", "w"}));
  std::map<std::pair<Output, Output>, Output> outputs;
  const auto output = [&](Output a, Output b) {
    if (a == tells_nothing || b == tells_nothing) return tells_nothing;
    const auto [known, is_new] = outputs.try_emplace({a, b});
    if (!is_new) return known->second;
    steps_.cost().add(cost_of(*function));
    const std::optional<Integer> value = value_at(*function, {number_told(a), number_told(b)}, development_.budget());
    return known->second = output_of(value, expr->type);
  };
  const std::string rule = fmt::format("Automata.Tells.{} {} {} {}", is_formula ? "test" : "compute", lambda,
                                       text(operands[0], scope), text(operands[1], scope));
  const Told left = tell(operands[0], scope);
  const Told right = tell(operands[1], scope);
  return inference_.combine(rule, {fmt::format("(Automata.{} {})", is_formula ? "tests" : "computes", lambda), output},
                            left, right);
}

}  // namespace gameproof::lean::machines
