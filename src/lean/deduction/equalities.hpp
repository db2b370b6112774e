// Proofs that two terms are equal, composed from proofs about their parts. Formulas are equal too, not just equivalent.
// Each proof is a bracketed term that determines its own type. An empty one means "by definition".
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lean/development/development.hpp"

namespace gameproof::lean {

/// What some term has become, and the proof that it equals this.
struct Rewritten {
  ExprPtr expr;
  std::string proof;
};

/// `reason` must have that type by definition.
std::string equality(Development& development, const ExprPtr& before, const ExprPtr& after, const std::string& reason);
std::string chained(const std::string& first, const std::string& second);
std::string reversed(const std::string& proof);
/// From a proof of the left side to one of the right, and from the right to the left.
std::string forwards(const std::string& equation, const std::string& proof);
std::string backwards(const std::string& equation, const std::string& proof);

/// Text around some operands, which it is given as atoms.
using Context = std::function<std::string(const std::vector<std::string>& operands)>;
/// That the context around the old parts equals the context around the new ones.
std::string congruence(Development& development, const std::vector<Rewritten>& parts, const Context& context);

/// The arguments that are terms with a text of their own: those of a position count one by one, and a fold has only
/// its list. Requires a node that is no quantifier.
Exprs operands_of(const Expr& node);
ExprPtr with_operands(const Expr& node, const Exprs& operands);
/// The node, among so many variables, around its operands.
Context context_of(Development& development, const ExprPtr& node, std::size_t scope);
/// The node with each operand rewritten.
Rewritten rewrite_operands(Development& development, const ExprPtr& node, std::size_t scope,
                           const std::function<Rewritten(const ExprPtr&)>& rewrite);

}  // namespace gameproof::lean
