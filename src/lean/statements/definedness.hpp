// What it takes for a declaration to mean something, as formulas of the language. So any prover can show it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "core/module.hpp"

namespace gameproof::lean {

/// What a game must be for some kind of value to exist.
struct GameDemand {
  enum class Property : std::uint8_t { Ends, FiniteOptions, Short, BoundedGains };
  GameId game = 0;
  Property property = Property::Short;
  bool is_of_sum = false;  // It is asked of heaps side by side.

  friend auto operator<=>(const GameDemand&, const GameDemand&) = default;
};

/// Those of the Grundy values, lengths and scores that the claim asks for, itself or through defs.
std::vector<GameDemand> demands_of(const Module& module, ClaimId claim);

class Definedness {
 public:
  /// Appends a truth-valued def for each def that may be undefined within its range and `where`.
  explicit Definedness(Module& module) : module_(module) {}

  /// That no term of a claim, a game or a recursive def is outside its domain where it is reached. The body is `true`
  /// if that is plain to see.
  Claim of(Declaration declaration);
  /// That the recursive def, at its variables, calls itself at as many further ones.
  ExprPtr calls_of(DefinitionId id);
  /// The def that says where a call of this one is defined, if it needs one. Requires a def that is not recursive.
  std::optional<DefinitionId> predicate_of(DefinitionId id);

 private:
  ExprPtr of_term(const ExprPtr& expr, std::vector<Variable> scope);
  ExprPtr of_rules(GameId id);
  ExprPtr at_node(const Expr& node, const std::vector<Variable>& scope);
  ExprPtr at_call(const Expr& call, const std::vector<Variable>& scope);

  Module& module_;
  std::map<DefinitionId, std::optional<DefinitionId>> predicates_;
};

}  // namespace gameproof::lean
