// The one table of work: every stage of `check`, `discover` and `solve`, and how much it may do.
#pragma once

#include <cstdint>
#include <limits>
#include <string_view>

#include "checker/options.hpp"
#include "core/limited.hpp"
#include "core/trace.hpp"
#include "evaluator/evaluator.hpp"

namespace gameproof::checker {

/// What a stage asks about a claim.
enum class Task : std::uint8_t {
  Other,
  Sweep,
  LongLists,
  Automata,
  Bracket,
  Smt,
  Rank,
  Period,  // If one is likely, and the other methods would be slow.
  AnyPeriod,
  Summaries,
  EachLength,
  Unrolling,
  BitVectors
};

struct Stage {
  std::string_view name;  // As the trace shows it.
  double milliseconds = 0;
  Task task = Task::Other;
  double conjecture_share = 1;
};

namespace stage {

inline constexpr double unlimited = std::numeric_limits<double>::infinity();
/// A conjecture is expected to resist, so it gets only this share of each long stage.
inline constexpr double little = 0.04;

// The rules of a game or def.
inline constexpr Stage small_cases = {"small cases", 0.5};
inline constexpr Stage well_formedness = {"well-formedness", 3000};
inline constexpr Stage evident_rules = {"a quick argument", 5};
inline constexpr Stage measure_to_show = {"a measure to show", 25};
inline constexpr Stage larger_cases = {"larger cases", 100};

// A claim.
inline constexpr Stage cross_check = {
    "cross-check", static_cast<double>(evaluator::cross_check_work) / work_per_millisecond, Task::Sweep};
inline constexpr Stage quick_smt = {"Z3, briefly", 300, Task::Smt};
inline constexpr Stage automata = {"automata", 8000, Task::Automata, little};
inline constexpr Stage rank = {"rank", 5000, Task::Rank, 0.1};  // Only with endless play.
inline constexpr Stage quick_periodicity = {"periodicity, briefly", 250, Task::Period, 0.3};
inline constexpr Stage periodicity = {"periodicity", 2000, Task::Period, little};
inline constexpr Stage last_periodicity = {"periodicity, in any game", 1500, Task::AnyPeriod, little};
inline constexpr Stage second_sweep = {"second sweep", 600, Task::Sweep, little};
inline constexpr Stage discovery = {"discovery", 8000, Task::Other, little};
inline constexpr Stage smt_with_solutions = {"Z3, with the solutions", 300, Task::Smt, little};
// Guessing stops early where it is hopeless, and hints that cover every sample make a proof likely. So a conjecture
// gets more than its usual share of both.
inline constexpr Stage witnesses = {"guessing witnesses", 1500, Task::Other, 0.4};
inline constexpr Stage smt_with_strategy = {"Z3, with the strategy", 5000, Task::Smt, 0.15};
inline constexpr Stage smt_with_witnesses = {"Z3, with witnesses", 5000, Task::Smt, 0.15};
inline constexpr Stage smt_with_some_witnesses = {"Z3, with some witnesses", 500, Task::Smt, little};
inline constexpr Stage generalisation = {"a more general claim", 8000, Task::Other, little};
inline constexpr Stage quick_bracketing = {"two linear games, briefly", 600, Task::Bracket, 0.5};
inline constexpr Stage bracketing = {"two linear games", 4000, Task::Bracket, little};
inline constexpr Stage hint_check = {"hints", 50};
inline constexpr Stage advice = {"advice", 600, Task::Other, 0.25};
inline constexpr Stage broken_equation = {"positions near the broken equation", 8000};
inline constexpr Stage long_smt = {"Z3, at length", 4000, Task::Smt, little};
inline constexpr Stage long_sweep = {"long sweep", 2000, Task::Sweep, little};
inline constexpr Stage exhaustion = {"exhaustion", 8000, Task::Sweep, little};
inline constexpr Stage bit_vectors = {"bit-vectors", 1000, Task::BitVectors, little};
inline constexpr Stage chosen_range = {"sweep to --up-to", unlimited, Task::Sweep};
inline constexpr Stage vacuity = {"values that meet the where", 50};
// With --engine smt a range is the verdict that was asked for, so a conjecture gets the full work too.
inline constexpr Stage unrolling_alone = {"unrolling", 8000, Task::Unrolling};
inline constexpr Stage bit_vectors_alone = {"bit-vectors", 8000, Task::BitVectors};

// A claim about lists, and each step of its proof or of a proof by a rank.
inline constexpr Stage expansion = {"fixed lengths", 200};
inline constexpr Stage quick_summaries = {"summaries, briefly", 100, Task::Summaries};
inline constexpr Stage summaries = {"summaries", 6000, Task::Summaries, 0.1};
inline constexpr Stage long_lists = {"long lists", 8, Task::LongLists};
inline constexpr Stage longer_lists = {"long lists, at length", 300, Task::LongLists, 0.1};
inline constexpr Stage each_length = {"each length", 2000, Task::EachLength, 0.25};
inline constexpr Stage step_cross_check = {"cross-check", 0.2, Task::Sweep};
inline constexpr Stage step_quick_smt = {"Z3, briefly", 60, Task::Smt};
inline constexpr Stage step_quick_automata = {"automata, briefly", 60, Task::Automata};
inline constexpr Stage step_smt = {"Z3", 500, Task::Smt};
inline constexpr Stage step_automata = {"automata", 800, Task::Automata};
inline constexpr Stage case_rank = {"rank", 1000, Task::Rank};
inline constexpr Stage step_replay = {"replay", 3};

// A count or sum over a wide range.
inline constexpr Stage size_of_ranges = {"size of the ranges", 5};
inline constexpr Stage brief_discovery = {"discovery, briefly", 10};
inline constexpr Stage solution_to_count = {"an automaton to count with", 300, Task::Other, 0.25};
inline constexpr Stage total_cross_check = {"cross-check of the counts", 20};

// A closed term, and each part of it.
inline constexpr Stage first_evaluation = {"evaluation, briefly", 40};
inline constexpr Stage glance = {"a glance", 2};
inline constexpr Stage long_evaluation = {"evaluation, at length", 8000};

// One value or counterexample.
inline constexpr Stage replay = {"replay", 200};
inline constexpr Stage explanation = {"explanation", 400};
inline constexpr Stage single_value = {"value", 200};

// Discovery, and each of its guesses.
inline constexpr Stage discovery_alone = {"discovery", 6000};
inline constexpr Stage guessing = {"guessing formulas", 600};
inline constexpr Stage learning = {"learning an automaton", 300};
inline constexpr Stage following_rays = {"following the losers", 1500};
inline constexpr Stage ray_automata = {"automata", 5000, Task::Automata};  // Many digits make many columns.
inline constexpr Stage list_examples = {"examples", 40};                   // Each further draw gets twice as much.
inline constexpr Stage heap_values = {"guessing the value of a heap", 60};
inline constexpr Stage guessing_folds = {"guessing formulas", 1000};
inline constexpr Stage guess_each_length = {"each length", 1000, Task::EachLength};
inline constexpr Stage guess_quick_automata = {"automata, briefly", 100, Task::Automata};
inline constexpr Stage guess_automata = {"automata", 2000, Task::Automata};
inline constexpr Stage guess_quick_smt = {"Z3, briefly", 400, Task::Smt};
inline constexpr Stage guess_long_smt = {"Z3, at length", 2000, Task::Smt};
inline constexpr Stage guess_summaries = {"summaries", 3000, Task::Summaries};
inline constexpr Stage guess_rank = {"rank", 3000, Task::Rank};
inline constexpr Stage guess_exhaustion = {"exhaustion", 2000, Task::Sweep};
inline constexpr Stage guess_cross_check = {"cross-check", 3, Task::Sweep};
inline constexpr Stage guess_range = {"range of the conjecture", 30, Task::Sweep};
inline constexpr Stage last_moment_guess = {"a guess at the last moment", 100};
inline constexpr Stage aperiodic_tables = {"tables without a period", 200};
inline constexpr Stage least_period = {"the least period", 1000};
inline constexpr Stage listing = {"values as lists", 100};
inline constexpr Stage pictured_automaton = {"automaton for a picture", 200};
inline constexpr Stage exported_automaton = {"automaton for export", 2000};

// A position.
inline constexpr Stage first_search = {"first search", 60};
inline constexpr Stage solution_cross_check = {"cross-check", 15, Task::Sweep};
inline constexpr Stage solution_automata = {"automata", 1000, Task::Automata, little};
inline constexpr Stage discovery_for_play = {"discovery", 4000};
inline constexpr Stage answer_from_facts = {"answer from proved claims", 3000};
inline constexpr Stage list_of_moves = {"list of winning moves", 100};
inline constexpr Stage guessing_moves = {"guessing a winning move", 2500};
inline constexpr Stage uncovered_position = {"a position that no solution covers", 2};
inline constexpr Stage long_search = {"long search", 8000};
inline constexpr Stage last_search = {"last search", unlimited};

// A remoteness.
inline constexpr Stage brief_remoteness = {"a brief search", 3};
inline constexpr Stage winning_lines = {"search of the winning lines", 600};
inline constexpr Stage far_remoteness = {"search far out", 60};
inline constexpr Stage long_remoteness = {"long search", 2000};

// Settings.
inline constexpr Stage open_givens = {"values of the open givens", 20};
inline constexpr Stage combinations = {"combinations of the ranges", 1000};

// A table. Well-formed rules seldom need a tenth of the first; past the others, the rules are suspected.
inline constexpr Stage rules_of_table = {"rules, briefly", 100};
inline constexpr Stage modest_table = {"table", 1000};
inline constexpr Stage modest_position = {"each position of a table", 0.005};

}  // namespace stage

inline Work work_for(const Stage& stage, const CheckOptions& options, ClaimKind kind = ClaimKind::Theorem) {
  return options.work(stage.milliseconds * (kind == ClaimKind::Conjecture ? stage.conjecture_share : 1));
}

/// A stage in progress: its share of the budget, and its line in the trace.
struct StageRun {
  StageRun(const Stage& stage, const CheckOptions& options, Budget& whole, ClaimKind kind = ClaimKind::Theorem)
      : budget(whole.share(work_for(stage, options, kind))), trace(budget, stage.name) {}

  Budget budget;
  TraceStep trace;
};

/// Gives `step` the stage's share of the budget. Empty if a limit stopped it.
template <typename Step>
auto run_stage(const Stage& stage, const CheckOptions& options, Budget& whole, const Step& step) {
  StageRun run(stage, options, whole);
  auto outcome = within_limits([&] { return step(run.budget); });
  if (outcome.stop) run.trace.set_result(outcome.stop->what());
  return std::move(outcome.value);
}

}  // namespace gameproof::checker
