// The recurrences of the lengths of play and of the score, on integers of any size.
//
// A remoteness cannot be worked out without the outcome, so the two go together as a *standing*: twice the remoteness,
// plus 1 for a win. That of a draw is no_remoteness.
#pragma once

#include <optional>

#include "core/integer.hpp"
#include "core/value_kind.hpp"

namespace gameproof::evaluator {

constexpr int standing_at_end(Outcome outcome) { return outcome == Outcome::Draw ? no_remoteness : value_of(outcome); }

inline Outcome outcome_of_standing(const Integer& standing) {
  if (standing.sign() < 0) return Outcome::Draw;
  return standing.bit(0) ? Outcome::Win : Outcome::Loss;
}

inline Integer remoteness_of_standing(const Integer& standing) { return floor_divide(standing, 2); }

/// The best that a position's options offer. Here a remoteness is a standing.
class Optimum {
 public:
  explicit Optimum(ValueKind kind) : kind_(kind) {}

  /// The value that a position would have if this were its only option.
  static Integer through(ValueKind kind, const Integer& option, const Integer& gain) {
    if (kind == ValueKind::Score) return gain - option;
    if (kind != ValueKind::Remoteness) return option + 1;
    if (option.sign() < 0) return option;
    return option + (option.bit(0) ? 1 : 3);
  }

  void add(const Integer& option, const Integer& gain) {
    Integer offer = through(kind_, option, gain);
    if (!best_ || is_better(offer, *best_)) best_ = std::move(offer);
  }
  /// Empty if there was no option. It starts again.
  std::optional<Integer> take() { return std::exchange(best_, std::nullopt); }

 private:
  bool is_better(const Integer& a, const Integer& b) const {
    if (kind_ != ValueKind::Remoteness) return kind_ == ValueKind::Shortest ? a < b : a > b;
    const Outcome one = outcome_of_standing(a);
    const Outcome other = outcome_of_standing(b);
    if (one != other) return one == Outcome::Win || other == Outcome::Loss;
    return one == Outcome::Win ? a < b : a > b;
  }

  ValueKind kind_;
  std::optional<Integer> best_;
};

}  // namespace gameproof::evaluator
