// The values of a game's positions, on the assumption that the claim is true. Its formula reaches where no table does.
#pragma once

#include <map>

#include "discovery/witnesses/subject.hpp"

namespace gameproof::discovery {

class ClaimedValues {
 public:
  /// `query` is part of the subject's body, and asks for the outcome or the Grundy value of one position.
  ClaimedValues(Subject& subject, const Expr& query);

  /// From the claim, else from the facts, else by a short search. The value of an outcome is its value_of().
  std::optional<Integer> value(const Values& position);
  /// The same for what a move leaves, which may be several heaps.
  std::optional<Integer> value(const std::vector<Values>& parts);
  /// Whether the claim is about any position of the game, and says something of its value.
  bool is_stated() const { return formula_ || !bodies_.empty(); }
  /// From the claim alone.
  std::optional<Integer> stated_value(const Values& position);

 private:
  void read_claim(const Expr& query);
  void find_symmetries();
  std::optional<Integer> stated_at(const Values& variables);
  std::optional<Integer> searched(const Values& coordinates);

  Subject& subject_;
  GameId game_;
  ValueKind kind_;
  std::vector<std::size_t> slots_;  // The claim's variable for each coordinate; none if it has other terms.
  ExprPtr formula_;                 // For a Grundy value. May be null.
  std::vector<std::pair<Outcome, ExprPtr>> bodies_;  // What the claim says, given the position's outcome.
  std::vector<std::vector<std::size_t>> orders_;     // Of the coordinates, that keep the values of small positions.
  std::optional<Integer> out_of_reach_;              // The least magnitude at which a search has failed.
  std::map<Values, std::optional<Integer>> known_;
};

}  // namespace gameproof::discovery
