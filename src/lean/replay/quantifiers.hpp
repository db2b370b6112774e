// Witnesses and instances of raw quantifiers.
//
// Z3's side writes out short ranges, and removes variables that an equation fixes. The same cases are tried here, with
// the witnesses of other quantifiers for the variables that have their names. So a raw quantifier and its normal form
// come to imply each other.
#pragma once

#include <map>

#include "lean/replay/workbench.hpp"
#include "smt/terms/intervals.hpp"

namespace gameproof::lean::replay {

class Quantifiers {
 public:
  explicit Quantifiers(Workbench& bench) : bench_(bench) {}

  /// A symbol for each variable, at which an Exists holds or a Forall fails, if it does anywhere.
  const Raws& witnesses_of(Raw quantifier) { return witnessed(quantifier).symbols; }
  Fact witness(Raw quantifier) { return witnessed(quantifier).fact; }
  /// What it takes to write out a range, beyond linear arithmetic and congruence: that the witnesses lie in it, and
  /// that the body holds at the values which they equal.
  Facts nonlinear_cases(Raw quantifier);
  Fact instance(Raw quantifier, const Raws& values);
  Facts instances(Raw quantifier, const Raws& witnessed);

  /// A proof of `False`, with the witnesses that it names brought into scope.
  std::string with_witnesses(std::string proof) const;

 private:
  struct Witnessed {
    Raws symbols;
    Fact fact;
  };

  const Witnessed& witnessed(Raw quantifier);
  /// The values of each case, once the variables have taken those of `known` that have their names.
  std::vector<Raws> cases(Raw quantifier, Raw known);

  Facts transports(Raw quantifier, Raw condition, const Raws& targets);
  Facts growth_beyond(smt::Term condition, smt::Term witness, const smt::Interval& range);

  Workbench& bench_;
  std::map<Raw, Witnessed, ground::Older> witnessed_;
  std::vector<std::pair<std::string, std::string>> openings_;  // The name of each witness, and the line that binds it.
};

/// Whether it has a quantifier, or a `legal`, which may stand for one.
bool hides_cases(const Translation& translation, Raw formula);

}  // namespace gameproof::lean::replay
