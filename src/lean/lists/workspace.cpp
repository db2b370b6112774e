#include "lean/lists/workspace.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/syntax/formulas.hpp"
#include "lean/syntax/phrase.hpp"

namespace gameproof::lean::summaries {
namespace {

std::string symbol_name(const ExprPtr& variable) { return fmt::format("v{}", variable->index); }

/// A step that only carries the facts, for the list prover's own steps to share.
ClaimId bearer_of(Development& development, const std::vector<ClaimId>& facts) {
  Claim claim;
  claim.body = make_truth(true);
  const ClaimId id = development.add_step(std::move(claim));
  development.engines().add_step(id, std::nullopt, facts);
  return id;
}

}  // namespace

Rewrite followed_by(const Rewrite& first, const Rewrite& second) {
  if (first.proof.empty() || second.proof.empty()) return {second.result, first.proof + second.proof};
  return {second.result, fmt::format("(Eq.trans ({} :) ({} :))", first.proof, second.proof)};
}

Fact rewritten(const Fact& fact, const Rewrite& rewrite) {
  return {rewrite.result,
          rewrite.proof.empty() ? fact.proof : fmt::format("(Eq.mp ({} :) {})", rewrite.proof, fact.proof)};
}

std::string projection(std::string proof, std::size_t part, std::size_t parts) {
  for (std::size_t i = 0; i < part; ++i) proof = applied("And.right", {proof});
  return part + 1 < parts ? applied("And.left", {proof}) : proof;
}

Workspace::Workspace(Development& lender, const std::vector<ClaimId>& claims)
    : development(lender),
      facts(filtered(claims, [&](ClaimId fact) { return !lender.engines().obstacle(fact, lender.budget()); })),
      workshop_(lender.engines(), bearer_of(lender, facts)),
      session(workshop_, lender.budget()) {
  require("Lists.Folds");
}

ExprPtr Workspace::open(const ExprPtr& expr, const Exprs& slots) {
  return terms.open(unfolded(development.module(), expr, slots.size()), slots);
}

bool Workspace::is_atom(const Expr& expr) {
  if (expr.type == Type::List || expr.type == Type::Position) return false;
  const auto is_list = [](const ExprPtr& arg) { return arg->type == Type::List; };
  const auto has_some = [&](const ExprPtr& arg) { return has_lists(*arg); };
  if (!expr.bound.empty()) return has_list(expr.bound) || std::ranges::any_of(expr.args, has_some);
  if (std::ranges::any_of(expr.args, is_list)) return true;
  if (expr.op == Op::Call) return development.engines().needs_lists({Declaration::Kind::Definition, expr.index});
  if (!is_game_query(expr.op)) return false;
  return expr.args.back()->op == Op::HeapList ||
         development.engines().needs_lists({Declaration::Kind::Game, expr.index});
}

bool Workspace::has_lists(const Expr& expr) {
  return contains(expr, [&](const Expr& node) {
    return node.type == Type::List || (node.bound.empty() ? is_atom(node) : has_list(node.bound));
  });
}

ExprPtr Workspace::with_atoms(const ExprPtr& expr, const std::function<ExprPtr(const ExprPtr&)>& change,
                              const Exprs& kept) {
  if (has_alike(kept, *expr)) return expr;
  if (is_atom(*expr)) return change(expr);
  if (expr->args.empty()) return expr;
  return with_arguments(*expr, mapped(expr->args, [&](const ExprPtr& arg) { return with_atoms(arg, change, kept); }));
}

std::string Workspace::text(const ExprPtr& expr) {
  const Exprs variables = lists::free_variables({expr});
  return development.term(terms.close(expr, variables).expr, mapped(variables, symbol_name));
}

std::vector<std::string> Workspace::texts(const Exprs& exprs) {
  return mapped(exprs, [&](const ExprPtr& expr) { return text(expr); });
}

std::string Workspace::applied_to(const std::string& name, const Exprs& arguments) {
  return applied(name, texts(arguments));
}

std::string Workspace::function(const Exprs& variables, const ExprPtr& body) { return function(variables, text(body)); }

std::string Workspace::function(const Exprs& variables, const std::string& body) {
  std::string binders;
  for (const ExprPtr& variable : variables)
    binders += fmt::format(" ({} : {})", text(variable), type_name(variable->type));
  return variables.empty() ? body : fmt::format("(fun{} => {})", binders, body);
}

std::string Workspace::hypothesis() { return fmt::format("h{}'", ++hypotheses_); }

void Workspace::require(const std::string& module) { add_once(imports_, "Gameproof." + module); }

Rewrite Workspace::congruence(const ExprPtr& context, const Exprs& holes, const std::vector<Rewrite>& rewrites) {
  lists::Bindings settled;
  std::string binders;
  std::vector<std::string> equations;
  for (std::size_t i = 0; i < holes.size(); ++i) {
    if (rewrites[i].proof.empty()) {
      settled[holes[i]->index] = rewrites[i].result;
      continue;
    }
    binders += fmt::format(" ({} : {})", symbol_name(holes[i]), type_name(rewrites[i].result->type));
    equations.push_back(rewrites[i].proof);
  }
  const ExprPtr result = terms.replace(context, bindings_of(holes, mapped(rewrites, &Rewrite::result)));
  if (equations.empty()) return {result, ""};
  // `(e :)` keeps Lean from guessing the function by what it expects.
  std::string proof =
      fmt::format("(congrArg (fun{} => {}) ({} :) :)", binders, text(terms.replace(context, settled)), equations[0]);
  for (std::size_t i = 1; i < equations.size(); ++i) proof = fmt::format("(congr {} ({} :) :)", proof, equations[i]);
  return {result, proof};
}

std::string Block::name(const std::string& proof) {
  if (!proof.starts_with('(')) return proof;
  std::string hypothesis = workspace_.hypothesis();
  openings_.push_back({{hypothesis}, fmt::format("have {} := {};", hypothesis, proof)});
  return hypothesis;
}

std::string Block::obtain(const Exprs& variables, std::string proof) {
  for (const ExprPtr& variable : variables) {
    const std::vector<std::string> names = {symbol_name(variable), workspace_.hypothesis()};
    openings_.push_back({names, fmt::format("Exists.elim {} fun {} {} =>", proof, names[0], names[1])});
    proof = names[1];
  }
  return proof;
}

std::string Block::close(std::string proof) const {
  const auto is_used = [&](const std::string& name) { return proof.find(name) != std::string::npos; };
  for (std::size_t i = openings_.size(); i-- > 0;) {
    const Opening& opening = openings_[i];
    if (std::ranges::any_of(opening.names, is_used)) proof = fmt::format("({}\n    {})", opening.text, proof);
  }
  return proof;
}

}  // namespace gameproof::lean::summaries
