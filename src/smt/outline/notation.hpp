// Terms in the words of the claim: as the user spelled them, and with short names for the solver's witnesses.
#pragma once

#include "smt/proof/derivation.hpp"
#include "smt/proof/explanation.hpp"
#include "smt/theory/wording.hpp"

namespace gameproof::smt {

/// Names hold for one argument, so each argument works on a copy. All text is between backticks.
class Notation {
 public:
  Notation(const Module& module, const ProofStep& step, const std::vector<Spelling>& spellings);

  const Module& module() const { return *module_; }
  bool has_name(Term term) const { return names_.contains(term); }
  /// With primes, if the name is taken.
  void give_name(Term term, std::string name);
  /// Names the long parts that the terms repeat, and says so. Requires that their constants have names.
  std::vector<std::string> abbreviate(const Terms& terms);

  std::string quoted(Term term) const;
  /// "`n - 1`", or "`(a, b - k)`".
  std::string tuple(const Terms& terms) const;
  /// The same for the values of a head's variables, without the givens if each stands for itself. Empty if none is
  /// left.
  std::string arguments(const Head& head, const Terms& values) const;
  /// "`1 <= k` and `k < n`".
  std::string conditions(Terms formulas) const;
  /// The expression at other values, with numbers folded and like terms collected. Empty if that leaves a truth value.
  std::string restated(const ExprPtr& expr, const Terms& values) const;

  /// With the player to move, and with the game if the claim has several.
  std::string position(Term call) const;
  /// "`take(n % 4)`".
  std::string move(GameId game, const Step& step) const;
  /// "`n - k`", or "`i & j`".
  std::string target(GameId game, const Step& step) const;

 private:
  class Writer;

  bool is_taken(const std::string& name) const;
  void add_long_parts(const Expr& expr, std::vector<std::string>& parts) const;
  ExprPtr shortened(const ExprPtr& expr) const;
  std::string text(const Expr& expr) const;
  std::string text(Term term) const;
  std::string bare_tuple(const Terms& terms) const;
  Terms shown_arguments(const Head& head, const Terms& values) const;
  std::string coordinates(GameId game, Terms values) const;

  const Module* module_;
  const ProofStep* step_;
  const std::vector<Spelling>* spellings_;
  Wording wording_;
  TermMap<std::string> names_;
  std::map<std::string, std::string> short_names_;  // By the text that they stand for.
};

}  // namespace gameproof::smt
