// The loop: measure a table, guess, try to prove, and widen the table. The automata are asked at once, as they are
// quick and name the position where a wrong guess breaks. Z3 is asked only about a guess that has outlived a wider
// table. Automata are learnt only after a few tables have shown no formula, since a formula reads better.
#include "checker/discover_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "checker/discover_claim.hpp"
#include "discovery/guess.hpp"
#include "discovery/sets.hpp"
#include "discovery/survey.hpp"
#include "discovery/syntax.hpp"

namespace gameproof::checker {
namespace {

using discovery::Sample;

constexpr std::size_t most_cells_for_formulas = 200'000;
constexpr std::size_t guesses_per_table = 2;
constexpr int tables_before_learning = 2;
constexpr std::uint32_t greatest_base = 12;
constexpr std::size_t most_edges_at_first_sight = 250;

/// Whether each move changes one coordinate at most, as in a sum of games.
bool moves_in_one_heap(const Game& game) {
  for (const Move& move : game.moves) {
    for (const Branch& branch : branches(move)) {
      std::size_t changed = 0;
      for (std::size_t i = 0; i < branch.target->args.size(); ++i) {
        const Expr& coordinate = *branch.target->args[i];
        changed += coordinate.op == Op::Variable && coordinate.index == i ? 0 : 1;
      }
      if (changed > 1) return false;
    }
  }
  return true;
}

std::size_t count_edges(const DigitAutomaton& automaton) {
  std::size_t edges = 0;
  for (const DigitAutomaton::State& state : automaton.states) edges += state.edges.size();
  return edges;
}

bool same(const DigitAutomaton& one, const DigitAutomaton& other) {
  const auto same_edge = [](const auto& a, const auto& b) { return a.digits == b.digits && a.target == b.target; };
  return one.numeration == other.numeration &&
         std::ranges::equal(one.states, other.states, [&](const auto& a, const auto& b) {
           return a.output == b.output && std::ranges::equal(a.edges, b.edges, same_edge);
         });
}

class DiscoveryLoop {
 public:
  DiscoveryLoop(Engines& engines, GameId game, ValueKind kind, Budget& budget)
      : engines_(engines),
        options_(engines.options()),
        module_(engines.module()),
        game_(module_.games[game]),
        kind_(kind),
        budget_(budget),
        survey_(engines.evaluator(), module_, game, kind),
        question_(position_question(module_, game, kind)),
        automaton_name_(unused_definition_name(module_, kind == ValueKind::Outcome ? "loser" : "value")) {}

  /// Makes the first table and its guesses, and asks no prover yet.
  void start() {
    stop_ = within_limits([&] { has_new_table_ = measure_and_guess(); }).stop;
  }

  /// Requires start().
  Discovery finish() {
    if (!stop_) stop_ = within_limits([&] { explore(); }).stop;
    if (!proved_) within_limits([&] { press_first_guess(); });
    if (proved_) return {.solution = std::move(proved_)};
    if (std::optional<CheckedClaim> guess = conjecture()) return {.solution = std::move(guess)};
    if (tables_ == 0) {
      return {.reason =
                  fmt::format("no table could be made: {}", stop_ ? stop_->what() : "there are too many coordinates")};
    }
    std::string reason = "no formula or automaton was found for " + survey_.describe();
    if (stop_) reason += fmt::format(", and {}", stop_->what());
    return {.reason = reason};
  }

 private:
  struct Guess {
    Guess(Engines& engines, ClaimId claim) : check(engines, claim) {}
    const Expr& expr() const { return *guess_of(check.claim()); }

    ClaimCheck check;
    bool is_wrong = false;
    int last_table = 0;  // The last that it fitted.
    bool was_tried = false;
    bool was_hurried = false;  // A long guess is often wrong, so the automata get little work for it at first.
    bool has_met_smt = false;
  };

  void explore() {
    for (; has_new_table_; has_new_table_ = measure_and_guess()) {
      for (Guess* guess : fitting_) try_guess(*guess);
      if (proved_) return;
      if (tables_ <= tables_before_learning) continue;
      if (fitting_.empty() || has_settled()) try_automata();
      if (proved_ || has_settled()) return;
    }
    if (tables_ > 0 && tables_ <= tables_before_learning) try_automata();
  }

  /// False if there is no further table.
  bool measure_and_guess() {
    if (!survey_.next(sample_, budget_)) return false;
    Exprs found = formulas();
    if (found.size() > guesses_per_table) found.resize(guesses_per_table);
    fitting_.clear();
    for (const ExprPtr& formula : found) fitting_.push_back(&guess_for(formula));
    // A guesser may pass over a large table, or run out of work, and that says nothing against an earlier guess.
    for (Guess& guess : guesses_) {
      if (found.empty() && is_alive(guess) && may_fit_table(guess)) fitting_.push_back(&guess);
    }
    ++tables_;
    for (Guess* guess : fitting_) guess->last_table = tables_;
    return true;
  }

  bool may_fit_table(const Guess& guess) {
    const auto compare = [&](Budget& share) { return discovery::fits(guess.expr(), sample_, share); };
    const auto compared = run_stage(stage::guessing, options_, budget_, compare);
    return !compared || compared->value_or(false);
  }

  /// Whether a guess has outlived a table and resisted both provers, so that more data would not help.
  bool has_settled() const {
    return std::ranges::any_of(guesses_, [&](const Guess& guess) { return is_alive(guess) && guess.has_met_smt; });
  }

  bool is_alive(const Guess& guess) const { return !guess.is_wrong && guess.last_table == tables_; }

  Exprs formulas() {
    if (sample_.labels.size() > most_cells_for_formulas) return {};
    StageRun run(stage::guessing, options_, budget_);
    const auto guess_from = [&](const auto& table) {
      return within_limits([&] { return discovery::guess_expressions(table(), run.budget); }).value.value_or(Exprs());
    };
    Exprs found = guess_from([&]() -> const Sample& { return sample_; });
    const bool may_be_sum = kind_ == ValueKind::Outcome && !game_.is_misere && game_.variables.size() > 1 &&
                            tables_ <= tables_before_learning && moves_in_one_heap(game_);
    if (!may_be_sum || (!found.empty() && !is_long_guess(*found[0]))) return found;
    for (const ExprPtr& term : guess_from([&] { return survey_.again(ValueKind::Grundy, run.budget); })) {
      found.push_back(make(Op::Equal, {term, make_number(0)}));
    }
    discovery::put_shortest_first(found);
    return found;
  }

  void try_automata() {
    if (!options_.allows(Engine::Automata)) return;
    std::optional<DigitAutomaton> best;
    const auto learn = [&](Numeration numeration) {
      auto found = run_stage(stage::learning, options_, budget_,
                             [&](Budget& share) { return discovery::learn_automaton(sample_, numeration, share); });
      if (found && *found && (!best || count_edges(**found) < count_edges(*best))) best = std::move(**found);
    };
    for (std::uint32_t base = 2; base <= greatest_base; ++base) learn({.base = base});
    learn({.is_fibonacci = true});
    if (!best) return;
    // A large automaton is dear to disprove and is usually an accident, unless the next table gives it again.
    const bool is_credible = count_edges(*best) <= most_edges_at_first_sight || same(*best, last_learnt_);
    last_learnt_ = *best;
    if (!is_credible) return;
    Guess& guess = guess_for(call_of(std::move(*best)));
    guess.last_table = tables_;
    try_guess(guess);
  }

  ExprPtr call_of(DigitAutomaton automaton) {
    const Type type = facts_of(kind_).type;
    if (!learnt_ || !same(*module_.definitions[*learnt_].automaton, automaton)) {
      Definition definition{{.name = automaton_name_}, type, nullptr, std::move(automaton)};
      for (const Variable& variable : game_.variables) definition.variables.push_back({.name = variable.name});
      learnt_ = module_.add(std::move(definition));
    }
    return make_call(*learnt_, type, make_variables(game_.variables));
  }

  Guess& guess_for(const ExprPtr& expr) {
    const auto earlier = std::ranges::find_if(guesses_, [&](const Guess& guess) { return same(guess.expr(), *expr); });
    return earlier != guesses_.end() ? *earlier : guesses_.emplace_back(engines_, state(module_, question_, expr));
  }

  void try_guess(Guess& guess) {
    if (std::exchange(guess.was_tried, true)) {
      if (!guess.has_met_smt) press(guess, stage::guess_quick_smt);
      return;
    }
    guess.was_hurried = is_long_guess(guess.expr());
    run(guess, guess.was_hurried ? stage::guess_quick_automata : stage::guess_automata);
    const bool looks_finite = std::ranges::none_of(sample_.axes, &discovery::Axis::is_open);
    if (looks_finite && options_.allows(Engine::Evaluator)) run(guess, stage::guess_exhaustion);
  }

  void press(Guess& guess, const Stage& smt) {
    if (std::exchange(guess.was_hurried, false)) run(guess, stage::guess_automata);
    guess.has_met_smt = true;
    const bool is_learnt = guess.expr().op == Op::Call;
    if (!is_learnt) run(guess, smt);
    if (guess.check.needs_lists()) run(guess, stage::guess_summaries);
  }

  /// The last resort, for the first guess that still stands.
  void press_first_guess() {
    const auto alive = std::ranges::find_if(guesses_, [&](const Guess& guess) { return is_alive(guess); });
    if (alive != guesses_.end()) press(*alive, stage::guess_long_smt);
  }

  void run(Guess& guess, const Stage& stage) {
    if (proved_ || guess.is_wrong) return;
    const TraceStep step(budget_, name_in_trace(engines_, guess.expr()));
    ClaimCheck& check = guess.check;
    check.run(stage, budget_);
    if (check.evidence().is_proved()) {
      proved_ = accept_guess(engines_, check, closing_, budget_);
      return;
    }
    const std::optional<Values> failure =
        check.broken_position() ? check.broken_position() : check.evidence().counterexample();
    if (!failure) return;
    guess.is_wrong = true;
    if (failure->size() == game_.variables.size()) survey_.include(*failure);
  }

  std::optional<CheckedClaim> conjecture() {
    for (Guess& guess : guesses_) {
      if (!is_alive(guess)) continue;
      if (std::optional<CheckedClaim> kept = keep_as_conjecture(engines_, guess.check, closing_, budget_)) return kept;
    }
    return std::nullopt;
  }

  Engines& engines_;
  const CheckOptions& options_;
  Module& module_;
  const Game& game_;
  ValueKind kind_;
  Budget& budget_;
  Budget closing_ =
      budget_.untimed(unlimited_work);  // For the little counted work that is done even at the last moment.
  discovery::Survey survey_;
  discovery::Question question_;
  std::string automaton_name_;
  Sample sample_;
  int tables_ = 0;
  bool has_new_table_ = false;
  std::optional<LimitReached> stop_;
  DigitAutomaton last_learnt_;
  std::optional<DefinitionId> learnt_;
  std::deque<Guess> guesses_;
  std::vector<Guess*> fitting_;  // The formulas to try for the last table.
  std::optional<CheckedClaim> proved_;
};

}  // namespace

Discovery discover_from_tables(Engines& engines, GameId game, ValueKind kind, Budget& budget,
                               const std::function<void()>& prepare) {
  DiscoveryLoop loop(engines, game, kind, budget);
  loop.start();
  if (prepare) prepare();
  return loop.finish();
}

}  // namespace gameproof::checker
