// Fills the gaps of a stated solution. The result is still only a candidate, to be tried against the game's equation.
#pragma once

#include <optional>
#include <vector>

#include "automata/games/equations.hpp"
#include "automata/games/optima.hpp"
#include "automata/games/statements.hpp"
#include "automata/proof/proof.hpp"
#include "core/finding.hpp"

namespace gameproof::automata {

class Completion {
 public:
  /// `reading` is the work that the rules and the statements took: what was costly to state may be costly to complete.
  Completion(Rules& rules, GameId game, Oracle& hints, bool tries_symmetry, Work reading)
      : rules_(rules), game_(game), hints_(hints), tries_symmetry_(tries_symmetry), reading_(reading) {}

  /// Empty if the exclusions contradict one another or leave too much open. Requires a game that ends.
  std::optional<Outcomes> outcomes(Exclusions exclusions);
  /// With the greatest cap that leaves little enough open, if there must be one. `losing` may be null.
  std::optional<GrundyValues> values(Exclusions exclusions, Coding coding, const Dfa& losing, bool allows_cap);
  /// The graph of the values; null as above.
  Dfa optimum(Exclusions exclusions, OptimumEquation& equation);

  bool used_symmetry() const { return !filling_.symmetries.empty(); }
  /// The position for which a hint was asked in vain, if there is one.
  const std::optional<Values>& unfilled_gap() const { return unfilled_gap_; }
  const Filling& filling() const { return filling_; }

 private:
  using Test = std::function<bool(const Exclusions&)>;

  static constexpr std::int64_t greatest_cap = 16;

  /// Without them there is no retrograde analysis, and the open positions are extrapolated instead.
  bool has_moves() const { return !rules_.has_moves_outside_logic(); }
  Dfa least_values(const Dfa& choices);
  GrundyValues capped(Dfa graph, std::optional<std::int64_t> cap);

  std::optional<std::vector<Values>> few(const Dfa& positions);
  void mirror(Exclusions& exclusions, const Test& is_consistent);
  void run_rounds(RetrogradeAnalysis& analysis, const std::function<bool()>& round);
  std::optional<Outcomes> without_draws(Exclusions exclusions);
  std::optional<Outcomes> with_draws(Exclusions exclusions);
  bool retrograde_round(Dfa& losing, Dfa& winning);
  std::optional<Integer> hint(ValueKind kind, const Values& tracks);
  std::optional<Outcomes> with_hinted_outcomes(const Outcomes& known, const std::vector<Values>& open);
  Dfa with_hinted_optima(const Dfa& known, std::vector<Values> open, const OptimumEquation& equation);
  std::optional<GrundyValues> with_hinted_values(const Dfa& least, const Dfa& open, const std::vector<Values>& members,
                                                 std::optional<std::int64_t> cap);

  /// These are in extrapolation.cpp. The first gives the graph, on `open`, of the values that are kept; or null.
  Dfa extrapolated(const Dfa& open, ValueKind kind, const std::function<bool(const Integer&)>& is_kept);
  std::optional<Outcomes> with_extrapolated_outcomes(const Outcomes& known, const Dfa& open);
  std::optional<std::int64_t> stated_cap(const Dfa& excluded);
  std::optional<GrundyValues> with_extrapolated_values(const Dfa& least, Dfa open, const Dfa& excluded,
                                                       bool allows_cap);

  Rules& rules_;
  Algebra& algebra_ = rules_.theory().algebra;
  Atoms& atoms_ = rules_.theory().atoms;
  GameId game_;
  Oracle& hints_;
  bool tries_symmetry_;
  Work reading_;
  Coding coding_ = Coding::Natural;  // Of Grundy values.
  std::optional<Values> unfilled_gap_;
  Filling filling_;
};

}  // namespace gameproof::automata
