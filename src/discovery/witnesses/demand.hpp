// What a set of witnesses must do: at each point, one of them must give values that meet the demand.
#pragma once

#include <optional>
#include <vector>

#include "core/expr.hpp"

namespace gameproof::discovery {

/// One way to meet a demand: a move, or the variables of an `exists`.
struct Way {
  Exprs unknowns;  // Variables, in the slots after the point's.
  /// Terms that may be simpler than the unknowns, such as the heap that a move leaves.
  Exprs views;
};

/// Terms over the point, one for each unknown of a way.
struct Witness {
  std::size_t way = 0;
  Exprs terms;
  int cost = 0;
};

struct Solution {
  std::size_t way = 0;
  Values values;
};

class Demand {
 public:
  virtual ~Demand() = default;
  virtual bool is_met(const Values& point, const Solution& solution) = 0;
  /// Empty if there are too many values to try.
  virtual std::optional<std::vector<Solution>> solutions(const Values& point) = 0;

  std::vector<Way> ways;
  std::size_t most_base_cases = 0;  // So many small points may stay open, since a prover plays them out.
};

}  // namespace gameproof::discovery
