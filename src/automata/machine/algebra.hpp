// Logic on automata in one numeration: connectives, quantifiers and emptiness.
//
// In a recurrence some words are no numbers, such as 11 in Fibonacci's. An automaton may give anything on such a word;
// whatever asks which words exist (a quantifier, an enumeration) sets them aside first, with canonical().
#pragma once

#include <functional>
#include <map>

#include "automata/machine/dfa.hpp"
#include "automata/machine/numeration.hpp"
#include "core/limited.hpp"

namespace gameproof::automata {

/// Values for some tracks.
using Assignment = std::map<Track, Integer>;
/// values[i] on track i.
Assignment in_order(const Values& values);

class Algebra {
 public:
  explicit Algebra(Numeration numeration) : numeration_(numeration) {}

  /// While the loan lives, all work is charged to `budget`.
  [[nodiscard]] BudgetLoan borrow(Budget& budget) { return {budget_, &budget}; }

  Numeration numeration() const { return numeration_; }
  Budget& budget() const { return *budget_; }
  /// Runs `task` on a share of the budget. False if the share was not enough.
  bool attempt(Work work, const std::function<void()>& task);

  /// Runs `task`, and gives the states of its largest product or projection.
  std::size_t largest_automaton_in(const std::function<void()>& task);

  const Dfa& truth(bool value) const { return value ? always_ : never_; }
  Dfa map(const Dfa& dfa, const std::function<Output(Output)>& change) const;
  Dfa combine(const Dfa& left, const Dfa& right, const std::function<Output(Output, Output)>& how);
  /// Track i becomes images[i].
  Dfa place(const Dfa& dfa, const Tracks& images) const;
  /// `track` becomes the next one, which `dfa` must not read.
  Dfa moved_up(const Dfa& dfa, Track track) const {
    return rename_tracks(
        dfa, [&](Track old) { return old == track ? old + 1 : old; }, budget());
  }
  /// The set on which `dfa` gives `output`.
  Dfa where(const Dfa& dfa, Output output) const;

  /// These keep `undefined`. The left side guards the right.
  Dfa negation(const Dfa& dfa) const;
  Dfa both(const Dfa& left, const Dfa& right);
  Dfa either(const Dfa& left, const Dfa& right);
  Dfa all(Dfas parts);
  Dfa any(Dfas parts);

  /// `dfa` inside the set, and `outside` elsewhere.
  Dfa within(const Dfa& set, const Dfa& dfa, Output outside);
  Dfa minus(const Dfa& set, const Dfa& removed);

  /// The smallest first. One of them may have any outputs, which are kept inside the others.
  Dfa intersect(Dfas sets);

  Dfa exists(Track track, const Dfa& dfa);
  /// Over the intersection of `sets`. Each track goes as early as it can.
  Dfa exists(Tracks tracks, Dfas sets);

  /// Gives `no` on words that are not numbers.
  Dfa canonical(const Dfa& dfa);
  bool is_empty(const Dfa& set);
  bool are_equal(const Dfa& left, const Dfa& right);
  /// In these two, values[i] is on track i. They require values that are not negative.
  /// The words last until the next call of either, which converts nothing if it has the same values.
  const Words& spell(const Values& values);
  Output run(const Dfa& dfa, const Values& values);

 private:
  Dfa noted(Dfa dfa);

  Numeration numeration_;
  Budget* budget_ = nullptr;
  Dfa always_ = constant(yes);
  Dfa never_ = constant(no);
  Dfas numerals_ = {always_};  // For each number of tracks, the words that are numbers on all of them.
  std::size_t peak_ = 0;
  Values spelled_;
  Words spelling_;
};

/// first, first + 1, ...
Tracks consecutive_tracks(std::size_t count, Track first = 0);

}  // namespace gameproof::automata
