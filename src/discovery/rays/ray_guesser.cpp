#include "discovery/rays/ray_guesser.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "core/trace.hpp"
#include "core/vectors.hpp"
#include "discovery/guess.hpp"
#include "discovery/rays/beatty.hpp"
#include "discovery/rays/sparse_learner.hpp"
#include "discovery/sets.hpp"

namespace gameproof::discovery {
namespace {

constexpr std::int64_t first_reach = 4096;
/// Slopes are known well enough by then, so the search ends unless they are recognised.
constexpr std::int64_t reach_for_slopes = 32'768;
constexpr std::int32_t greatest_growth_to_confirm = 8;

/// None unless all are recognised, with the same root.
std::vector<Quadratic> slopes_of(const std::vector<Ray>& rays, Budget& budget) {
  std::vector<Quadratic> slopes;
  for (const Ray& ray : rays) {
    const std::optional<Quadratic> slope = recognise_slope(ray.slope(), budget);
    if (!slope || (!slopes.empty() && slope->radicand != slopes[0].radicand)) return {};
    slopes.push_back(*slope);
  }
  return slopes;
}

}  // namespace

std::optional<RayGuesser::Guess> RayGuesser::next(Budget& budget) {
  while (true) {
    if (std::exchange(is_learning_due_, false)) {
      if (std::optional<DigitAutomaton> automaton = new_automaton(budget)) return std::move(*automaton);
    }
    if (!follow_further(budget)) return std::nullopt;
    if (slopes_.empty()) continue;
    is_learning_due_ = true;
    if (ExprPtr formula = new_formula(budget)) return formula;
  }
}

bool RayGuesser::follow_further(Budget& budget) {
  const std::int64_t reach = std::max(first_reach, 2 * follower_.reach());
  if (reach > (slopes_.empty() ? reach_for_slopes : greatest_reach)) return false;
  TraceStep step(budget, fmt::format("losers up to a sum of {}", reach));
  if (!follower_.follow_to(reach, budget)) {
    step.set_result("they leave their rays");
    return false;
  }
  slopes_ = slopes_of(follower_.rays(), budget);
  const auto text_of = [](const Ray& ray) { return fmt::format("{:.6f}", ray.slope()); };
  const std::string root = slopes_.empty() ? "not recognised" : fmt::format("with sqrt({})", slopes_[0].radicand);
  step.set_result(fmt::format("slopes {}, {}", joined(mapped(follower_.rays(), text_of)), root));
  return true;
}

ExprPtr RayGuesser::new_formula(Budget& budget) {
  const auto guess = [&] { return guess_beatty_pairs(follower_.rays(), slopes_, sample_, budget); };
  const ExprPtr formula = traced("Beatty pairs", budget, guess);
  if (!formula || (last_formula_ && same(*formula, *last_formula_))) return nullptr;
  return last_formula_ = formula;
}

/// A wrong automaton is dear to disprove, so it must outlast numbers with about one more digit.
std::optional<DigitAutomaton> RayGuesser::new_automaton(Budget& budget) {
  for (const Numeration numeration : numerations_with_root(slopes_[0].radicand)) {
    std::optional<DigitAutomaton> learnt = learn_automaton(follower_.losers(), follower_.reach(), numeration, budget);
    if (!learnt) continue;
    const auto earlier =
        std::ranges::find_if(learnt_, [&](const Learnt& each) { return same(each.automaton, *learnt); });
    if (earlier == learnt_.end()) {
      learnt_.push_back({std::move(*learnt), follower_.reach()});
    } else if (follower_.reach() >= earlier->reach * std::min(numeration.p, greatest_growth_to_confirm)) {
      if (!std::exchange(earlier->was_offered, true)) return learnt;
    }
  }
  return std::nullopt;
}

}  // namespace gameproof::discovery
