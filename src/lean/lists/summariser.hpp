// Rewrites formulas until each list that is left in them stands in an integer term that no bound variable changes:
// a fold of a list that has no parts, which is a summary, or a term of which nothing is known.
#pragma once

#include <deque>

#include "lean/lists/folds.hpp"

namespace gameproof::lean::summaries {

/// That a condition holds of every member of a list.
struct MemberFact {
  Fold fold;
  std::string proof;
};

/// Empty unless the fact is of that form, and the condition has no fold of its own.
std::optional<MemberFact> as_member_fact(Workspace& workspace, const Fact& fact);

struct Summary {
  Fold fold;
  ExprPtr term;
  std::optional<std::string> is_natural;  // A proof that the fold's body is so at each member.
};

/// A list that has summaries.
struct Strand {
  ExprPtr list;
  std::vector<MemberFact> conditions;
  std::vector<Summary> summaries;  // The first is its length.
  Exprs places;                    // At which its members are asked for.
};

/// That a summary is not negative. `among` shows that `part` has only members of its list. Requires `is_natural`.
Fact summary_is_natural(Workspace& workspace, const Summary& summary, const ExprPtr& part, const std::string& among);

class Summariser {
 public:
  /// If it `merges`, a row of list variables such as `l ++ r` counts as a list without parts.
  Summariser(Workspace& workspace, Block& block, const Facts& facts, bool merges);

  /// The facts, other than those about every member, and then the ranges of the terms in them.
  Facts run();
  /// Whether to merge has hidden nothing: no variable is in two strands, and its neighbours share its conditions.
  bool has_kept_all() const;
  const std::deque<Strand>& strands() const { return strands_; }

 private:
  Rewrite rewrite(const ExprPtr& expr);
  /// `build` puts the formula with holes in its place.
  Rewrite rewrite_within(const ExprPtr& expr, const Exprs& varying,
                         const std::function<ExprPtr(const ExprPtr&)>& build);
  Rewrite continued(const Rewrite& step);
  Rewrite rewrite_atom(const ExprPtr& atom);
  Rewrite rewrite_by_form(const ExprPtr& atom);
  Rewrite rewrite_quantifier(const ExprPtr& quantifier);
  Rewrite rewrite_equation(const ExprPtr& equation);
  Rewrite rewrite_fold(const Fold& fold);
  Rewrite summarise(const Fold& fold);
  Rewrite opaque(const ExprPtr& atom);
  void require_fixed(const ExprPtr& term) const;

  Strand& strand_of(const ExprPtr& list);
  std::vector<MemberFact> conditions_on(const ExprPtr& list);
  /// A proof that the condition holds of each member that the fold reads, if the list's conditions imply it.
  std::optional<std::string> at_each_member(const Fold& fold, const ExprPtr& condition);
  std::optional<std::string> body_is_natural(const Fold& fold);
  void add_summary(Strand& strand, const Fold& fold);

  Workspace& workspace_;
  Terms& terms_ = workspace_.terms;
  Block& block_;
  bool merges_;
  Facts facts_;
  std::vector<MemberFact> member_facts_;
  Facts ranges_;
  std::deque<Strand> strands_;
  Exprs finished_;  // Terms that need no more rewriting.
  std::vector<std::pair<ExprPtr, Rewrite>> known_;
  Exprs bound_;  // The variables of the quantifiers around the term in hand.
};

}  // namespace gameproof::lean::summaries
