// Carries a solution that gameproof discovered and proved from the module of one check into that of another.
#pragma once

#include <memory>

#include "checker/results.hpp"
#include "live/edition.hpp"

namespace gameproof::live {

struct Solution {
  Key key = 0;  // Of its statement. Its name, and those of its own defs, depend on what else was tried.
  Keys rules;   // The declarations that it speaks of.
  Keys topics;
  Keys lemmas;  // The facts that its proof rests on.
  Method method = Method::None;

  std::shared_ptr<const Edition> edition;            // The text for which it was found.
  std::shared_ptr<const language::Document> source;  // That text, with what the check appended.
  ClaimId claim = 0;                                 // In the source.
};

/// Whether a proved claim that a check appended is a solution that stands by itself, without a game of its own.
bool is_portable_solution(const Edition& edition, const Module& grown, ClaimId claim);

/// Requires is_portable_solution(). The lemmas are left to the caller.
Solution extract_solution(std::shared_ptr<const Edition> edition, std::shared_ptr<const language::Document> source,
                          const checker::CheckedClaim& proved, Catalogue& catalogue);

/// Appends it and its own defs to a copy of the edition's module. Requires that the edition has all its rules.
ClaimId implant(const Solution& solution, const Edition& edition, Module& module);

}  // namespace gameproof::live
