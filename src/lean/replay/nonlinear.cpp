#include "lean/replay/nonlinear.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/limited.hpp"
#include "core/text.hpp"
#include "lean/polynomials/certificates.hpp"
#include "smt/nonlinear/arithmetic.hpp"

namespace gameproof::lean::replay {
namespace {

using ground::make;
using polynomials::Certificate;
using smt::Term;
using smt::Terms;

constexpr Work work_for_lemmas = 3000 * work_per_millisecond;
constexpr Work work_for_certificates = 4000 * work_per_millisecond;

/// With these values for the unknowns. A monomial has the shape that Translation gives it.
Raw polynomial_at(Term polynomial, const Terms& unknowns, const Raws& values) {
  const auto value_of = [&](Term unknown) { return values[std::ranges::find(unknowns, unknown) - unknowns.begin()]; };
  ground::RawStore& store = *values[0]->store;
  const smt::Linear form = linear(polynomial);
  Raw sum = store.number(form.constant);
  for (const auto& [monomial, coefficient] : form.parts) {
    Raw product = nullptr;
    for (const Raw factor : mapped(factors_of(monomial), value_of)) {
      product = product == nullptr ? factor : ground::times(product, factor);
    }
    if (abs(coefficient) != 1) product = ground::times(store.number(abs(coefficient)), product);
    sum = make(coefficient > 0 ? Shape::Add : Shape::Subtract, {sum, product});
  }
  return sum;
}

/// That its factors are not all at least 0. The sum is not negative by its form, and `grind` decides ring identities.
Fact contradiction(const Certificate& certificate, const Terms& unknowns, const Raws& variables) {
  ground::RawStore& store = *variables[0]->store;
  const Terms factors = certificate.factors();
  const Raws values = mapped(factors, [&](Term factor) { return polynomial_at(factor, unknowns, variables); });
  std::string proof;
  for (const polynomials::Product& product : certificate.products) {
    std::string natural = fmt::format("(Replay.weight {})", product.weight.to_string());
    for (const Term factor : product.factors) {
      natural = fmt::format("(Int.mul_nonneg {} h{})", natural, std::ranges::find(factors, factor) - factors.begin());
    }
    proof = proof.empty() ? natural : fmt::format("(Int.add_nonneg {}\n    {})", proof, natural);
  }
  std::string names;
  for (std::size_t i = 0; i < factors.size(); ++i) names += fmt::format(" h{}", i);
  const Raws signs = mapped(values, [&](Raw value) { return make(Shape::AtMost, {store.number(0), value}); });
  return {ground::under(signs, store.truth(false)),
          fmt::format("fun{0} => Replay.negative_sum {1} {2} (by clear{0}; grind)", names,
                      (-certificate.total - 1).to_string(), proof),
          {"Gameproof.Replay.Polynomials"}};
}

}  // namespace

smt::Refutation linearised(smt::Workspace& workspace, smt::Refutation refutation) {
  using Result = smt::NonlinearArithmetic::Result;
  if (std::exchange(refutation.encoding.logic, smt::Logic::Linear) != smt::Logic::Nonlinear) return refutation;
  smt::NonlinearArithmetic arithmetic({workspace.theory.module(), workspace.theory.store(), workspace.solver});
  arithmetic.allow(work_for_lemmas);
  const smt::Instances given = refutation.instances;
  while (arithmetic.work_left() > 0) {
    smt::Reply reply = ask_about(workspace, refutation, false);
    if (reply.status != smt::Status::Satisfiable) break;
    if (arithmetic.judge(refutation.goal, given, refutation.constants, reply.model) != Result::Refuted) break;
    refutation.instances = concatenated(given, arithmetic.lemmas());
  }
  return refutation;
}

Facts real_arithmetic(Workbench& bench, Term formula) {
  Terms naturals;
  for (const Term literal : conjuncts(!formula)) {
    if (const std::optional<Term> side = inequality(literal)) naturals.push_back(-*side);
  }
  Budget*& budget = bench.development().budget_slot();
  const auto search = [&] { return polynomials::refute(naturals, *budget); };
  const auto certificates = within_share(budget, work_for_certificates, search).value_or(std::nullopt);
  if (!certificates) throw NoProof("its proof needs a fact of real arithmetic that no sum of products was found for");
  return mapped(*certificates, [&](const Certificate& certificate) {
    const Terms unknowns = unknowns_of(certificate.factors());
    const auto state = [&](const Raws& variables) { return contradiction(certificate, unknowns, variables); };
    return bench.law(text_of(state(bench.slots(unknowns.size())).formula), bench.of_each(unknowns), state);
  });
}

}  // namespace gameproof::lean::replay
