// What a fact about one position asks of the moves from it.
#pragma once

#include "smt/theory/theory.hpp"

namespace gameproof::smt {

/// The fact holds if all legal moves serve, or if some does.
struct Demand {
  Term call;
  bool is_on_every_move = false;
  std::function<Term(const Step&)> serves;
  /// That play is over at the position, and the fact holds so, or fails so.
  Term ends_well;
  Term ends_badly;
  Term value;        // For a number: the bound in the fact, or the value that moves lead to.
  Term supposition;  // What an argument by contradiction assumes; `true` otherwise.
};

/// Nothing unless the fact is the call's outcome, or compares the call with something. For a remoteness,
/// `seeks_greatest` says whether the position loses.
std::optional<Demand> demand_of(Theory& theory, Term fact, Term call, bool seeks_greatest);

}  // namespace gameproof::smt
