#include "lean/handover/audit.hpp"

#include <fmt/core.h>

namespace gameproof::lean {
namespace {

/// Lean prints a keyword without its «».
std::string_view as_printed(std::string_view name) {
  constexpr std::string_view opening = "«";
  constexpr std::string_view closing = "»";
  if (!name.starts_with(opening)) return name;
  return name.substr(opening.size(), name.size() - opening.size() - closing.size());
}

}  // namespace

std::string audit_namespace(const FileProofs& file) { return "Audit." + file.name; }

// Lean can only compare a message as a whole. A proof by contradiction uses all three axioms, so every sound theorem
// has the same list.
std::string audited_theorem(const FileProofs& file, const ClaimProof& claim) {
  return fmt::format(
      "theorem {0} :\n    {1} :=\n  Classical.byContradiction fun denied => denied {2}.{3}\n"
      "#print axioms {0}\n",
      claim.name, claim.statement, file.proofs_module(), claim.theorem);
}

std::string allowed_axioms_message(const FileProofs& file, const ClaimProof& claim) {
  return fmt::format("'{}.{}' depends on axioms: [propext, Classical.choice, Quot.sound]", audit_namespace(file),
                     as_printed(claim.name));
}

std::string axioms_guard(const FileProofs& file, const ClaimProof& claim) {
  return fmt::format("/-- info: {} -/\n#guard_msgs (whitespace := lax) in #print axioms {}\n",
                     allowed_axioms_message(file, claim), claim.name);
}

}  // namespace gameproof::lean
