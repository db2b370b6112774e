// Finds the tuples that an automaton accepts, in order, one digit at a time.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "automata/machine/algebra.hpp"
#include "automata/machine/diagrams.hpp"
#include "automata/machine/numbering.hpp"

namespace gameproof::automata {

/// Walks the accepted words of one length in lexicographic order of their tracks' values. A step takes a few look-ups
/// for each digit, so numbers of millions of digits are no obstacle. It must not outlive the algebra's budget.
class TupleEnumerator {
 public:
  struct Goal {
    Track track = 0;
    bool is_descending = false;
    bool is_witness = false;  // Tuples that differ only in witnesses count as one, the first. Witnesses come last.
  };

  /// The goals are the other tracks of interest. The words are long enough for the shortest tuple, and then have
  /// `spare_digits` more. Without that number they are long enough for all tuples, provided that these are finitely
  /// many.
  TupleEnumerator(const Dfa& set, const Assignment& fixed, std::vector<Goal> goals,
                  std::optional<std::size_t> spare_digits, Algebra& algebra);

  /// Moves to the first tuple, or to the one after. False when there is none.
  bool next();
  /// Of the fixed tracks and the goals.
  Assignment values() const;

 private:
  using SetId = std::uint32_t;

  /// Where another digit could have been chosen.
  struct Fork {
    std::size_t goal = 0;
    std::size_t place = 0;
    std::uint32_t rank = 0;  // Of the digit, in the goal's order.
  };
  struct Choice {
    std::uint32_t digit = absent;
    std::uint32_t next_rank = absent;  // Of the next digit that leads somewhere.
    SetId reached = 0;
  };

  void mark_live(std::size_t goal);
  std::vector<bool> predecessors(const std::vector<bool>& later, std::size_t place);
  void walk_forward(const Fork& from);
  Choice choose(const Fork& at, SetId reached);
  std::vector<StateId> live_successors(SetId reached, std::size_t place);
  std::uint32_t column_number(std::size_t goal, std::size_t place);
  std::uint32_t digit(Track track, std::size_t place) const;

  Dfa set_;
  Numeration numeration_;
  Budget& budget_;
  Assignment fixed_;
  std::vector<Goal> goals_;
  Tracks tracks_;  // The fixed ones, and then the goals.
  std::size_t length_ = 0;
  std::vector<Digits> words_;           // By track. Empty, or with open places, where it is not yet chosen.
  std::vector<Fork> forks_ = {Fork{}};  // At first, one before any digit.

  std::vector<SetId> live_;             // By place: the states from which acceptance is still possible.
  std::vector<std::uint32_t> columns_;  // By place: the number of what is known of the column.
  Numbering<std::vector<bool>> live_sets_;
  Numbering<std::vector<StateId>> reached_sets_;
  TripleMap column_numbers_;
  TripleMap known_predecessors_;
  TripleMap known_choices_;  // Gives indices into choices_.
  std::vector<Choice> choices_;

  std::vector<std::size_t> visits_;  // By node, then by state: the last walk that met it.
  std::size_t walk_ = 0;
};

}  // namespace gameproof::automata
