// Where in a box a game's positions can lie, as far as the linear parts of its `where` tell.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/budget.hpp"
#include "core/module.hpp"
#include "evaluator/tables/condition.hpp"

namespace gameproof::evaluator {

class Region {
 public:
  /// Each coordinate runs over 0..to, and the mover over both players. Throws LimitReached if one of them then has more
  /// values than any table holds.
  Region(const Module& module, const Game& game, const Integer& to, Budget& budget)
      : Region(module, game, Values{to}, budget) {}
  /// With one bound for all coordinates, or one for each of those after the mover.
  Region(const Module& module, const Game& game, const Values& to, Budget& budget);

  /// The corner of the smallest box that is known to hold all the positions.
  const std::vector<std::uint64_t>& last() const { return last_; }
  /// The number of candidates, if that box is large and they are so few that a hash table suits them better.
  std::optional<std::uint64_t> count_if_sparse(Budget& budget) const;
  /// Visits every position, and perhaps some other tuples, in lexicographic order.
  void for_each_candidate(Budget& budget, const std::function<void(const Point&)>& visit) const;

 private:
  /// Gets all coordinates but the last, and the range of that. Returns false to stop.
  using RowVisitor = std::function<bool(const std::vector<WordRange>&)>;
  bool visit_rows(const std::vector<WordRange>& bounds, std::size_t fixed, Budget& budget,
                  const RowVisitor& visit) const;

  tables::Condition may_hold_;
  std::vector<WordRange> bounds_;
  bool is_empty_ = false;
  std::vector<std::uint64_t> last_;
};

}  // namespace gameproof::evaluator
