// From a rule for stepping between states to an automaton.
#pragma once

#include <cstdint>
#include <functional>

#include "automata/machine/algebra.hpp"

namespace gameproof::automata {

/// A state, or what is known part of the way through a column, packed into a word.
using Key = std::int64_t;

/// Reads a column one track at a time. Equal keys share their diagram, so many tracks need not mean many columns.
struct Machine {
  std::size_t tracks = 1;
  /// Before track 0 the key is a state, at first 0, and after the last track it is one again.
  std::function<Key(Key, std::size_t track, std::uint32_t digit)> read;
  std::function<Output(Key)> output;
};

/// Reads whole columns, so it suits a few tracks. It starts in state 0, and its states are not negative.
struct ColumnMachine {
  std::size_t tracks = 1;
  Numeration numeration;
  std::function<Key(Key, const Digits& column)> step;
  std::function<Output(Key)> output;
};

/// On the tracks from 0. Leading zeros must not change the machine's result.
Dfa explore(const Machine& machine, Algebra& algebra);
/// The same, but it keeps the machine's results on words that are no numbers.
Dfa explore_all_words(const Machine& machine, const Algebra& algebra);
/// The machine's base may be a power of the algebra's. Any other numeration throws Unsupported.
Dfa explore(const ColumnMachine& machine, Algebra& algebra);

/// Throws Unsupported unless the algebra can read this numeration.
void require_numeration(Numeration numeration, const Algebra& algebra);

}  // namespace gameproof::automata
