// Automata as dense tables, which is how lean/Gameproof/Automata holds them.
//
// A column is the digits on all tracks as one number, with track 0 the least significant. A table may do anything on a
// column that the numeration does not allow after the one before.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/budget.hpp"
#include "core/digit_automaton.hpp"
#include "core/integer.hpp"

namespace gameproof::lean::machines {

using Column = std::uint32_t;
using State = std::uint32_t;

/// What Lean's `Tells` reads: nothing, a truth value, or an integer.
using Output = std::uint64_t;
inline constexpr Output tells_nothing = 0;
inline constexpr Output tells_false = 1;
inline constexpr Output tells_true = 2;
constexpr Output verdict_output(bool truth) { return truth ? tells_true : tells_false; }
constexpr Output number_output(std::int64_t n) { return static_cast<Output>(n >= 0 ? 2 * n + 1 : -2 * n); }
constexpr std::int64_t number_told(Output output) {
  return output % 2 == 1 ? static_cast<std::int64_t>(output / 2) : -static_cast<std::int64_t>(output / 2);
}

/// The columns on some tracks.
class Alphabet {
 public:
  /// Throws NoProof if they are too many. Requires base k, or a recurrence with q >= 1.
  Alphabet(Numeration numeration, std::size_t tracks);

  std::size_t tracks() const { return places_.size() - 1; }
  Column size() const { return places_.back(); }
  std::uint32_t base() const { return numeration_.base; }
  std::uint32_t digit(Column column, std::size_t track) const { return column / places_[track] % base(); }
  /// How many of the greatest digits may not follow this one.
  std::uint32_t barred(std::uint32_t digit) const;
  /// The same on each track, as a column.
  Column context(Column column) const;
  bool allows(Column context, Column column) const;

 private:
  Numeration numeration_;
  std::vector<Column> places_ = {1};
};

/// Starts in state 0.
struct Table {
  Column columns = 1;
  std::vector<State> targets;  // State by state.
  std::vector<Output> outputs;

  std::size_t size() const { return outputs.size(); }
  State next(std::size_t state, Column column) const { return targets[state * columns + column]; }
  /// The bits of a state.
  std::size_t width() const;
  /// The state with this output that no column leads out of.
  std::optional<State> sink(Output output) const;
};

/// The twin of a `Machine` in Lean: it must have the same keys, which are not negative.
struct Machine {
  Integer start;
  std::function<Integer(const Integer& key, Column)> next;
  std::function<Output(const Integer& key)> output;
  std::function<bool(const Integer& key, Column)> halts;  // May be null.
  Output output_at_halt = tells_nothing;
};

/// All that a machine reaches, and the least table that moves in step with it.
struct Walk {
  struct Node {
    Integer key;
    Column context = 0;
    State state = 0;
  };

  std::vector<Node> nodes;
  std::vector<std::uint32_t> places;  // Node by node, for each column: the next node's place + 1, or else 0.
  std::optional<State> rest;          // The table's state where the machine halts.
  std::size_t transitions = 0;        // That the kernel checks.
  Table table;
};

inline constexpr const char* too_large = "its automata are too large for Lean's kernel";

/// Throws NoProof beyond so many transitions.
Walk walk_of(const Machine& machine, const Alphabet& alphabet, std::size_t most_transitions, Budget& budget);

}  // namespace gameproof::lean::machines
