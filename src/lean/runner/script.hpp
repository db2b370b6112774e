// The proofs of some claims of a file as one Lean text, in steps that Lean announces as it reaches them.
//
// The text has the lemmas of Proofs/X.lean and the theorems of the audit, claim after claim. A step is the theorem of
// one claim, or lemmas that the same claims rest on. So whatever goes wrong in a step costs just those claims.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "lean/file_proofs.hpp"

namespace gameproof::lean {

/// Places in FileProofs::claims, in rising order.
using ClaimPlaces = std::vector<std::size_t>;

struct Step {
  ClaimPlaces claims;     // Those that rest on it. It belongs to the first.
  bool is_audit = false;  // Then it has one claim, and is the last step of that.
};

struct Script {
  std::string text;
  std::vector<Step> steps;
  std::map<std::size_t, std::string> names;  // Of the declarations, by their first lines.

  /// Empty for a line before them all.
  std::string name_at(std::size_t line) const;
};

/// Requires claims that have proofs.
Script write_script(const FileProofs& file, const ClaimPlaces& claims);

/// The line that Lean prints before this step. The one after the last step ends the output.
std::string announcement(std::size_t step);

}  // namespace gameproof::lean
