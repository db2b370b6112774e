#include "lean/replay/instances.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/limited.hpp"
#include "lean/replay/builtins.hpp"
#include "lean/replay/game_laws.hpp"
#include "lean/replay/nonlinear.hpp"
#include "lean/replay/option_count.hpp"
#include "lean/replay/ranges.hpp"
#include "lean/replay/totals.hpp"
#include "lean/rules/well_formed.hpp"
#include "smt/proof/certificate.hpp"

namespace gameproof::lean::replay {
namespace {

using smt::Lemma;
using smt::Symbol;
using smt::Term;

/// The bound grows as the square of their number.
constexpr std::size_t most_bounding_options = 16;
constexpr std::size_t most_reached_values = 65;

/// Definedness is a claim too, and may not ask for its own.
struct ProvingDefinedness {
  bool is_busy = false;
};

NoProof lacks_form(const smt::Instance& instance) {
  return NoProof(fmt::format("its proof needs the lemma `{}`, which has no Lean form", smt::lemma_name(instance)));
}

}  // namespace

Instances::Instances(Workbench& bench, Quantifiers& quantifiers, const Induction& induction,
                     const smt::Derivation& derivation, const smt::Refutation& refutation)
    : bench_(bench), quantifiers_(quantifiers), induction_(induction), derivation_(derivation) {
  for (const smt::Instance& instance : refutation.instances) {
    const auto is_definedness = [](Term term) { return is_call(term, Symbol::IsDefined); };
    if (instance.lemma != Lemma::Witness || has_subterm(instance.subject, is_definedness)) continue;
    const Raws& symbols = quantifiers.witnesses_of(bench.of(instance.subject));
    for (std::size_t i = 0; i < symbols.size(); ++i) bench.identify(instance.arguments[i], symbols[i]);
  }
}

/// With the smaller values that Theory::equation() lists.
Facts Instances::mex_equation(Term grundy_call) {
  smt::Theory& theory = bench_.theory();
  const GameId game = grundy_call->function.index;
  const std::vector<smt::Step> steps = theory.steps(game, grundy_call->args);
  const bool is_listed = std::ranges::all_of(steps, [](const smt::Step& step) { return step.variables.empty(); });
  const Raw call = bench_.of(grundy_call);
  Facts facts = {equation(bench_, call)};
  for (std::size_t value = 0; value < (is_listed ? std::min(steps.size(), most_reached_values) : 1); ++value) {
    facts.push_back(smaller_value(bench_, call, bench_.store().number(value)));
  }
  if (!is_listed || steps.size() > most_bounding_options) return facts;
  const auto value_of = [&](const smt::Step& step) { return bench_.of(theory.grundy(game, step.parts)); };
  return concatenated(facts, {option_bound(bench_, call, mapped(steps, value_of))});
}

Facts Instances::equation_of(Term call) {
  if (is_call(call, Symbol::Grundy)) return mex_equation(call);
  const Raw raw = bench_.of(call);
  if (is_game_call(call)) return {equation(bench_, raw)};
  const Definition& called = bench_.module().definitions[call->function.index];
  if (called.automaton) return {value_at(bench_, call->function, call->args)};
  if (!called.is_recursive) return {};  // It is written out.
  const Raws conditions = bench_.conditions(called, raw->args);
  return {{under(conditions, equal(raw, bench_.of(*called.body, raw->args))),
           applied_to(equation_theorem(bench_.development(), call->function.index), raw->args)}};
}

/// Each exchange by itself, and each step of the sorting network that Grounding::mirror() makes of them.
Facts Instances::symmetries(Term call) {
  const auto is_of_game = [&](const smt::ProofStep& step) {
    return step.property == smt::Property::IsSymmetric && step.subject.index == call->function.index;
  };
  const std::vector<smt::ProofStep> steps = filtered(derivation_.steps, is_of_game);
  Facts facts;
  smt::Terms position = call->args;
  for (std::size_t round = 0; round < steps.size() * steps.size(); ++round) {
    const auto [i, j] = steps[round % steps.size()].exchange;
    if (round < steps.size()) facts.push_back(symmetry(bench_, bench_.of(call), i, j));
    facts.push_back(symmetry(bench_, bench_.of(rebuild(call, position)), i, j));
    const Term least = minimum(position[i], position[j]);
    position[j] = maximum(position[i], position[j]);
    position[i] = least;
  }
  return facts;
}

Fact Instances::claim_fact(ClaimId claim, const Raws& values) {
  const std::string theorem = bench_.development().theorem_of(claim);
  return {claim_at(bench_, bench_.module().claims[claim], values), applied_to(theorem, values)};
}

Facts Instances::definedness(ClaimId claim, const smt::Terms& arguments) {
  Development& development = bench_.development();
  bool& is_busy = development.state<ProvingDefinedness>().is_busy;
  const Claim defined = development.statements().definedness().of({Declaration::Kind::Claim, claim});
  if (is_busy || is_true(*defined.body)) return {};
  const Override busy(is_busy, true);
  const std::string theorem = development.prove(defined, development.facts_for(claim));
  const Raws values = bench_.of_each(arguments);
  return {{claim_at(bench_, defined, values), applied_to(theorem, values)}};
}

Facts Instances::facts_for(const smt::Instance& instance, const smt::Refutation& core) {
  const Raws arguments = bench_.of_each(instance.arguments);
  const auto subject = [&] { return bench_.of(instance.subject); };
  switch (instance.lemma) {
    case Lemma::Equation: return equation_of(instance.subject);
    case Lemma::SmallerValue: return {smaller_value(bench_, subject(), arguments[0])};
    case Lemma::OptionCount: return option_counts(bench_, instance.subject);
    case Lemma::GrundyAndWin: return {grundy_and_win(bench_, subject())};
    case Lemma::Exclusion: return {exclusion(bench_, subject())};
    case Lemma::RemotenessParity: return {remoteness_parity(bench_, subject())};
    case Lemma::ZeroLength: return {zero_length(bench_, subject())};
    case Lemma::LengthOrder: return {length_order(bench_, subject())};
    case Lemma::NotNegative:
      if (is_game_call(instance.subject)) return {length_is_natural(bench_, subject())};
      return {claim_fact(claim_not_negative(bench_.development(), instance.subject->function.index), arguments)};
    case Lemma::Symmetry: return symmetries(instance.subject);
    case Lemma::Claim: return {claim_fact(instance.claim, arguments)};
    case Lemma::Hypothesis: return {induction_.hypothesis(arguments)};
    case Lemma::Witness: return {quantifiers_.witness(subject())};
    case Lemma::Introduction: return {quantifiers_.instance(subject(), arguments)};
    case Lemma::Axiom:
      if (instance.axiom->name != "divisors_of_number") return {bench_.cite_axiom(instance.axiom->name, arguments)};
      if (is_true(instance.formula)) return {};
      return {listed_divisors(bench_, instance.arguments[0]->value, arguments[1])};
    case Lemma::SumRange: return total_range(bench_, subject());
    case Lemma::SumStep: return {total_step(bench_, subject(), instance.arguments[0])};
    case Lemma::SmallCount: return {small_count(bench_, subject())};
    case Lemma::RealArithmetic: return real_arithmetic(bench_, instance.formula);
    case Lemma::Value: return {value_at(bench_, instance.subject->function, instance.arguments)};
    case Lemma::BaseCase: {
      const std::vector<smt::Terms> points = core.base_points();
      const auto key = mapped(points, [&](const smt::Terms& point) { return arguments_text(bench_.of_each(point)); });
      if (!base_cases_.contains(key)) base_cases_.emplace(key, induction_.base_cases(points));
      return {base_cases_.at(key)};
    }
    case Lemma::WithinArgument: break;
  }
  throw lacks_form(instance);
}

}  // namespace gameproof::lean::replay
