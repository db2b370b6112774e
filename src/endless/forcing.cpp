#include "endless/forcing.hpp"

#include <algorithm>

#include "core/connectives.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "endless/rank.hpp"
#include "lists/games/well_formed.hpp"

namespace gameproof::endless {
namespace {

using lists::Inference;

constexpr std::size_t most_guesses = 16;

class ForcingProof {
 public:
  ForcingProof(const Arena& arena, Outcome outcome, const ExprPtr& members, const Statement& known)
      : arena_(arena),
        session_(arena.session()),
        outcome_(outcome),
        members_(members),
        known_(known),
        open_(all_of({members, negation(known.requires_outcome(outcome))})) {}

  Forcing run() {
    try {
      return in_one_move();
    } catch (const NoProof&) {
      return by_hint_or_guess();
    }
  }

 private:
  Forcing in_one_move() const {
    const PositionSet targets = arena_.set_of(known_.requires_outcome(opposite(outcome_)));
    const char* text = outcome_ == Outcome::Win
                           ? "The mover wins where {}: play has ended so, or some move leads to a loser."
                           : "The mover loses where {}: every move there leads to a winner.";
    return {
        lists::under(session_.line(Inference::Forcing, text, members_), arena_.show_forced(outcome_, targets, open_))};
  }

  Forcing by_hint_or_guess() const {
    const auto at_position = [&](const ExprPtr& term) { return arena_.terms().open(term, arena_.position()); };
    if (arena_.game().decreases.empty()) return by_guess();
    try {
      return by_rank(mapped(arena_.game().decreases, at_position));
    } catch (const NoProof&) {
      return by_guess();
    } catch (const RuleFault&) {  // The rules are well-formed, so the fault is the hint's, such as an endless `count`.
      return by_guess();
    }
  }

  /// Each position at which a rank fails is a further demand on the next.
  Forcing by_guess() const {
    Demands demands(arena_, outcome_, members_, known_);
    for (std::size_t guesses = 1;; ++guesses) {
      const std::optional<Exprs> rank = fit_rank(arena_, demands, members_);
      if (!rank) throw without_rank(demands.positions().back());
      try {
        return by_rank(*rank);
      } catch (const FalseStep& failure) {
        if (guesses == most_guesses || !demands.add(failure)) throw;
      }
    }
  }

  FalseStep without_rank(const Values& position) const {
    return {
        "no rank was found that falls as the winner plays, so the loser may be able to play for ever (if not, give "
        "one with `decreases`)",
        position};
  }

  Forcing by_rank(const Exprs& rank) const {
    const PositionSet is_member = arena_.set_of(members_);
    const PositionSet has_outcome = arena_.set_of(known_.requires_outcome(outcome_));
    const PositionSet has_opposite = arena_.set_of(known_.requires_outcome(opposite(outcome_)));
    const PositionSet after_two_moves = [&](const Exprs& position) {
      const Exprs after = mapped(rank, [&](const ExprPtr& term) { return arena_.set_of(term)(position); });
      return any_of(
          {has_outcome(position), all_of({is_member(position), lists::is_lower(arena_.terms(), after, rank)})});
    };
    const PositionSet after_one_move = [&](const Exprs& position) {
      return any_of({has_opposite(position), arena_.forces(opposite(outcome_), after_two_moves, position)});
    };
    return {lists::under(heading(rank), arena_.show_forced(outcome_, after_one_move, open_)), rank};
  }

  lists::ProofStep heading(const Exprs& rank) const {
    std::string text = outcome_ == Outcome::Win
                           ? "The mover wins where {}: there is a move after which every reply leads to a known winner"
                           : "The mover loses where {}: every move has an answer that leads to a known loser";
    if (!rank.empty()) {
      const auto quoted = [&](const ExprPtr& term) { return session_.quoted(term); };
      text += ", or back into this set with a lower rank " + joined(mapped(rank, quoted), ", then ");
    }
    return session_.line(Inference::Forcing, text + ".", members_);
  }

  const Arena& arena_;
  lists::Session& session_;
  Outcome outcome_;
  ExprPtr members_;
  const Statement& known_;
  ExprPtr open_;  // The members that are not known yet.
};

}  // namespace

Forcing show_outcome(const Arena& arena, Outcome outcome, const ExprPtr& members, const Statement& known) {
  return ForcingProof(arena, outcome, members, known).run();
}

}  // namespace gameproof::endless
