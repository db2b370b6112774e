// The equations of outcomes, as formulas in a candidate.
#include <fmt/core.h>

#include "core/vectors.hpp"
#include "lean/automata/solutions.hpp"
#include "lean/development/plain_games.hpp"

namespace gameproof::lean::machines {
namespace {

using enum GameDemand::Property;

/// That some move leads to a loser, or that there is none and the game is won.
ExprPtr can_win(const Subject& subject, const Property& loses) {
  const ExprPtr has_won = make(Op::And, {subject.is_stuck(), subject.ends_in(Outcome::Win)});
  return make(Op::Or, {subject.some_option(subject.width, loses), has_won});
}

/// The first arguments of `win_equation` and `loser_equation`.
std::string can_win_proof(const Subject& subject, const Property& loses) {
  return fmt::format("{} {} {}", subject.options_proof(loses), subject.moves_proof(),
                     subject.ending_proof(Outcome::Win));
}

}  // namespace

Solutions::Rule Solutions::outcome_rule(const Subject& subject, Op query) {
  const auto equivalent = [&](const ExprPtr& formula, const std::function<std::string()>& prove) {
    return add_rule(subject.width, nullptr, subject.query(query), formula, prove);
  };
  if (query == Op::Draw) {
    return equivalent(make(Op::And, {denied(subject.query(Op::Win)), denied(subject.query(Op::Lose))}),
                      [] { return "Iff.rfl"; });
  }
  const bool is_normal = !subject.game.is_misere && !has_named_endings(subject.game);
  if (is_normal && last_solved(subject.id, ValueKind::Grundy) != nullptr) {
    const bool is_win = query == Op::Win;
    return equivalent(make(is_win ? Op::NotEqual : Op::Equal, {subject.query(Op::Grundy), make_number(0)}), [&] {
      return fmt::format("(Game.Short.outcomes_by_grundy {} (fun _ => rfl) {}).{}", subject.is(Short), subject.position,
                         is_win ? 1 : 2);
    });
  }
  const Solved* solved = last_solved(subject.id, ValueKind::Outcome);
  if (solved == nullptr) return {};
  if (subject.game.allows_endless_play) throw NoProof("automata in Lean cannot solve a game with endless play");
  if (has_draws(subject.game)) return rule_with_draws(subject, *solved, query);
  if (query == Op::Lose) return losers_rule(subject, *solved);
  return equivalent(denied(subject.query(Op::Lose)), [&] {
    return applied("Automata.win_iff_not_lose", {subject.is_decisive(), subject.position});
  });
}

Solutions::Rule Solutions::losers_rule(const Subject& subject, const Solved& solved) {
  const Property loses = set_of(solved.candidate, solved.coordinates);
  const ExprPtr inside = subject.query(Op::Position);
  return add_rule(subject.width, inside, subject.query(Op::Lose), loses(subject.values), [&] {
    const std::string ends = subject.is(Ends);
    const ExprPtr equation = make(Op::Iff, {loses(subject.values), denied(can_win(subject, loses))});
    const std::string obeys = decide_inside(subject.width, inside, equation);
    return fmt::format(
        "Game.Ends.losers_unique {0} {1} {2}\n    (fun {3} inside => Automata.loser_equation {4} {5}) {3} inside", ends,
        subject.is_decisive(), subject.predicate(loses), subject.position, can_win_proof(subject, loses), obeys);
  });
}

Solutions::Rule Solutions::rule_with_draws(const Subject& subject, const Solved& solved, Op query) {
  const Property loses = set_of(solved.candidate, solved.coordinates);
  const Property draws = set_of(solved.drawing, solved.coordinates);
  const Property wins = [&](const Exprs& at) { return denied(make(Op::Or, {loses(at), draws(at)})); };
  const Property escapes = [&](const Exprs& at) { return denied(wins(at)); };
  const ExprPtr inside = subject.query(Op::Position);
  return add_rule(subject.width, inside, subject.query(query), (query == Op::Win ? wins : loses)(subject.values), [&] {
    const std::string ends = subject.is(Ends);
    const auto obeys = [&](const Property& side, const ExprPtr& formula) {
      return decide_inside(subject.width, inside, make(Op::Iff, {side(subject.values), formula}));
    };
    const std::string winners =
        applied("Automata.win_equation", {can_win_proof(subject, loses), obeys(wins, can_win(subject, loses))});
    const ExprPtr must_lose = make(Op::And, {denied(subject.some_option(subject.width, escapes)),
                                             make(Op::Implies, {subject.is_stuck(), subject.ends_in(Outcome::Loss)})});
    const std::string losers =
        applied("Automata.lose_equation", {subject.options_proof(escapes), subject.moves_proof(),
                                           subject.ending_proof(Outcome::Loss), obeys(loses, must_lose)});
    return fmt::format(
        "(Game.Ends.outcomes_unique {0} {1} {2}\n    (fun {3} inside => {4})\n"
        "    (fun {3} inside => {5}) {3} inside).{6}",
        ends, subject.predicate(wins), subject.predicate(loses), subject.position, winners, losers,
        query == Op::Win ? 1 : 2);
  });
}

Solutions::Rule Solutions::legal_rule(const Subject& subject) {
  const std::size_t givens = subject.game.givens.size();
  const std::size_t slots = 2 * subject.width - givens;
  Exprs target = first_few(subject.values, givens);
  for (std::size_t i = subject.width; i < slots; ++i) target.push_back(slot(i));
  const Property is_target = [&](const Exprs& at) {
    Exprs equations;
    for (std::size_t i = givens; i < at.size(); ++i) equations.push_back(make(Op::Equal, {at[i], target[i]}));
    return make(Op::And, std::move(equations));
  };
  const ExprPtr legal =
      make_game_query(Op::Legal, subject.id, {make(Op::Tuple, subject.values), make(Op::Tuple, target)});
  return add_rule(slots, nullptr, legal, subject.some_option(slots, is_target), [&] {
    const Texts names = slot_names(slots);
    const Texts others(names.begin() + std::ssize(subject.names), names.end());
    return fmt::format("Automata.move_iff {} fun _ => {}", subject.options_proof(is_target, others),
                       others.size() == 1 ? "Iff.rfl" : "by simp only [Prod.ext_iff]");
  });
}

}  // namespace gameproof::lean::machines
