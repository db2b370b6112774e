#include "checker/solutions.hpp"

#include <algorithm>
#include <set>

#include "checker/stages.hpp"
#include "core/list.hpp"
#include "core/reach.hpp"
#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

/// Whether `query` asks about a position that is made of the claim's variables, all of them.
bool asks_about_variables(const Expr& query, const Claim& claim) {
  if (!value_asked_by(query.op)) return false;
  std::set<std::size_t> slots;
  for (const ExprPtr& coordinate : query.args[0]->args) {
    for (const ExprPtr& part : coordinate->op == Op::List ? coordinate->args : Exprs{coordinate}) {
      if (part->op != Op::Variable) return false;
      slots.insert(part->index);
    }
  }
  return slots.size() == claim.variables.size();
}

/// Heaps in a row, each after the same givens, as a HeapList has them: the givens, and one list.
std::optional<Values> as_heap_list(const Values& heaps, std::size_t givens) {
  if (givens == 0) return Values{List(heaps).boxed()};
  if (heaps.empty()) return std::nullopt;
  Values members;
  for (std::size_t i = givens; i < heaps.size(); i += givens + 1) members.push_back(heaps[i]);
  return concatenated(first_few(heaps, givens), {List(std::move(members)).boxed()});
}

/// The values of the claim's variables that make `pattern` these coordinates.
std::optional<Values> match(const Claim& claim, const Expr& pattern, const Values& coordinates) {
  if (coordinates.size() != pattern.args.size()) return std::nullopt;
  std::vector<std::pair<std::size_t, Integer>> bindings;
  for (std::size_t i = 0; i < coordinates.size(); ++i) {
    const Expr& part = *pattern.args[i];
    if (part.op == Op::Variable) {
      bindings.emplace_back(part.index, coordinates[i]);
      continue;
    }
    const List list = List::unboxed(coordinates[i]);
    if (list.length() != part.args.size()) return std::nullopt;
    for (std::size_t place = 0; place < list.length(); ++place)
      bindings.emplace_back(part.args[place]->index, list[place]);
  }
  Values values(claim.variables.size());
  for (const auto& [slot, value] : bindings) values[slot] = value;
  for (const auto& [slot, value] : bindings) {
    if (values[slot] != value) return std::nullopt;  // As in `n & n`.
  }
  for (std::size_t slot = 0; slot < values.size(); ++slot) {
    if (values[slot].sign() < 0 && !claim.variables[slot].is_signed) return std::nullopt;
  }
  return values;
}

/// The value of a position of which `query` has this result, if that determines it.
std::optional<Integer> value_from(Op query, const Integer& result, ValueKind kind) {
  switch (kind) {
    case ValueKind::Outcome:
      if (query == Op::Lose) return 1 - result;
      if (query == Op::Win || query == Op::Grundy) return result == 0 ? 0 : 1;
      break;
    case GAMEPROOF_OPTIMA:
    case ValueKind::Grundy:
      if (query == facts_of(kind).query) return result;
      break;
  }
  return std::nullopt;
}

}  // namespace

std::optional<StatedSolution> stated_solution(const Claim& claim) {
  const Expr& body = *claim.body;
  if (asks_about_variables(body, claim)) return StatedSolution{&body, make_truth(true), true};
  if (body.op != Op::Iff && body.op != Op::Equal) return std::nullopt;
  for (const std::size_t side : {0, 1}) {
    const Expr& query = *body.args[side];
    const ExprPtr& formula = body.args[1 - side];
    const auto asks_again = [&](const Expr& node) { return value_asked_by(node.op) && node.index == query.index; };
    if (asks_about_variables(query, claim) && !contains(*formula, asks_again)) return StatedSolution{&query, formula};
  }
  return std::nullopt;
}

std::map<GameId, ValueKind> games_asked_about(const Module& module, const Claim& claim) {
  std::map<GameId, ValueKind> games;
  for (const ExprPtr& root : terms_through_definitions(module, claim)) {
    for_each_node(*root, [&](const Expr& node) {
      const std::optional<ValueKind> asked = value_asked_by(node.op);
      if (!asked) return;
      // Grundy values give the outcomes too, and the outcome of several heaps needs them.
      const bool is_normal_sum = is_several_heaps(*node.args[0]) && !module.games[node.index].is_misere;
      const ValueKind needed = is_normal_sum ? ValueKind::Grundy : *asked;
      ValueKind& kind = games.try_emplace(node.index, needed).first->second;
      if (kind == ValueKind::Outcome) kind = needed;
    });
  }
  return games;
}

FactOracle::FactOracle(Engines& engines, Budget& budget) : engines_(engines), budget_(budget) {
  for (const ClaimId fact : engines.facts()) {
    const Claim& claim = engines.module().claims[fact];
    if (const std::optional<StatedSolution> solution = stated_solution(claim)) solutions_.emplace_back(fact, *solution);
  }
}

std::optional<Integer> FactOracle::evaluate(const ExprPtr& expr, const Values& values) {
  if (is_true(*expr)) return 1;
  if (!evaluator_) evaluator_.emplace(engines_.module());
  constexpr Work member_work = 1000;
  Work work = work_for(stage::single_value, engines_.options());
  for (const Integer& value : values) work += value.is_list() ? member_work * List::unboxed(value).length() : 0;
  Budget share = budget_.share(work);
  return within_limits([&] { return evaluator_->evaluate(expr, values, share); }).value.value_or(std::nullopt);
}

std::optional<FactOracle::Instance> FactOracle::instance_of(const Solution& solution, GameId game, ValueKind kind,
                                                            const Values& position) {
  const Claim& claim = engines_.module().claims[solution.first];
  const Expr& query = *solution.second.query;
  if (query.index != game || !value_from(query.op, 0, kind)) return std::nullopt;
  const Expr& pattern = *query.args[0];
  const std::optional<Values> coordinates =
      pattern.op == Op::HeapList ? as_heap_list(position, pattern.args.size() - 1) : position;
  std::optional<Values> values = coordinates ? match(claim, pattern, *coordinates) : std::nullopt;
  if (!values || evaluate(claim.where, *values) != Integer(1)) return std::nullopt;
  return Instance{solution.first, query.op, solution.second.formula, std::move(*values)};
}

std::optional<FactOracle::Instance> FactOracle::instance(GameId game, ValueKind kind, const Values& position) {
  for (const Solution& solution : solutions_) {
    if (std::optional<Instance> found = instance_of(solution, game, kind, position)) return found;
  }
  return std::nullopt;
}

bool FactOracle::has_formula(GameId game, ValueKind kind) const {
  return std::ranges::any_of(solutions_, [&](const Solution& solution) {
    return solution.second.query->index == game && value_from(solution.second.query->op, 0, kind);
  });
}

std::optional<Integer> FactOracle::value_by_formula(GameId game, ValueKind kind, const Values& position) {
  for (const Solution& solution : solutions_) {
    const std::optional<Instance> found = instance_of(solution, game, kind, position);
    const std::optional<Integer> result = found ? evaluate(found->formula, found->values) : std::nullopt;
    if (result) return value_from(found->query, *result, kind);
  }
  return std::nullopt;
}

/// By the Sprague-Grundy theorem.
std::optional<Integer> FactOracle::value_of_sum(GameId game, ValueKind kind, const Values& heaps) {
  const auto width = static_cast<std::ptrdiff_t>(engines_.module().games[game].variables.size());
  Integer total;
  for (auto heap = heaps.begin(); heap != heaps.end(); heap += width) {
    const std::optional<Integer> part = value(game, ValueKind::Grundy, Values(heap, heap + width));
    if (!part) return std::nullopt;
    total = bit_xor(total, *part);
  }
  return value_from(Op::Grundy, total, kind);
}

std::optional<Integer> FactOracle::value(GameId game, ValueKind kind, const Values& position) {
  const Game& rules = engines_.module().games[game];
  const bool is_sum = position.size() != rules.variables.size();
  if (!is_sum && !engines_.needs_lists({Declaration::Kind::Game, game})) {
    const auto read_digits = [&] { return engines_.decider().value(game, kind, position, budget_); };
    if (std::optional<Integer> known = within_limits(read_digits).value.value_or(std::nullopt)) return known;
  }
  if (std::optional<Integer> known = value_by_formula(game, kind, position)) return known;
  return is_sum && !rules.is_misere ? value_of_sum(game, kind, position) : std::nullopt;
}

}  // namespace gameproof::checker
