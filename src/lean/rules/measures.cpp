#include "lean/rules/measures.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checker/engines.hpp"

#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/syntax/formulas.hpp"
#include "lists/games/well_formed.hpp"
#include "smt/proof/proof.hpp"
#include "smt/theory/wording.hpp"

namespace gameproof::lean {
namespace {

std::optional<Exprs> measure_from_z3(Development& development, Declaration declaration) {
  const auto* proof = dynamic_cast<const smt::SmtProof*>(&well_formedness_proof(development, declaration));
  if (proof == nullptr) return std::nullopt;
  const Module& module = development.module();
  const Exprs variables = make_variables(module.head(declaration).variables);
  const auto by_name = [&](smt::Term term) -> ExprPtr {
    const auto found = std::ranges::find(variables, term->name, &Expr::name);
    return smt::is_constant(term) && found != variables.end() ? *found : nullptr;
  };
  for (const smt::ProofStep& step : proof->derivation().steps) {
    if (step.property != smt::Property::Ends && step.property != smt::Property::IsWellFormed) continue;
    return mapped(step.measure, [&](smt::Term term) { return smt::to_expr(module, term, {}, by_name); });
  }
  return std::nullopt;
}

/// The list prover's guesses, and then the variables in their order.
std::vector<Exprs> guessed_measures(Development& development, const Head& head) {
  lists::Terms terms(development.budget());
  const Exprs variables = terms.fresh(head.variables);
  const Exprs own(variables.begin() + std::ssize(head.givens), variables.end());
  std::vector<Exprs> guesses = lists::guessed_measures(terms, own);
  const auto size_of = [](const ExprPtr& value) {
    return value->type == Type::List ? make(Op::SumOf, {value}) : value;
  };
  if (own.size() > 1) guesses.push_back(mapped(own, size_of));
  const auto in_slots = [&](const ExprPtr& term) { return terms.close(term, variables).expr; };
  return mapped(guesses, [&](const Exprs& measure) { return mapped(measure, in_slots); });
}

}  // namespace

const Proof& well_formedness_proof(Development& development, Declaration declaration) {
  const auto& examined = development.file().well_formedness;
  const auto known = examined.find(declaration);
  if (known != examined.end()) return *known->second.proof;
  return *development.engines().well_formedness(declaration, development.budget()).proof;
}

std::vector<Exprs> measures_of(Development& development, Declaration declaration) {
  const Module& module = development.module();
  const Exprs& stated = declaration.kind == Declaration::Kind::Game ? module.games[declaration.index].decreases
                                                                    : module.definitions[declaration.index].decreases;
  if (!stated.empty()) return {stated};
  if (const std::optional<Exprs> found = measure_from_z3(development, declaration)) return {*found};
  return guessed_measures(development, module.head(declaration));
}

ExprPtr is_lower(const Exprs& measure, const Exprs& values, std::size_t scope) {
  ExprPtr rest = make_truth(false);
  for (std::size_t place = measure.size(); place-- > 0;) {
    const ExprPtr before = deepen(measure[place], values.size(), scope - values.size());
    const ExprPtr after = substitute(measure[place], values, scope);
    const ExprPtr falls =
        make(Op::And, {make(Op::LessEqual, {make_number(0), before}), make(Op::Less, {after, before})});
    rest = make(Op::Or, {falls, make(Op::And, {make(Op::LessEqual, {after, before}), rest})});
  }
  return rest;
}

std::string order_proof(Development& development, const Exprs& measure, const std::vector<Variable>& variables,
                        std::size_t first) {
  const std::vector<std::string> slots = slot_names(variables.size());
  const std::string pattern = tuple_of({slots.begin() + static_cast<std::ptrdiff_t>(first), slots.end()});
  const std::string type = tuple_type({variables.begin() + static_cast<std::ptrdiff_t>(first), variables.end()});
  std::string proof = fmt::format("(Terminates.never (α := {}))", type);
  for (std::size_t place = measure.size(); place-- > 0;) {
    proof = fmt::format("(Terminates.lex (fun ({} : {}) => {}) {})", pattern, type, development.term(measure[place]),
                        proof);
  }
  return proof;
}

Claim closed_claim(std::string name, const std::vector<Variable>& variables, ExprPtr where, ExprPtr body) {
  Claim claim;
  claim.name = std::move(name);
  claim.variables = signed_copies(variables);
  claim.where = std::move(where);
  claim.body = std::move(body);
  return claim;
}

}  // namespace gameproof::lean
