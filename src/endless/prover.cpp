// A claim rules out some outcomes at each position. Where it leaves only a win or only a loss, the forcing lemma shows
// that; the avoidance lemma shows the rest.
#include "endless/prover.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/limited.hpp"
#include "core/reach.hpp"
#include "core/vectors.hpp"
#include "endless/avoidance.hpp"
#include "endless/forcing.hpp"
#include "lists/summaries/refute.hpp"

namespace gameproof::endless {
namespace {

using lists::append;

class ClaimProof {
 public:
  ClaimProof(lists::Session& session, const Claim& claim, GameId game)
      : session_(session), arena_(session, game), claim_(claim), variables_(session.terms.fresh(claim.variables)) {}

  Finding run() {
    try {
      return prove();
    } catch (const FalseStep& failure) {
      return {.counterexample = values_at(failure.position), .reason = failure.what()};
    } catch (const NoProof& failure) {
      return {.reason = failure.what()};
    }
  }

 private:
  Finding prove() {
    const ExprPtr formula = session_.terms.open(make(Op::Implies, {claim_.where, claim_.body}), variables_);
    reading_ = read(arena_, lists::expand(session_.module, session_.terms, formula));
    if (!reading_.is_whole || reading_.subject.empty()) {
      throw NoProof("a rank serves only where each part of a claim asks about one position");
    }
    lists::ProofStep citation;
    known_ = known_outcomes(arena_, citation.lemmas);
    const Statement& claimed = reading_.statement;
    const ExprPtr is_unnamed =
        all_of({negation(claimed.excludes(Outcome::Win)), negation(claimed.excludes(Outcome::Loss))});
    argument_ = arena_.show(all_of({claimed.excludes(Outcome::Draw), is_unnamed}), known_.excludes(Outcome::Draw),
                            "at {} the claim rules out a draw, but does not say who wins");
    show_winners_and_losers();
    plan_.game = arena_.rules().id();
    plan_.losses = avoid(Outcome::Loss);
    plan_.wins = avoid(Outcome::Win);
    show_remainders();
    append(argument_, lists::show_defined(session_, formula, {}));
    argument_.push_back(citation);
    return {.verdict = Verdict::Proved,
            .method = Method::Rank,
            .lemmas = lists::lemmas_of(argument_),
            .proof = std::make_shared<RankProof>(lists::ListProof(argument_, rank_, Method::Rank), plan_)};
  }

  ExprPtr closed(const ExprPtr& term) const { return session_.terms.close(term, arena_.position()).expr; }

  AvoidedSet avoid(Outcome outcome) {
    const Avoidance avoidance = show_avoided(arena_, outcome, reading_.statement, known_);
    append(argument_, avoidance.argument);
    return {closed(avoidance.set.claimed), closed(avoidance.set.known), avoidance.set.look_ahead};
  }

  /// Either set may rest on the other.
  void show_winners_and_losers() {
    try {
      show_all(Outcome::Loss);
    } catch (const NoProof&) {
      const std::exception_ptr first_failure = std::current_exception();
      try {
        if (!show_all(Outcome::Win)) std::rethrow_exception(first_failure);
        show_all(Outcome::Loss);
      } catch (const NoProof&) {
        std::rethrow_exception(first_failure);
      }
      return;
    }
    show_all(Outcome::Win);
  }

  /// False if there was nothing new to show.
  bool show_all(Outcome outcome) {
    const ExprPtr members = reading_.statement.requires_outcome(outcome);
    if (arena_.show_empty(all_of({members, negation(known_.requires_outcome(outcome))}), argument_)) return false;
    const Forcing forcing = show_outcome(arena_, outcome, members, known_);
    append(argument_, forcing.argument);
    ForcedSet forced = {outcome, closed(members), closed(known_.requires_outcome(outcome)),
                        closed(known_.requires_outcome(opposite(outcome)))};
    if (forcing.rank) forced.rank = mapped(*forcing.rank, [&](const ExprPtr& term) { return closed(term); });
    if (rank_.empty()) rank_ = forced.rank.value_or(Exprs());
    plan_.forced.push_back(std::move(forced));
    known_.require(outcome, members);
    return true;
  }

  void show_remainders() {
    for (const ExprPtr& remainder : reading_.remainders) {
      const ExprPtr formula = session_.terms.simplify(lists::expand(session_.module, session_.terms, remainder));
      lists::Attempt attempt = session_.attempt(make_truth(true), formula);
      if (!attempt.proof) throw NoProof("it may fail, or be undefined, whatever the outcomes are");
      argument_.push_back(std::move(*attempt.proof));
    }
  }

  /// The values at which the claim asks about this position; none unless its coordinates tell them all.
  Values values_at(const Values& position) const {
    Values values;
    for (const ExprPtr& variable : variables_) {
      const auto is_variable = [&](const ExprPtr& coordinate) { return lists::alike(*coordinate, *variable); };
      const auto found = std::ranges::find_if(reading_.subject, is_variable);
      if (found == reading_.subject.end()) return {};
      values.push_back(position[static_cast<std::size_t>(found - reading_.subject.begin())]);
      if (values.back() < 0 && session_.terms.is_natural(*variable)) return {};
    }
    return values;
  }

  lists::Session& session_;
  Arena arena_;
  const Claim& claim_;
  Exprs variables_;
  Reading reading_;
  Statement known_;
  Argument argument_;
  Exprs rank_;  // The first that was needed.
  Plan plan_;
};

}  // namespace

std::optional<GameId> endless_game_of(const Module& module, const Claim& claim) {
  std::optional<GameId> last;
  for (const ExprPtr& root : terms_through_definitions(module, claim)) {
    for_each_node(*root, [&](const Expr& node) {
      if (outcome_asked_by(node.op) && module.games[node.index].allows_endless_play) {
        last = std::max(last.value_or(0), node.index);
      }
    });
  }
  return last;
}

Finding prove(lists::Workshop& workshop, ClaimId claim, Budget& budget) {
  lists::Session session(workshop, budget);
  const Claim& stated = workshop.module().claims[claim];
  const std::optional<GameId> game = endless_game_of(workshop.module(), stated);
  if (!game) throw InternalFault("a rank was sought for a claim about no endless play");
  Limited<Finding> outcome = within_limits([&] { return ClaimProof(session, stated, *game).run(); });
  if (outcome.stop) return {.reason = outcome.stop->what(), .limit = outcome.stop->limit()};
  return outcome.value.value_or(Finding());
}

}  // namespace gameproof::endless
