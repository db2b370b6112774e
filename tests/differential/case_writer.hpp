// What the generators of all subjects share: the text so far, and the ways to add a claim to it.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/budget.hpp"
#include "core/diagnostic.hpp"
#include "differential/grammar.hpp"
#include "differential/rules.hpp"

namespace gameproof::differential {

inline constexpr Work glance_work = work_per_millisecond / 4;

struct Draft {
  Scope variables;
  std::string where = "true";
  std::string body;
};

/// Empty if the evaluator meets a limit or a fault in the rules; both are to be expected here.
template <typename Attempt>
auto if_possible(const Attempt& attempt) -> std::optional<decltype(attempt())> {
  try {
    return attempt();
  } catch (const LimitReached&) {
    return std::nullopt;
  } catch (const RuleFault&) {
    return std::nullopt;
  }
}

/// Those of the variables whose names stand in the pattern.
Scope mentioned(Scope variables, const std::string& pattern);
/// A claim about every position of the game.
Draft about(const RandomGame& game, std::string body);

class CaseWriter {
 protected:
  CaseWriter(Random& random, Grammar grammar) : random_(random), grammar_(std::move(grammar)) {}

  std::string claim_text(const Draft& draft) const;
  void add_plain_claim(const Draft& draft);
  /// Now and then it is spoilt first: at one point far out, or by one mutation.
  void add_claim(Draft draft);
  /// A mutant of an earlier claim, which may now serve as a fact that nearly fits.
  void add_echo();
  /// A mutant of `declaration`, which would come next in the text; or itself, if that does not read.
  std::string mutant_of(const std::string& declaration);
  /// A draft that reads and, but for a chance of `untried` percent, holds for the smallest values.
  Draft survivor(const std::function<Draft()>& write, int untried = 5);
  /// One of the laws, said of one of the games. laws.hpp has their notation.
  Draft game_law(std::span<const Pattern> laws);
  /// The variables, and the givens that a pattern's holes may use with them.
  Scope with_givens(Scope variables) const;

  Random& random_;
  Grammar grammar_;
  std::string text_;
  Scope givens_;
  std::vector<RandomGame> games_;

 private:
  std::string mutant_or(const std::string& otherwise, const Module& module, Declaration declaration);

  ClaimId claims_ = 0;
};

}  // namespace gameproof::differential
