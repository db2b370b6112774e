// The Grundy values of a game that splits heaps, heap after heap. It can stop anywhere, and go on later.
#pragma once

#include <string>

#include "evaluator/compiled/compiler.hpp"
#include "evaluator/tables/masks.hpp"
#include "evaluator/tables/split_band.hpp"
#include "evaluator/tables/split_mex.hpp"

namespace gameproof::evaluator::tables {

class SplitValues {
 public:
  static constexpr std::uint64_t most_heaps = std::uint64_t{1} << 31;

  /// With room for this many heaps. It and reserve() throw Unfit as read_split_rules() does.
  SplitValues(Compiler& compiler, GameId game, std::uint64_t heaps);

  /// Makes room for this many heaps in all.
  void reserve(std::uint64_t heaps);
  /// Settles the cells of `dense` before `end`, for which it must have room. Those that were settled are its own work.
  /// Throws Unfit where a move does not lead to smaller heaps, or may be undefined.
  void extend(Dense& dense, std::uint64_t end);
  /// For `--trace`.
  std::string method() const;

 private:
  /// What is known of a move throughout the current stretch of heaps.
  struct MoveState {
    std::vector<Bits> may_play;  // A bit for each heap of the stretch.
    std::optional<Band> band;    // Of a split.
    WordRange values;            // Of the parameter, or of the smaller heap.
    std::vector<Bits> allowed;   // For the current heap: a bit for each of those values.
  };

  void start_stretch(Word first);
  const Bits* allowed_values(MoveState& state, const Condition& allows, Word heap, WordRange values);
  void add_option(const LinearMove& move, Word heap, Word parameter);
  void add_options(const LinearMove& move, MoveState& state, Word heap);
  void add_options(const Subtraction& move, Word heap);
  void add_other_options(Word heap);
  void add_pairs(const Split& split, MoveState& state, Word heap);

  Compiler& compiler_;
  GameId game_;
  SplitRules rules_;
  SplitMex mex_;
  MaskBuilder masks_;
  Work work_ = 0;

  WordRange stretch_ = {0, -1};
  std::vector<Bits> positions_;
  std::vector<Bits> goes_on_;
  std::vector<MoveState> moves_;
  std::vector<MoveState> splits_;
  std::vector<MoveState> subtractions_;
  std::vector<Pairs> pairs_;  // Of the current heap.
};

}  // namespace gameproof::evaluator::tables
