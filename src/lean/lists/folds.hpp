// The rules of lean/Gameproof/Lists for folds. Each function takes one step, and is empty where it has no rule.
#pragma once

#include <cstdint>
#include <optional>

#include "lean/lists/workspace.hpp"

namespace gameproof::lean::summaries {

/// The sum, nim-sum, least or greatest of `body` at each member of a list, or that it holds at each.
struct Fold {
  enum class Kind : std::uint8_t { Sum, Xor, Min, Max, All };

  Kind kind = Kind::Sum;
  ExprPtr member;
  ExprPtr body;
  ExprPtr list;

  bool is_extreme() const { return kind == Kind::Min || kind == Kind::Max; }
  /// Its value at the empty list.
  ExprPtr unit() const { return kind == Kind::All ? make_truth(true) : make_number(0); }
  Fold over(const ExprPtr& other) const { return {kind, member, body, other}; }
  Fold of(const ExprPtr& other) const { return {kind, member, other, list}; }
  ExprPtr term(Terms& terms) const;
  ExprPtr at(Terms& terms, const ExprPtr& value) const;
};

/// Empty unless the term is written just as Fold::term() writes it.
std::optional<Fold> as_fold(const Expr& term);
Fold length_fold(Terms& terms, const ExprPtr& list);
/// The lemma of this name for the fold's kind, at its body and then at the other arguments.
std::string fold_lemma(Workspace& workspace, const Fold& fold, const std::string& name,
                       const std::vector<std::string>& arguments);

/// `[i for i where i < len(list)]`.
ExprPtr places_of(Terms& terms, const ExprPtr& list);
/// The other way; null for any other list.
ExprPtr list_with_places(const Expr& places);

/// The list whose members a quantifier reads, if it starts `i where i < len(list)`. Otherwise null.
ExprPtr list_read_by(const Expr& quantifier);

/// A length, a count, `exists`, `in`, or a fold of the members themselves, in terms of a Fold.
std::optional<Rewrite> in_terms_of_folds(Workspace& workspace, const Expr& atom);
/// In terms of the folds of the list's parts. Members that are written out are taken first, so that the lists around
/// them stay together.
std::optional<Rewrite> by_parts(Workspace& workspace, const Fold& fold);
/// A sum is linear.
std::optional<Rewrite> by_linearity(Workspace& workspace, const Fold& fold);

}  // namespace gameproof::lean::summaries
