// What is known about the positions of one game: a dense table near the origin, and a hash table for the rest.
#pragma once

#include <array>
#include <bit>
#include <limits>

#include "core/limits.hpp"
#include "evaluator/plain/optima.hpp"
#include "evaluator/storage/tuple_index.hpp"
#include "evaluator/table.hpp"

namespace gameproof::evaluator {

/// An outcome's value_of(), a Grundy value, or the code of an optimum in its memo's NumberCodes.
using Value = std::uint32_t;
inline constexpr Value drawn_value = value_of(Outcome::Draw);
inline constexpr Value unknown_value = std::numeric_limits<Value>::max();
/// Of a position that the search has entered and not left.
inline constexpr Value open_value = unknown_value - 1;

/// The outcome of a position that has options.
inline Value outcome_from(bool has_losing_option, bool has_drawn_option) {
  if (has_losing_option) return value_of(Outcome::Win);
  return has_drawn_option ? drawn_value : value_of(Outcome::Loss);
}

/// A table that may be partly filled. Anything but a position in a settled cell is unknown.
struct Dense {
  Value in_cell(std::uint64_t cell) const {
    if (cell >= settled || !table->is_position(cell)) return unknown_value;
    const Value value = table->value(cell);
    return value < NumberCodes::first_long ? value : unknown_value;  // The codes of long numbers are the table's own.
  }

  Value at(const std::int64_t* position, std::size_t width) const {
    if (width == 1) return in_cell(static_cast<std::uint64_t>(position[0]));
    if (settled == 0) return unknown_value;
    std::uint64_t cell = 0;
    for (std::size_t i = 0; i < width; ++i) {
      const std::uint64_t last = table->last()[i];
      if (static_cast<std::uint64_t>(position[i]) > last) return unknown_value;
      cell = cell * (last + 1) + static_cast<std::uint64_t>(position[i]);
    }
    return in_cell(cell);
  }

  std::optional<Table> table;
  std::uint64_t settled = 0;  // The cells before this one are final.
};

struct Memo {
  Memo(GameId id, const Game& rules, ValueKind value_kind)
      : game(id),
        kind(value_kind),
        is_misere(rules.is_misere),
        has_named_endings(gameproof::has_named_endings(rules)),
        is_endless(rules.allows_endless_play),
        is_of_boards(splits_heaps(rules) && (kind == ValueKind::Remoteness || (is_misere && is_one_bit(kind)))),
        has_lists(has_list(rules.variables)),
        width(rules.variables.size()),
        index(width) {}

  /// The recurrence of a game that admits sums: a position's outcome or Grundy value, from the least value that none of
  /// its options has.
  Value value_from(Value mex, bool has_option) const {
    return is_one_bit(kind) ? static_cast<Value>(mex != 0 || (is_misere && !has_option)) : mex;
  }
  /// Of a position without a move.
  Value value_at_end(Outcome outcome) const {
    if (kind == ValueKind::Remoteness) return NumberCodes::short_code(standing_at_end(outcome));
    return is_one_bit(kind) ? value_of(outcome) : 0;
  }

  bool has_exchanges() const { return exchanged && !exchanged->empty(); }
  /// The position as the index keeps it.
  Values key_of(Arguments position, Budget& budget) const;
  /// False shows nothing.
  bool is_key(Arguments position) const;
  /// Sorts each group in place. Requires has_exchanges().
  template <typename Number>
  void sort_exchanged(Number* position) const {
    for (const std::vector<std::size_t>& group : *exchanged) {
      for (std::size_t next = 1; next < group.size(); ++next) {
        for (std::size_t i = next; i > 0 && position[group[i]] < position[group[i - 1]]; --i) {
          std::swap(position[group[i]], position[group[i - 1]]);
        }
      }
    }
  }
  /// A new entry's value is unknown.
  std::uint32_t entry_of(Arguments position, Budget& budget);
  /// From the index alone. Unknown if it is open.
  Value in_index(Arguments position, Budget& budget) const;

  Value in_table(const std::int64_t* position) const { return dense.at(position, width); }
  Value in_table(Arguments position) const {
    if (dense.settled == 0) return unknown_value;
    std::array<std::int64_t, limits::variables> small;
    for (std::size_t i = 0; i < width; ++i) small[i] = position[i].is_small() ? position[i].small() : -1;
    return in_table(small.data());
  }

  GameId game;
  ValueKind kind;
  bool is_misere;
  bool has_named_endings;
  bool is_endless;    // Play may go on for ever, so values are found backwards from the ends.
  bool is_of_boards;  // Heaps split, and their values do not add up. So Boards has the values, and this memo stays
                      // empty.
  bool has_lists;
  std::size_t width;
  std::vector<std::size_t> sorted;  // The lists among the coordinates whose order cannot matter. Keys hold them sorted.
  /// Groups of coordinates that can be exchanged; keys hold each sorted. Empty until the game is seen to be
  /// well-formed.
  std::optional<std::vector<std::vector<std::size_t>>> exchanged;

  Dense dense;  // Only an Accelerator fills it.
  TupleIndex index;
  std::vector<Value> values;   // For each entry of the index.
  NumberCodes numbers;         // Of optima. A remoteness is kept as a standing.
  Integer searched_size = -1;  // With endless play: a position of this size_of() was left undecided.
};

/// The minimum excludant: the least value that is not in a set. Cheap to use again and again.
class Mex {
 public:
  void add(Value value) {
    if (value >= 64 && value / 64 > high_.size()) high_.resize(value / 64);
    (value < 64 ? low_ : high_[value / 64 - 1]) |= std::uint64_t{1} << value % 64;
  }
  bool is_empty() const { return low_ == 0 && high_.empty(); }
  /// Empties the set.
  Value take() {
    auto least = static_cast<Value>(std::countr_one(std::exchange(low_, 0)));
    for (std::size_t word = 0; word < high_.size() && least == 64 * (word + 1); ++word)
      least += std::countr_one(high_[word]);
    high_.clear();
    return least;
  }

 private:
  std::uint64_t low_ = 0;
  std::vector<std::uint64_t> high_;  // From 64 on.
};

}  // namespace gameproof::evaluator
