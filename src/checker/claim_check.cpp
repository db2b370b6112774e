#include "checker/claim_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "checker/expansions.hpp"
#include "checker/long_lists.hpp"
#include "checker/period_finder.hpp"
#include "core/list.hpp"
#include "endless/prover.hpp"

namespace gameproof::checker {
namespace {

constexpr int default_unrolling = 100;
constexpr std::size_t most_suspected_options = 2000;
constexpr std::size_t most_permutations = 5040;

bool fits(const Values& values, const std::vector<Variable>& variables) {
  return std::ranges::equal(values, variables, {}, &Integer::is_list, &Variable::is_list);
}

/// The orders of a position's coordinates, its own first. Where it ends in a list, those of that list's members.
std::vector<Values> permutations(const Values& position) {
  std::vector<Values> all;
  if (std::ranges::any_of(position, &Integer::is_list)) {
    if (!position.back().is_list()) return {position};
    for (Values& members : permutations(List::unboxed(position.back()).to_values())) {
      all.emplace_back(position).back() = List(std::move(members)).boxed();
    }
    return all;
  }
  Values next = position;
  do {
    all.push_back(next);
    std::ranges::next_permutation(next);
  } while (next != position && all.size() < most_permutations);
  return all;
}

/// The positions, or single heaps, that one move leads to.
std::set<Values> options_of(evaluator::Evaluator& evaluator, GameId game, const Values& position, Budget& budget) {
  std::set<Values> found;
  for (const Option& option : evaluator.options(game, position, most_suspected_options, budget)) {
    found.insert(option.parts.begin(), option.parts.end());
  }
  return found;
}

/// Guessed hints stand after the written ones.
Hints added_to(const Hints& written, const Hints& all) {
  const auto after = [](const auto& first, auto whole) {
    whole.erase(whole.begin(), whole.begin() + std::min(std::ssize(first), std::ssize(whole)));
    return whole;
  };
  return {after(written.lemmas, all.lemmas), after(written.strategies, all.strategies),
          after(written.witnesses, all.witnesses)};
}

}  // namespace

ClaimCheck::ClaimCheck(Engines& engines, ClaimId id, std::optional<Integer> up_to)
    : engines_(engines),
      options_(engines.options()),
      id_(id),
      claim_(engines.module().claims[id]),
      written_hints_(id < engines.declared_claims() ? claim_.hints : Hints()),
      up_to_(std::move(up_to)),
      evidence_(engines, id) {}

bool ClaimCheck::may_prove(Budget& budget) {
  std::optional<std::string> obstacle = engines_.obstacle(id_, budget);
  if (!obstacle) return options_.engine != Engine::Evaluator;
  evidence_.add_obstacle(std::move(*obstacle));
  return false;
}

std::optional<std::size_t> ClaimCheck::fixed_length(Budget& budget) {
  if (!needs_lists() || !may_prove(budget)) return std::nullopt;
  return engines_.expansions().fixed_length(id_, budget);
}

bool ClaimCheck::has_last_counterexample(Budget& budget) {
  return needs_lists() && evidence_.counterexample() && (evidence_.is_settled() || !fixed_length(budget));
}

bool ClaimCheck::speaks_of_digits() const {
  const auto is_about_digits = [&](const Expr& node) {
    if (node.op == Op::Call) return engines_.module().definitions[node.index].automaton.has_value();
    return node.op == Op::Xor || node.op == Op::XorOf || node.op == Op::BitAnd || node.op == Op::BitOr ||
           node.op == Op::Popcount || node.op == Op::DigitSum || node.op == Op::IsPower || node.op == Op::FloorPhi ||
           node.op == Op::FloorRoot || node.op == Op::LeastFib;
  };
  return contains(*claim_.where, is_about_digits) || contains(*claim_.body, is_about_digits);
}

void ClaimCheck::sweep(const Stage& stage, Budget& budget) {
  if (evidence_.is_swept()) return;
  const auto start = Budget::Clock::now();
  StageRun run(stage, options_, budget, claim_.kind);
  evaluator::Sweep found = engines_.evaluator().sweep(id_, up_to_, run.budget);
  seconds_[Engine::Evaluator] += seconds_since(start);
  if (run.trace.is_traced()) run.trace.set_result(describe(claim_, found.finding));
  evidence_.add(std::move(found));
}

void ClaimCheck::try_long_lists(const Stage& stage, Budget& budget) {
  if (!has_list(claim_.variables) || evidence_.is_swept() || evidence_.is_settled() || evidence_.counterexample())
    return;
  const auto start = Budget::Clock::now();
  StageRun run(stage, options_, budget, claim_.kind);
  const std::optional<Values> failure = search_long_lists(engines_.module(), id_, engines_.evaluator(), run.budget);
  if (failure) evidence_.add_suggestion(*failure);
  seconds_[Engine::Evaluator] += seconds_since(start);
  run.trace.set_result(failure ? "found a counterexample" : "no counterexample");
}

template <typename Ask>
void ClaimCheck::consult(Engine prover, const Stage& stage, Budget& budget, const Ask& ask) {
  if (evidence_.is_settled() || !may_prove(budget) || !options_.allows(prover)) return;
  if (needs_lists() && !fixed_length(budget))
    return evidence_.add_obstacle(engines_.expansions().obstacle(id_, budget));
  const auto start = Budget::Clock::now();
  StageRun run(stage, options_, budget, claim_.kind);
  const bool seeks_proof = stage.task == Task::Smt || stage.task == Task::Automata || stage.task == Task::Bracket;
  const Work offered = seeks_proof ? run.budget.remaining() : 0;
  Finding finding = ask(run.budget);
  seconds_[prover] += seconds_since(start);
  if (finding.open_goal) leads_.open_goal = finding.open_goal;
  if (prover == Engine::Automata) breach_ = engines_.breach();
  if (run.trace.is_traced()) run.trace.set_result(describe(claim_, finding));
  evidence_.add(prover == Engine::Smt ? Task::Smt : stage.task, std::move(finding), offered);
}

/// The file's hints can lead a proof astray or use up its work, so an attempt that fails is made again without them.
void ClaimCheck::ask_z3(const Stage& stage, Budget& budget) {
  const auto ask = [&](Budget& share) { return engines_.ask(Engine::Smt, id_, share); };
  consult(Engine::Smt, stage, budget, ask);
  if (written_hints_.empty()) return;
  Hints& hints = engines_.module().claims[id_].hints;
  const Override<Hints> loan(hints, added_to(written_hints_, hints));
  const std::shared_ptr<const OpenGoal> goal_with_hints = leads_.open_goal;
  const std::string name = fmt::format("{}, without the file's hints", stage.name);
  consult(Engine::Smt, {name, stage.milliseconds, stage.task, stage.conjecture_share}, budget, ask);
  if (goal_with_hints) leads_.open_goal = goal_with_hints;
}

/// For a method that hands its steps to the provers.
template <typename Ask>
void ClaimCheck::consult_reduction(const Stage& stage, Budget& budget, const Ask& ask) {
  const bool finds_smallest = stage.task == Task::Period || stage.task == Task::AnyPeriod;
  if (evidence_.is_settled() || (evidence_.counterexample() && !finds_smallest) || !may_prove(budget)) return;
  std::map<Engine, double> before = engines_.seconds();
  StageRun run(stage, options_, budget, claim_.kind);
  const Work offered = run.budget.remaining();
  Finding finding = ask(run.budget);
  for (const auto& [prover, seconds] : engines_.seconds()) {
    if (seconds > before[prover]) seconds_[prover] += seconds - before[prover];
  }
  if (run.trace.is_traced()) run.trace.set_result(describe(claim_, finding));
  evidence_.add(stage.task, std::move(finding), offered);
}

void ClaimCheck::consult(ListMethod method, const Stage& stage, Budget& budget) {
  if (!needs_lists()) return;
  consult_reduction(stage, budget, [&](Budget& share) { return engines_.ask_about_lists(method, id_, share); });
}

void ClaimCheck::seek_rank(const Stage& stage, Budget& budget) {
  if (!endless::endless_game_of(engines_.module(), claim_) || (needs_lists() && !fixed_length(budget))) return;
  consult_reduction(stage, budget, [&](Budget& share) {
    Finding finding = engines_.ask_for_rank(id_, share);
    stalled_values_ = finding.counterexample;
    return finding;
  });
}

void ClaimCheck::run(const Stage& stage, Budget& budget) {
  smt::Prover& prover = engines_.prover();
  switch (stage.task) {
    case Task::Sweep: return sweep(stage, budget);
    case Task::Automata:
      return consult(Engine::Automata, stage, budget,
                     [&](Budget& share) { return engines_.ask(Engine::Automata, id_, share); });
    case Task::Bracket: {
      if (!engines_.decider().may_bracket(id_)) return;
      const Override allowed = engines_.decider().allow_brackets();
      return consult(Engine::Automata, stage, budget,
                     [&](Budget& share) { return engines_.ask(Engine::Automata, id_, share); });
    }
    case Task::Smt: return ask_z3(stage, budget);
    case Task::LongLists: return try_long_lists(stage, budget);
    case Task::Rank: return seek_rank(stage, budget);
    case Task::Period:
    case Task::AnyPeriod: {
      const Occasion occasion = stage.task == Task::Period ? Occasion::Early : Occasion::Last;
      if (evidence_.is_settled() || !engines_.periods().may_decide(id_, occasion, budget)) return;
      return consult_reduction(stage, budget,
                               [&](Budget& share) { return engines_.periods().decide(id_, occasion, share); });
    }
    case Task::Summaries: return consult(ListMethod::Summaries, stage, budget);
    case Task::EachLength: return consult(ListMethod::EachLength, stage, budget);
    case Task::Unrolling:
      if (needs_lists()) return;
      return consult(Engine::Smt, stage, budget,
                     [&](Budget& share) { return prover.unroll(id_, up_to_.value_or(default_unrolling), share); });
    case Task::BitVectors:
      if (needs_lists()) return;
      return consult(Engine::Smt, stage, budget, [&](Budget& share) {
        return prover.check_bit_vectors(id_, engines_.integer_facts_for(id_), options_.bits, share);
      });
    case Task::Other: break;
  }
  throw InternalFault(fmt::format("the stage `{}` asks nothing about a claim", stage.name));
}

void ClaimCheck::examine_broken_equation(Budget& budget) {
  if (!breach_ || !fits(breach_->position, claim_.variables)) return;
  if (evidence_.is_swept() || evidence_.is_settled() || evidence_.has_prover_counterexample()) return;
  const GameId game = breach_->game;
  const Values& broken = breach_->position;
  const std::optional<bool> has_ended = run_stage(stage::broken_equation, options_, budget, [&](Budget& share) {
    const auto fails_in_some_order = [&](const Values& position) {
      return std::ranges::any_of(permutations(position),
                                 [&](const Values& values) { return evidence_.try_values(values, share); });
    };
    return fails_in_some_order(broken) ||
           std::ranges::any_of(options_of(engines_.evaluator(), game, broken, share), fails_in_some_order);
  });
  if (!has_ended) evidence_.add_suspect(broken);
}

CheckedClaim ClaimCheck::verdict(const Budget& budget) {
  CheckedClaim result = evidence_.verdict(budget.is_past_deadline());
  result.engine_seconds = seconds_;
  result.seconds = seconds_since(start_);
  return result;
}

}  // namespace gameproof::checker
