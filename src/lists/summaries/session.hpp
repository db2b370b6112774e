// What the parts of one proof share: its terms, the way to the integer provers, and small values to guess from.
#pragma once

#include <bitset>
#include <random>
#include <set>

#include "lists/proof.hpp"
#include "lists/terms/terms.hpp"
#include "lists/workshop.hpp"

namespace gameproof::lists {

/// The provers could neither prove nor refute a step.
class Unsettled : public NoProof {
 public:
  using NoProof::NoProof;
};

/// Values of some variables.
struct Model {
  Exprs variables;
  Values values;
};

/// The answer to a claim about integers: a proof, or values at which it fails.
struct Attempt {
  std::optional<ProofStep> proof;
  Model counterexample;
};

/// Proved of all lists of one length each, and of all values of the parameters.
struct Invariant {
  Exprs lists;
  Exprs parameters;
  ExprPtr formula;
  Argument proof;
};

class Session {
 public:
  Session(Workshop& lender, Budget& allowed) : workshop(lender), module(lender.module()), budget(allowed) {}

  /// Asks the provers. The model also has values for `watched`. Throws Unsettled if they decide nothing.
  Attempt attempt(const ExprPtr& premise, const ExprPtr& conclusion, const Exprs& watched = {});
  /// For a formula that needs no guards, and in which the provers must find every term defined.
  Attempt attempt_as_written(const ExprPtr& premise, const ExprPtr& conclusion, const Exprs& watched = {});

  /// Fit for evaluate().
  ExprPtr prepare(const ExprPtr& term, const Exprs& variables);
  /// For guesses only. What is undefined, or has no known end, counts as 0.
  Integer evaluate(const ExprPtr& prepared, const Values& values);
  /// Empty if the model lacks one of its variables.
  std::optional<Integer> value_in(const Model& model, const ExprPtr& term);

  ProofStep line(Inference inference, std::string text, const ExprPtr& formula = nullptr) const;
  /// For a reason: the term between backticks, and short.
  std::string quoted(const ExprPtr& term) const;

  Workshop& workshop;
  Module& module;
  Budget& budget;
  Terms terms{budget};
  std::set<DefinitionId> total_definitions;  // Recursive ones, shown to be defined on their whole range.
  std::set<DefinitionId> open_definitions;   // Those, and the ones for which that is being shown.
  std::deque<Invariant> invariants;
  Bindings folds;  // What each summary stands for, to explain a step.

 private:
  ExprPtr legend_of(const Exprs& variables) const;
};

inline constexpr std::size_t most_samples = 1024;
using SampleSet = std::bitset<most_samples>;

/// Small values, often equal to one another or next to the formulas' constants. The same in every run.
class Sampler {
 public:
  explicit Sampler(const Exprs& formulas);

  /// Starts a sample: chooses how large its values are.
  void rescale();
  std::size_t below(std::size_t end) { return random_() % end; }
  std::size_t length();
  Integer number(bool is_signed);
  Integer list(bool is_signed, std::size_t length);
  Values values(const Terms& terms, const Exprs& variables);

 private:
  std::mt19937 random_{1};  // NOLINT(cert-msc51-cpp)
  Values constants_;
  std::size_t scale_ = 1;
  bool uses_constants_ = false;
  Integer offset_;
};

/// The numbers that stand in the formulas, each once, the smallest first.
Values constants_in(const Exprs& formulas);

}  // namespace gameproof::lists
