// The order of a case's examination, and the points at which its declarations are tried.
#include "differential/judge.hpp"

#include <algorithm>

#include "differential/bench.hpp"
#include "differential/random.hpp"
#include "language/reader.hpp"

namespace gameproof::differential {
namespace {

constexpr std::size_t most_far_numbers = 4;
constexpr std::size_t most_pinned_points = 6;

/// The numbers in the text, with their signs, in order.
void collect_numbers(const Expr& expr, Values& numbers) {
  if (expr.op == Op::Number) return numbers.push_back(expr.value);
  if (expr.op == Op::Negate && expr.args[0]->op == Op::Number) return numbers.push_back(-expr.args[0]->value);
  for (const ExprPtr& arg : expr.args) collect_numbers(*arg, numbers);
}

Values numbers_around(const Module& module, Declaration declaration) {
  Exprs roots = expressions(module, declaration);
  for (const Declaration used : dependencies(module, roots)) {
    for (ExprPtr& expr : expressions(module, used)) roots.push_back(std::move(expr));
  }
  Values numbers;
  for (const ExprPtr& root : roots) collect_numbers(*root, numbers);
  return numbers;
}

Values far_values(const Values& numbers) {
  Values centres;
  for (const Integer& number : numbers) {
    const bool is_new = abs(number) > 9 && std::ranges::count(centres, abs(number)) == 0;
    if (is_new && centres.size() < most_far_numbers) centres.push_back(abs(number));
  }
  Values values;
  for (const Integer& centre : centres) values.insert(values.end(), {centre - 1, centre, centre + 1, centre + 2});
  values.insert(values.end(), {power(2, 32), power(2, 62) + 1, power(2, 63) - 1, power(2, 64)});
  return values;
}

}  // namespace

bool Bench::rests_on_well_formed_rules(Declaration declaration) const {
  return std::ranges::all_of(dependencies(module, expressions(module, declaration)),
                             [&](Declaration used) { return used == declaration || well_formed.contains(used); });
}

bool fits(const Values& values, const std::vector<Variable>& variables) {
  const auto is_in_range = [](const Integer& x, const Variable& variable) { return variable.is_signed || x >= 0; };
  return std::ranges::equal(values, variables, is_in_range);
}

std::vector<Values> box(const std::vector<Variable>& variables, int radius) {
  std::vector<Values> tuples = {{}};
  for (const Variable& variable : variables) {
    std::vector<Values> longer;
    for (const Values& tuple : tuples) {
      for (int value = variable.is_signed ? -radius : 0; value <= radius; ++value) {
        longer.emplace_back(tuple).emplace_back(value);
      }
    }
    tuples = std::move(longer);
  }
  std::ranges::sort(tuples, comes_before);
  return tuples;
}

std::vector<Values> far_points(const Module& module, Declaration declaration) {
  const std::vector<Variable>& variables = module.head(declaration).variables;
  const std::size_t size = variables.size();
  const Values numbers = numbers_around(module, declaration);
  std::set<Values> points;
  for (std::size_t i = 0; i < most_pinned_points && i + size <= numbers.size(); ++i) {
    points.emplace(numbers.data() + i, numbers.data() + i + size);  // As in `x == 5 and y == 7`.
  }
  Random random(size);
  for (const Integer& value : far_values(numbers)) {
    points.emplace(size, value);
    for (std::size_t i = 0; i < size; ++i) {
      Values point;
      while (point.size() < size) point.push_back(point.size() == i ? value : random.between(0, 2));
      points.insert(point);
      point[i] = -value;
      points.insert(point);
    }
  }
  std::vector<Values> allowed(points.begin(), points.end());
  std::erase_if(allowed, [&](const Values& point) { return !fits(point, variables); });
  std::ranges::sort(allowed, comes_before);
  return allowed;
}

Report judge(const std::string& text, const Plan& plan) {
  const language::Document document = language::read_text(text);
  if (document.has_errors()) {
    const auto error = std::ranges::find(document.diagnostics, Severity::Error, &Diagnostic::severity);
    return {.faults = {{"the text does not read", language::render(*error, "case", document.text)}}};
  }
  Bench bench(document.module, plan);
  for (const Declaration declaration : document.module.order) {
    if (declaration.kind == Declaration::Kind::Claim) {
      judge_claim(bench, declaration.index);
    } else if (!judge_rules(bench, declaration)) {
      return std::move(bench.report);
    }
  }
  for (GameId game = 0; game < document.module.games.size(); ++game) judge_solution(bench, game);
  return std::move(bench.report);
}

}  // namespace gameproof::differential
