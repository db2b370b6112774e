#include "checker/discover_claim.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/vectors.hpp"
#include "discovery/lists/folds.hpp"
#include "discovery/syntax.hpp"
#include "language/players.hpp"
#include "language/printer.hpp"

namespace gameproof::checker {
namespace {

using discovery::Answer;
using discovery::Question;

/// The guessers treat any term as they treat a score: an integer of either sign.
constexpr ValueKind any_integer = ValueKind::Score;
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

Op query_for(ValueKind kind) { return kind == ValueKind::Outcome ? Op::Lose : facts_of(kind).query; }

const char* theorem_name(const Game& game, ValueKind kind) {
  switch (kind) {
    case ValueKind::Outcome: return has_draws(game) ? "outcomes" : "losing_positions";
    case ValueKind::Grundy: return "grundy_values";
    case ValueKind::Shortest: return "shortest_plays";
    case ValueKind::Longest: return "longest_plays";
    case ValueKind::Remoteness: return "remotenesses";
    case ValueKind::Score: return "scores";
  }
  return "";
}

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

/// Lowering's `mover <= 1` becomes `mover in {left, right}`.
ExprPtr with_players_listed(const Module& module, const Game& game, const ExprPtr& where) {
  if (game.players.empty()) return where;
  const ExprPtr mover = make_variables(game.variables)[mover_slot(game)];
  const ExprPtr is_at_most_one = make(Op::LessEqual, {mover, make_number(1)});
  const ExprPtr is_player =
      make(Op::InSet, {mover, language::make_player(module, game, 0), language::make_player(module, game, 1)});
  return all_of(
      mapped(conjuncts(where), [&](const ExprPtr& part) { return same(*part, *is_at_most_one) ? is_player : part; }));
}

}  // namespace

Question position_question(const Module& module, GameId game, ValueKind kind) {
  const Game& rules = module.games[game];
  return {{.name = unused_name(module.claims, theorem_name(rules, kind)),
           .variables = rules.variables,
           .where = with_players_listed(module, rules, condition_for_positions(rules, game)),
           .givens = rules.givens},
          kind,
          make_game_query(query_for(kind), game, {make(Op::Tuple, make_variables(rules.variables))}),
          game};
}

Question term_question(const Module& module, GameId game, const ExprPtr& term) {
  const ValueKind kind = value_asked_by(term->op).value_or(any_integer);
  if (Question plain = position_question(module, game, kind); same(*plain.query, *term)) return plain;
  Question question = position_question(module, game, any_integer);
  question.name = unused_name(module.claims, "values");
  question.query = term;
  question.is_term = true;
  return question;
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
          make_game_query(query_for(kind), game, {make(Op::HeapList, references)}),
          game};
}

ExprPtr ask_at_position(Op query, const Question& question) {
  return make_game_query(query, question.game, {make(Op::Tuple, make_variables(question.variables))});
}

ExprPtr with_players_named(const Module& module, GameId game, const ExprPtr& guess) {
  const Game& rules = module.games[game];
  if (!guess || rules.players.empty() || guess->args.empty()) return guess;
  const Exprs& sides = guess->args;
  const bool is_equation = guess->op == Op::Equal || guess->op == Op::NotEqual;
  if (is_equation && is_slot(*sides[0], mover_slot(rules)) && sides[1]->op == Op::Number) {
    for (const std::size_t player : {0, 1}) {
      if (sides[1]->value != player) continue;
      const std::size_t named = guess->op == Op::Equal ? player : 1 - player;
      return make(Op::Equal, {sides[0], language::make_player(module, rules, named)});
    }
  }
  return with_arguments(*guess,
                        mapped(sides, [&](const ExprPtr& arg) { return with_players_named(module, game, arg); }));
}

ClaimId state(Module& module, const Question& question, const Answer& answer) {
  const auto named = [&](const ExprPtr& part) { return with_players_named(module, question.game, part); };
  const Op relation = question.kind == ValueKind::Outcome ? Op::Iff : Op::Equal;
  Claim claim{static_cast<const Head&>(question), ClaimKind::Theorem,
              make(relation, {question.query, named(answer.value)})};
  if (answer.winners) {
    const ExprPtr winners = make(Op::Iff, {ask_at_position(Op::Win, question), named(answer.winners)});
    claim.body = make(Op::And, {claim.body, winners});
  }
  if (!is_true(*answer.domain)) claim.where = all_of({claim.where, named(answer.domain)});
  return module.add(std::move(claim));
}

bool are_the_draws(Engines& engines, const Question& question, const ExprPtr& formula, Budget& budget) {
  const TraceStep step(budget, "the draws");
  const ExprPtr body = make(Op::Iff, {ask_at_position(Op::Draw, question), formula});
  ClaimCheck check(engines, engines.module().add(Claim{static_cast<const Head&>(question), ClaimKind::Lemma, body}));
  for (const Stage& stage : {stage::guess_quick_automata, stage::guess_quick_smt, stage::guess_cross_check}) {
    check.run(stage, budget);
  }
  return check.evidence().is_proved();
}

std::string unused_definition_name(const Module& module, const std::string& stem) {
  return unused_name(module.definitions, stem);
}

bool is_long_guess(const Answer& guess) { return discovery::size_of(guess) > longest_plain_formula; }

std::string name_in_trace(Engines& engines, const Expr& guess) {
  const Run* run = engines.options().run;
  const bool is_traced = run != nullptr && run->trace() != nullptr;
  const bool is_long = discovery::size_of(guess) > longest_plain_formula;
  return !is_traced || is_long ? "a long guess" : "guess " + language::print(engines.module(), guess);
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
