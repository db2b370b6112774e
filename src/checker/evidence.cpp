#include "checker/evidence.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checker/totals.hpp"
#include "core/list.hpp"
#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

using evaluator::Instance;

constexpr int beyond_replay = 100'000'000;  // Tuples in a count or sum.

bool is_decided(const Finding& finding) {
  return finding.verdict == Verdict::Proved || has_counterexample(finding.verdict);
}

bool is_final(const Finding& finding) {
  return finding.verdict == Verdict::Proved || (has_counterexample(finding.verdict) && finding.is_smallest);
}

/// Whether `finding` says that the claim does not fail in the way that `failure` says it does.
bool denies(const Finding& finding, const Finding& failure) {
  if (!has_counterexample(failure.verdict)) return false;
  const Values& values = failure.counterexample;
  if (finding.verdict == Verdict::Proved) return true;
  if (finding.proved_length) {
    const auto is_short = [&](const Integer& value) {
      return !value.is_list() || List::unboxed(value).length() <= finding.proved_length;
    };
    return std::ranges::all_of(values, is_short);
  }
  if (finding.verdict == Verdict::Bounded) return magnitude(values) <= finding.range;
  if (!has_counterexample(finding.verdict)) return false;
  if (values == finding.counterexample) return finding.verdict != failure.verdict;
  return finding.is_smallest && comes_before(values, finding.counterexample);
}

}  // namespace

std::string describe(const Claim& claim, const Finding& finding) {
  if (finding.verdict == Verdict::Unknown) return "unknown: " + finding.reason;
  if (finding.proved_length) return fmt::format("proved up to length {}", *finding.proved_length);
  if (finding.verdict == Verdict::Bounded) {
    return finding.range ? "no counterexample up to " + finding.range->to_string() : "no counterexample";
  }
  std::string text(to_string(finding.verdict));
  if (!finding.counterexample.empty()) text += " at " + describe(claim.variables, finding.counterexample);
  return fmt::format("{} by {}", text, to_string(finding.method));
}

Evidence::Evidence(Engines& engines, ClaimId claim)
    : engines_(engines),
      options_(engines.options()),
      id_(claim),
      claim_(engines.module().claims[claim]),
      untimed_(options_.budget().untimed(unlimited_work)) {}

bool Evidence::is_swept() const { return is_decided(sweep_.finding); }

bool Evidence::is_settled() const {
  return is_final(best_) || (options_.allows(Engine::Evaluator) && is_final(sweep_.finding));
}

bool Evidence::is_proved() const {
  return best_.verdict == Verdict::Proved ||
         (options_.allows(Engine::Evaluator) && sweep_.finding.verdict == Verdict::Proved);
}

std::optional<Values> Evidence::counterexample() const {
  if (has_counterexample(sweep_.finding.verdict)) return sweep_.finding.counterexample;
  if (has_prover_counterexample()) return best_.counterexample;
  return std::nullopt;
}

void Evidence::add(evaluator::Sweep sweep) {
  require_agreement(best_, sweep.finding);
  require_agreement(by_length_, sweep.finding);
  if (is_decided(sweep.finding) || sweep.checked_up_to >= sweep_.checked_up_to) sweep_ = std::move(sweep);
}

void Evidence::add(Task task, Finding finding, Work work) {
  if (finding.verdict != Verdict::Unknown) {
    if (has_counterexample(finding.verdict)) confirm(finding);
    return weigh(std::move(finding));
  }
  const auto earlier = failures_.find(task);
  // An attempt that the clock cut short says less than one that ran its course.
  if (earlier == failures_.end() || (work > earlier->second.work && finding.limit != Limit::Time)) {
    failures_[task] = {finding.reason, finding.limit, work};
  }
  // The prover could not vouch for these values.
  if (!finding.counterexample.empty()) add_suggestion(finding.counterexample);
}

bool Evidence::try_values(const Values& values, Budget& budget) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] < 0 && !claim_.variables[i].is_signed) return false;
  }
  const Instance instance = evaluate(values, budget, nullptr);
  replay_notes_.erase(values);
  return adopt(values, instance);
}

/// Suggested values count if the evaluator finds that the claim fails there.
bool Evidence::adopt(const Values& values, std::optional<Instance> instance) {
  if (instance != Instance::Fails && instance != Instance::Undefined) return false;
  weigh({.verdict = instance == Instance::Fails ? Verdict::Refuted : Verdict::Undefined,
         .method = Method::Exhaustion,
         .counterexample = values});
  return true;
}

void Evidence::weigh(Finding finding) {
  require_agreement(finding, sweep_.finding);
  require_agreement(finding, best_);
  require_agreement(finding, by_length_);
  if (finding.proved_length > by_length_.proved_length) {
    by_length_ = std::move(finding);
  } else if (is_stronger(finding)) {
    best_ = std::move(finding);
  }
}

bool Evidence::is_stronger(const Finding& finding) const {
  if (is_final(finding)) return true;
  if (has_counterexample(best_.verdict)) {
    return has_counterexample(finding.verdict) && comes_before(finding.counterexample, best_.counterexample);
  }
  return has_counterexample(finding.verdict) || finding.range > best_.range;
}

Instance Evidence::evaluate(const Values& values, Budget& budget, Oracle* oracle) {
  try {
    return engines_.evaluator().replay(id_, values, budget, oracle);
  } catch (const RuleFault& fault) {
    Diagnostic located = fault.diagnostic();
    if (!values.empty())
      located.cause += fmt::format(" (in `{}` at {})", claim_.name, describe(claim_.variables, values));
    throw RuleFault(located);
  }
}

/// From the rules alone if the evaluator can reach that far, and otherwise with the proved claims.
std::optional<Instance> Evidence::replay(const Values& values) {
  const bool has_totals = !engines_.decider().totals().empty();
  const bool is_far = has_totals && widest_total(engines_, claim_, untimed_) > beyond_replay;
  const auto attempt = [&](Oracle* oracle) {
    const Stage& stage = engines_.is_step(id_) || (is_far && oracle == nullptr) ? stage::step_replay : stage::replay;
    return run_stage(stage, options_, untimed_, [&](Budget& share) { return evaluate(values, share, oracle); });
  };
  replay_notes_.erase(values);
  if (const std::optional<Instance> instance = attempt(nullptr)) return instance;
  TotalsOracle oracle(engines_, untimed_);
  const std::optional<Instance> instance = attempt(&oracle);
  if (!instance) {
    replay_notes_[values] = "the evaluator could not replay these values, so the verdict rests on the prover alone";
  } else if (oracle.has_lent_a_total()) {
    replay_notes_[values] = "the range is beyond the evaluator's reach, so its replay took the total from the automata";
  } else {
    replay_notes_[values] = "the positions are beyond the evaluator's reach, so its replay used proved claims";
  }
  return instance;
}

void Evidence::confirm(const Finding& finding) {
  const std::optional<Instance> instance = replay(finding.counterexample);
  if (!instance || instance == (finding.verdict == Verdict::Refuted ? Instance::Fails : Instance::Undefined)) return;
  throw InternalFault(fmt::format("the engines disagree on `{}`: it is {}, but the evaluator's replay differs",
                                  claim_.name, describe(claim_, finding)));
}

void Evidence::require_agreement(const Finding& one, const Finding& other) const {
  if (!denies(one, other) && !denies(other, one)) return;
  throw InternalFault(fmt::format("the engines disagree on `{}`: it is {}, but {}", claim_.name, describe(claim_, one),
                                  describe(claim_, other)));
}

/// A known counterexample is never kept from the user, even where the evaluator may not decide.
bool Evidence::takes_sweep() const {
  const Finding& swept = sweep_.finding;
  if (is_final(best_)) return false;
  if (has_counterexample(swept.verdict)) return is_stronger(swept);
  return options_.allows(Engine::Evaluator) && is_decided(swept);
}

/// Those that name the step at which a lemma would help come first.
std::vector<Evidence::Failure> Evidence::provers_failures() const {
  std::vector<Failure> failures;
  for (const Task task :
       {Task::Rank, Task::Smt, Task::Automata, Task::Bracket, Task::Summaries, Task::EachLength, Task::Period}) {
    const auto found = failures_.find(task);
    if (found == failures_.end() || found->second.reason.empty()) continue;
    failures.push_back(found->second);
    if (task == Task::Automata) failures.back().reason.insert(0, "automata: ");
    if (task == Task::Bracket) failures.back().reason.insert(0, "two linear games: ");
    if (task == Task::Period) failures.back().reason.insert(0, "periodicity: ");
  }
  return failures;
}

Finding Evidence::decision() const {
  const Finding& best = takes_sweep() ? sweep_.finding : best_;
  if (is_decided(best)) return best;
  const std::vector<Failure> failures = provers_failures();
  if (failures.empty()) return {.reason = "no prover could be asked"};
  return {.reason = failures[0].reason, .limit = failures[0].limit};
}

CheckedClaim Evidence::verdict(bool is_out_of_time) {
  const bool is_from_sweep = takes_sweep();
  CheckedClaim result = {.id = id_, .finding = is_from_sweep ? sweep_.finding : best_};
  if (has_counterexample(result.finding.verdict)) {
    if (is_from_sweep && !options_.allows(Engine::Evaluator)) {
      result.notes.emplace_back("found by the cross-check, not by the chosen engine");
    }
    explain_counterexample(result);
    return result;
  }
  result.checked_up_to = sweep_.checked_up_to;
  result.has_met_where = sweep_.has_instance;
  if (result.finding.verdict != Verdict::Proved) {
    explain_missing_proof(result, is_out_of_time);
  } else if (claim_.variables.empty() && !is_from_sweep) {
    result.notes.emplace_back(is_swept() ? "the evaluator confirms it" : "it is beyond the evaluator's reach");
  }
  result.finding.list_ranges = sweep_.finding.list_ranges;
  return result;
}

void Evidence::explain_counterexample(CheckedClaim& result) {
  Finding& finding = result.finding;
  if (is_swept() && sweep_.finding.counterexample == finding.counterexample) {
    result.next_counterexamples = sweep_.next_counterexamples;
  }
  finding.is_smallest = finding.is_smallest || claim_.variables.empty();
  if (!finding.is_smallest) result.notes.emplace_back("a limit stopped the search for a smaller counterexample");
  const auto note = replay_notes_.find(finding.counterexample);
  const bool needs_facts = note != replay_notes_.end();
  if (needs_facts) result.notes.push_back(note->second);

  TotalsOracle oracle(engines_, untimed_);
  const auto explain = [&](Budget& share) {
    return engines_.evaluator().explain(id_, finding.counterexample, share, needs_facts ? &oracle : nullptr);
  };
  result.explanation = run_stage(stage::explanation, options_, untimed_, explain).value_or(std::vector<std::string>());
}

/// The first reason leads, and the others become notes.
void Evidence::explain_missing_proof(CheckedClaim& result, bool is_out_of_time) {
  const Finding& swept = sweep_.finding;
  const bool is_widest = result.finding.verdict == Verdict::Unknown ||
                         (options_.allows(Engine::Evaluator) && sweep_.checked_up_to > result.finding.range);
  if (is_widest && swept.verdict != Verdict::Unknown) {
    result.finding = {.verdict = Verdict::Bounded, .method = Method::Exhaustion, .range = sweep_.checked_up_to};
  }
  if (by_length_.proved_length) {
    const Finding evaluated = std::exchange(result.finding, by_length_);
    result.finding.range = evaluated.range;
    if (evaluated.verdict == Verdict::Bounded) result.finding.method = evaluated.method;
  }
  std::vector<std::string> reasons;
  if (suspect_) {
    reasons.push_back(fmt::format(
        "probably false here: the solution that it states breaks the game's equation at {}, but the evaluator cannot "
        "reach that far (raise --effort to try)",
        to_string(*suspect_)));
  }
  if (is_out_of_time) reasons.emplace_back("the time limit was reached (raise it with --timeout)");
  std::vector<Failure> failures = provers_failures();
  if (!swept.reason.empty()) failures.push_back({"evaluator: " + swept.reason, swept.limit});
  if (result.finding.verdict == Verdict::Unknown) {
    // Where nothing at all was established, a lack of memory is the likely cause.
    std::stable_partition(failures.begin(), failures.end(),
                          [](const Failure& failure) { return failure.limit == Limit::Memory; });
  }
  for (const Failure& failure : failures) add_once(reasons, failure.reason);
  if (reasons.empty()) reasons.emplace_back("its range has no known end, so evaluation alone cannot prove it");
  const auto lacked_work = [](const auto& entry) { return entry.second.limit == Limit::Work; };
  if (claim_.kind == ClaimKind::Conjecture && std::ranges::any_of(failures_, lacked_work)) {
    reasons.emplace_back("a conjecture gets little work; declare it a theorem to try harder");
  }
  result.finding.reason = reasons[0];
  result.notes.assign(reasons.begin() + 1, reasons.end());
}

}  // namespace gameproof::checker
