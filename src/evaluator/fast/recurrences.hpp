// What a cell of a relaxed table holds, and how that follows from the cells of its options.
//
// Each class is the tally of one position's options. A cell starts as 0, and only ever rises towards its final value.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include "evaluator/arithmetic/words.hpp"
#include "evaluator/plain/optima.hpp"

namespace gameproof::evaluator {

/// Thrown where a value needs a wider cell.
struct TooNarrow {};

/// For games that end. Every kind is turned into a number of which the mover wants the greatest. A cell holds it, with
/// a bias, once all options have theirs.
template <ValueKind Kind, typename Unsigned>
class Negamax {
 public:
  using Cell = Unsigned;
  static constexpr Cell unknown = 0;
  static constexpr Cell no_position = 1;
  static constexpr bool uses_gains = Kind == ValueKind::Score;

  static bool is_final(Cell cell) { return cell != unknown; }
  static Cell at_end(Outcome outcome) {
    if (outcome == Outcome::Draw || (Kind != ValueKind::Outcome && Kind != ValueKind::Remoteness)) return bias;
    const Word won = Kind == ValueKind::Outcome ? 1 : greatest;
    return cell_of(outcome == Outcome::Win ? won : -won);
  }
  /// As a memo has it: an outcome's value_of(), or the number, which for a remoteness is a standing.
  static std::optional<Word> result(Cell cell, bool /*is_stable*/) {
    if (cell == unknown) return std::nullopt;
    const Word number = number_of(cell);
    if constexpr (Kind == ValueKind::Outcome)
      return number == 0 ? value_of(Outcome::Draw) : static_cast<Word>(number > 0);
    if constexpr (Kind == ValueKind::Remoteness) {
      return number == 0 ? no_remoteness : 2 * (greatest - std::abs(number)) + static_cast<Word>(number > 0);
    }
    return Kind == ValueKind::Shortest ? -number : number;
  }

  explicit Negamax(bool cuts_off) : cuts_off_(Kind == ValueKind::Outcome && cuts_off) {}

  /// False if no further option can change the result.
  bool add(Cell option, Word gain) {
    if (option == unknown) [[unlikely]] {
      is_missing_ = true;
      return cuts_off_;
    }
    best_ = std::max(best_, through(number_of(option), gain));
    return Kind != ValueKind::Outcome || !is_cut_off();
  }
  bool has_option() const { return best_ != nothing || is_missing_; }
  Cell cell() const {
    if (is_missing_ && !is_cut_off()) return unknown;
    const bool runs_out = Kind == ValueKind::Remoteness && std::abs(best_) == 1;
    if (best_ < -greatest || best_ > greatest || runs_out) [[unlikely]] {
      if constexpr (sizeof(Cell) < sizeof(Word)) throw TooNarrow();
      return unknown;
    }
    return cell_of(best_);
  }

 private:
  static constexpr Word nothing = std::numeric_limits<Word>::min();
  static constexpr Word bias = Word{1} << std::min(std::numeric_limits<Cell>::digits - 1, 61);
  static constexpr Word greatest = bias - 2;

  static Cell cell_of(Word number) { return static_cast<Cell>(number + bias); }
  static Word number_of(Cell cell) { return static_cast<Word>(cell) - bias; }

  static Word through(Word option, Word gain) {
    // A gain that is cut down here is still too great for any cell.
    if constexpr (Kind == ValueKind::Score) return std::clamp(gain, -(Word{1} << 62), Word{1} << 62) - option;
    if constexpr (Kind == ValueKind::Longest) return option + 1;
    if constexpr (Kind == ValueKind::Shortest) return option - 1;
    // Each move takes a win or a loss one step nearer to 0, so the quickest win is the greatest.
    if constexpr (Kind == ValueKind::Remoteness)
      return static_cast<Word>(option > 0) - static_cast<Word>(option < 0) - option;
    return -option;
  }

  bool is_cut_off() const { return cuts_off_ && best_ == 1; }

  bool cuts_off_;
  bool is_missing_ = false;
  Word best_ = nothing;
};

/// For outcomes with endless play: the two runs of plain/retrograde.hpp at once, as a least fixed point. A cell says
/// whether it surely wins or loses, and whether it may. Once no cell changes, one that may do neither is a draw.
class OutcomeBounds {
 public:
  using Cell = std::uint8_t;
  static constexpr Cell wins = 1;
  static constexpr Cell loses = 2;
  static constexpr Cell may_win = 4;
  static constexpr Cell may_lose = 8;
  static constexpr Cell ends_drawn = 16;
  static constexpr Cell no_position = 32;
  static constexpr Cell unknown = may_win | may_lose;
  static constexpr bool uses_gains = false;

  static bool is_final(Cell cell) { return (cell & ~unknown) != 0; }
  static Cell at_end(Outcome outcome) {
    if (outcome == Outcome::Draw) return ends_drawn;
    return outcome == Outcome::Win ? wins | may_win : loses | may_lose;
  }
  static std::optional<Word> result(Cell cell, bool is_stable) {
    if (cell == ends_drawn || (cell == 0 && is_stable)) return value_of(Outcome::Draw);
    if (!is_final(cell)) return std::nullopt;
    return cell & wins;
  }

  explicit OutcomeBounds(bool /*cuts_off*/) {}

  bool add(Cell option, Word /*gain*/) {
    some_ |= option;
    all_ &= option;
    return (option & loses) == 0;
  }
  bool has_option() const { return all_ != everything; }
  Cell cell() const { return static_cast<Cell>((some_ >> 1 & (wins | may_win)) | (all_ << 1 & (loses | may_lose))); }

 private:
  static constexpr unsigned everything = ~0U;

  unsigned some_ = 0;
  unsigned all_ = everything;
};

}  // namespace gameproof::evaluator
