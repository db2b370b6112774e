// Choosing the few facts that may bear on a claim, however many have been proved.
#pragma once

#include <optional>
#include <set>
#include <variant>
#include <vector>

#include "core/module.hpp"

namespace gameproof::smt {

class FactIndex {
 public:
  explicit FactIndex(const Module& module) : module_(module) {}

  /// Some facts about the claim's games, defs and built-ins, or about games that those facts link them to.
  std::vector<ClaimId> relevant(ClaimId claim, const std::vector<ClaimId>& facts);
  /// Some other facts, on the legal moves of those games, or on the defs and the arithmetic that the claim depends on.
  /// `chosen` is what relevant() gave.
  std::vector<ClaimId> relevant_to_rules(ClaimId claim, const std::vector<ClaimId>& facts,
                                         const std::vector<ClaimId>& chosen);

 private:
  /// Games, recursive defs, automata and operators. Op::Multiply stands for all nonlinear arithmetic.
  using Topics = std::set<std::variant<Declaration, Op>>;
  struct Summary {
    bool is_general = false;
    Topics topics;
    Topics keys;       // Those that call for it: its games, if it has any.
    Topics rule_keys;  // Unless it asks for a value of a game: its topics, and the games and defs that it names.
  };

  const Summary& summary(ClaimId claim);
  Topics topics_of(const Exprs& exprs) const;

  const Module& module_;
  std::vector<std::optional<Summary>> claims_;
  std::vector<Topics> definitions_;
};

}  // namespace gameproof::smt
