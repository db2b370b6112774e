// Finds the tuples that an automaton accepts, in order, one digit at a time.
#pragma once

#include <cstdint>
#include <vector>

#include "automata/machine/algebra.hpp"

namespace gameproof::automata {

/// Walks the accepted words of one length in lexicographic order of their tracks' values. A step takes time in
/// proportion to the length times the automaton's size, so numbers of thousands of digits are no obstacle.
class TupleEnumerator {
 public:
  struct Goal {
    Track track = 0;
    bool is_descending = false;
  };

  /// The goals are the other tracks of interest. The words are long enough for the shortest tuple, and then have
  /// `spare_digits` more.
  TupleEnumerator(const Dfa& set, const Assignment& fixed, std::vector<Goal> goals, std::size_t spare_digits,
                  Algebra& algebra);

  /// Moves to the first tuple, or to the one after. False when there is none.
  bool next();
  /// 0 for a track that is neither fixed nor a goal.
  Integer value(Track track) const;

 private:
  /// Where another digit could have been chosen.
  struct Fork {
    std::size_t goal = 0;
    std::size_t place = 0;
    std::uint32_t rank = 0;  // Of the digit, in the goal's order.
  };

  bool settle(const Fork& from);
  void choose(Fork at, const std::vector<StateId>& states);
  void mark_live();
  std::vector<StateId> live_successors(const std::vector<StateId>& states, std::size_t place);
  std::uint32_t digit(Track track, std::size_t place) const;

  Dfa set_;
  const Algebra& algebra_;
  std::vector<Goal> goals_;
  std::size_t length_ = 0;
  std::vector<Digits> words_;  // By track. Empty, or with open places, where it is not yet chosen.
  std::vector<bool> is_live_;  // By place and state: acceptance is still possible.
  std::vector<Fork> forks_;
  std::vector<std::size_t> visits_;  // By node, then by state: the last walk that met it.
  std::size_t walk_ = 0;
  bool has_started_ = false;
};

}  // namespace gameproof::automata
