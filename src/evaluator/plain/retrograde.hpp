// Retrograde analysis of a part of a game's graph, beyond which nothing is known.
//
// It works backwards from the ends twice. In the first run an unknown position counts for nothing, so each win and loss
// that it finds is sure, and its length is an upper bound. In the second an unknown position counts as a win and as a
// loss, both at once: each true win and loss is found again, by induction on its length, which is then a lower bound.
// So a position that the second run does not find is a draw, and a length on which both runs agree is exact.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "core/budget.hpp"
#include "core/value_kind.hpp"

namespace gameproof::evaluator {

/// What is known of an outcome and its remoteness.
struct Fate {
  Outcome outcome = Outcome::Draw;
  std::uint32_t length = 0;
};

/// One position, by what is known of its options.
struct GraphNode {
  static constexpr std::uint32_t never = std::numeric_limits<std::uint32_t>::max();

  /// Of an option that is no node, because its fate is known.
  void add_settled(Fate option);

  std::vector<std::uint32_t> options;  // The others, as nodes.
  std::uint32_t win_length = never;    // Of the quickest win through a settled option.
  std::uint32_t loss_length = 0;       // Of the longest defence through one; never if one does not win.
  std::uint32_t place = 0;             // In the part that is analysed.
  bool is_complete = false;            // It has no options but these. A position without any must be settled.
};

/// The fates of the nodes in `part`, in that order; empty where the graph does not tell. `part` holds the options of
/// each of its members. Without `needs_lengths`, a length means nothing.
std::vector<std::optional<Fate>> analyse_backwards(const std::vector<GraphNode>& graph,
                                                   const std::vector<std::uint32_t>& part, bool needs_lengths,
                                                   Budget& budget);

}  // namespace gameproof::evaluator
