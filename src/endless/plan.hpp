// A proof by a rank as data: the sets to which each lemma was applied. Its formulas are in the game's variables.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "lists/proof.hpp"

namespace gameproof::endless {

/// One use of the forcing lemma.
struct ForcedSet {
  Outcome outcome = Outcome::Loss;
  ExprPtr members;
  ExprPtr known_same;  // Where that outcome was known before,
  ExprPtr known_opposite;
  std::optional<Exprs> rank;  // Empty if one move reaches a known outcome.
};

enum class LookAhead : std::uint8_t { None, OneMove, TwoMoves };

/// Where the claim rules out a win or a loss, and where that was known before the avoidance lemma.
struct AvoidedSet {
  ExprPtr claimed;
  ExprPtr known;
  LookAhead look_ahead = LookAhead::None;
};

struct Plan {
  GameId game = 0;
  std::vector<ForcedSet> forced;  // Each may rest on those before it.
  AvoidedSet wins;
  AvoidedSet losses;
};

class RankProof final : public Proof {
 public:
  RankProof(lists::ListProof steps, Plan plan) : steps_(std::move(steps)), plan_(std::move(plan)) {}

  const Plan& plan() const { return plan_; }

  std::vector<OutlineStep> outline(const Module& module) const override { return steps_.outline(module); }
  bool has_certificate() const override { return steps_.has_certificate(); }
  std::vector<Obligation> obligations(const Module& module) const override { return steps_.obligations(module); }
  std::string measure(const Module& module) const override { return steps_.measure(module); }

 private:
  lists::ListProof steps_;
  Plan plan_;
};

}  // namespace gameproof::endless
