#include "checker/discover_claim.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "discovery/lists/folds.hpp"
#include "discovery/syntax.hpp"
#include "language/printer.hpp"

namespace gameproof::checker {
namespace {

using discovery::Question;

constexpr std::size_t longest_plain_formula = 60;
constexpr std::size_t longest_condition_to_repeat = 12;

template <typename Declarations>
std::string unused_name(const Declarations& declarations, const std::string& stem) {
  std::string name = stem;
  for (int n = 2; std::ranges::find(declarations, name, &Head::name) != declarations.end(); ++n) {
    name = fmt::format("{}_{}", stem, n);
  }
  return name;
}

Op query_for(ValueKind kind) { return kind == ValueKind::Outcome ? Op::Lose : Op::Grundy; }

/// The conjuncts at the start of a game's `where` that speak only of its givens.
std::size_t count_conditions_on_givens(const Game& game, const Exprs& conditions) {
  const auto is_coordinate = [&](const Expr& node) {
    return node.op == Op::Variable && node.index >= game.givens.size() && node.index < game.variables.size();
  };
  if (game.givens.empty()) return 0;
  return std::ranges::find_if(conditions, [&](const ExprPtr& part) { return contains(*part, is_coordinate); }) -
         conditions.begin();
}

/// A short `where` is repeated, and a long one becomes `position(...)`.
ExprPtr condition_for_positions(const Game& game, GameId id) {
  if (discovery::size_of(*game.where) <= longest_condition_to_repeat) return game.where;
  Exprs conditions = conjuncts(game.where);
  const std::size_t on_givens = count_conditions_on_givens(game, conditions);
  if (on_givens == conditions.size()) return game.where;
  conditions.resize(on_givens);
  conditions.push_back(make_game_query(Op::Position, id, {make(Op::Tuple, make_variables(game.variables))}));
  return make(Op::And, std::move(conditions));
}

}  // namespace

Question position_question(const Module& module, GameId game, ValueKind kind) {
  const Game& rules = module.games[game];
  return {{.name = unused_name(module.claims, kind == ValueKind::Outcome ? "losing_positions" : "grundy_values"),
           .variables = rules.variables,
           .where = condition_for_positions(rules, game),
           .givens = rules.givens},
          kind,
          make_game_query(query_for(kind), game, {make(Op::Tuple, make_variables(rules.variables))})};
}

Question heaps_question(const Module& module, GameId game, ValueKind kind) {
  const Game& rules = module.games[game];
  std::vector<Variable> variables = rules.variables;
  variables.back().name = unused_definition_name(module, "h");
  variables.back().is_list = true;
  const std::size_t scope = variables.size();
  const Exprs references = make_variables(variables);

  Exprs conditions = conjuncts(condition_for_positions(rules, game));
  const auto on_givens = static_cast<std::ptrdiff_t>(count_conditions_on_givens(rules, conditions));
  if (on_givens < std::ssize(conditions)) {
    Exprs one_heap = references;
    one_heap.back() = make_variable(scope, discovery::fresh_name(variables, "x"));
    const ExprPtr is_heap =
        substitute(make(Op::And, {conditions.begin() + on_givens, conditions.end()}), one_heap, scope + 1);
    conditions.resize(on_givens);
    conditions.push_back(
        make_fold(Op::ForallIn, scope, one_heap.back()->name, references.back(), make_truth(true), is_heap));
  }
  return {{.name = unused_name(module.claims, kind == ValueKind::Outcome ? "losing_heaps" : "values_of_heaps"),
           .variables = variables,
           .where = make(Op::And, std::move(conditions)),
           .givens = rules.givens},
          kind,
          make_game_query(query_for(kind), game, {make(Op::HeapList, references)})};
}

ClaimId state(Module& module, const Question& question, const ExprPtr& guess) {
  const Op relation = question.kind == ValueKind::Outcome ? Op::Iff : Op::Equal;
  return module.add(
      Claim{static_cast<const Head&>(question), ClaimKind::Theorem, make(relation, {question.query, guess})});
}

std::string unused_definition_name(const Module& module, const std::string& stem) {
  return unused_name(module.definitions, stem);
}

bool is_long_guess(const Expr& guess) { return discovery::size_of(guess) > longest_plain_formula; }

std::string name_in_trace(Engines& engines, const Expr& guess) {
  const Run* run = engines.options().run;
  const bool is_traced = run != nullptr && run->trace() != nullptr;
  return !is_traced || is_long_guess(guess) ? "a long guess" : "guess " + language::print(engines.module(), guess);
}

CheckedClaim accept_guess(Engines& engines, ClaimCheck& check, Budget& closing, Budget& budget) {
  check.run(stage::guess_cross_check, closing);
  engines.add_fact(check.id(), budget);
  return check.verdict(budget);
}

std::optional<CheckedClaim> keep_as_conjecture(Engines& engines, ClaimCheck& check, Budget& closing, Budget& budget) {
  check.run(stage::guess_range, closing);
  if (check.evidence().counterexample() || !check.evidence().sweep().checked_up_to) return std::nullopt;
  CheckedClaim result = check.verdict(budget);
  if (result.finding.verdict == Verdict::Proved) {
    engines.add_fact(result.id, budget);
  } else {
    engines.module().claims[result.id].kind = ClaimKind::Conjecture;
  }
  return result;
}

}  // namespace gameproof::checker
