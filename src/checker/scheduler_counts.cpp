// A count or sum over a wide range is beyond the evaluator, and Z3 cannot count. So the automata go first, and get the
// solutions that they need at once. Any automaton will do for that, and one is often learnt long before all formulas
// have been tried.
#include <algorithm>

#include "checker/discover_automata.hpp"
#include "checker/discover_claim.hpp"
#include "checker/expansions.hpp"
#include "checker/scheduler.hpp"
#include "checker/totals.hpp"
#include "core/vectors.hpp"
#include "discovery/survey.hpp"

namespace gameproof::checker {
namespace {

constexpr int fewest_tuples = 1'000'000;
/// What the evaluator would take at the least. The automata get no more, before the other engines have their turn.
constexpr int tuple_work = 5;
constexpr int most_tables = 4;

/// The proved solution, if an automaton that is learnt from one of the first tables gives it.
std::optional<CheckedClaim> learn_solution(Engines& engines, GameId game, ValueKind kind, Budget& budget) {
  const discovery::Question question = position_question(engines.module(), game, kind);
  discovery::Survey survey(engines.evaluator(), engines.module(), game, kind);
  AutomatonGuesser guesser(engines, question);
  discovery::Sample sample;
  for (int table = 0; table < most_tables && survey.next(sample, budget); ++table) {
    const std::optional<discovery::Answer> answer = guesser.guess(sample, budget);
    if (!answer) continue;
    ClaimCheck check(engines, state(engines.module(), question, *answer));
    check.run(stage::guess_quick_automata, budget);
    if (!check.evidence().is_proved()) continue;
    Budget closing = budget.untimed(unlimited_work);
    return accept_guess(engines, check, closing, budget);
  }
  return std::nullopt;
}

/// The file's claims from `first` on that precede this one, and state a solution of one of its games.
std::vector<ClaimId> earlier_solutions(Engines& engines, const ClaimCheck& check, ClaimId first) {
  const Module& module = engines.module();
  const auto asked = games_asked_about(module, check.claim());
  const auto is_needed = [&](const StatedSolution& solution) {
    return std::ranges::find(asked, solution.query->index, &std::pair<GameId, ValueKind>::first) != asked.end();
  };
  std::vector<ClaimId> found;
  for (ClaimId lemma = first; lemma < std::min(check.id(), engines.declared_claims()); ++lemma) {
    const Claim& stated = module.claims[lemma];
    if (stated.kind == ClaimKind::Fallacy) continue;
    if (std::ranges::any_of(stated_solutions(stated), is_needed)) found.push_back(lemma);
  }
  return found;
}

}  // namespace

void Scheduler::try_counting(ClaimCheck& check, Budget& budget) {
  if (check.evidence().is_settled() || !options_.allows(Engine::Automata)) return;
  if (!has_totals(engines_.module(), check.claim())) return;
  const Integer tuples = widest_total(engines_, check.claim(), budget);
  if (tuples < fewest_tuples) return try_narrow_counts(check, budget);
  const Integer work = std::min(tuple_work * tuples, Integer(budget.remaining()));
  Budget share = budget.share(static_cast<Work>(work.small()));
  ask_automata_with_solutions(check, share);
}

/// Z3 writes out a narrow count, at a cost that grows fast with its width. With a solution the automata need far less.
void Scheduler::try_narrow_counts(ClaimCheck& check, Budget& budget) {
  const Module& module = engines_.module();
  const auto asked = games_asked_about(module, check.claim());
  if (asked.empty() || check.evidence().sweep().is_finite || check.needs_lists() || !check.may_prove(budget)) return;
  const auto has_automaton = [&](const auto& subject) { return engines_.decider().is_solved(subject.first); };
  const bool is_solved = std::ranges::all_of(asked, has_automaton);
  // A proof from the file's own lemmas tells its author more than one from a discovered solution.
  if (!is_solved && !earlier_solutions(engines_, check, 0).empty()) return;
  StageRun run(stage::brief_discovery, options_, budget);
  if (is_solved || solve_games_of(check.claim(), run.budget)) check.run(stage::guess_quick_automata, run.budget);
}

void Scheduler::ask_automata_with_solutions(ClaimCheck& check, Budget& budget) {
  const auto is_open = [&] { return !check.evidence().is_settled() && check.may_prove(budget); };
  Stage automata = stage::automata;
  const auto ask = [&] {
    ++automata.milliseconds;  // The reason of the attempt with the most work is kept, and the last knows most.
    check.run(automata, budget);
    check.run(stage::quick_bracketing, budget);
  };
  ask();
  if (is_open() && try_stated_solutions(check, budget)) ask();
  if (is_open() && !check.needs_lists()) {
    bool has_news = false;
    {
      StageRun run(stage::brief_discovery, options_, budget);
      has_news = solve_games_of(check.claim(), run.budget);
    }
    if (has_news) ask();
    if (is_open() && learn_automata_of(check.claim(), budget)) ask();
  }
  if (!is_open()) return;
  const bool is_written_out = check.fixed_length(budget).has_value();
  bool has_news = false;
  for (const ClaimId part :
       is_written_out ? engines_.expansions().open_cases(check.id(), budget) : std::vector{check.id()}) {
    has_news = solve_games_of(engines_.module().claims[part], budget) || has_news;
  }
  if (has_news) ask();
}

/// True if that made one of them a fact.
bool Scheduler::try_stated_solutions(const ClaimCheck& check, Budget& budget) {
  bool has_news = false;
  for (const ClaimId lemma : earlier_solutions(engines_, check, first_open_)) {
    has_news = try_as_lemma(lemma, Depth::Quick, budget) || has_news;
  }
  return has_news;
}

/// True if that solved one of its games.
bool Scheduler::learn_automata_of(const Claim& claim, Budget& budget) {
  bool has_news = false;
  for (const auto& [game, asked] : games_asked_about(engines_.module(), claim)) {
    if (is_optimum(asked)) continue;
    // The outcomes of split heaps rest on Grundy values, of which discovery may have proved only the period.
    const bool splits = splits_heaps(engines_.module().games[game]);
    const ValueKind kind = splits ? ValueKind::Grundy : asked;
    if ((splits || kind == ValueKind::Outcome) && engines_.decider().is_solved(game)) continue;
    if (!splits && discovery_work_[{game, kind}] == unlimited_work) continue;
    StageRun run(stage::solution_to_count, options_, budget, claim.kind);
    const auto learn = [&, game = game] { return learn_solution(engines_, game, kind, run.budget); };
    std::optional<CheckedClaim> solution = within_limits(learn).value.value_or(std::nullopt);
    if (!solution) continue;
    supporting_.push_back(std::move(*solution));
    has_news = true;
  }
  return has_news;
}

}  // namespace gameproof::checker
