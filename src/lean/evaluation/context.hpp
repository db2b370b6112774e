// The variables and hypotheses at one place in a Lean proof. Formulas are in normal form.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/expr.hpp"

namespace gameproof::lean::evaluation {

struct Fact {
  ExprPtr formula;
  std::string proof;  // An atom, or in brackets.
};

class Context {
 public:
  explicit Context(std::vector<Variable> variables = {});

  std::size_t scope() const { return variables_.size(); }
  const std::vector<Variable>& variables() const { return variables_; }
  const std::vector<Fact>& facts() const { return facts_; }

  /// Gives its name. A program can read a variable only if it is known.
  std::string enter(const Variable& variable, bool is_known);
  bool is_known(const Expr& term) const;

  /// Gives the name that the proof must bind.
  std::string assume(const ExprPtr& formula);
  /// Takes conjunctions apart and moves negations inwards.
  void add(const ExprPtr& formula, const std::string& proof);
  Fact take(std::size_t place);
  /// Null unless just this is a fact.
  const Fact* find(const Expr& formula) const;

  /// The body of a quantifier or a fold, with this value for its variable.
  ExprPtr instance(const ExprPtr& body, const ExprPtr& value) const;

 private:
  void add_denial(const ExprPtr& formula, const std::string& proof);
  void add_for_members(const ExprPtr& fold, const std::string& proof);

  std::vector<Variable> variables_;
  std::vector<bool> known_;
  std::vector<Fact> facts_;
  std::size_t hypotheses_ = 0;
};

inline ExprPtr denial(const ExprPtr& formula) { return make(Op::Not, {formula}); }
inline ExprPtr at_most(const ExprPtr& low, const ExprPtr& high) { return make(Op::LessEqual, {low, high}); }
inline ExprPtr at_most(int low, const ExprPtr& high) { return at_most(make_number(low), high); }

}  // namespace gameproof::lean::evaluation
