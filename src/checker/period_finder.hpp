// Which periods are sought when, and what is known of them so far.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "checker/engines.hpp"
#include "periods/consequences.hpp"

namespace gameproof::checker {

/// When a period is sought.
enum class Occasion : std::uint8_t {
  Early,     // Before the other methods: in an octal game or the like, if it splits heaps or its period is long.
  IfLikely,  // In any such game.
  Last,      // In any game that the rule may speak of.
};

class PeriodFinder {
 public:
  explicit PeriodFinder(Engines& engines) : engines_(engines) {}

  /// The proved period that tells these values, or null. A search that failed is taken up again only with more work.
  const periods::Periodicity* seek(GameId game, ValueKind kind, Occasion occasion, Budget& budget);
  /// The search for it, if one was begun; otherwise null.
  const periods::Search* search_for(GameId game, ValueKind kind) const;
  /// Whether the periods of the claim's games are known or to be sought, and would settle it.
  bool may_decide(ClaimId claim, Occasion occasion, Budget& budget);
  /// Requires may_decide(). Unknown may have no reason.
  Finding decide(ClaimId claim, Occasion occasion, Budget& budget);

  periods::KnownValues& known() { return known_; }

 private:
  using Subject = std::pair<GameId, ValueKind>;

  Subject subject_for(GameId game, ValueKind kind) const;
  bool is_due(Subject subject, Occasion occasion, Budget& budget);

  Engines& engines_;
  std::map<Subject, periods::Search> searches_;
  periods::KnownValues known_;
};

}  // namespace gameproof::checker
