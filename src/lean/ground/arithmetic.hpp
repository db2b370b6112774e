// Decides a conjunction of comparisons, in which each term that is not linear is an unknown.
#pragma once

#include <optional>
#include <random>
#include <unordered_map>

#include "lean/ground/clauses.hpp"
#include "lean/ground/elimination.hpp"

namespace gameproof::lean::ground {

class Arithmetic {
 public:
  Arithmetic(RawStore& store, Steps& steps, Budget& budget) : store_(store), steps_(steps), budget_(budget) {}

  /// A clause of negations of these literals, or nothing if they can all hold. Throws NoProof if it cannot tell.
  std::optional<StepId> refute(Literals comparisons) { return refute(comparisons, 0); }
  /// Of an integer term, in the solution that refute() found last.
  Integer value_of(Raw term);

 private:
  /// The `summands` add up to `scale` times a row.
  struct Combination {
    std::vector<Summand> summands;
    Integer scale = 1;
  };
  /// Follows the origins of one Elimination.
  struct Tracing {
    const std::vector<Origin>& origins;
    const std::vector<Summand>& inputs;
    std::map<std::size_t, Combination> done;
    std::vector<StepId> cuts;
  };

  const Form& form_of(Raw term);
  Form row_of(const Summand& summand);
  Form sum_of(const std::vector<Summand>& summands);
  Raw formula_of(const Form& row);
  const Combination& trace(std::size_t origin, Tracing& tracing);
  StepId conclude(const std::vector<StepId>& premises, const Literals& assumed);
  std::optional<StepId> refute(Literals& assumed, std::size_t depth,
                               Elimination::Removals removals = Elimination::Removals::Any);
  std::optional<StepId> refute_cases(Literals& assumed, const Literals& cases, Raw equation, std::size_t depth);

  RawStore& store_;
  Steps& steps_;
  Budget& budget_;
  std::unordered_map<Raw, Form> forms_;
  Raws unknowns_;  // For each variable.
  Values values_;
  std::minstd_rand random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp): runs are to repeat.
};

}  // namespace gameproof::lean::ground
