// Moves a question whose lists are written out to a game that the provers for integers can take.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "lean/coordinates/lengths.hpp"
#include "lean/coordinates/rewriter.hpp"

namespace gameproof::lean {

class Transport {
 public:
  explicit Transport(Development& development) : development_(development) {}

  /// The term at these values of its variables, without lists.
  Rewritten rewrite(const ExprPtr& term, const Exprs& values, std::size_t scope);

  /// What the proofs so far need.
  const Imports& imports() const { return imports_; }
  /// Of the lists in the games that were asked about.
  const std::set<std::size_t>& lengths() const { return lengths_; }
  void note_lengths(const Layout& layout);

 private:
  Rewritten moved(const ExprPtr& question);
  Rewritten to_copy(const ExprPtr& question);
  Rewritten to_row(const ExprPtr& question, const Exprs& givens, const Exprs& heaps);
  Rewritten with_few_heaps(const ExprPtr& question, const Exprs& givens, const Exprs& heaps);
  std::vector<std::string> values_exist(Op question, GameId game, const Exprs& givens);
  std::string at_givens(const std::string& theorem, const Exprs& givens);
  std::string mirror_lemma(Op question);

  Development& development_;
  Imports imports_ = members_library;
  std::set<std::size_t> lengths_;
};

}  // namespace gameproof::lean
