// The checker's plan gives the sets and the ranks. The steps are built anew, in the shape that the lemmas unfold to.
// What each lemma gives becomes a fact, and the claim follows from those facts.
#include "lean/reductions/ranks.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "endless/plan.hpp"
#include "lean/deduction/hypotheses.hpp"
#include "lean/deduction/nested_moves.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/rules/measures.hpp"
#include "lean/syntax/declaration_printer.hpp"

namespace gameproof::lean {
namespace {

using endless::LookAhead;

/// That a position, among so many variables, is a member.
using PositionSet = std::function<ExprPtr(const Exprs& position, std::size_t scope)>;

ExprPtr denied(const ExprPtr& formula) { return make(Op::Not, {formula}); }

PositionSet set_of(const ExprPtr& formula) {
  return [formula](const Exprs& position, std::size_t scope) { return substitute(formula, position, scope); };
}

/// Where an outcome is not ruled out.
ExprPtr may_occur(const endless::AvoidedSet& avoided) { return denied(make(Op::Or, {avoided.claimed, avoided.known})); }

std::string flag_of(Outcome outcome) { return outcome == Outcome::Win ? "true" : "false"; }

class RankWriter {
 public:
  RankWriter(Development& development, const endless::Plan& plan, std::vector<ClaimId> facts)
      : development_(development), plan_(plan), facts_(std::move(facts)) {}

  std::string run(const Claim& claim) {
    for (const endless::ForcedSet& forced : plan_.forced) add_forced(forced);
    if (plan_.wins.look_ahead != LookAhead::None || plan_.losses.look_ahead != LookAhead::None) add_avoided();
    return development_.prove(step_claim(claim.name, claim.variables, claim.where, claim.body), facts_);
  }

 private:
  bool is_normal() const { return !game_.is_misere && !has_named_endings(game_); }
  ExprPtr question(Op op) const { return make_game_query(op, plan_.game, {make(Op::Tuple, here_)}); }

  /// That a player who is stuck has this outcome.
  ExprPtr ends_in(Outcome outcome) const {
    ExprPtr holds = make_truth(outcome_without_move(game_) == outcome);
    for (std::size_t i = has_named_endings(game_) ? game_.endings.size() : 0; i-- > 0;) {
      const Ending& ending = game_.endings[i];
      holds = make(Op::If, {ending.condition, make_truth(outcome_at(game_, ending) == outcome), holds});
    }
    return holds;
  }

  std::string endings_proof() const {
    const std::string unnamed = game_.is_misere ? "Game.Names.misere_play" : "Game.Names.normal_play";
    std::string proof = unnamed;
    for (std::size_t i = has_named_endings(game_) ? game_.endings.size() : 0; i-- > 0;) {
      const std::optional<Outcome> outcome = game_.endings[i].outcome;
      const char* name = outcome == Outcome::Win ? "win" : outcome == Outcome::Loss ? "loss" : "draw";
      proof = applied("Game.Names.branch", {outcome ? fmt::format("Game.Names.{}", name) : unnamed, proof});
    }
    return proof;
  }

  /// Lean's `Arena.forces`.
  ExprPtr forces(Outcome outcome, const PositionSet& targets, const Exprs& from, std::size_t scope) const {
    const auto leads = [&](const TargetCondition& condition) {
      return some_move_from(development_.module(), plan_.game, from, scope, condition);
    };
    const bool wins = outcome == Outcome::Win;
    ExprPtr by_moves = leads([&](const ExprPtr& target, std::size_t inner) {
      return wins ? targets(target->args, inner) : denied(targets(target->args, inner));
    });
    if (!wins) by_moves = denied(by_moves);
    if (is_normal()) return by_moves;
    const ExprPtr can_move = leads([](const ExprPtr& /*target*/, std::size_t /*scope*/) { return make_truth(true); });
    const ExprPtr ends_so = substitute(ends_in(outcome), from, scope);
    return wins ? make(Op::Or, {by_moves, make(Op::And, {ends_so, denied(can_move)})})
                : make(Op::And, {by_moves, make(Op::Or, {ends_so, can_move})});
  }

  std::string arena() {
    const auto add = [&] {
      const std::string opened = opened_moves(development_, plan_.game);
      const std::string value =
          is_normal() ? fmt::format("Game.Arena.normal {} fun _ => rfl", opened)
                      : fmt::format("Game.Arena.general {} {} {} fun _ => {}", opened, predicate(ends_in(Outcome::Win)),
                                    predicate(ends_in(Outcome::Loss)), endings_proof());
      return development_.add_definition(
          "arena",
          fmt::format("{} : {}.Arena", slot_binders(first_few(game_.variables, givens_.size())),
                      game_at(development_, plan_.game, slots_)),
          value, {"Gameproof.Ranks.Arena"});
    };
    return applied(development_.once(fmt::format("arena {}", plan_.game), add), givens_);
  }

  std::string predicate(const ExprPtr& formula) const {
    return fmt::format("(fun p : {} => {})", tuple_type(coordinates_of(game_)),
                       development_.term(formula, variables_at(game_, "p")));
  }

  Claim at_positions(const ExprPtr& premise, const ExprPtr& conclusion) const {
    return step_claim(game_.name, game_.variables, question(Op::Position), make(Op::Implies, {premise, conclusion}));
  }

  /// A proof of `∀ p, G.position p → premise → conclusion`.
  std::string show(const ExprPtr& premise, const ExprPtr& conclusion) {
    if (is_false(*premise)) return "(fun _ _ => False.elim)";
    const Claim claim = at_positions(premise, conclusion);
    Hypotheses known(development_, variables_at(game_, "p"), admits(game_, here_, here_.size()), "h");
    known.add(claim.where, "h");
    return fmt::format("(fun p h => {})", known.instance(development_.prove(claim, facts_), claim));
  }

  /// `proof` shows `∀ p, G.position p → premise → conclusion`.
  void add_fact(const ExprPtr& premise, const ExprPtr& conclusion, const std::string& proof, const char* library) {
    const std::vector<std::string> ranges(range_conditions(game_.variables, here_, here_.size()).size(), "_");
    facts_.push_back(development_.add_proved(
        at_positions(premise, conclusion),
        fmt::format("fun {} => {} {}", joined(concatenated(slots_, ranges), " "), proof, position_at(game_, slots_)),
        {library}));
  }

  /// Where the other player cannot stop the winner from reaching a known outcome, or a member of lower rank.
  PositionSet after_one_move(const endless::ForcedSet& forced) const {
    if (!forced.rank) return set_of(forced.known_opposite);
    const PositionSet after_two = [&forced](const Exprs& at, std::size_t scope) {
      const ExprPtr is_nearer =
          make(Op::And, {substitute(forced.members, at, scope), is_lower(*forced.rank, at, scope)});
      return make(Op::Or, {substitute(forced.known_same, at, scope), is_nearer});
    };
    return [this, &forced, after_two](const Exprs& at, std::size_t scope) {
      return make(Op::Or, {substitute(forced.known_opposite, at, scope),
                           forces(opposite(forced.outcome), after_two, at, scope)});
    };
  }

  void add_forced(const endless::ForcedSet& forced) {
    const Outcome outcome = forced.outcome;
    std::vector<std::string> arguments = {arena(),
                                          flag_of(outcome),
                                          predicate(forced.members),
                                          predicate(forced.known_same),
                                          predicate(forced.known_opposite),
                                          show(forced.known_same, question(query_of(outcome))),
                                          show(forced.known_opposite, question(query_of(opposite(outcome))))};
    if (forced.rank)
      arguments.push_back("(" + order_proof(development_, *forced.rank, game_.variables, givens_.size()) + " :)");
    arguments.push_back(show(make(Op::And, {forced.members, denied(forced.known_same)}),
                             forces(outcome, after_one_move(forced), here_, here_.size())));
    add_fact(forced.members, question(query_of(outcome)),
             applied(forced.rank ? "Game.Arena.forced_by_rank" : "Game.Arena.forced_at_once", arguments),
             "Gameproof.Ranks.Forcing");
  }

  std::string avoided_step(Outcome outcome, const endless::AvoidedSet& own, const endless::AvoidedSet& other) {
    const PositionSet after_one = [&](const Exprs& at, std::size_t scope) {
      ExprPtr may_be_opposite = substitute(may_occur(other), at, scope);
      if (own.look_ahead != LookAhead::TwoMoves) return may_be_opposite;
      return make(Op::And, {may_be_opposite, forces(opposite(outcome), set_of(may_occur(own)), at, scope)});
    };
    const bool is_known = own.look_ahead == LookAhead::None;
    const char* lemma = is_known ? "already" : own.look_ahead == LookAhead::OneMove ? "in_one" : "in_two";
    return applied(fmt::format("Game.Arena.avoided_{}", lemma),
                   {arena(), flag_of(outcome), predicate(own.claimed), predicate(own.known),
                    predicate(may_occur(other)), show(own.known, denied(question(query_of(outcome)))),
                    show(make(Op::And, {own.claimed, denied(own.known)}),
                         is_known ? make_truth(false) : denied(forces(outcome, after_one, here_, here_.size())))});
  }

  void add_avoided() {
    const std::string wins = avoided_step(Outcome::Win, plan_.wins, plan_.losses);
    const std::string losses = avoided_step(Outcome::Loss, plan_.losses, plan_.wins);
    const std::string both = development_.add_theorem(
        "avoided",
        fmt::format("{0} (p) : {1}.position p → ({1}.Win p → {2} p) ∧ ({1}.Lose p → {3} p)",
                    slot_binders(first_few(game_.variables, givens_.size())), game_at(development_, plan_.game, slots_),
                    predicate(may_occur(plan_.wins)), predicate(may_occur(plan_.losses))),
        fmt::format("Game.avoidance\n    {}\n    {} p", wins, losses), {"Gameproof.Ranks.Avoidance"});
    for (const Outcome outcome : {Outcome::Win, Outcome::Loss}) {
      const endless::AvoidedSet& avoided = outcome == Outcome::Win ? plan_.wins : plan_.losses;
      if (avoided.look_ahead == LookAhead::None) continue;
      const std::string proof = fmt::format("(fun p h claimed outcome => ({} p h).{} outcome (Or.inl claimed))",
                                            applied(both, givens_), outcome == Outcome::Win ? 1 : 2);
      add_fact(avoided.claimed, denied(question(query_of(outcome))), proof, "Gameproof.Ranks.Avoidance");
    }
  }

  Development& development_;
  const endless::Plan& plan_;
  std::vector<ClaimId> facts_;
  const Game& game_ = development_.module().games[plan_.game];
  Exprs here_ = make_variables(game_.variables);
  std::vector<std::string> slots_ = slot_names(here_.size());
  std::vector<std::string> givens_ = slot_names(game_.givens.size());
};

}  // namespace

std::optional<std::string> write_rank(Development& development, ClaimId claim, const Finding& finding) {
  const auto* proof = dynamic_cast<const endless::RankProof*>(finding.proof.get());
  if (proof == nullptr) return std::nullopt;
  return RankWriter(development, proof->plan(), finding.lemmas).run(development.module().claims[claim]);
}

}  // namespace gameproof::lean
