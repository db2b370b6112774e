// Guesses a solution from losers that are followed along rays of irrational slope, further and further.
#pragma once

#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "discovery/rays/follower.hpp"
#include "discovery/rays/slopes.hpp"

namespace gameproof::discovery {

class RayGuesser {
 public:
  /// A formula or an automaton for the losers.
  using Guess = std::variant<ExprPtr, DigitAutomaton>;

  /// `sample` is the one that the follower started from, and must outlive this.
  RayGuesser(Follower follower, const Sample& sample) : follower_(std::move(follower)), sample_(sample) {}

  /// Follows the losers until they suggest a new guess: a formula before an automaton. Empty once they will not.
  std::optional<Guess> next(Budget& budget);

 private:
  struct Learnt {
    DigitAutomaton automaton;
    std::int64_t reach = 0;  // The first that gave it.
    bool was_offered = false;
  };

  bool follow_further(Budget& budget);
  ExprPtr new_formula(Budget& budget);
  std::optional<DigitAutomaton> new_automaton(Budget& budget);

  Follower follower_;
  const Sample& sample_;
  std::vector<Quadratic> slopes_;  // One for each ray, all with the same root; or none.
  ExprPtr last_formula_;
  std::vector<Learnt> learnt_;
  bool is_learning_due_ = false;
};

}  // namespace gameproof::discovery
