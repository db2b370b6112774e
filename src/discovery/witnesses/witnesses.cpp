#include "discovery/witnesses/witnesses.hpp"

#include <algorithm>

#include "core/vectors.hpp"
#include "discovery/witnesses/algebra.hpp"
#include "discovery/witnesses/existentials.hpp"
#include "discovery/witnesses/seeds.hpp"

namespace gameproof::discovery {
namespace {

/// The prover writes out the moves whose parameters have this many values.
constexpr int most_listed_moves = 40;
constexpr std::size_t most_positions = 2;
constexpr std::size_t most_existentials = 3;
constexpr std::size_t points_for_facts = 100;

void collect_queries(const ExprPtr& formula, Exprs& found) {
  if (!formula->bound.empty()) return;
  const bool is_query = formula->op == Op::Win || formula->op == Op::Lose || formula->op == Op::Grundy;
  if (is_query && formula->args[0]->op == Op::Tuple) {
    const auto is_alike = [&](const ExprPtr& other) {
      return other->index == formula->index && same(*other->args[0], *formula->args[0]) &&
             (other->op == Op::Grundy) == (formula->op == Op::Grundy);
    };
    if (std::ranges::none_of(found, is_alike)) found.push_back(formula);
  }
  for (const ExprPtr& arg : formula->args) collect_queries(arg, found);
}

bool has_unlisted_moves(Subject& subject, GameId id) {
  const Game& game = subject.module.games[id];
  return std::ranges::any_of(game.moves, [&](const Move& move) {
    if (move.variables.empty()) return false;
    evaluator::Box box = evaluator::extend({}, 0, concatenated(game.variables, move.variables));
    if (!subject.evaluator.narrow(move.where, evaluator::Interval::point(1), box, subject.budget)) return false;
    Integer count = 1;
    for (std::size_t slot = game.variables.size(); slot < box.size(); ++slot) {
      if (!box[slot].is_finite()) return true;
      count *= box[slot].high.value - box[slot].low.value + 1;
    }
    return count > most_listed_moves;
  });
}

/// Whether earlier claims give the value, so that a proof need not look at the moves.
bool is_solved(Subject& subject, const Expr& query) {
  if (subject.facts == nullptr) return false;
  const ValueKind kind = query.op == Op::Grundy ? ValueKind::Grundy : ValueKind::Outcome;
  std::vector<Values> points = subject.spread_points();
  scramble(points);
  return std::ranges::all_of(first_few(std::move(points), points_for_facts), [&](const Values& point) {
    const std::optional<Values> position = subject.values(query.args[0]->args, point);
    return !position || subject.facts->value(query.index, kind, *position);
  });
}

Exprs positions_with_unlisted_moves(Subject& subject) {
  return filtered(positions_asked_about(subject),
                  [&](const ExprPtr& query) { return has_unlisted_moves(subject, query->index); });
}

}  // namespace

Hints GuessedHints::hints(ClaimId claim) const {
  Hints all = {.strategies = mapped(strategies, &GuessedStrategy::strategy), .witnesses = witnesses};
  for (const Exprs& exchange : flattened(mapped(strategies, &GuessedStrategy::exchanges))) {
    all.lemmas.push_back({claim, exchange});
  }
  return all;
}

bool GuessedHints::is_complete() const {
  return !empty() && std::ranges::all_of(strategies, &GuessedStrategy::is_complete);
}

Exprs positions_asked_about(const Subject& subject) {
  Exprs found;
  collect_queries(subject.body, found);
  collect_queries(subject.where, found);
  return filtered(std::move(found), [&](const ExprPtr& query) {
    const auto is_plain = [&](const ExprPtr& coordinate) { return is_plain_term(*coordinate, subject.scope()); };
    return !is_constant(*query) && std::ranges::all_of(query->args[0]->args, is_plain);
  });
}

bool may_need_witnesses(Subject& subject) {
  if (subject.scope() == 0) return false;
  return !positions_with_unlisted_moves(subject).empty() || !unbounded_existentials(subject).empty();
}

bool is_nonlinear(const Module& module, const Claim& claim) {
  Exprs roots = {claim.where, claim.body};
  for (const Declaration used : dependencies(module, roots)) {
    roots = concatenated(std::move(roots), expressions(module, used));
  }
  return std::ranges::any_of(roots, [](const ExprPtr& root) { return contains(*root, is_nonlinear_node); });
}

GuessedHints guess_hints(Subject& subject, const std::vector<ClaimId>& lemmas) {
  GuessedHints guessed;
  within_limits([&] {
    Grammar grammar = grammar_of_claim(subject);
    for (const Existential& existential : first_few(unbounded_existentials(subject), most_existentials)) {
      guessed.witnesses = concatenated(guessed.witnesses, guess_terms(subject, existential, lemmas, grammar));
    }
    for (const ExprPtr& query : first_few(positions_with_unlisted_moves(subject), most_positions)) {
      if (is_solved(subject, *query)) continue;
      std::optional<GuessedStrategy> strategy = guess_strategy(subject, *query, grammar);
      if (strategy) guessed.strategies.push_back(std::move(*strategy));
    }
  });
  return guessed;
}

}  // namespace gameproof::discovery
