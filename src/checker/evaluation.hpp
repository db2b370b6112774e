// The value of a term without free variables, by the best means for each of its parts.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "checker/options.hpp"
#include "core/finding.hpp"

namespace gameproof::checker {

/// What a value rests on, besides the rules.
struct Means {
  std::vector<Method> methods;  // By which its quantifiers were settled.
  std::vector<ClaimId> claims;  // The proved claims that were used, declared or discovered.
};

struct Evaluation {
  enum class State : std::uint8_t { Known, Undefined, Unknown };

  State state = State::Unknown;
  Type type = Type::Integer;
  Integer value;       // If it is known. A truth value is 0 or 1.
  std::string reason;  // Why it is undefined or unknown.
  Means means;
  /// For a false `forall` or a true `exists`: "n = 5".
  std::optional<std::string> witness;
};

/// Appends claims to the module. Reasons name no game where they speak of `nearest`.
/// Throws RuleFault for wrong rules or an endless `count`, and InternalFault where engines disagree.
Evaluation evaluate_term(Module& module, const ExprPtr& term, std::optional<GameId> nearest,
                         const CheckOptions& options);

}  // namespace gameproof::checker
