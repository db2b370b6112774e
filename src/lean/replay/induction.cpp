#include "lean/replay/induction.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "lean/rules/measures.hpp"
#include "lean/syntax/formulas.hpp"

namespace gameproof::lean::replay {
namespace {

using ground::make;

/// In the shape of claim_at().
ExprPtr claim_at_numbers(const Claim& claim, const smt::Terms& point) {
  const Exprs values = mapped(point, [](smt::Term number) { return make_number(number->value); });
  Exprs conditions = range_conditions(claim.variables, values, 0);
  if (!is_true(*claim.where)) conditions.push_back(substitute(claim.where, values, 0));
  ExprPtr whole = substitute(claim.body, values, 0);
  for (std::size_t place = conditions.size(); place-- > 0;) {
    whole = gameproof::make(Op::Implies, {conditions[place], whole});
  }
  return whole;
}

/// `.2.2.1`, for a member of a tuple or a conjunction.
std::string projection(std::size_t place, std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < place; ++i) text += ".2";
  return place + 1 < count ? text + ".1" : text;
}

}  // namespace

Raw claim_at(Workbench& bench, const Claim& claim, const Raws& values) {
  const Raws conditions = bench.conditions(claim, values);
  return under(conditions, bench.of(*claim.body, values));
}

Induction::Induction(Workbench& bench, ClaimId claim, const smt::Terms& constants, const smt::Terms& measure)
    : bench_(bench),
      id_(claim),
      claim_(bench.module().claims[claim]),
      variables_(bench.slots(claim_.variables.size())) {
  for (std::size_t i = 0; i < constants.size(); ++i) bench.identify(constants[i], variables_[i]);
  measure_ = bench.of_each(measure);
}

Fact Induction::failure() const { return {negation(claim_at(bench_, claim_, variables_)), "fails"}; }

/// In the shape of `Terminates.lex`.
Raw Induction::is_smaller(const Raws& values) const {
  ground::RawStore& store = bench_.store();
  Raw rest = store.truth(false);
  for (std::size_t place = measure_.size(); place-- > 0;) {
    const Raw term = measure_[place];
    const Raw there = substitute(term, variables_, values);
    const Raw falls = store.all({make(Shape::AtMost, {store.number(0), term}), make(Shape::Less, {there, term})});
    rest = store.any({falls, store.all({make(Shape::AtMost, {there, term}), rest})});
  }
  return rest;
}

Fact Induction::hypothesis(const Raws& values) const {
  const Raw premise = is_smaller(values);
  return {implies(premise, claim_at(bench_, claim_, values)), applied_to("smaller", values)};
}

Fact Induction::base_cases(const std::vector<smt::Terms>& points) const {
  ground::RawStore& store = bench_.store();
  Development& development = bench_.development();
  const Exprs cases = mapped(points, [&](const smt::Terms& point) { return claim_at_numbers(claim_, point); });
  const std::string holds = development.prove(
      closed_claim("base cases of " + claim_.name, {}, make_truth(true), gameproof::make(Op::And, cases)));

  Raws ways;
  std::vector<std::string> patterns;
  std::vector<std::string> proofs;
  for (const smt::Terms& point : points) {
    Raws equations;
    for (std::size_t i = 0; i < point.size(); ++i) equations.push_back(equal(variables_[i], bench_.of(point[i])));
    patterns.push_back("⟨" + joined(std::vector<std::string>(point.size(), "rfl")) + ", -⟩");
    proofs.push_back(holds + projection(ways.size(), points.size()));
    ways.push_back(store.all(concatenated(equations, {store.truth(true)})));
  }
  const Raw is_listed = store.any(ways);
  const std::string signature = fmt::format("{} :\n    {}", binders_of(variables_),
                                            text_of(implies(is_listed, claim_at(bench_, claim_, variables_))));
  const std::string theorem = development.add_theorem(
      "base", signature.substr(1),
      fmt::format("by\n  rintro ({})\n  exact {}", joined(patterns, " | "), joined(proofs, "\n  exact ")));
  return {negation(is_listed), fmt::format("(fun h => fails ({} h))", applied_to(theorem, variables_))};
}

std::string Induction::conclude(const Fact& contradiction) const {
  Development& development = bench_.development();
  const Raw statement = claim_at(bench_, claim_, variables_);
  if (measure_.empty())
    return development.add_proof(id_, bench_.add_by_contradiction(variables_, "", statement, contradiction));

  Raws others;
  Raws members;
  for (std::size_t i = 0; i < variables_.size(); ++i) {
    others.push_back(bench_.store().symbol(fmt::format("v{}", i)));
    members.push_back(bench_.store().symbol("p" + projection(i, variables_.size())));
  }
  const std::string smaller =
      fmt::format(" (smaller : {})", text_of(bind(Shape::Forall, others, hypothesis(others).formula)));
  const std::string step = bench_.add_by_contradiction(variables_, smaller, statement, contradiction);

  const std::string type = tuple_type(claim_.variables);
  std::string order = fmt::format("(Terminates.never (α := {}))", type);
  for (std::size_t place = measure_.size(); place-- > 0;) {
    order = fmt::format("(Terminates.lex (fun p : {} => {}) {})", type,
                        text_of(substitute(measure_[place], variables_, members)), order);
  }
  const auto tuple = [](const Raws& symbols) { return "(" + joined(mapped(symbols, ground::text_of)) + ")"; };
  return development.add_proof(
      id_,
      fmt::format("fun{} => Terminates.induction {} (C := fun p => {}) {}\n    fun p smaller => {} fun{} => smaller {}",
                  arguments_text(variables_), order, text_of(claim_at(bench_, claim_, members)), tuple(variables_),
                  applied_to(step, members), arguments_text(others), tuple(others)));
}

}  // namespace gameproof::lean::replay
