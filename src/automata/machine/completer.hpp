// Completes many tuples of machine words to members of one set.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "automata/machine/algebra.hpp"

namespace gameproof::automata {

/// The digits of machine words side by side, as one number for each column.
class ColumnSpeller {
 public:
  explicit ColumnSpeller(Numeration numeration);

  /// With a few leading zeros, so that other tracks can hold greater numbers. False if a value is negative or too long.
  bool spell(const Values& values);
  /// The least significant first.
  const std::vector<std::uint32_t>& columns() const { return columns_; }
  std::uint64_t weight(std::size_t place) const { return weights_[place]; }

 private:
  std::uint32_t base_;
  std::vector<std::uint64_t> weights_;  // The last is that of the first place which no word reaches.
  std::vector<std::uint32_t> columns_;
};

/// The two passes of a TupleEnumerator, for just one tuple, and with steps that are kept from one call to the next.
class Completer {
 public:
  /// Whether the tables for so many tracks are of modest size.
  static bool fits(const Automaton& set, std::size_t given, std::size_t open, std::uint32_t base);

  /// The given tracks are those from 0. Requires a canonical set that fits() and reads no other tracks.
  Completer(Dfa set, std::size_t given, Tracks open, std::uint32_t base);

  /// Adds the values of the open tracks, with the greatest digits in each column. False if no words of this length do.
  bool complete(const ColumnSpeller& given, Assignment& values, Budget& budget);

 private:
  using SetId = std::uint32_t;
  static constexpr SetId unknown = ~SetId{0};

  struct Edge {
    StateId target = 0;
    std::uint32_t choice = 0;  // In choices_.
  };

  void forget_sets();
  SetId number(const std::vector<char>& states);
  void add_edges(std::uint32_t column, Budget& budget);
  SetId predecessors(SetId later, std::uint32_t column, Budget& budget);

  Dfa set_;
  Tracks open_;
  std::vector<Digits> columns_;           // The digits of the given tracks, by the number of the column.
  std::vector<Digits> choices_;           // The same for the open tracks.
  std::vector<std::vector<Edge>> edges_;  // By column, then by state. Empty until the column is met.
  std::vector<bool> has_edges_;           // By column.

  std::map<std::vector<char>, SetId> numbers_;  // Sets of states. That of the accepting ones is 0.
  std::vector<const char*> sets_;               // By number.
  std::vector<SetId> predecessors_;             // By set, then by column.
  std::vector<SetId> live_;                     // By place: the states from which the places below it can be accepted.
  std::vector<std::uint64_t> totals_;           // By open track.
};

}  // namespace gameproof::automata
