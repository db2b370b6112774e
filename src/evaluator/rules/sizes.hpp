// Restates terms about lists as terms about integers: each list's length and sum. It keeps what the conditions so far
// say about those, and so shows terms to be defined, and sizes to fall.
//
// Each variable, and each term that cannot be restated exactly, gets a symbol: a slot of the facts' box. Whenever the
// variables meet the conditions, the symbols have values that meet the facts, and that give each restated term its own.
#pragma once

#include "evaluator/rules/facts.hpp"

namespace gameproof::evaluator {

/// A restated number or truth value, which is `number` alone, or a restated list.
struct Sized {
  /// One member of a list, or a run of them. A run's term is the symbol for a variable's length, or null.
  struct Piece {
    ExprPtr term;
    bool is_member = false;
  };

  bool is_natural_list() const { return members.low.sign() >= 0; }

  ExprPtr number;
  ExprPtr length;
  ExprPtr sum;
  Interval members;  // Never empty.
  ExprPtr ceiling;   // No member is greater. May be null.
  std::vector<Piece> pieces = {{}};
};

class Sizes {
 public:
  /// A term may be undefined, or is beyond this argument.
  struct Unclear {};

  explicit Sizes(Analysis& symbolic) : facts_{.analysis = &symbolic, .combines_pairs = true} {}

  void declare(const std::vector<Variable>& variables);
  /// These two throw Unclear unless the expression is shown to be defined. What was known stays true.
  Sized restate(const ExprPtr& expr);
  void assume(const ExprPtr& condition);

  /// Whether the conditions contradict one another.
  bool is_impossible() const { return is_impossible_; }
  const Facts& facts() const { return facts_; }
  const Sized& variable(std::size_t slot) const { return slots_[slot]; }
  bool at_most(const ExprPtr& term, const Linear& limit) const { return facts_.at_most(tidy(term), limit); }

 private:
  ExprPtr tidy(const ExprPtr& term) const { return facts_.analysis->simplifier().simplify(term); }
  ExprPtr symbol(const Interval& range);
  Sized any_list(const Interval& members);
  void know(const ExprPtr& condition);
  void know_at_most(const ExprPtr& term, const ExprPtr& limit) { know(make(Op::LessEqual, {term, limit})); }
  void know_within(const ExprPtr& term, const Interval& range);
  void require_at_most(const ExprPtr& term, const ExprPtr& limit) const;

  ExprPtr number(const ExprPtr& expr);
  ExprPtr read_list(const Expr& expr);
  ExprPtr read_fold(const Expr& fold);
  Sized build_list(const Expr& expr);
  Sized concatenate(const std::vector<Sized>& parts) const;
  Sized collect(const Expr& fold);
  Sized call(const Expr& expr);

  /// A fold at any one member.
  struct Turn {
    Sized list;
    ExprPtr member;  // A symbol.
    ExprPtr where;
    ExprPtr body;
  };
  Turn any_turn(const Expr& fold);
  /// Around the members at which a condition holds. Empty if there are none.
  Interval members_where(const Turn& turn, const ExprPtr& condition) const;

  void assume_one(const ExprPtr& condition);
  void assume_equal(const ExprPtr& a, const ExprPtr& b);
  void confine_members(const ExprPtr& list, const Interval& range);

  Facts facts_;
  Exprs conditions_;  // On the symbols.
  std::vector<Sized> slots_;
  std::size_t steps_ = 0;
  std::size_t open_calls_ = 0;
  bool is_impossible_ = false;
};

}  // namespace gameproof::evaluator
