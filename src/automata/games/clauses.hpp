// A claim cut into clauses, and the answers about one position that a clause rules out.
#pragma once

#include <vector>

#include "automata/logic/compiler.hpp"
#include "automata/logic/optimum.hpp"

namespace gameproof::automata {

/// The claim holds iff each of its clauses does.
struct Clause {
  /// The clause speaks only of where `condition` gives `output`.
  struct Premise {
    ExprPtr condition;
    Output output = yes;
    std::size_t scope = 0;
  };

  std::vector<Variable> variables;
  std::vector<Premise> premises;
  ExprPtr body;
};

inline constexpr std::size_t most_clauses = 512;
/// If there are more than `most_clauses`, the last ones may be missing.
std::vector<Clause> clauses_of(const Claim& claim);

/// Where a clause is false, if the probe's answer is the true one.
class ClauseTrial {
 public:
  /// With a coding, the probe's value is on tracks of its own. `memo` is that of the claim.
  ClauseTrial(Theory& theory, bool holds_powers, const Claim& claim, const Clause& clause, Probe probe,
              std::optional<Coding> coding, Memo& memo);

  /// The position that was asked about, followed by the value, on the tracks from 0.
  Dfa excluded();
  /// Whether that position is the claim's own variables.
  bool is_direct() const { return is_direct_; }

 private:
  Compiler compiler_;
  Probe probe_;
  Linears code_;
  Dfa failing_;
  bool is_direct_ = false;
};

}  // namespace gameproof::automata
