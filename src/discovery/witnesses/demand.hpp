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
  /// Empty if it takes more than so many tries.
  virtual std::optional<std::vector<Solution>> solutions(const Values& point, std::size_t most_tries) = 0;
  /// Further points, near this one or its multiples. They tell a rare case from a lone exception.
  virtual std::vector<Values> points_like(const Values& /*point*/) { return {}; }

  std::vector<Way> ways;
  std::size_t most_base_cases = 0;  // So many small points may stay open, since a prover plays them out.
};

}  // namespace gameproof::discovery
