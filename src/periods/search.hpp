// Looks for the period of a game's values in ever longer tables, and has the rule prove it. Only the rule is trusted.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "periods/guy_smith.hpp"

namespace gameproof::periods {

/// All values of a game, and the proof that they repeat.
struct Periodicity {
  Sequence sequence;
  Window window;  // As it was proved. Its length is a multiple of the least.
  lists::Argument argument;
};

class Search {
 public:
  /// Requires a well-formed game, and is_in_scope().
  Search(const Module& module, GameId game, ValueKind kind);

  /// Whether moves seem to take a bounded amount and leave at most two heaps. Such games are conjectured to be
  /// periodic.
  bool seems_octal(evaluator::Evaluator& evaluator, Budget& budget);
  /// Goes on from where it stopped, until the work is spent or a period seems to end before `least_end`.
  void run(lists::Workshop& workshop, std::uint64_t least_end, Budget& budget);

  const std::optional<Periodicity>& result() const { return result_; }
  /// Why there is no result, and how far the search went.
  const std::string& reason() const { return reason_; }
  bool seemed_octal() const { return heaps_ <= 2 && take_; }
  /// Whether it stopped for lack of work or room, with no period in sight.
  bool has_seen_no_period() const { return has_seen_no_period_; }

 private:
  void explore(lists::Workshop& workshop, std::uint64_t least_end, Budget& budget);
  void measure_take(evaluator::Evaluator& evaluator, Budget& budget);
  bool extend(lists::Workshop& workshop, std::uint64_t size, Budget& budget);
  bool may_succeed(lists::Workshop& workshop, Budget& budget);
  Window window_for(Period period) const;
  bool attempt(lists::Workshop& workshop, const Window& window, Budget& budget);

  GameId id_;
  const Game& game_;
  ValueKind kind_;
  std::uint64_t heaps_;
  bool has_measured_take_ = false;
  std::optional<std::uint64_t> take_;  // The most that a move seems to take; empty if there seems to be no bound.
  std::uint64_t multiple_ = 1;         // These two are learnt from failed attempts.
  std::uint64_t least_threshold_ = 0;
  bool has_checked_rules_ = false;
  bool is_hopeless_ = false;
  bool has_seen_no_period_ = false;
  Work most_offered_ = 0;
  Work table_work_ = 0;  // Of the last table.
  std::vector<Value> values_;
  std::optional<Periodicity> result_;
  std::string reason_;
};

}  // namespace gameproof::periods
