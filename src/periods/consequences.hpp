// Claims that a finite check decides, once the values of their games are known to repeat.
#pragma once

#include <map>
#include <utility>

#include "periods/search.hpp"

namespace gameproof::periods {

/// The proved periods of a module's games, and the value of any heap by them.
class KnownValues final : public Oracle {
 public:
  /// It must outlive this.
  void add(GameId game, ValueKind kind, const Periodicity& proved) { known_.emplace(std::pair(game, kind), &proved); }
  /// Grundy values tell the outcomes too. Null if there is none.
  const Periodicity* find(GameId game, ValueKind kind) const;

  std::optional<Integer> value(GameId game, ValueKind kind, const Values& position) override;

 private:
  std::map<std::pair<GameId, ValueKind>, const Periodicity*> known_;
};

/// Whether periods of its games would let decide() settle the claim. Throws LimitReached.
bool would_follow(const Module& module, evaluator::Evaluator& evaluator, ClaimId claim, Budget& budget);

/// The value of a `count` or `sum` without free variables, if known periods give it. Throws LimitReached.
std::optional<Integer> total_of(const Module& module, evaluator::Evaluator& evaluator, const Expr& total,
                                KnownValues& known, Budget& budget);

/// Gives Proved, Refuted or Undefined with the smallest value, or Unknown. Throws LimitReached.
Finding decide(const Module& module, evaluator::Evaluator& evaluator, ClaimId claim, KnownValues& known,
               Budget& budget);

}  // namespace gameproof::periods
