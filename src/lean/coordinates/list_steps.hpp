// One built-in on lists that are written out, as a term in their members. Coordinates/Members.lean has the lemmas.
#pragma once

#include <optional>
#include <string>

#include "lean/development/development.hpp"

namespace gameproof::lean {

struct ListStep {
  ExprPtr result;  // It may still have lists.
  std::string lemma;
};

/// Requires that each list among the operands is written out. Empty if the node takes no list; throws NoProof for a
/// built-in that has no step.
std::optional<ListStep> list_step(Development& development, const Expr& node);

}  // namespace gameproof::lean
