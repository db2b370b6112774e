#include "core/reach.hpp"

#include "core/vectors.hpp"

namespace gameproof {

Exprs terms_through_definitions(const Module& module, const Claim& claim) {
  Exprs roots = {claim.where, claim.body};
  for (const Declaration used : dependencies(module, roots)) {
    if (used.kind == Declaration::Kind::Definition) roots = concatenated(std::move(roots), expressions(module, used));
  }
  return roots;
}

}  // namespace gameproof
