// The evaluator goes first, as most wrong claims fail early. Then come the provers, from cheap to dear: a quick
// attempt by each, discovery of the games' solutions, a long attempt by Z3, a long sweep, and bounded ranges.
#include "checker/scheduler.hpp"

#include <algorithm>
#include <new>
#include <set>

#include "checker/advice.hpp"
#include "checker/discover_claim.hpp"
#include "checker/discover_tables.hpp"
#include "checker/expansions.hpp"
#include "checker/solutions.hpp"
#include "checker/witnesses.hpp"
#include "core/reach.hpp"
#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

/// The work for all the stages of an attempt together.
constexpr Stage quick_attempt = {"a quick attempt", 800};
constexpr Stage moderate_attempt = {"a moderate attempt", 2000};

constexpr Work glance_work = work_per_millisecond / 10;
/// Lists up to this length go to the provers as coordinates before summaries are tried.
constexpr std::size_t longest_short_list = 6;

bool share_a_game_or_def(const Module& module, const Claim& one, const Claim& other) {
  const std::vector<Declaration> of_one = dependencies(module, {one.where, one.body});
  const std::vector<Declaration> of_other = dependencies(module, {other.where, other.body});
  return std::ranges::find_first_of(of_one, of_other) != of_one.end();
}

/// The games of which the claim, or a def that it uses, asks for the outcome or Grundy value of heaps side by side.
std::vector<GameId> games_played_in_sums(const Module& module, const Claim& claim) {
  std::vector<GameId> games;
  for (const ExprPtr& root : terms_through_definitions(module, claim)) {
    for_each_node(*root, [&](const Expr& node) {
      const std::optional<ValueKind> kind = value_asked_by(node.op);
      if (kind && !is_optimum(*kind) && is_several_heaps(*node.args[0])) add_once(games, node.index);
    });
  }
  return games;
}

/// Whether it compares a Grundy value with a number.
bool names_a_grundy_value(const Claim& claim) {
  return contains(*claim.body, [](const Expr& node) {
    const auto has = [&](Op op) { return is_among(op, mapped(node.args, &Expr::op)); };
    return is_comparison(node.op) && has(Op::Grundy) && has(Op::Number);
  });
}

}  // namespace

Attempted Scheduler::attempt(ClaimId claim, Effort effort, Budget& budget) {
  if (claim >= depths_.size()) depths_.resize(claim + 1, Depth::Full);
  depths_[claim] = Depth::Full;
  ClaimCheck check(engines_, claim, options_.up_to);
  if (effort == Effort::Full) {
    seek_verdict(check, effort, budget);
  } else {
    StageRun run(effort == Effort::Quick ? quick_attempt : moderate_attempt, options_, budget);
    within_limit(Limit::Work, [&] { seek_verdict(check, effort, run.budget); });
  }

  CheckedClaim result = check.verdict(budget);
  if (result.finding.verdict == Verdict::Proved) {
    result.is_vacuous = is_vacuous(check, budget);
    engines_.add_fact(claim, budget);
  } else if (effort == Effort::Full && !check.evidence().counterexample() && check.claim().kind != ClaimKind::Fallacy) {
    std::optional<Advice> advice = advise(engines_, check, unproved_solutions_, budget);
    if (advice) result.advice = std::make_shared<const Advice>(std::move(*advice));
  }
  return {std::move(result), check.evidence().is_settled() && !falls_short_of_chosen_range(check)};
}

void Scheduler::seek_verdict(ClaimCheck& check, Effort effort, Budget& budget) {
  try_quickly(check, effort == Effort::Quick ? Depth::Quick : Depth::Full, budget);
  if (effort != Effort::Quick && !check.has_last_counterexample(budget)) {
    try_with_lemmas(check, budget);
    seek_verdict_at_length(check, budget);
  }
  if (effort == Effort::Quick && !check.evidence().is_settled()) return;
  sweep_chosen_range(check, budget);  // Last, so that a range too wide for the time limit does not starve the provers.
}

bool Scheduler::establish(ClaimId claim, std::initializer_list<Stage> stages, Budget& budget) {
  if (engines_.is_fact(claim)) return true;
  const TraceStep step(budget, engines_.module().claims[claim].name);
  ClaimCheck check(engines_, claim);
  for (const Stage& stage : stages) check.run(stage, budget);
  return keep_if_proved(check, budget);
}

bool Scheduler::establish_fully(ClaimId claim, Budget& budget) {
  try_as_lemma(claim, Depth::Full, budget, Earlier::Tried);
  return engines_.is_fact(claim);
}

bool Scheduler::keep_if_proved(ClaimCheck& check, Budget& budget) {
  if (!check.evidence().is_proved()) return false;
  depths_[check.id()] = Depth::Full;
  supporting_.push_back(check.verdict(budget));
  engines_.add_fact(check.id(), budget);
  return engines_.is_fact(check.id());
}

void Scheduler::try_quickly(ClaimCheck& check, Depth of_named_lemmas, Budget& budget) {
  check.may_prove(budget);  // The evaluator is quicker once the rules are known to be well-formed.
  check.run(stage::cross_check, budget);
  check.run(stage::long_lists, budget);
  try_named_lemmas(check, of_named_lemmas, budget);
  try_counting(check, budget);
  ask_provers(check, budget);
  if (sweep_may_settle(check) && !check.evidence().is_settled()) check.run(stage::second_sweep, budget);
}

/// Those that `using` names, and those that they name in turn. They go in the file's order, so nothing recurses far.
void Scheduler::try_named_lemmas(ClaimCheck& check, Depth depth, Budget& budget) {
  if (check.evidence().counterexample() || !check.may_prove(budget)) return;
  std::set<ClaimId> named;
  for (std::vector<ClaimId> pending = {check.id()}; !pending.empty();) {
    const ClaimId user = pending.back();
    pending.pop_back();
    for (const LemmaHint& lemma : engines_.module().claims[user].hints.lemmas) {
      const bool is_waiting = lemma.claim < std::min(user, depths_.size()) && depths_[lemma.claim] < depth;
      if (is_waiting && named.insert(lemma.claim).second) pending.push_back(lemma.claim);
    }
  }
  const Earlier earlier = depth == Depth::Full ? Earlier::Tried : Earlier::AsTheyStand;
  for (const ClaimId lemma : named) try_as_lemma(lemma, depth, budget, earlier);
}

void Scheduler::ask_provers(ClaimCheck& check, Budget& budget) {
  if (check.evidence().is_settled()) return;
  const std::optional<std::size_t> length = check.fixed_length(budget);
  const bool summaries_first = check.needs_lists() && !(length && *length <= longest_short_list);
  if (summaries_first) ask_list_prover(check, budget);
  check.run(stage::rank, budget);
  // Z3 goes first where it has a chance, since its proofs come with a certificate.
  const bool automata_first = check.speaks_of_digits();
  check.run(automata_first ? stage::automata : stage::quick_smt, budget);
  check.run(stage::quick_periodicity, budget);
  check.run(automata_first ? stage::quick_smt : stage::automata, budget);
  check.run(stage::quick_bracketing, budget);
  if (!summaries_first) check.run(stage::quick_summaries, budget);
}

/// Most claims about heaps side by side need the Grundy values of one heap, so these are sought early.
void Scheduler::ask_list_prover(ClaimCheck& check, Budget& budget) {
  if (check.evidence().counterexample() || !check.may_prove(budget)) return;
  const auto is_unsolved = [&](GameId game) {
    if (engines_.module().games[game].is_misere) return false;
    return discovery_work_[{game, ValueKind::Grundy}] < work_for(stage::discovery, options_, check.claim().kind);
  };
  const std::vector<GameId> games = filtered(games_played_in_sums(engines_.module(), check.claim()), is_unsolved);
  if (!games.empty()) check.run(stage::quick_summaries, budget);
  for (const GameId game : games) {
    if (check.evidence().is_settled()) return;
    StageRun run(stage::discovery, options_, budget, check.claim().kind);
    solve_game(game, ValueKind::Grundy, run.budget);
  }
  if (check.claim().kind == ClaimKind::Fallacy) check.run(stage::each_length, budget);
  check.run(stage::summaries, budget);
}

/// Widens the circle of earlier claims, and the work for each, until the claim is settled.
void Scheduler::try_with_lemmas(ClaimCheck& check, Budget& budget) {
  const Module& module = engines_.module();
  const auto try_round = [&](Depth depth, bool only_related) {
    if (check.evidence().is_settled() || !check.may_prove(budget)) return;
    bool has_news = false;
    for (ClaimId lemma = first_open_; lemma < check.id(); ++lemma) {
      if (only_related && !share_a_game_or_def(module, check.claim(), module.claims[lemma])) continue;
      if (try_as_lemma(lemma, depth, budget)) has_news = true;
    }
    if (has_news) ask_provers(check, budget);
  };
  while (first_open_ < check.id() && depths_[first_open_] == Depth::Full) ++first_open_;
  try_round(Depth::Quick, true);
  try_round(Depth::Quick, false);
  try_round(Depth::Full, false);
}

/// True if this call made it a fact.
bool Scheduler::try_as_lemma(ClaimId claim, Depth depth, Budget& budget, Earlier earlier) {
  if (depths_[claim] >= depth || budget.is_past_deadline()) return false;
  const TraceStep step(budget, engines_.module().claims[claim].name);
  ClaimCheck check(engines_, claim, options_.up_to);
  try {
    try_quickly(check, depth, budget);
    if (earlier == Earlier::Tried) try_with_lemmas(check, budget);
    if (depth == Depth::Full) seek_proof_at_length(check, budget);
  } catch (const std::bad_alloc&) {
    depth = Depth::Full;  // This costs only the lemma.
  }
  const bool is_decided = check.evidence().is_settled() || check.evidence().counterexample();
  if (!budget.is_past_deadline()) depths_[claim] = is_decided ? Depth::Full : depth;
  return keep_if_proved(check, budget);
}

/// Whether a linear claim would have to wait for the proof of a nonlinear solution, which is dearer than most.
/// A solution that multiplies by givens is not, so those games are passed over.
bool Scheduler::is_simpler_than_solution(ClaimCheck& check, Budget& budget) {
  const Module& module = engines_.module();
  const Claim& claim = check.claim();
  if (check.needs_lists() || !claim.givens.empty() || discovery::is_nonlinear(module, claim)) return false;
  if (sweep_may_settle(check) || !options_.allows(Engine::Smt)) return false;
  return std::ranges::any_of(games_asked_about(module, claim), [&](const auto& subject) {
    const auto [game, kind] = subject;
    if (module.games[game].variables.size() < 2 || discovery_work_[subject] > 0) return false;
    StageRun run(stage::guessing, options_, budget);
    return seems_nonlinear(engines_, position_question(module, game, kind), run.budget);
  });
}

void Scheduler::try_with_solutions(ClaimCheck& check, Budget& budget) {
  check.run(stage::periodicity, budget);
  generaliser_.try_windows(check, budget);
  if (check.evidence().is_settled() || !check.may_prove(budget)) return;
  if (is_simpler_than_solution(check, budget)) {
    check.run(stage::long_smt, budget);
    if (check.evidence().is_settled()) return;
  }
  bool has_news = false;
  const bool is_written_out = check.fixed_length(budget).has_value();
  {
    // The cases share the work that one game would get.
    Budget shared =
        budget.share(is_written_out ? work_for(stage::discovery, options_, check.claim().kind) : unlimited_work);
    const std::vector<ClaimId> cases =
        is_written_out ? engines_.expansions().open_cases(check.id(), budget) : std::vector{check.id()};
    for (const ClaimId part : cases) has_news = solve_games_of(engines_.module().claims[part], shared) || has_news;
  }
  if (has_news) {
    check.run(stage::automata, budget);
    check.run(stage::smt_with_solutions, budget);
    try_with_witnesses(engines_, check, Turn::Nonlinear, budget);
    check.run(stage::quick_bracketing, budget);
    check.run(stage::rank, budget);
  }
  if (has_news || is_written_out) check.run(stage::summaries, budget);
}

/// A bracket confirms one Grundy value only with those below it, and the losers are far easier to guess than all
/// values.
void Scheduler::try_with_losers(ClaimCheck& check, Budget& budget) {
  if (check.evidence().is_settled() || !names_a_grundy_value(check.claim())) return;
  if (!check.may_prove(budget) || !engines_.decider().may_bracket(check.id())) return;
  bool has_news = false;
  for (const auto& [game, kind] : games_asked_about(engines_.module(), check.claim())) {
    if (is_optimum(kind) || engines_.decider().is_solved(game)) continue;
    StageRun run(stage::discovery, options_, budget, check.claim().kind);
    if (solve_game(game, ValueKind::Outcome, run.budget)) has_news = true;
  }
  if (has_news) check.run(stage::quick_bracketing, budget);
}

/// True if this call solved one of them.
bool Scheduler::solve_games_of(const Claim& claim, Budget& budget) {
  bool has_news = false;
  const std::vector<GameId> in_sums = games_played_in_sums(engines_.module(), claim);
  for (const auto& [game, kind] : games_asked_about(engines_.module(), claim)) {
    StageRun run(stage::discovery, options_, budget, claim.kind);
    const Scope scope = is_among(game, in_sums) ? Scope::Heaps : Scope::Position;
    if (solve_game(game, kind, run.budget, scope)) has_news = true;
  }
  return has_news;
}

std::optional<ClaimId> Scheduler::solve_game(GameId game, ValueKind kind, Budget& budget, Scope scope) {
  const Game& rules = engines_.module().games[game];
  if (is_optimum(kind)) {
    scope = Scope::Position;
  } else if (rules.is_misere) {
    kind = ValueKind::Outcome;
  } else {
    if (scope == Scope::Heaps || splits_heaps(rules)) kind = ValueKind::Grundy;  // Their outcomes rest on these.
    scope = Scope::Position;  // In normal play, one heap tells how it plays among others.
  }
  Work& offered = scope == Scope::Heaps ? heaps_work_[game] : discovery_work_[{game, kind}];
  if (offered >= budget.remaining()) return std::nullopt;
  offered = budget.remaining();
  Discovery found = discover(engines_, game, kind, budget, scope);
  for (CheckedClaim& lemma : found.lemmas) supporting_.push_back(std::move(lemma));
  if (found.recurrence) found.solution = std::move(found.recurrence);
  if (!found.solution) return std::nullopt;
  if (found.solution->finding.verdict != Verdict::Proved) {
    unproved_solutions_.push_back(found.solution->id);
    return std::nullopt;
  }
  offered = unlimited_work;
  if (scope == Scope::Position && !is_optimum(kind)) discovery_work_[{game, ValueKind::Outcome}] = unlimited_work;
  supporting_.push_back(std::move(*found.solution));
  return supporting_.back().id;
}

void Scheduler::seek_proof_at_length(ClaimCheck& check, Budget& budget) {
  if (check.has_last_counterexample(budget)) return;
  try_with_losers(check, budget);
  try_with_witnesses(engines_, check, Turn::Nonlinear, budget);
  try_with_solutions(check, budget);
  if (check.evidence().sweep().is_finite) sweep_further(check, budget);
  generaliser_.help(check, budget);
  check.run(stage::long_smt, budget);
  try_with_witnesses(engines_, check, Turn::Linear, budget);
  check.run(stage::bracketing, budget);
  check.run(stage::last_periodicity, budget);
}

void Scheduler::seek_verdict_at_length(ClaimCheck& check, Budget& budget) {
  try_with_losers(check, budget);
  try_with_witnesses(engines_, check, Turn::Nonlinear, budget);
  try_with_solutions(check, budget);
  check.examine_broken_equation(budget);
  check.run(stage::longer_lists, budget);
  check.run(stage::each_length, budget);
  if (check.has_last_counterexample(budget)) return;
  const bool sweeps_first = sweep_may_settle(check);
  if (sweeps_first) sweep_further(check, budget);
  generaliser_.help(check, budget);
  check.run(stage::long_smt, budget);
  try_with_witnesses(engines_, check, Turn::Linear, budget);
  check.run(stage::bracketing, budget);
  check.run(stage::last_periodicity, budget);
  if (!sweeps_first) sweep_further(check, budget);

  // The evaluator covers any range that unrolling can, so that is of use only when Z3 must decide alone.
  if (options_.engine) check.run(stage::unrolling_alone, budget);
  if (check.evidence().has_prover_counterexample()) return;
  check.run(options_.engine ? stage::bit_vectors_alone : stage::bit_vectors, budget);
}

/// Whether the evaluator alone is likely to settle the claim, given more work.
bool Scheduler::sweep_may_settle(const ClaimCheck& check) const {
  const Evidence& evidence = check.evidence();
  if (evidence.is_swept() || !options_.allows(Engine::Evaluator)) return false;
  return evidence.sweep().is_finite || check.claim().kind == ClaimKind::Fallacy || evidence.has_prover_counterexample();
}

void Scheduler::sweep_further(ClaimCheck& check, Budget& budget) {
  const Evidence& evidence = check.evidence();
  if (evidence.is_settled() || evidence.is_swept()) return;
  if (evidence.sweep().is_finite && options_.allows(Engine::Evaluator)) {
    check.run(stage::exhaustion, budget);
  } else if (!options_.up_to) {
    check.run(stage::long_sweep, budget);
  }
}

bool Scheduler::falls_short_of_chosen_range(const ClaimCheck& check) const {
  const Evidence& evidence = check.evidence();
  return !check.claim().variables.empty() && !evidence.is_swept() && evidence.sweep().checked_up_to < options_.up_to;
}

void Scheduler::sweep_chosen_range(ClaimCheck& check, Budget& budget) {
  const Evidence& evidence = check.evidence();
  const auto falls_short = [&] { return falls_short_of_chosen_range(check); };
  // If even the first values are out of reach, as huge positions are, the whole time limit would not help.
  if (falls_short() && !evidence.sweep().checked_up_to) check.run(stage::long_sweep, budget);
  if (falls_short() && evidence.sweep().checked_up_to) check.run(stage::chosen_range, budget);
}

bool Scheduler::is_vacuous(const ClaimCheck& check, Budget& budget) {
  const Evidence& evidence = check.evidence();
  if (evidence.sweep().has_instance || is_true(*check.claim().where)) return false;
  if (evidence.is_swept()) return true;
  StageRun run(stage::vacuity, options_, budget);
  if (options_.up_to) {  // The user's range may be too short to meet the `where`.
    Budget glance = run.budget.share(glance_work);
    if (engines_.evaluator().sweep(check.id(), std::nullopt, glance).has_instance) return false;
  }
  const auto has_no_values = [&](ClaimId claim) {
    return engines_.prover().is_vacuous(claim, engines_.integer_facts_for(claim), run.budget);
  };
  if (!check.needs_lists()) return has_no_values(check.id());
  const std::optional<std::vector<ClaimId>> cases = engines_.expansions().cases(check.id(), run.budget);
  return cases && std::ranges::all_of(*cases, has_no_values);
}

}  // namespace gameproof::checker
