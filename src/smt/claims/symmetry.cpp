// An exchange of coordinates that maps positions to positions and moves to moves keeps every value of the game, if it
// keeps the outcomes of the endings and the scores of the moves too. With endless play that is by induction on the
// remoteness, not because the equations have one solution.
#include "smt/claims/symmetry.hpp"

#include <algorithm>

#include "smt/instantiation/exchanges.hpp"
#include "smt/instantiation/spelling.hpp"
#include "smt/theory/outcomes.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_coordinates = 6;
constexpr std::size_t symmetry_level = 1;

Terms exchanged(Terms position, std::size_t i, std::size_t j) {
  std::swap(position[i], position[j]);
  return position;
}

/// Whether the statement seems to speak only of positions whose coordinate i is at most their coordinate j.
bool is_ordered(const Universal& universal, Term pattern, std::size_t i, std::size_t j) {
  const Term gap = pattern[j] - pattern[i];
  const Linear form = linear(gap);
  const bool is_free_gap = form.parts.size() == 1 && form.parts[0].first->kind == Kind::Variable &&
                           form.parts[0].second == 1 && (form.constant == 0 || form.constant == 1);
  if (is_free_gap && !is_number(pattern[i])) return true;
  const Term least = pattern[i];
  if (least->kind == Kind::Choice && least == minimum(least[1], least[2]))
    return pattern[j] == maximum(least[1], least[2]);
  const auto is_ordering = [&](Term guard) { return guard == ge(gap, 0) || guard == ge(gap, 1); };
  const auto orders = [&](Term escape) { return std::ranges::any_of(conjuncts(!escape), is_ordering); };
  return std::ranges::any_of(disjuncts(universal.statement), orders);
}

/// Whether the statement speaks of a length or score both at a position and at its image.
bool mentions_image(const Universal& universal, Term pattern, std::size_t i, std::size_t j) {
  if (!is_optimum_call(pattern) || pattern[i] == pattern[j]) return false;
  const Terms image = exchanged(pattern->args, i, j);
  const auto is_image = [&](Term other) { return other->function == pattern->function && other->args == image; };
  return std::ranges::any_of(universal.patterns, is_image);
}

/// Whether the hints exchange the claim's variables that stand at these coordinates.
bool is_exchanged_by(const Hints* hints, const Universal& claim, Term pattern, std::size_t i, std::size_t j) {
  return std::ranges::any_of(exchanges_in(hints), [&](const auto& exchange) {
    return pattern[i] == claim.variables[exchange.first] && pattern[j] == claim.variables[exchange.second];
  });
}

std::optional<ProofStep> prove_exchange(Workspace& workspace, GameId id, std::size_t i, std::size_t j) {
  Theory& theory = workspace.theory;
  const Game& game = theory.module().games[id];
  const Terms position = theory.constants(game.variables);
  const Terms image = exchanged(position, i, j);
  Terms constants = position;
  Terms failures = {!theory.admits(game, image)};
  for (const Outcome outcome : {Outcome::Loss, Outcome::Win, Outcome::Draw}) {
    failures.push_back(meets_ending_named(theory, id, position, outcome) &&
                       !meets_ending_named(theory, id, image, outcome));
  }
  for (const Step& step : theory.steps(id, position)) {
    const Terms unknowns = fresh_constants(step.variables);
    constants.insert(constants.end(), unknowns.begin(), unknowns.end());
    const Terms target = exchanged(substitute(step.parts[0], step.variables, unknowns), i, j);
    const Term score = substitute(step.score, step.variables, unknowns);
    const Term has_image = theory.legal(id, image, {target}, has_scores(game) ? std::optional(score) : std::nullopt);
    failures.push_back(substitute(step.is_legal, step.variables, unknowns) && !has_image);
  }
  const std::string name = "symmetry in `" + game.variables[i].name + "` and `" + game.variables[j].name + '`';
  InstantiationLoop loop(workspace, {name, constants, theory.admits(game, position) && theory.store().any(failures)});
  if (loop.run(symmetry_level) != Conclusion::Impossible) return std::nullopt;
  return complete(workspace, {.subject = game_declaration(id),
                              .property = Property::IsSymmetric,
                              .refutation = loop.refutation(),
                              .exchange = {i, j}});
}

}  // namespace

Symmetries find_symmetries(Workspace& workspace, const std::vector<Universal>& facts, const Universal& claim) {
  std::map<GameId, std::set<std::pair<std::size_t, std::size_t>>> wanted;
  for (const Universal& universal : mapped(concatenated(facts, {claim}), without_equations)) {
    for (const Term pattern : universal.patterns) {
      if (!is_game_call(pattern) || pattern->function.heaps > 1) continue;
      const std::size_t count = pattern->args.size();
      // Leaving the givens in place also keeps out the games that split heaps, which have one other coordinate.
      const std::size_t first =
          count - coordinates_of(workspace.theory.module(), declaration_of(pattern->function), pattern->args).size();
      for (std::size_t i = first; i < count && count - first <= most_coordinates; ++i) {
        for (std::size_t j = first; j < count; ++j) {
          const bool helps =
              i != j && (is_ordered(universal, pattern, i, j) || (i < j && mentions_image(universal, pattern, i, j)));
          if (helps || is_exchanged_by(workspace.hints, claim, pattern, i, j))
            wanted[pattern->function.index].emplace(i, j);
        }
      }
    }
  }
  Symmetries found;
  for (const auto& [game, pairs] : wanted) {
    Exchanges proved;
    for (const auto& [i, j] : pairs) {
      if (std::ranges::count(proved, std::pair(j, i)) > 0) continue;
      std::optional<ProofStep> step = prove_exchange(workspace, game, i, j);
      if (!step) continue;
      found.steps[game].push_back(std::move(*step));
      proved.emplace_back(i, j);
    }
    for (std::size_t pass = 0; pass < proved.size(); ++pass) {  // Bubble sort.
      found.exchanges[game] = concatenated(found.exchanges[game], proved);
    }
  }
  return found;
}

}  // namespace gameproof::smt
