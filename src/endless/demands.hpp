// What a rank must do at some positions. This serves guesses only.
#pragma once

#include <map>
#include <vector>

#include "endless/statement.hpp"

namespace gameproof::endless {

/// At one position: for some alternative, each of its positions, two moves on, must have a lower rank.
struct Demand {
  Values from;
  std::vector<std::vector<Values>> alternatives;
};

class Demands {
 public:
  /// For the proof that the `members` have this outcome, a win or a loss. Starts with the smallest of them.
  Demands(const Arena& arena, Outcome outcome, const ExprPtr& members, const Statement& known);

  /// Adds those of the place where a rank failed. False if there is no new one.
  bool add(const FalseStep& failure);
  const std::vector<Demand>& all() const { return demands_; }
  const std::vector<Values>& positions() const { return positions_; }

 private:
  /// A formula in the arena's position, with the answers so far.
  struct Test {
    ExprPtr prepared;
    std::map<Values, bool> answers;
  };
  Test test_for(const ExprPtr& formula) const;
  bool holds(Test& test, const Values& position) const;
  const std::vector<Values>& options(const Values& position);
  void add_position(const Values& position);
  void add_answer(const Values& position, const std::vector<Values>& replies);
  void add_loser(const Values& position);
  void add_winner(const Values& position);

  const Arena& arena_;
  Outcome outcome_;
  ExprPtr members_;
  Test is_member_;
  Test has_outcome_;
  Test has_opposite_;
  Test may_lose_;
  std::map<Values, std::vector<Values>> options_;
  std::vector<Values> positions_;
  std::vector<Values> failed_options_;
  std::vector<Demand> demands_;
};

}  // namespace gameproof::endless
