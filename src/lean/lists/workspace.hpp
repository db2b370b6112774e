// What the parts of one proof about lists share: formulas with their proofs, and their Lean text.
//
// Formulas are the list prover's, whose variables are symbols. Nothing simplifies one without a proof, so each is by
// definition what its proof shows. Whether a symbol is signed only guides guesses: a range is a fact like any other.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "checker/steps.hpp"
#include "lean/development/development.hpp"
#include "lists/summaries/session.hpp"

namespace gameproof::lean::summaries {

using lists::alike;
using lists::bindings_of;
using lists::has_alike;
using lists::mentions_any;
using lists::Terms;

/// Proofs are terms in brackets, or names.
struct Fact {
  ExprPtr formula;
  std::string proof;
};
using Facts = std::vector<Fact>;

/// That some term equals `result`. Without a proof it does so by definition.
struct Rewrite {
  ExprPtr result;
  std::string proof;
};

/// A rewrite of the first one's result.
Rewrite followed_by(const Rewrite& first, const Rewrite& second);
Fact rewritten(const Fact& fact, const Rewrite& rewrite);
/// Of one part of a conjunction.
std::string projection(std::string proof, std::size_t part, std::size_t parts);

class Workspace {
 public:
  /// The proof may use these claims.
  Workspace(Development& lender, const std::vector<ClaimId>& claims);

  /// An expression of the module at these values, with its defs written out.
  ExprPtr open(const ExprPtr& expr, const Exprs& slots);

  /// Whether the integer provers cannot read it.
  bool has_lists(const Expr& expr);
  /// Whether it is no list, and has lists other than through its operands: a fold, or a quantifier around one.
  bool is_atom(const Expr& expr);
  /// With the outermost atoms changed, other than those within a term that is `kept`.
  ExprPtr with_atoms(const ExprPtr& expr, const std::function<ExprPtr(const ExprPtr&)>& change, const Exprs& kept = {});

  std::string text(const ExprPtr& expr);
  std::vector<std::string> texts(const Exprs& exprs);
  /// `(name arguments)`.
  std::string applied_to(const std::string& name, const Exprs& arguments);
  /// `(fun variables => body)`.
  std::string function(const Exprs& variables, const ExprPtr& body);
  std::string function(const Exprs& variables, const std::string& body);
  /// A new name, which is no part of any other.
  std::string hypothesis();
  /// The proof imports this module, given as "Lists.Folds".
  void require(const std::string& module);
  const Imports& imports() const { return imports_; }

  /// Of `context` at what the rewrites start from, each in the place of one of the variables `holes`.
  Rewrite congruence(const ExprPtr& context, const Exprs& holes, const std::vector<Rewrite>& rewrites);

  Development& development;
  const std::vector<ClaimId> facts;

 private:
  checker::Workshop workshop_;
  Imports imports_;
  std::size_t hypotheses_ = 0;

 public:
  lists::Session session;
  Terms& terms = session.terms;
};

/// Names that stand before a proof of `False`. Those that it does not use are left out.
class Block {
 public:
  explicit Block(Workspace& workspace) : workspace_(workspace) {}

  std::string name(const std::string& proof);
  /// From a proof of `∃ variables, P`, one of `P`.
  std::string obtain(const Exprs& variables, std::string proof);
  std::string close(std::string proof) const;

 private:
  struct Opening {
    std::vector<std::string> names;
    std::string text;
  };

  Workspace& workspace_;
  std::vector<Opening> openings_;
};

}  // namespace gameproof::lean::summaries
