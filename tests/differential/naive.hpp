// A second reference, which shares nothing with the evaluator: it recurses, and tries every value in a box.
// It runs the module as it was written, so that it tests lowering too.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "evaluator/evaluator.hpp"

namespace gameproof::differential {

/// An operator on the values of its arguments, each in the slowest way. Empty where it is undefined.
/// Throws Naive::GivesUp where that way is too slow.
std::optional<Integer> apply_naively(Op op, const Values& arguments);
Integer run_naively(const DigitAutomaton& automaton, const Values& arguments);

class Naive {
 public:
  /// The question is too large, or its answer may lie outside the box.
  struct GivesUp {};
  /// Endless play, an undefined rule, or a def that calls itself with the same arguments.
  struct BadRules {
    Declaration declaration;
    std::string what;
  };

  explicit Naive(const Module& module) : module_(module.written ? *module.written : module) {}

  /// Allows this many more steps, for all the questions that follow.
  void allow(long steps) { steps_ = steps; }

  evaluator::Instance instance(ClaimId claim, const Values& values);
  /// Of a position: its Grundy value, or in misère play 0 for a loss and 1 for a win. Empty elsewhere.
  std::optional<Integer> worth(GameId game, const Values& position);
  /// Every option of a position: one position, or several heaps in ascending order.
  std::set<std::vector<Values>> options(GameId game, const Values& position);

 private:
  struct Undefined {};
  using Key = std::pair<Declaration, Values>;
  struct Environment {
    Values values;                            // By slot; 0 in the slot of a `let`.
    std::map<std::size_t, const Expr*> lets;  // The value of each `let` in scope, not yet worked out.

    Environment with_let(const Expr& let) const;
  };

  Integer variable(std::size_t slot, const Environment& scope);
  Integer value(const Expr& expr, Environment& scope);
  bool holds(const Expr& expr, Environment& scope) { return value(expr, scope) != 0; }
  Values values(const Exprs& exprs, Environment& scope);
  Integer membership(const Expr& expr, Environment& scope);
  Integer call(DefinitionId id, const Values& arguments);
  Integer quantify(const Expr& expr, Environment& scope);
  Integer ask(const Expr& query, Environment& scope);
  std::vector<Values> parts(const Expr& target, Environment& scope);
  bool is_position(GameId game, const Values& position);
  void add_options(GameId game, const Move& move, Environment& scope, std::set<std::vector<Values>>& found);
  template <typename Visit>
  bool for_each_tuple(const std::vector<Variable>& variables, const ExprPtr& where, Environment& scope,
                      const Visit& visit);
  template <typename Compute>
  Integer remembered(const Key& key, const Compute& compute);

  const Module& module_;
  long steps_ = 0;
  std::map<Key, Integer> known_;
  std::set<Key> open_;
};

}  // namespace gameproof::differential
