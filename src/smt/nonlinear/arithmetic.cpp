#include "smt/nonlinear/arithmetic.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "core/trace.hpp"
#include "smt/nonlinear/implicant.hpp"
#include "smt/nonlinear/products.hpp"
#include "smt/nonlinear/reals.hpp"
#include "smt/nonlinear/squares.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_constraints = 200;
constexpr std::size_t most_separations = 4;
constexpr std::size_t high_degree = 3;
constexpr std::size_t first_rounds = 3;
constexpr std::size_t second_rounds = 6;
constexpr std::size_t last_rounds = 16;

bool offers_move(const Instance& instance) {
  return instance.lemma == Lemma::Introduction && has_subterm(instance.subject, is_game_call);
}

}  // namespace

/// Lemmas about the constraints as they stand serve in other cases too, such as those of a `min`, so products go first.
/// But at high degrees there are too many to choose from, until the reals have shown which constraints matter.
Decision NonlinearArithmetic::decide(const Conjunction& conjunction) const {
  if (conjunction.constraints.size() > most_constraints) return {};
  const auto has_high_degree = [](Term polynomial) { return degree_of(polynomial) >= high_degree; };
  const bool is_high = std::ranges::any_of(conjunction.polynomials(), has_high_degree);
  Decision decision = decide_by_products(conjunction, is_high ? 1 : first_rounds, allowance_);
  if (!decision.is_open()) return decision;
  const Conjunction simpler = without_equalities(conjunction, Elimination::WhereSimpler);
  if (!is_high) decision = decide_by_products(simpler, second_rounds, allowance_);
  if (decision.is_open()) decision = decide_over_reals(simpler, allowance_);
  return decision.is_open() ? decide_by_products(simpler, last_rounds, allowance_) : decision;
}

bool NonlinearArithmetic::learn(const Instances& reasons) {
  const std::size_t before = lemmas_.size();
  for (const Instance& reason : reasons) {
    if (!is_true(reason.formula) && learned_.insert(reason.formula).second) lemmas_.push_back(reason);
  }
  return lemmas_.size() > before;
}

NonlinearArithmetic::Result NonlinearArithmetic::judge(Term goal, const Instances& instances, const Terms& constants,
                                                       Model& model) {
  const Instances others = filtered(instances, std::not_fn(offers_move));
  if (others.size() < instances.size()) {
    // That the model's own move is impossible seldom depends on the moves that it was offered.
    Implicant narrow(goal, others, model);
    Model solved = model;
    if (narrow.takes_move() && judge(narrow, constants, solved) == Result::Refuted) return Result::Refuted;
  }
  Implicant implicant(goal, instances, model);
  return judge(implicant, constants, model);
}

NonlinearArithmetic::Result NonlinearArithmetic::judge(Implicant& implicant, const Terms& constants, Model& model) {
  TraceStep step(allowance_.store.budget(), "a case of nonlinear arithmetic");
  const auto report = [&](const std::string& what) {
    step.set_result(fmt::format("{}: {}", counted(implicant.conjunction().constraints.size(), "constraint"), what));
  };
  if (learn(order_of_squares(implicant.conjunction().polynomials(), model))) {
    report("refuted by the order of squares");
    return Result::Refuted;
  }
  for (std::size_t round = 0; round < most_separations; ++round) {
    const Decision decision = decide(implicant.conjunction());
    if (decision.contradiction && learn(decision.contradiction->reasons)) {
      report("refuted by " + counted(decision.contradiction->reasons.size(), "lemma"));
      return Result::Refuted;
    }
    if (!decision.solution) break;
    Model solved = implicant.with_solution(*decision.solution, constants);
    if (implicant.separate_calls(solved)) continue;
    report("solved");
    model = std::move(solved);
    return Result::Exact;
  }
  report("undecided");
  return Result::Undecided;
}

}  // namespace gameproof::smt
