// Exact values of terms without unknowns, found by following the equations.
//
// This tells a real counterexample from a model that exploits an uninterpreted function. For a proof it is only a
// guide: it names the equations that settle a value, and Z3 checks that they do.
// Where play can loop, only those values are found that follow without going round a loop. None is ever guessed.
#pragma once

#include "smt/theory/lemmas.hpp"
#include "smt/theory/theory.hpp"

namespace gameproof::smt {

class Playout {
 public:
  explicit Playout(Theory& theory) : theory_(theory) {}

  /// Nothing if the term has no value that `effort` can find.
  std::optional<Term> evaluate(Term term, Work effort);
  /// Whether the last evaluate() gave nothing for lack of work.
  bool ran_out() const { return ran_out_; }
  /// Equations that determine the value of a term. Requires that evaluate() has found it.
  Instances equations_for(Term term);

 private:
  /// A call whose value depends on `parts`: the options of a position, or the body of a def.
  struct Frame {
    Term subject;
    Terms parts;
    std::size_t next = 0;
    Terms uses;
    bool has_skipped = false;  // Some part was passed over, so that only another part can decide an outcome.
  };
  struct Settled {
    Term value;
    Terms uses;
  };

  std::optional<Term> follow_equations(Term term);
  std::optional<Frame> open(Term user_call);
  std::optional<Terms> options(Term game_call);
  Term simplify(Term term, Terms& uses);
  /// Advances as far as known values allow. Gives the frame's value once it has one.
  std::optional<Term> advance(Frame& frame);
  /// Requires that all parts have their values, and that none has decided an outcome.
  Term value_of(const Frame& frame);
  Term at_settled_optima(Term equation, const Terms& uses) const;
  void add_value_lemmas(Term formula, Instances& lemmas);

  Theory& theory_;
  TermMap<Settled> settled_;
  bool ran_out_ = false;
};

}  // namespace gameproof::smt
