// Finds the terms of a bank that hit a solution at many points. Several unknowns are fitted in turn, by beam search.
#pragma once

#include <map>

#include "discovery/witnesses/demand.hpp"
#include "discovery/witnesses/term_bank.hpp"

namespace gameproof::discovery {

/// How good a witness is that serves at so many points. A dearer one must serve at more.
double merit(std::size_t points, int cost);

class Fitter {
 public:
  Fitter(Subject& subject, Demand& demand, const TermBank& bank);

  /// The best few witnesses for some of these points. None if the solutions of none can be listed.
  std::vector<Witness> fit(const std::vector<Values>& points);

 private:
  /// A term that is linear in the unknowns of a way, with constant coefficients.
  struct View {
    ExprPtr term;
    Exprs slopes;  // For each unknown; null where it is 0.
  };
  /// A point with its solutions.
  struct Example {
    std::vector<std::vector<std::vector<Word>>> solutions;  // For each way and solution, the value of each view.
    std::vector<Word> values;                               // Those that occur there, sorted.
    std::vector<std::vector<TermBank::Id>> terms;           // For each of them, the terms that have it.

    const std::vector<TermBank::Id>& terms_with(Word value) const;
  };
  /// Terms for some views, each of which fixes one more unknown.
  struct Partial {
    std::size_t way = 0;
    std::vector<std::pair<std::size_t, TermBank::Id>> choices;
    std::size_t hits = 0;
    int cost = 0;
  };

  void choose_examples(const std::vector<Values>& points);
  const Example* example(const Values& point, std::size_t most_tries);
  bool agrees(const Partial& partial, const Example& example, const std::vector<Word>& solution) const;
  std::optional<std::size_t> next_unknown(const Partial& partial, std::size_t view) const;
  std::vector<Partial> extensions(const Partial& partial, std::size_t view);
  Witness solved(const Partial& partial) const;

  Subject& subject_;
  Demand& demand_;
  const TermBank& bank_;
  std::vector<std::vector<View>> views_;  // For each way.
  std::map<Values, Example> examples_;
  std::vector<const Example*> chosen_;
  std::optional<Integer> too_large_;  // Points of this magnitude have too many values to try.
};

}  // namespace gameproof::discovery
