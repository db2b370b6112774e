#include "checker/solutions.hpp"

#include <algorithm>
#include <set>

#include "checker/period_finder.hpp"
#include "checker/stages.hpp"
#include "core/list.hpp"
#include "core/reach.hpp"
#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

/// The most options of a position whose stated outcomes are looked up.
constexpr std::size_t most_options = 100;

/// The coordinates of a query's position, with the members of a list in its place.
Exprs parts_of(const Expr& query) {
  Exprs parts;
  for (const ExprPtr& coordinate : query.args[0]->args) {
    parts = concatenated(std::move(parts), coordinate->op == Op::List ? coordinate->args : Exprs{coordinate});
  }
  return parts;
}

bool is_constant(const ExprPtr& part) { return part->op == Op::Number || (part->op == Op::Call && part->args.empty()); }

/// Whether `query` asks about a position that is made of the claim's variables, all of them, and of constants.
bool asks_about_variables(const Expr& query, const Claim& claim) {
  if (!value_asked_by(query.op)) return false;
  std::set<std::size_t> slots;
  for (const ExprPtr& part : parts_of(query)) {
    if (part->op == Op::Variable) {
      slots.insert(part->index);
    } else if (!is_constant(part) || claim.variables.empty()) {
      return false;
    }
  }
  return slots.size() == claim.variables.size();
}

void collect_solutions(const Claim& claim, const Expr& part, const Exprs& guards, std::vector<StatedSolution>& found) {
  const auto add = [&](const Expr& query, const ExprPtr& formula) {
    const auto asks_again = [&](const Expr& node) { return value_asked_by(node.op) && node.index == query.index; };
    const auto is_circular = [&](const ExprPtr& term) { return contains(*term, asks_again); };
    if (!asks_about_variables(query, claim) || is_circular(formula) || std::ranges::any_of(guards, is_circular)) return;
    const bool is_partial = formula->op == Op::Truth || std::ranges::any_of(parts_of(query), is_constant);
    found.push_back({&query, formula, guards, is_partial});
  };
  if (part.op == Op::And) {
    for (const ExprPtr& conjunct : part.args) collect_solutions(claim, *conjunct, guards, found);
  } else if (part.op == Op::Implies) {
    collect_solutions(claim, *part.args[1], concatenated(guards, {part.args[0]}), found);
  } else if (part.op == Op::Iff || part.op == Op::Equal) {
    add(*part.args[0], part.args[1]);
    add(*part.args[1], part.args[0]);
  } else if (part.op == Op::Not) {
    add(*part.args[0], make_truth(false));
  } else {
    add(part, make_truth(true));
  }
}

/// Heaps in a row, each after the same givens, as a HeapList has them: the givens, and one list.
std::optional<Values> as_heap_list(const Values& heaps, std::size_t givens) {
  if (givens == 0) return Values{List(heaps).boxed()};
  if (heaps.empty()) return std::nullopt;
  Values members;
  for (std::size_t i = givens; i < heaps.size(); i += givens + 1) members.push_back(heaps[i]);
  return concatenated(first_few(heaps, givens), {List(std::move(members)).boxed()});
}

/// The values of the claim's variables that make `pattern` these coordinates. `evaluate` works out a constant.
template <typename Evaluate>
std::optional<Values> match(const Claim& claim, const Expr& pattern, const Values& coordinates,
                            const Evaluate& evaluate) {
  if (coordinates.size() != pattern.args.size()) return std::nullopt;
  std::vector<std::pair<ExprPtr, Integer>> bindings;
  for (std::size_t i = 0; i < coordinates.size(); ++i) {
    const ExprPtr& part = pattern.args[i];
    if (part->op != Op::List) {
      bindings.emplace_back(part, coordinates[i]);
      continue;
    }
    const List list = List::unboxed(coordinates[i]);
    if (list.length() != part->args.size()) return std::nullopt;
    for (std::size_t place = 0; place < list.length(); ++place) bindings.emplace_back(part->args[place], list[place]);
  }
  Values values(claim.variables.size());
  for (const auto& [part, value] : bindings) {
    if (part->op == Op::Variable) values[part->index] = value;
  }
  for (const auto& [part, value] : bindings) {
    const std::optional<Integer> wanted = part->op == Op::Variable ? values[part->index] : evaluate(part);
    if (wanted != value) return std::nullopt;  // As in `n & n`, or for the other player.
  }
  for (std::size_t slot = 0; slot < values.size(); ++slot) {
    if (values[slot].sign() < 0 && !claim.variables[slot].is_signed) return std::nullopt;
  }
  return values;
}

std::bitset<3> only(Outcome outcome) { return std::bitset<3>().set(value_of(outcome)); }

/// The outcomes of the positions at which `query` has this result.
std::bitset<3> outcomes_where(Op query, const Integer& result) {
  const std::optional<Outcome> asked = outcome_asked_by(query);
  if (!asked) return only(result == 0 ? Outcome::Loss : Outcome::Win);  // A Grundy value.
  return result == 0 ? ~only(*asked) : only(*asked);
}

std::optional<Integer> settled(std::bitset<3> possible) {
  for (const Outcome outcome : {Outcome::Loss, Outcome::Win, Outcome::Draw}) {
    if (possible == only(outcome)) return value_of(outcome);
  }
  return std::nullopt;
}

}  // namespace

bool StatedSolution::speaks_of(GameId game, ValueKind kind) const {
  if (query->index != game) return false;
  return value_asked_by(query->op) == kind || (kind == ValueKind::Outcome && query->op == Op::Grundy);
}

std::vector<StatedSolution> stated_solutions(const Claim& claim) {
  std::vector<StatedSolution> found;
  collect_solutions(claim, *claim.body, {}, found);
  return found;
}

std::vector<std::pair<GameId, ValueKind>> games_asked_about(const Module& module, const Claim& claim) {
  std::map<GameId, std::set<ValueKind>> asked;
  for (const ExprPtr& root : terms_through_definitions(module, claim)) {
    for_each_node(*root, [&](const Expr& node) {
      const std::optional<ValueKind> kind = value_asked_by(node.op);
      if (!kind) return;
      // The outcome of several heaps needs their Grundy values.
      const bool is_normal_sum = is_several_heaps(*node.args[0]) && !module.games[node.index].is_misere;
      asked[node.index].insert(is_normal_sum && kind == ValueKind::Outcome ? ValueKind::Grundy : *kind);
    });
  }
  std::vector<std::pair<GameId, ValueKind>> needed;
  for (auto& [game, kinds] : asked) {
    const bool needs_outcomes = kinds.erase(ValueKind::Outcome) > 0 || kinds.contains(ValueKind::Remoteness);
    if (kinds.erase(ValueKind::Grundy) > 0) {
      needed.emplace_back(game, ValueKind::Grundy);  // These give the outcomes too.
    } else if (needs_outcomes) {
      needed.emplace_back(game, ValueKind::Outcome);
    }
    for (const ValueKind kind : kinds) needed.emplace_back(game, kind);
  }
  return needed;
}

FactOracle::FactOracle(Engines& engines, Budget& budget) : engines_(engines), budget_(budget) {
  for (const ClaimId fact : engines.facts()) {
    const Claim& claim = engines.module().claims[fact];
    for (StatedSolution& solution : stated_solutions(claim)) solutions_.emplace_back(fact, std::move(solution));
  }
}

evaluator::Evaluator& FactOracle::evaluator() {
  return evaluator_ ? *evaluator_ : evaluator_.emplace(engines_.module());
}

std::optional<Integer> FactOracle::evaluate(const ExprPtr& expr, const Values& values) {
  if (is_true(*expr)) return 1;
  if (is_false(*expr)) return 0;
  constexpr Work member_work = 1000;
  Work work = work_for(stage::single_value, engines_.options());
  for (const Integer& value : values) work += value.is_list() ? member_work * List::unboxed(value).length() : 0;
  Budget share = budget_.share(work);
  return within_limits([&] { return evaluator().evaluate(expr, values, share); }).value.value_or(std::nullopt);
}

std::optional<FactOracle::Instance> FactOracle::instance_of(const Solution& solution, GameId game, ValueKind kind,
                                                            const Values& position) {
  const Claim& claim = engines_.module().claims[solution.first];
  const Expr& query = *solution.second.query;
  if (!solution.second.speaks_of(game, kind)) return std::nullopt;
  const Expr& pattern = *query.args[0];
  const std::optional<Values> coordinates =
      pattern.op == Op::HeapList ? as_heap_list(position, pattern.args.size() - 1) : position;
  const auto constant = [&](const ExprPtr& part) { return evaluate(part, {}); };
  std::optional<Values> values = coordinates ? match(claim, pattern, *coordinates, constant) : std::nullopt;
  if (!values) return std::nullopt;
  for (const ExprPtr& condition : concatenated({claim.where}, solution.second.guards)) {
    if (evaluate(condition, *values) != Integer(1)) return std::nullopt;
  }
  return Instance{solution.first, query.op, solution.second.formula, std::move(*values)};
}

std::optional<FactOracle::Instance> FactOracle::instance(GameId game, ValueKind kind, const Values& position) {
  for (const Solution& solution : solutions_) {
    if (std::optional<Instance> found = instance_of(solution, game, kind, position)) return found;
  }
  return std::nullopt;
}

bool FactOracle::has_formula(GameId game, ValueKind kind) const {
  return std::ranges::any_of(solutions_,
                             [&](const Solution& solution) { return solution.second.speaks_of(game, kind); });
}

FactOracle::Outcomes FactOracle::stated_outcomes(GameId game, const Values& position) {
  Outcomes possible = ~only(Outcome::Draw);
  if (has_draws(engines_.module().games[game])) possible.set();
  for (const Solution& solution : solutions_) {
    const std::optional<Instance> found = instance_of(solution, game, ValueKind::Outcome, position);
    const std::optional<Integer> result = found ? evaluate(found->formula, found->values) : std::nullopt;
    if (result) possible &= outcomes_where(found->query, *result);
    if (possible.count() == 1) break;
  }
  return possible;
}

/// By the game's equation, which the true outcomes obey even where play is endless. Requires a game without splitting.
FactOracle::Outcomes FactOracle::outcomes_by_options(GameId game, const Values& position) {
  const Game& rules = engines_.module().games[game];
  const auto list = [&] {
    Budget share = budget_.share(work_for(stage::single_value, engines_.options()));
    return std::pair(evaluator().ending(game, position, share),
                     evaluator().options(game, position, most_options, share));
  };
  const auto listed = within_limits(list).value;
  if (!listed) return Outcomes().set();
  const auto& [ending, options] = *listed;
  if (ending) return only(outcome_at(rules, rules.endings[*ending]));
  if (options.empty()) return only(outcome_without_move(rules));

  Outcomes possible = options.size() < most_options ? only(Outcome::Loss) : Outcomes().set();
  for (const Option& option : options) {
    const Outcomes there = stated_outcomes(game, option.parts[0]);
    if (there == only(Outcome::Loss)) return only(Outcome::Win);
    if (there[value_of(Outcome::Loss)]) possible |= only(Outcome::Win);
    if (there[value_of(Outcome::Draw)]) possible |= only(Outcome::Draw);
    if (!there[value_of(Outcome::Win)]) possible &= ~only(Outcome::Loss);
  }
  return possible;
}

std::optional<Integer> FactOracle::value_by_formula(GameId game, ValueKind kind, const Values& position) {
  if (kind == ValueKind::Outcome) return settled(stated_outcomes(game, position));
  for (const Solution& solution : solutions_) {
    const std::optional<Instance> found = instance_of(solution, game, kind, position);
    if (std::optional<Integer> result = found ? evaluate(found->formula, found->values) : std::nullopt) return result;
  }
  return std::nullopt;
}

/// Outcomes and Grundy values by the Sprague-Grundy theorem. Lengths add up, but remotenesses do not.
std::optional<Integer> FactOracle::value_of_sum(GameId game, ValueKind kind, const Values& heaps) {
  const Game& rules = engines_.module().games[game];
  const bool adds_up = kind == ValueKind::Shortest || kind == ValueKind::Longest;
  if (!adds_up && (is_optimum(kind) || rules.is_misere)) return std::nullopt;
  const auto width = static_cast<std::ptrdiff_t>(rules.variables.size());
  Integer total;
  for (auto heap = heaps.begin(); heap != heaps.end(); heap += width) {
    const std::optional<Integer> part = value(game, adds_up ? kind : ValueKind::Grundy, Values(heap, heap + width));
    if (!part) return std::nullopt;
    total = adds_up ? total + *part : bit_xor(total, *part);
  }
  return kind == ValueKind::Outcome ? settled(outcomes_where(Op::Grundy, total)) : total;
}

std::optional<Integer> FactOracle::value(GameId game, ValueKind kind, const Values& position) {
  const Game& rules = engines_.module().games[game];
  const bool is_sum = position.size() != rules.variables.size();
  if (std::optional<Integer> known = engines_.periods().known().value(game, kind, position)) return known;
  if (!is_sum && !engines_.needs_lists({Declaration::Kind::Game, game})) {
    const auto read_digits = [&] { return engines_.decider().value(game, kind, position, budget_); };
    if (std::optional<Integer> known = within_limits(read_digits).value.value_or(std::nullopt)) return known;
  }
  if (std::optional<Integer> known = value_by_formula(game, kind, position)) return known;
  if (is_sum) return value_of_sum(game, kind, position);
  if (kind == ValueKind::Remoteness && has_draws(rules) && outcome(game, position) == Outcome::Draw) {
    return no_remoteness;
  }
  if (kind != ValueKind::Outcome || admits_sums(rules) || !has_formula(game, kind)) return std::nullopt;
  return settled(stated_outcomes(game, position) & outcomes_by_options(game, position));
}

}  // namespace gameproof::checker
