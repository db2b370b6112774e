// What a user can write next when a proof fails. Every value and suggestion has been held against the evaluator.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/budget.hpp"
#include "core/module.hpp"

namespace gameproof::checker {

struct Suggestion {
  enum class Kind : std::uint8_t { Hint, Lemma };

  Kind kind = Kind::Hint;
  std::string source;  // One line: a hint goes after the claim's body, and a lemma above the claim.
  std::string remark;  // A clause on how far it was checked.
};

/// Clauses in the game's words, with expressions between backticks.
struct Advice {
  std::string open_goal;
  std::vector<std::string> examples;  // What the table has there.
  std::vector<Suggestion> suggestions;
};

class ClaimCheck;
class Engines;

/// Nothing if no prover named an open goal. `solutions` are discovered claims that fit their tables but are not proved.
std::optional<Advice> advise(Engines& engines, ClaimCheck& check, const std::vector<ClaimId>& solutions,
                             Budget& budget);

}  // namespace gameproof::checker
