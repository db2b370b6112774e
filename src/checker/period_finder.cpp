#include "checker/period_finder.hpp"

#include <algorithm>

#include "checker/solutions.hpp"
#include "checker/steps.hpp"
#include "core/trace.hpp"

namespace gameproof::checker {
namespace {

/// Where heaps do not split, a period that ends sooner is left to Z3 and the automata, which are quick with it.
constexpr std::uint64_t end_of_long_period = 400;
constexpr Work glance_work = 20 * work_per_millisecond;

}  // namespace

PeriodFinder::Subject PeriodFinder::subject_for(GameId game, ValueKind kind) const {
  const bool needs_grundy = kind == ValueKind::Outcome && splits_heaps(engines_.module().games[game]);
  return {game, needs_grundy ? ValueKind::Grundy : kind};
}

const periods::Search* PeriodFinder::search_for(GameId game, ValueKind kind) const {
  const auto found = searches_.find(subject_for(game, kind));
  return found == searches_.end() ? nullptr : &found->second;
}

/// The rule needs the evaluator and a prover together, so it is not for a run that has chosen one engine.
bool PeriodFinder::is_due(Subject subject, Occasion occasion, Budget& budget) {
  const auto [game, kind] = subject;
  const Declaration rules = {Declaration::Kind::Game, game};
  if (engines_.options().engine || !periods::is_in_scope(engines_.module().games[game], kind)) return false;
  if (!engines_.well_formedness(rules, budget).is_proved) return false;
  periods::Search& search = searches_.try_emplace(subject, engines_.module(), game, kind).first->second;
  return occasion == Occasion::Last || search.seems_octal(engines_.evaluator(), budget);
}

const periods::Periodicity* PeriodFinder::seek(GameId game, ValueKind kind, Occasion occasion, Budget& budget) {
  if (const periods::Periodicity* found = known_.find(game, kind)) return found;
  const Subject subject = subject_for(game, kind);
  if (!is_due(subject, occasion, budget)) return nullptr;
  const Game& rules = engines_.module().games[game];
  TraceStep step(budget, "period of " + rules.name);
  periods::Search& search = searches_.at(subject);
  Workshop workshop(engines_, std::nullopt, Workshop::Lists::WrittenOut);
  search.run(workshop, occasion == Occasion::Early && !splits_heaps(rules) ? end_of_long_period : 0, budget);
  if (!search.result()) {
    step.set_result(search.reason());
    return nullptr;
  }
  known_.add(game, subject.second, *search.result());
  return &*search.result();
}

bool PeriodFinder::may_decide(ClaimId claim, Occasion occasion, Budget& budget) {
  const Module& module = engines_.module();
  const std::vector<Subject> subjects = games_asked_about(module, module.claims[claim]);
  const auto may_be_found = [&](const Subject& asked) {
    return known_.find(asked.first, asked.second) != nullptr ||
           is_due(subject_for(asked.first, asked.second), occasion, budget);
  };
  if (subjects.empty() || !std::ranges::all_of(subjects, may_be_found)) return false;
  const auto would_follow = [&] {
    Budget glance = budget.share(glance_work);
    return periods::would_follow(module, engines_.evaluator(), claim, glance);
  };
  return within_limits(would_follow).value.value_or(true);
}

Finding PeriodFinder::decide(ClaimId claim, Occasion occasion, Budget& budget) {
  const Module& module = engines_.module();
  for (const auto& [game, kind] : games_asked_about(module, module.claims[claim])) {
    if (seek(game, kind, occasion, budget) != nullptr) continue;
    const periods::Search& search = *search_for(game, kind);
    return {.reason = search.seemed_octal() ? search.reason() : ""};
  }
  const auto outcome =
      within_limits([&] { return periods::decide(module, engines_.evaluator(), claim, known_, budget); });
  return outcome.stop ? Finding{.reason = outcome.stop->what(), .limit = outcome.stop->limit()} : *outcome.value;
}

}  // namespace gameproof::checker
