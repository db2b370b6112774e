#include "lean/replay/refuter.hpp"

#include <fmt/core.h>

#include "lean/ground/certificate.hpp"
#include "lean/replay/builtins.hpp"
#include "lean/replay/game_laws.hpp"

namespace gameproof::lean::replay {

using ground::StepId;

Refuter::Premises Refuter::assume(const Facts& facts) {
  return mapped(facts, [&](const Fact& fact) { return steps_.given(fact); });
}

std::optional<StepId> Refuter::derive(Raw formula, const Premises& premises) {
  return ground::derive(formula, premises, *this, steps_, bench_.development().budget());
}

std::optional<StepId> Refuter::refute(const Premises& premises) {
  const Raw never = bench_.store().truth(false);
  const std::optional<StepId> step = derive(never, premises);
  return step ? std::optional(steps_.chain({}, {steps_.gate(never)[0], *step})) : std::nullopt;
}

Fact Refuter::proof_of(StepId contradiction) {
  const Fact checked = write_refutation(bench_.development(), bench_.store(), steps_, contradiction);
  const Imports imports = concatenated(concatenated(checked.imports, bench_.imports()), {"Gameproof.Replay.Laws"});
  return {checked.formula, quantifiers_.with_witnesses(checked.proof), imports};
}

Facts Refuter::if_proved(const std::function<Facts()>& facts) {
  try {
    return facts();
  } catch (const NoProof& failure) {
    if (gap_.empty()) gap_ = failure.what();
    return {};
  }
}

Facts Refuter::definitions(Raw term) {
  if (term->shape == Shape::Choice) {
    const Raws& args = term->args;
    const Raws cases = {implies(args[0], equal(term, args[1])), implies(negation(args[0]), equal(term, args[2]))};
    return {{bench_.store().all(cases), applied_to("Replay.choice_cases", args)}};
  }
  const Op op = bench_.callee(term).op;
  if (op == Op::Let) return {bench_.unabbreviation(term)};
  return if_proved([&] { return is_game_query(op) ? meaning(bench_, term) : simplifications(bench_, term); });
}

Facts Refuter::properties(Raw term) {
  if (term->shape == Shape::Choice) return {};
  // Z3's side reads a comparison of a Grundy value with 0 as an outcome.
  if (bench_.callee(term).op == Op::Grundy) return if_proved([&] { return Facts{grundy_and_win(bench_, term)}; });
  return further_facts(bench_, term);
}

Fact Refuter::congruence(Raw a, Raw b) { return replay::congruence(bench_, a, b); }

Facts Refuter::witness(Raw quantifier) {
  return concatenated({quantifiers_.witness(quantifier)}, quantifiers_.nonlinear_cases(quantifier));
}

Facts Refuter::instances(Raw quantifier, const Raws& witnessed) {
  return quantifiers_.instances(quantifier, witnessed);
}

Fact proved_from(Workbench& bench, Raw formula, const Facts& facts) {
  Refuter refuter(bench);
  const std::optional<StepId> step =
      refuter.refute(refuter.assume(concatenated(facts, {{negation(formula), "fails"}})));
  if (!step) throw refuter.failure();
  const Raws symbols = free_symbols(formula);
  return {formula, applied_to(bench.add_by_contradiction(symbols, "", formula, refuter.proof_of(*step)), symbols)};
}

}  // namespace gameproof::lean::replay
