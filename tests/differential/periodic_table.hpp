// The values of a game of one heap n, read off the naive interpreter's table, as formulas in n and the player p.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "differential/naive.hpp"

namespace gameproof::differential {

/// From `start` on, a period adds a constant to each value.
class PeriodicTable {
 public:
  /// Of the module's first game. The period is a multiple of `unit`, and starts at `from` or later.
  /// Empty if there is none, or the naive interpreter gives up.
  static std::optional<PeriodicTable> read_off(Naive& naive, const Game& game, ValueKind kind, int unit, int from);

  int start() const { return start_; }
  int period() const { return period_; }
  int players() const { return static_cast<int>(rows_.size()); }
  /// Requires n <= largest_tabled.
  const Integer& at(int player, int n) const { return rows_[player][n]; }
  /// Whether a period adds the same to the first player's lead, or to any other value, everywhere. Adding that to the
  /// values of all options changes no choice, so the pattern of a game that descends then holds for ever.
  bool rises_evenly() const;

  std::string term() const;
  /// What a period adds.
  std::string gain() const;
  std::string formula_for(const Integer& value) const;

 private:
  bool find_start(int from);
  Integer gain_at(int player, int n) const { return at(player, n + period_) - at(player, n); }
  /// The first n with this remainder in the periodic part.
  int first_with(int residue) const { return start_ + (residue + period_ - start_ % period_) % period_; }
  /// A term that has, for each player, the text `early(player, n)` before the start and `late(player, residue)` after.
  using Cell = std::function<std::string(int, int)>;
  std::string by_cases(const Cell& early, const Cell& late) const;

  ValueKind kind_ = ValueKind::Outcome;
  std::vector<Values> rows_;  // By player.
  int start_ = 0;
  int period_ = 1;
};

}  // namespace gameproof::differential
