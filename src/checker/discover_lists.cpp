// The loop: draw examples, guess, hold the guesses against fresh examples and the evaluator's sweeps, and try to prove
// those that stand. Wherever one fails, that position joins the examples. A guess that resists the list prover is still
// proved for each length up to some bound.
#include "checker/discover_lists.hpp"

#include <fmt/core.h>

#include <deque>

#include "checker/discover_claim.hpp"
#include "core/vectors.hpp"
#include "discovery/lists/guess_folds.hpp"
#include "discovery/lists/heap_values.hpp"
#include "discovery/syntax.hpp"

namespace gameproof::checker {
namespace {

constexpr std::size_t most_draws = 4;
constexpr std::size_t most_rounds = 8;
/// With fewer, a lack of guesses may be due to a lack of examples.
constexpr std::size_t enough_examples = 300;

/// Some guesses at one question, on their way through the stages.
class Trial {
 public:
  Trial(Engines& engines, const discovery::Question& question, const Exprs& guesses) : engines_(engines) {
    for (const ExprPtr& guess : guesses) checks_.emplace_back(engines, state(engines.module(), question, {guess}));
  }

  /// The first guess that is proved, or else the first that stands. Empty if all fail.
  std::optional<CheckedClaim> best(Budget& budget) {
    Budget closing = budget.untimed(unlimited_work);
    for (ClaimCheck& check : checks_) {
      // The later guesses and the proof for each length must have their turn.
      Budget half = budget.share(budget.remaining() / 2);
      run(check, {stage::guess_range, stage::long_lists, stage::guess_summaries}, half);
      if (check.evidence().is_proved()) return accept_guess(engines_, check, closing, budget);
    }
    for (ClaimCheck& check : checks_) {
      run(check, {stage::guess_each_length}, budget);
      if (check.evidence().counterexample()) continue;
      if (std::optional<CheckedClaim> kept = keep_as_conjecture(engines_, check, closing, budget)) return kept;
    }
    return std::nullopt;
  }

  std::vector<Values> counterexamples() const {
    std::vector<Values> found;
    for (const ClaimCheck& check : checks_) {
      if (std::optional<Values> values = check.evidence().counterexample()) found.push_back(std::move(*values));
    }
    return found;
  }

 private:
  void run(ClaimCheck& check, std::initializer_list<Stage> stages, Budget& budget) {
    const TraceStep step(budget, name_in_trace(engines_, *guess_of(check.claim())));
    for (const Stage& stage : stages) {
      if (!check.evidence().counterexample()) check.run(stage, budget);
    }
  }

  Engines& engines_;
  std::deque<ClaimCheck> checks_;
};

class FoldLoop {
 public:
  FoldLoop(Engines& engines, const discovery::Question& question, Budget& budget)
      : engines_(engines), question_(question), budget_(budget), survey_(engines.evaluator(), question) {}

  Discovery run() {
    auto outcome = within_limits([&] { return explore(); });
    if (outcome.value && *outcome.value) return {.solution = std::move(*outcome.value)};
    std::string reason = "no formula was found for " + survey_.describe();
    if (outcome.stop) reason += fmt::format(", and {}", outcome.stop->what());
    return {.reason = reason};
  }

 private:
  std::optional<CheckedClaim> explore() {
    draw();
    gather_vocabulary();
    for (std::size_t round = 0; round < most_rounds; ++round) {
      const Exprs guesses = guess();
      const std::size_t known = survey_.examples().size();
      if (guesses.empty() && (known >= enough_examples || !draw())) break;
      if (guesses.empty()) continue;

      draw();
      const Exprs standing = filtered(guesses, [&](const ExprPtr& one) { return survey_.fits(one, known, budget_); });
      // A guess from the fresh examples too may be simpler than a runner-up that has outlived them.
      if (standing.empty() || (standing[0] != guesses[0] && round + 1 < most_rounds)) continue;
      Trial trial(engines_, question_, standing);
      if (std::optional<CheckedClaim> best = trial.best(budget_)) return best;
      if (!include(trial.counterexamples())) break;
    }
    return std::nullopt;
  }

  bool draw() {
    if (draws_ == most_draws) return false;
    return survey_.widen(work_for(stage::list_examples, options_) << draws_++, budget_);
  }

  bool include(const std::vector<Values>& points) {
    StageRun run(stage::single_value, options_, budget_);
    bool has_news = false;
    for (const Values& point : points) {
      if (survey_.include(point, run.budget)) has_news = true;
    }
    return has_news;
  }

  void gather_vocabulary() {
    Module& module = engines_.module();
    const auto guess_value = [&](Budget& share) { return discovery::guess_heap_value(module, question_, share); };
    vocabulary_.heap_value = run_stage(stage::heap_values, options_, budget_, guess_value).value_or(nullptr);
    const bool may_have_order = question_.is_term || question_.query->args[0]->op == Op::Tuple;
    if (!may_have_order) return;
    vocabulary_.leading_ones = module.add(
        discovery::leading_ones_definition(unused_definition_name(module, "leading_ones"), module.definitions.size()));
  }

  Exprs guess() {
    const auto search = [&](Budget& share) {
      return discovery::guess_folds(question_, survey_.examples(), vocabulary_, share);
    };
    return run_stage(stage::guessing_folds, options_, budget_, search).value_or(Exprs());
  }

  Engines& engines_;
  const CheckOptions& options_ = engines_.options();
  const discovery::Question& question_;
  Budget& budget_;
  discovery::ListSurvey survey_;
  discovery::Vocabulary vocabulary_;
  std::size_t draws_ = 0;
};

}  // namespace

Discovery discover_folds(Engines& engines, const discovery::Question& question, Budget& budget) {
  return FoldLoop(engines, question, budget).run();
}

Discovery discover_sum(Engines& engines, const discovery::Question& question, ClaimId one_heap, Budget& budget) {
  const ExprPtr total = discovery::nim_sum(question.variables, guess_of(engines.module().claims[one_heap]));
  Trial trial(engines, question, {question.kind == ValueKind::Outcome ? discovery::among(total, {0}) : total});
  auto outcome = within_limits([&] { return trial.best(budget); });
  if (outcome.value && *outcome.value) return {.solution = std::move(*outcome.value)};
  return {.reason = outcome.stop ? outcome.stop->what() : "the guess at the values of single heaps did not hold"};
}

}  // namespace gameproof::checker
