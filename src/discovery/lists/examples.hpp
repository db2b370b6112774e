// Positions with lists, and their values. Lists fill no box, so these are drawn: all the small ones, short lists of
// larger heaps, and long lists of small ones.
#pragma once

#include <cstdint>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "discovery/sample.hpp"
#include "evaluator/evaluator.hpp"

namespace gameproof::discovery {

/// What a guess must answer: `query`, for all values of the head's variables that meet its `where`.
struct Question : Head {
  ValueKind kind = ValueKind::Outcome;
  ExprPtr query;  // A `lose`, the query for another kind of value, or any integer term.
  GameId game = 0;
  bool is_term = false;  // The query is no plain one. Its kind is then Score, since a score may be any integer.
  ExprPtr derived;       // The term with the solutions of its parts in their places, if it has such a form.
};

/// No number in them, and no length, exceeds this. So sums of their folds fit a Label.
inline constexpr std::int32_t largest_example = 1000;

struct Examples {
  std::vector<Values> points;
  std::vector<Label> labels;

  std::size_t size() const { return labels.size(); }
};

class ListSurvey {
 public:
  ListSurvey(evaluator::Evaluator& evaluator, const Question& question) : evaluator_(evaluator), question_(question) {}

  /// Draws further examples, with about `work`, and larger ones than the last time. False if none was new.
  bool widen(Work work, Budget& budget);
  /// Adds a point at which a guess failed. False if it is known already, or out of reach.
  bool include(const Values& point, Budget& budget);
  /// Whether the guess gives the examples their labels, from the `first` on.
  bool fits(const ExprPtr& guess, std::size_t first, Budget& budget);

  const Examples& examples() const { return examples_; }
  /// "1200 positions, with lists of up to 8 heaps".
  std::string describe() const;

 private:
  struct Shape {
    std::size_t length = 0;
    std::int32_t greatest = 0;
  };

  void draw_length(std::size_t length, Budget& budget);
  void take_all(Shape shape, Budget& budget);
  void take_some(Shape shape, Budget& budget);
  void take_loser_below(Values point, Budget& budget);
  Values random_point(Shape shape, std::size_t misses);
  std::int32_t random_up_to(std::int32_t greatest);
  /// no_position where the `where` fails.
  Label label_of(const Values& point, Budget& budget);
  bool add(const Values& point, Label label);

  evaluator::Evaluator& evaluator_;
  const Question& question_;
  Examples examples_;
  std::set<Values> known_;
  std::size_t rounds_ = 0;
  std::size_t longest_ = 0;
  std::size_t positions_met_ = 0;
  std::minstd_rand random_;  // Its numbers are the same everywhere, so that runs repeat.
};

}  // namespace gameproof::discovery
