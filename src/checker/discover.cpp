// The loop: measure a table, guess, try to prove, and widen the table. The automata are asked at once, as they are
// quick and name the position where a wrong guess breaks. Z3 is asked only about a guess that has outlived a wider
// table. Automata are learnt only after a few tables have shown no formula, since a formula reads better.
#include "checker/discover.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "discovery/guess.hpp"
#include "discovery/sets.hpp"
#include "discovery/survey.hpp"
#include "discovery/syntax.hpp"

namespace gameproof::checker {
namespace {

using discovery::Sample;

/// The most work for each step, in milliseconds.
namespace stage {
constexpr double guess = 600;
constexpr double learn = 300;
constexpr double quick_automata = 100;
constexpr double automata = 2000;
constexpr double quick_smt = 400;
constexpr double long_smt = 2000;
constexpr double cross_check = 3;
constexpr double conjecture_range = 30;
constexpr double exhaustion = 2000;
}  // namespace stage

constexpr std::size_t most_cells_for_formulas = 200'000;
constexpr std::size_t guesses_per_table = 2;
constexpr int tables_before_learning = 2;
constexpr std::uint32_t greatest_base = 12;
constexpr std::size_t most_edges_at_first_sight = 250;
constexpr std::size_t longest_plain_formula = 60;
constexpr std::size_t longest_condition_to_repeat = 12;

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

template <typename Declarations>
std::string unused_name(const Declarations& declarations, const std::string& stem) {
  std::string name = stem;
  for (int n = 2; std::ranges::find(declarations, name, &Head::name) != declarations.end(); ++n) {
    name = fmt::format("{}_{}", stem, n);
  }
  return name;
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

class Search {
 public:
  Search(Engines& engines, GameId game, ValueKind kind, Budget& budget)
      : engines_(engines),
        module_(engines.module()),
        game_(module_.games[game]),
        id_(game),
        kind_(kind),
        budget_(budget),
        survey_(engines.evaluator(), module_, game, kind),
        claim_name_(unused_name(module_.claims, kind == ValueKind::Grundy ? "grundy_values" : "losing_positions")),
        automaton_name_(unused_name(module_.definitions, kind == ValueKind::Grundy ? "value" : "loser")) {}

  Discovery run() {
    std::string stop;
    try {
      explore();
    } catch (const LimitReached& limit) {
      stop = limit.what();
    }
    if (!proved_) within_limits([&] { return persist(); });
    if (proved_) return {.solution = std::move(proved_)};
    if (std::optional<CheckedClaim> guess = conjecture()) return {.solution = std::move(guess)};
    const std::string box = survey_.describe();
    if (box.empty())
      return {.reason = "no table could be made: " + (stop.empty() ? "there are too many coordinates" : stop)};
    return {.reason =
                fmt::format("no formula or automaton was found for {}{}{}", box, stop.empty() ? "" : ", and ", stop)};
  }

 private:
  struct Attempt {
    ClaimId claim = 0;
    bool is_wrong = false;
    int last_table = 0;        // The last that it fitted.
    bool was_hurried = false;  // A long guess is often wrong, so the automata get little work for it at first.
    int smt_tries = 0;
    std::string reason;
  };

  Budget share(double milliseconds) { return budget_.share(engines_.options().work(milliseconds)); }

  void explore() {
    Sample sample;
    while (survey_.next(sample, budget_)) {
      ++tables_;
      is_finite_ = std::ranges::none_of(sample.axes, &discovery::Axis::is_open);
      const bool has_formula = try_formulas(sample);
      if (proved_) return;
      if (tables_ <= tables_before_learning) continue;
      if (!has_formula || has_settled()) try_automata(sample);
      if (proved_ || has_settled()) return;
    }
    if (tables_ > 0 && tables_ <= tables_before_learning) try_automata(sample);
  }

  /// Whether a guess has outlived a table and resisted both provers, so that more data would not help.
  bool has_settled() const {
    return std::ranges::any_of(attempts_,
                               [&](const Attempt& attempt) { return is_alive(attempt) && attempt.smt_tries > 0; });
  }

  bool is_alive(const Attempt& attempt) const { return !attempt.is_wrong && attempt.last_table == tables_; }

  Exprs formulas(const Sample& sample) {
    if (sample.labels.size() > most_cells_for_formulas) return {};
    Budget guessing = share(stage::guess);
    Exprs found = within_limits([&] { return discovery::guess_expressions(sample, guessing); }).value.value_or(Exprs());
    const bool may_be_sum = kind_ == ValueKind::Outcome && !game_.is_misere && game_.variables.size() > 1 &&
                            tables_ <= tables_before_learning + 1 && moves_in_one_heap(game_);
    if (!may_be_sum || (!found.empty() && discovery::size_of(*found[0]) <= longest_plain_formula)) return found;
    const auto terms = within_limits(
        [&] { return discovery::guess_expressions(survey_.again(ValueKind::Grundy, guessing), guessing); });
    for (const ExprPtr& term : terms.value.value_or(Exprs())) found.push_back(make(Op::Equal, {term, make_number(0)}));
    discovery::put_shortest_first(found);
    return found;
  }

  /// False if no formula fits the table.
  bool try_formulas(const Sample& sample) {
    const Exprs found = formulas(sample);
    for (std::size_t i = 0; i < std::min(found.size(), guesses_per_table) && !proved_; ++i) try_guess(found[i]);
    return !found.empty();
  }

  void try_automata(const Sample& sample) {
    if (!engines_.options().allows(Engine::Automata)) return;
    std::optional<DigitAutomaton> best;
    const auto learn = [&](Numeration numeration) {
      Budget learning = share(stage::learn);
      auto found = within_limits([&] { return discovery::learn_automaton(sample, numeration, learning); }).value;
      if (found && *found && (!best || count_edges(**found) < count_edges(*best))) best = std::move(**found);
    };
    for (std::uint32_t base = 2; base <= greatest_base; ++base) learn({.base = base});
    learn({.is_fibonacci = true});
    if (!best) return;
    // A large automaton is dear to disprove and is usually an accident, unless the next table gives it again.
    const bool is_credible = count_edges(*best) <= most_edges_at_first_sight || same(*best, last_learnt_);
    last_learnt_ = *best;
    if (is_credible) try_guess(call_of(std::move(*best)));
  }

  ExprPtr call_of(DigitAutomaton automaton) {
    const Type type = kind_ == ValueKind::Grundy ? Type::Integer : Type::Truth;
    if (!learnt_ || !same(*module_.definitions[*learnt_].automaton, automaton)) {
      Definition definition{{.name = automaton_name_}, type, nullptr, std::move(automaton)};
      for (const Variable& variable : game_.variables) definition.variables.push_back({.name = variable.name});
      learnt_ = module_.add(std::move(definition));
    }
    return make_call(*learnt_, type, make_variables(game_.variables));
  }

  ClaimId state(const ExprPtr& guess) {
    const Exprs position = {make(Op::Tuple, make_variables(game_.variables))};
    const std::size_t length = discovery::size_of(*game_.where);
    const bool is_grundy = kind_ == ValueKind::Grundy;
    const ExprPtr query = make_game_query(is_grundy ? Op::Grundy : Op::Lose, id_, position);
    return module_.add(Claim{
        {.name = claim_name_,
         .variables = game_.variables,
         .where = length <= longest_condition_to_repeat ? game_.where : make_game_query(Op::Position, id_, position)},
        ClaimKind::Theorem,
        make(is_grundy ? Op::Equal : Op::Iff, {query, guess})});
  }

  void try_guess(const ExprPtr& guess) {
    const auto earlier = std::ranges::find_if(
        attempts_, [&](const Attempt& attempt) { return same(guess_of(module_.claims[attempt.claim]), *guess); });
    if (earlier != attempts_.end()) {
      earlier->last_table = tables_;
      if (earlier->smt_tries == 0) press(*earlier, stage::quick_smt);
      return;
    }
    const bool is_long = discovery::size_of(*guess) > longest_plain_formula;
    attempts_.push_back({.claim = state(guess), .last_table = tables_, .was_hurried = is_long});
    ask(Engine::Automata, attempts_.back(), is_long ? stage::quick_automata : stage::automata);
    if (is_finite_) exhaust(attempts_.back());
  }

  void press(Attempt& attempt, double smt_milliseconds) {
    if (std::exchange(attempt.was_hurried, false)) ask(Engine::Automata, attempt, stage::automata);
    if (!proved_) ask(Engine::Smt, attempt, smt_milliseconds);
  }

  /// The last resort, for the first guess that still stands.
  bool persist() {
    const auto alive = std::ranges::find_if(attempts_, [&](const Attempt& attempt) { return is_alive(attempt); });
    if (alive != attempts_.end()) press(*alive, stage::long_smt);
    return proved_.has_value();
  }

  void ask(Engine prover, Attempt& attempt, double milliseconds) {
    if (prover == Engine::Smt) ++attempt.smt_tries;
    const bool is_learnt = guess_of(module_.claims[attempt.claim]).op == Op::Call;
    if (attempt.is_wrong || !engines_.options().allows(prover) || (is_learnt && prover == Engine::Smt)) return;
    Finding finding = [&] {
      Budget proving = share(milliseconds);
      return engines_.ask(prover, attempt.claim, proving);
    }();
    const bool was_asked = prover == Engine::Automata && !engines_.obstacle(attempt.claim, budget_);
    const std::optional<Values> broken = was_asked ? engines_.decider().broken_position() : std::nullopt;
    if (finding.verdict == Verdict::Proved) {
      accept(attempt.claim, std::move(finding));
    } else if (has_counterexample(finding.verdict) || broken) {
      reject(attempt, broken.value_or(finding.counterexample));
    } else {
      attempt.reason = std::move(finding.reason);
    }
  }

  void exhaust(Attempt& attempt) {
    if (proved_ || attempt.is_wrong || !engines_.options().allows(Engine::Evaluator)) return;
    Budget sweeping = share(stage::exhaustion);
    Finding finding = engines_.evaluator().sweep(attempt.claim, std::nullopt, sweeping).finding;
    if (has_counterexample(finding.verdict)) reject(attempt, finding.counterexample);
    if (finding.verdict == Verdict::Proved) accept(attempt.claim, std::move(finding));
  }

  void reject(Attempt& attempt, const Values& position) {
    attempt.is_wrong = true;
    if (position.size() == game_.variables.size()) survey_.include(position);
  }

  /// With no deadline: the little counted work that closes a search is done even at the last moment.
  evaluator::Sweep closing_sweep(ClaimId claim, double milliseconds) {
    Budget closing = budget_.untimed(engines_.options().work(milliseconds));
    return engines_.evaluator().sweep(claim, std::nullopt, closing);
  }

  void accept(ClaimId claim, Finding finding) {
    const evaluator::Sweep sweep = closing_sweep(claim, stage::cross_check);
    if (has_counterexample(sweep.finding.verdict)) {
      throw InternalFault(
          fmt::format("the engines disagree on the solution found for `{}`: it is proved by {}, but fails at {}",
                      game_.name, to_string(finding.method), describe(game_.variables, sweep.finding.counterexample)));
    }
    engines_.add_fact(claim, budget_);
    proved_ = {.id = claim, .finding = std::move(finding), .checked_up_to = sweep.checked_up_to};
  }

  /// Its range is the evaluator's own, not the table's, so that nothing rests on the guessers' arithmetic.
  std::optional<CheckedClaim> conjecture() {
    for (const Attempt& attempt : attempts_) {
      if (!is_alive(attempt)) continue;
      evaluator::Sweep sweep = closing_sweep(attempt.claim, stage::conjecture_range);
      if (has_counterexample(sweep.finding.verdict) || !sweep.checked_up_to) continue;
      module_.claims[attempt.claim].kind = ClaimKind::Conjecture;
      return CheckedClaim{.id = attempt.claim,
                          .finding = {.verdict = Verdict::Bounded,
                                      .method = Method::Exhaustion,
                                      .range = sweep.checked_up_to,
                                      .reason = attempt.reason},
                          .checked_up_to = sweep.checked_up_to};
    }
    return std::nullopt;
  }

  Engines& engines_;
  Module& module_;
  const Game& game_;
  GameId id_;
  ValueKind kind_;
  Budget& budget_;
  discovery::Survey survey_;
  std::string claim_name_;
  std::string automaton_name_;
  int tables_ = 0;
  bool is_finite_ = false;  // By the look of the last table.
  DigitAutomaton last_learnt_;
  std::optional<DefinitionId> learnt_;
  std::vector<Attempt> attempts_;
  std::optional<CheckedClaim> proved_;
};

}  // namespace

const Expr& guess_of(const Claim& solution) { return *solution.body->args[1]; }

Discovery discover(Engines& engines, GameId game, ValueKind kind, Budget& budget) {
  const auto start = Budget::Clock::now();
  if (kind == ValueKind::Outcome && splits_heaps(engines.module().games[game])) {
    // Who wins a sum of heaps is known only from their Grundy values.
    Budget half = budget.share(budget.remaining() / 2);
    Search(engines, game, ValueKind::Grundy, half).run();
  }
  Discovery found = Search(engines, game, kind, budget).run();
  if (found.solution) found.solution->seconds = seconds_since(start);
  return found;
}

}  // namespace gameproof::checker
