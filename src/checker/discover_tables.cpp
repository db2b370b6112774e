// The loop: measure a table, guess, try to prove, and widen the table. The automata are asked at once, as they are
// quick and name the position where a wrong guess breaks. Z3, and a rank for endless play, are for a guess that has
// outlived a wider table. Automata are learnt only after a few tables have shown no formula, since a formula reads
// better.
#include "checker/discover_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "checker/discover_automata.hpp"
#include "checker/discover_claim.hpp"
#include "checker/witnesses.hpp"
#include "core/vectors.hpp"
#include "discovery/rays/ray_guesser.hpp"
#include "discovery/sets.hpp"
#include "discovery/survey.hpp"
#include "discovery/syntax.hpp"

namespace gameproof::checker {
namespace {

using discovery::Answer;
using discovery::Sample;

constexpr std::size_t most_cells_for_formulas = 200'000;
constexpr std::size_t guesses_per_table = 2;
constexpr int tables_before_learning = 2;
constexpr int most_far_exceptions = 4;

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

/// The answer where the greatest coordinate of `position` is not reached, and draws elsewhere.
Answer with_draws_from(const Answer& answer, const Exprs& variables, const Values& position) {
  const auto greatest = std::ranges::max_element(position, {}, [](const Integer& value) { return abs(value); });
  const ExprPtr& variable = variables[static_cast<std::size_t>(greatest - position.begin())];
  const ExprPtr is_nearer = make(*greatest < 0 ? Op::Greater : Op::Less, {variable, make_number(*greatest)});
  return {all_of({answer.value, is_nearer}), all_of({answer.winners, is_nearer}),
          any_of({answer.draws, negation(is_nearer)})};
}

class DiscoveryLoop {
 public:
  DiscoveryLoop(Engines& engines, const discovery::Question& question, Budget& budget)
      : engines_(engines),
        options_(engines.options()),
        module_(engines.module()),
        question_(question),
        game_(module_.games[question.game]),
        budget_(budget),
        survey_(engines.evaluator(), module_, question.game, question.kind,
                question.is_term ? question.query : nullptr),
        automata_(engines, question) {}

  /// Makes the first table and its guesses, and asks no prover yet.
  void start() {
    stop_ = within_limits([&] { has_new_table_ = measure_and_guess(); }).stop;
  }

  /// Requires start().
  Discovery finish() {
    if (!stop_) stop_ = within_limits([&] { explore(); }).stop;
    if (!proved_) within_limits([&] { press_first_guess(); });
    if (proved_) return std::move(*proved_);
    if (std::optional<Discovery> guess = conjecture()) return std::move(*guess);
    if (tables_ == 0) {
      return {.reason =
                  fmt::format("no table could be made: {}", stop_ ? stop_->what() : "there are too many coordinates")};
    }
    const bool has_value = std::ranges::count(sample_.labels, discovery::no_position) < std::ssize(sample_.labels);
    if (!has_value && !sample_.marks.empty())
      return {.reason = "no position has a known value for " + survey_.describe()};
    std::string reason = "no formula or automaton was found for " + survey_.describe();
    if (stop_) reason += fmt::format(", and {}", stop_->what());
    return {.reason = reason};
  }

  /// The first guess that still stands, if the evaluator confirms it on a range. Requires start().
  std::optional<Discovery> conjecture() {
    for (Guess& guess : guesses_) {
      if (!is_alive(guess)) continue;
      std::optional<CheckedClaim> kept = keep_as_conjecture(engines_, guess.check, closing_, budget_);
      if (kept) return result_for(guess, std::move(*kept));
    }
    return std::nullopt;
  }

 private:
  struct Guess {
    Guess(Engines& engines, const discovery::Question& question, Answer guessed, Answer to_state)
        : answer(std::move(guessed)),
          stated(std::move(to_state)),
          check(engines, state(engines.module(), question, stated)) {}

    Answer answer;
    Answer stated;  // The same, but a remoteness has just the domain that the rules give it.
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
      if (fitting_.empty() || has_settled()) try_automata(budget_);
      if (proved_) return;
      if (has_settled()) return learn_from_wider_tables();
      if (fitting_.empty() && try_rays()) return;
    }
    if (tables_ > 0 && tables_ <= tables_before_learning) try_automata(budget_);
  }

  /// False if there is no further table.
  bool measure_and_guess() {
    if (!survey_.next(sample_, budget_)) return false;
    std::vector<Answer> found = formulas();
    // With endless play a guess may be false below zero, and still obey the game's equation there.
    if (found.empty() || (game_.allows_endless_play && tables_ > 0)) survey_.look_below_zero(sample_, budget_);
    if (found.size() > guesses_per_table) found.resize(guesses_per_table);
    fitting_.clear();
    for (const Answer& formula : found) fitting_.push_back(&guess_for(formula));
    // A guesser may pass over a large table, or run out of work, and that says nothing against an earlier guess.
    for (Guess& guess : guesses_) {
      if (found.empty() && is_alive(guess) && may_fit_table(guess)) fitting_.push_back(&guess);
    }
    ++tables_;
    for (Guess* guess : fitting_) guess->last_table = tables_;
    return true;
  }

  bool may_fit_table(const Guess& guess) {
    if (guess.answer.value == question_.derived) return true;  // The user's term may not fit in words.
    const auto compare = [&](Budget& share) { return discovery::fits(guess.answer, sample_, share); };
    const auto compared = run_stage(stage::guessing, options_, budget_, compare);
    return !compared || compared->value_or(false);
  }

  /// Whether a guess has outlived a table and resisted both provers, so that more data would not help.
  bool has_settled() const {
    // Negative values come late, and the guess that they suggest must have its turn.
    if (sample_.has_negatives() && !fitting_.empty() && !fitting_.front()->has_met_smt) return false;
    return std::ranges::any_of(guesses_, [&](const Guess& guess) { return is_alive(guess) && guess.has_met_smt; });
  }

  bool is_alive(const Guess& guess) const { return !guess.is_wrong && guess.last_table == tables_; }

  std::vector<Answer> formulas() {
    if (sample_.labels.size() > most_cells_for_formulas) return {};
    StageRun run(stage::guessing, options_, budget_);
    const auto guess_from = [&](const auto& table) {
      const auto guess = [&] { return discovery::guess_answers(table(), run.budget); };
      return within_limits(guess).value.value_or(std::vector<Answer>());
    };
    std::vector<Answer> found = guess_from([&]() -> const Sample& { return sample_; });
    if (question_.derived && (found.empty() || size_of(found[0]) > discovery::size_of(*question_.derived))) {
      const ExprPtr domain =
          within_limits([&] { return discovery::guess_domain(sample_, budget_); }).value.value_or(nullptr);
      if (domain && !is_false(*domain)) found.insert(found.begin(), {.value = question_.derived, .domain = domain});
    }
    if (!may_be_sum() || (!found.empty() && !is_long_guess(found[0]))) return found;
    Exprs losers = mapped(found, &Answer::value);
    for (const Answer& values : guess_from([&] { return survey_.again(ValueKind::Grundy, run.budget); })) {
      losers.push_back(make(Op::Equal, {values.value, make_number(0)}));
    }
    discovery::put_shortest_first(losers);
    return mapped(losers, [](const ExprPtr& formula) { return Answer{formula}; });
  }

  /// Whether the losers are worth guessing from the Grundy values.
  bool may_be_sum() const {
    return question_.kind == ValueKind::Outcome && admits_sums(game_) && !game_.is_misere &&
           game_.variables.size() > 1 && tables_ <= tables_before_learning && moves_in_one_heap(game_);
  }

  /// A formula that resists proof may hide an automaton which needs more data. Often there is none, so this adds
  /// only as much work again.
  void learn_from_wider_tables() {
    if (!options_.allows(Engine::Automata) || fitting_.empty()) return;
    Budget share = budget_.share(budget_.spent());
    within_limit(Limit::Work, [&] {
      while (!proved_ && survey_.next(sample_, share)) try_automata(share);
    });
  }

  void try_automata(Budget& learning) {
    if (!options_.allows(Engine::Automata)) return;
    const std::optional<Answer> answer = automata_.guess(sample_, learning);
    if (!answer) return;
    Guess& guess = guess_for(*answer);
    guess.last_table = tables_;
    try_guess(guess);
  }

  /// True if a guess is proved or still stands. No table reaches as far, so there is then no use in another.
  bool try_rays() {
    if (has_followed_rays_ || !options_.allows(Engine::Automata)) return false;
    std::optional<discovery::Follower> follower = discovery::Follower::start(module_, game_, sample_, budget_);
    if (!follower) return false;
    has_followed_rays_ = true;
    discovery::RayGuesser rays(std::move(*follower), sample_);
    Work left = work_for(stage::following_rays, options_);
    const auto next = [&] {
      Budget share = budget_.share(left);
      const TraceStep step(share, stage::following_rays.name);
      auto found = within_limit(Limit::Work, [&] { return rays.next(share); }).value_or(std::nullopt);
      left = share.remaining();
      return found;
    };
    bool has_standing_guess = false;
    while (std::optional<discovery::RayGuesser::Guess> found = next()) {
      auto* automaton = std::get_if<DigitAutomaton>(&*found);
      Guess& guess = guess_for({automaton ? automata_.call(std::move(*automaton)) : std::get<ExprPtr>(*found)});
      guess.last_table = tables_;
      guess.was_tried = true;
      run(guess, stage::ray_automata);
      has_standing_guess = has_standing_guess || !guess.is_wrong;
      if (proved_ || (automaton && !guess.is_wrong)) break;
    }
    return has_standing_guess;
  }

  Guess& guess_for(const Answer& answer) {
    const auto earlier = std::ranges::find_if(guesses_, [&](const Guess& guess) { return same(guess.answer, answer); });
    if (earlier != guesses_.end()) return *earlier;
    Answer stated = answer;
    const bool is_off_draws = question_.kind == ValueKind::Remoteness && has_draws(game_);
    if (is_off_draws && !are_the_draws(engines_, question_, negation(answer.domain), budget_)) {
      stated.domain = negation(ask_at_position(Op::Draw, question_));
    }
    return guesses_.emplace_back(engines_, question_, answer, std::move(stated));
  }

  Discovery result_for(const Guess& guess, CheckedClaim solution) {
    Answer answer = guess.stated;
    const bool is_proved = solution.finding.verdict == Verdict::Proved;
    if (answer.draws && is_proved) {
      const ExprPtr rest = all_of({negation(answer.value), negation(answer.winners)});
      const bool has_none = is_false(*answer.draws) && same(*answer.winners, *negation(answer.value));
      const bool is_evident = has_none || same(*answer.draws, *rest);
      if (!is_evident && !are_the_draws(engines_, question_, answer.draws, budget_)) answer.draws = rest;
    }
    return {.solution = std::move(solution), .answer = std::move(answer)};
  }

  void try_guess(Guess& guess) {
    if (std::exchange(guess.was_tried, true)) {
      if (!guess.has_met_smt) press(guess, stage::guess_quick_smt);
      return;
    }
    guess.was_hurried = is_long_guess(guess.answer);
    run(guess, guess.was_hurried ? stage::guess_quick_automata : stage::guess_automata);
    const bool looks_finite = std::ranges::none_of(sample_.axes, &discovery::Axis::is_open);
    if (looks_finite && options_.allows(Engine::Evaluator)) run(guess, stage::guess_exhaustion);
  }

  void press(Guess& guess, const Stage& smt) {
    if (std::exchange(guess.was_hurried, false)) run(guess, stage::guess_automata);
    const bool is_first_time = !std::exchange(guess.has_met_smt, true);
    if (question_.kind == ValueKind::Outcome) seek_rank(guess);
    const bool is_learnt = guess.answer.value->op == Op::Call;
    if (!is_learnt) run(guess, smt);
    if (is_first_time) run(guess, stage::quick_bracketing);
    if (!is_learnt && is_first_time) run_with_witnesses(guess, Turn::Nonlinear);
    if (guess.check.needs_lists()) run(guess, stage::guess_summaries);
  }

  /// A loop beyond every table stops the rank. Often the guess holds up to there, and the rest are draws.
  void seek_rank(Guess& guess) {
    run(guess, stage::guess_rank);
    Values stalled = guess.check.stalled_values();
    while (!proved_ && !stalled.empty() && guess.answer.winners && !survey_.include(stalled)) {
      if (far_exceptions_++ >= most_far_exceptions) return;
      Guess& shorter = guess_for(with_draws_from(guess.answer, make_variables(question_.variables), stalled));
      run(shorter, stage::guess_rank);
      stalled = shorter.check.stalled_values();
    }
  }

  /// The last resort, for the first guess that still stands.
  void press_first_guess() {
    const auto alive = std::ranges::find_if(guesses_, [&](const Guess& guess) { return is_alive(guess); });
    if (alive == guesses_.end()) return;
    press(*alive, stage::guess_long_smt);
    if (alive->answer.value->op != Op::Call) run_with_witnesses(*alive, Turn::Linear);
  }

  void run(Guess& guess, const Stage& stage) {
    attempt(guess, [&] { guess.check.run(stage, budget_); });
  }

  void run_with_witnesses(Guess& guess, Turn turn) {
    attempt(guess, [&] { try_with_witnesses(engines_, guess.check, turn, budget_); });
  }

  void attempt(Guess& guess, const std::function<void()>& ask_prover) {
    if (proved_ || guess.is_wrong) return;
    const TraceStep step(budget_, name_in_trace(engines_, *guess.answer.value));
    ClaimCheck& check = guess.check;
    ask_prover();
    if (check.evidence().is_proved()) {
      proved_ = result_for(guess, accept_guess(engines_, check, closing_, budget_));
      return;
    }
    const std::optional<Values> failure =
        check.broken_position() ? check.broken_position() : check.evidence().counterexample();
    if (!failure) return;
    guess.is_wrong = true;
    if (failure->size() == game_.variables.size() && !survey_.include(*failure)) try_with_exception(guess, *failure);
  }

  /// No table will show a position so far out, such as the last of a bounded game. It may be a lone exception.
  void try_with_exception(const Guess& wrong, const Values& position) {
    if (wrong.answer.value->op == Op::Call || far_exceptions_++ >= most_far_exceptions) return;
    const auto mend = [&](Budget& share) { return with_exception(wrong.answer, position, share); };
    const std::optional<Answer> mended = run_stage(stage::single_value, options_, budget_, mend).value_or(std::nullopt);
    if (!mended) return;
    Guess& guess = guess_for(*mended);
    guess.last_table = tables_;
    try_guess(guess);
    press(guess, stage::guess_quick_smt);
  }

  /// Empty if the answer is right at that position, or there is no value.
  std::optional<Answer> with_exception(Answer answer, const Values& position, Budget& budget) {
    const Exprs variables = make_variables(question_.variables);
    Exprs equations;
    for (std::size_t i = 0; i < position.size(); ++i) {
      equations.push_back(make(Op::Equal, {variables[i], make_number(position[i])}));
    }
    bool has_changed = false;
    const auto mend = [&](ExprPtr& part, const ExprPtr& query) {
      const std::optional<Integer> value = part ? engines_.evaluator().evaluate(query, position, budget) : std::nullopt;
      if (!value || value == engines_.evaluator().evaluate(part, position, budget)) return;
      const ExprPtr right = query->type == Type::Truth ? make_truth(*value != 0) : make_number(*value);
      part = discovery::choice(all_of(equations), right, part);
      has_changed = true;
    };
    mend(answer.value, question_.query);
    mend(answer.winners, ask_at_position(Op::Win, question_));
    mend(answer.draws, ask_at_position(Op::Draw, question_));
    return has_changed ? std::optional(answer) : std::nullopt;
  }

  Engines& engines_;
  const CheckOptions& options_;
  Module& module_;
  const discovery::Question& question_;
  const Game& game_;
  Budget& budget_;
  Budget closing_ =
      budget_.untimed(unlimited_work);  // For the little counted work that is done even at the last moment.
  discovery::Survey survey_;
  AutomatonGuesser automata_;
  Sample sample_;
  int tables_ = 0;
  int far_exceptions_ = 0;
  bool has_new_table_ = false;
  bool has_followed_rays_ = false;
  std::optional<LimitReached> stop_;
  std::deque<Guess> guesses_;
  std::vector<Guess*> fitting_;  // The formulas to try for the last table.
  std::optional<Discovery> proved_;
};

}  // namespace

Discovery discover_from_tables(Engines& engines, const discovery::Question& question, Budget& budget,
                               const std::function<void()>& prepare) {
  DiscoveryLoop loop(engines, question, budget);
  loop.start();
  if (prepare) prepare();
  return loop.finish();
}

std::optional<Discovery> last_moment_guess(Engines& engines, const discovery::Question& question, Budget& budget) {
  Budget closing = budget.untimed(work_for(stage::last_moment_guess, engines.options()));
  DiscoveryLoop loop(engines, question, closing);
  loop.start();
  return loop.conjecture();
}

bool seems_nonlinear(Engines& engines, const discovery::Question& question, Budget& budget) {
  const auto look = [&] {
    discovery::Survey survey(engines.evaluator(), engines.module(), question.game, question.kind);
    Sample sample;
    if (!survey.next(sample, budget)) return false;
    const std::vector<Answer> found = discovery::guess_answers(sample, budget);
    if (found.empty()) return false;
    return discovery::is_nonlinear(engines.module(), {question, ClaimKind::Lemma, found[0].value});
  };
  return within_limits(look).value.value_or(false);
}

}  // namespace gameproof::checker
