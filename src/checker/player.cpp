#include "checker/player.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "checker/player_facts.hpp"
#include "checker/player_lessons.hpp"
#include "checker/player_periods.hpp"
#include "checker/solutions.hpp"
#include "core/vectors.hpp"
#include "language/printer.hpp"

namespace gameproof::checker {
namespace {

/// Each move of a longer board costs a pass over it, and is as long to print, so one is listed.
constexpr std::size_t longest_board_with_more_moves = 1000;
constexpr std::size_t longest_quoted_position = 200;

bool is_long(const Board& board) { return length_of(board) > longest_board_with_more_moves; }

const char* step_name(ValueKind kind) { return kind == ValueKind::Score ? "score" : "position"; }

Answer answer_with(Integer value, const MoveList& list) {
  Answer found = {.value = std::move(value), .has_more_moves = !list.is_complete};
  for (const Option& option : list.moves) found.moves.push_back({.option = option});
  return found;
}

std::vector<Play> first_plays(Engines& engines, GameId game, const Board& board, std::size_t most, Budget& budget) {
  std::vector<Play> plays;
  std::set<Values> seen;
  for (std::size_t heap = 0; heap < board.size() && plays.size() < most; ++heap) {
    if (!seen.insert(board[heap]).second) continue;
    for (Option& option : engines.evaluator().options(game, board[heap], most - plays.size(), budget)) {
      plays.push_back({heap, std::move(option)});
    }
  }
  return plays;
}

/// Finds the values of one kind: outcomes or scores.
struct Solver {
  Solver(Engines& shared, Scheduler& scheduler, GameId chosen, ValueKind asked)
      : engines(shared), game(chosen), kind(asked), lessons(shared, scheduler, chosen, asked) {}

  /// By search alone if there is no oracle. Throws LimitReached if not even the value is found.
  Answer answer(const Board& board, std::size_t most, Budget& budget, Oracle* oracle) {
    Answer found =
        board.size() == 1 ? answer_one(board[0], most + 1, budget, oracle) : search_heaps(board, most + 1, budget);
    return finished(std::move(found), most, oracle != nullptr);
  }

  Answer finished(Answer found, std::size_t most, bool uses_facts) const {
    if (found.moves.size() > most) {
      found.moves.resize(most);
      found.has_more_moves = true;
    }
    if (uses_facts) name_basis(found, lessons.latest());
    return found;
  }

  bool is_lost(const Integer& value) const { return kind == ValueKind::Outcome && value == value_of(Outcome::Loss); }
  /// Whether the question is just who wins, in a game of the sort that Sprague and Grundy's theory covers.
  bool is_classical() const { return kind == ValueKind::Outcome && admits_sums(rules()); }

  Answer answer_one(const Values& position, std::size_t most, Budget& budget, Oracle* oracle) {
    const std::optional<Integer> known = oracle != nullptr ? oracle->value(game, kind, position) : std::nullopt;
    const Integer value = known ? *known : engines.evaluator().value(game, kind, position, budget);
    return answer_with(value,
                       is_lost(value) ? MoveList{.is_complete = true} : best_moves(position, most, budget, oracle));
  }

  /// A solution's automaton finds moves among any number of options, and the evaluator tries a few options quicker.
  MoveList best_moves(const Values& position, std::size_t most, Budget& budget, Oracle* oracle) {
    const auto by_automata = [&](std::size_t count, Budget& share) -> std::optional<MoveList> {
      if (oracle == nullptr || needs_lists()) return std::nullopt;
      return engines.decider().winning_moves(game, position, count, share);
    };
    const auto by_evaluator = [&](std::size_t count, Budget& share) -> std::optional<MoveList> {
      FactOracle facts(engines, share);  // Its own, so that the options' values count as this step's work.
      return engines.evaluator().best_moves(game, kind, position, count, share, oracle != nullptr ? &facts : nullptr);
    };
    const auto all = [&](const auto& method) {
      const auto list = [&](Budget& share) { return method(most, share); };
      return run_stage(stage::list_of_moves, engines.options(), budget, list).value_or(std::nullopt);
    };
    if (oracle != nullptr) {
      if (std::optional<MoveList> list = all(by_automata)) return *list;
      if (std::optional<MoveList> list = all(by_evaluator)) return *list;
      std::vector<Option> periodic = moves_by_period(engines, game, position, 0, most, budget);
      if (!periodic.empty()) return {.moves = std::move(periodic)};
    }
    // The first move gets all the work there is. The others may lead far beyond the search's reach.
    if (std::optional<MoveList> first = by_automata(1, budget)) {
      Budget half = budget.share(budget.remaining() / 2);  // Each further move costs about as much as the first.
      return within_limits([&] { return by_automata(most, half).value_or(*first); }).value.value_or(*first);
    }
    if (auto play = oracle != nullptr ? move_by_formula(engines, game, {position}, {}, budget) : std::nullopt) {
      return {.moves = {play->option}};
    }
    const MoveList first = *by_evaluator(1, budget);
    return oracle != nullptr ? first : all(by_evaluator).value_or(first);
  }

  Answer search_heaps(const Board& board, std::size_t most, Budget& budget) {
    Answer found = {.value = engines.evaluator().value(game, kind, flattened(board), budget)};
    if (is_lost(found.value)) return found;
    const auto list = [&](std::size_t count, Budget& share) {
      return engines.evaluator().winning_heap_moves(game, board, count, share);
    };
    const auto first = list(1, budget);
    const auto all = run_stage(stage::list_of_moves, engines.options(), budget, std::bind_front(list, most));
    for (const auto& move : all.value_or(first)) found.moves.push_back({move.heap, move.option});
    found.has_more_moves = !all;
    return found;
  }

  bool needs_lists() { return engines.needs_lists({Declaration::Kind::Game, game}); }
  const Game& rules() const { return engines.module().games[game]; }

  /// For several heaps or a list, whose options the automata cannot search. The answer may lack a move.
  std::optional<Answer> answer_by_guesses(const Board& board, std::size_t most, Budget& budget) {
    FactOracle oracle(engines, budget);
    const std::optional<Integer> stated = oracle.value_by_formula(game, ValueKind::Outcome, flattened(board));
    std::optional<Values> values;
    const auto has_values = [&] {
      if (!values && is_one_heap_game(rules()) && !rules().is_misere)
        values = values_of_heaps(engines, game, board, budget);
      return values.has_value();
    };
    if (!stated && !has_values()) return std::nullopt;
    const bool is_lost = stated ? *stated == value_of(Outcome::Loss)
                                : std::accumulate(values->begin(), values->end(), Integer(0), bit_xor) == 0;
    if (is_lost) return Answer{.value = value_of(Outcome::Loss)};

    const auto find_moves = [&]() -> std::vector<Play> {
      // The values show which heap has a move. Without a formula for them, they cost more than a good guess.
      const bool guesses_first = !values && !oracle.has_formula(game, ValueKind::Grundy);
      if (auto play = guesses_first ? move_by_formula(engines, game, board, {}, budget) : std::nullopt) return {*play};
      if (has_values()) return moves_by_values(engines, game, board, *values, most, budget);
      if (auto play = guesses_first ? std::nullopt : move_by_formula(engines, game, board, {}, budget)) return {*play};
      return moves_among_first(board, oracle, budget);
    };
    Answer found = {.value = value_of(Outcome::Win), .has_more_moves = true};
    within_limits([&] {
      found.has_more_moves = !rules().is_misere || !first_plays(engines, game, board, 1, budget).empty();
      if (found.has_more_moves) found.moves = find_moves();
    });
    return found;
  }

  std::vector<Play> moves_among_first(const Board& board, Oracle& oracle, Budget& budget) {
    constexpr std::size_t most_numbers = 1'000'000;
    for (Play& play : first_plays(engines, game, board, most_numbers / (length_of(board) + 1), budget)) {
      if (oracle.outcome(game, flattened(after(board, play))) == Outcome::Loss) return {std::move(play)};
    }
    return {};
  }

  /// For scores, and for games with players, endings or draws. The answer may lack a move.
  std::optional<Answer> answer_by_options(const Values& position, std::size_t most, Budget& budget) {
    FactOracle oracle(engines, budget);
    const std::optional<Integer> value = oracle.value(game, kind, position);
    if (!value) {
      // The facts may name the losers alone. A move to one then shows a win.
      if (kind != ValueKind::Outcome || !oracle.instance(game, kind, position)) return std::nullopt;
      const std::optional<Play> play = move_by_formula(engines, game, {position}, {}, budget);
      return play ? std::optional(answer_with(value_of(Outcome::Win), {.moves = {play->option}})) : std::nullopt;
    }
    Answer found = {.value = *value};
    if (is_lost(*value)) return found;
    const Aim aim = kind == ValueKind::Outcome ? Aim{found.outcome()} : Aim{std::nullopt, kind, *value};
    const auto list = [&] { return moves_by_facts(engines, game, position, aim, most + 1, budget); };
    return answer_with(*value, within_limits(list).value.value_or(MoveList()));
  }

  std::optional<Answer> search(const Stage& stage, const Board& board, std::size_t most, Budget& budget) {
    return run_stage(stage, engines.options(), budget,
                     [&](Budget& share) { return answer(board, most, share, nullptr); });
  }

  std::optional<Answer> answer_from_facts(const Board& board, std::size_t most, Budget& budget) {
    const auto look_up = [&](Budget& share) -> std::optional<Answer> {
      if (!is_classical() || board.size() != 1 || needs_lists()) {
        const std::optional<Answer> found =
            is_classical() ? answer_by_guesses(board, most, share) : answer_by_options(board[0], most, share);
        if (found && found->lacks_move()) without_move = finished(*found, most, true);
        return found && !found->lacks_move() ? std::optional(finished(*found, most, true)) : std::nullopt;
      }
      FactOracle oracle(engines, share);
      if (!oracle.outcome(game, board[0])) return std::nullopt;
      return answer(board, most, share, &oracle);
    };
    return run_stage(stage::answer_from_facts, engines.options(), budget, look_up).value_or(std::nullopt);
  }

  std::optional<Answer> answer_from_quick_lessons(const Board& board, std::size_t most, Budget& budget) {
    const Scope scope = board.size() == 1 ? Scope::Position : Scope::Heaps;
    std::optional<Answer> found;
    while (!found && lessons.learn_quickly(scope, budget)) found = answer_from_facts(board, most, budget);
    return found;
  }

  /// Partial claims are learnt together, so the one that speaks of this board has to be sought.
  std::optional<Answer> answer_from_partial_claims(const Board& board, std::size_t most, Budget& budget) {
    if (!lessons.learn_partial_claims(budget)) return std::nullopt;
    std::optional<Answer> found = answer_from_facts(board, most, budget);
    const auto used = FactOracle(engines, budget).instance(game, ValueKind::Outcome, flattened(board));
    if (found && used) name_basis(*found, used->claim);
    return found;
  }

  void name_basis(Answer& found, std::optional<ClaimId> claim) const {
    found.basis = claim;
    found.is_discovered = claim >= engines.declared_claims();
  }

  /// From cheap to dear, so that a claim which resists proof holds up nothing that can do without it.
  Answer solve(const Board& board, std::size_t most, Budget& budget) {
    if (std::optional<Answer> found = solve_quickly(board, most, budget)) return std::move(*found);
    return solve_at_length(board, most, budget);
  }

  std::optional<Answer> solve_quickly(const Board& board, std::size_t most, Budget& budget) {
    if (is_long(board)) most = 1;
    without_move.reset();
    std::optional<Answer> found = lessons.latest() ? answer_from_facts(board, most, budget) : std::nullopt;
    const bool facts_fall_short = !lessons.latest() || without_move || !is_classical();
    const bool is_worth_searching = is_near(board) || !is_long(board);
    if (!found && facts_fall_short && is_worth_searching) found = search(stage::first_search, board, most, budget);
    if (!found) found = answer_from_quick_lessons(board, most, budget);
    if (!found && !without_move) found = answer_from_partial_claims(board, most, budget);
    return found;
  }

  Answer solve_at_length(const Board& board, std::size_t most, Budget& budget) {
    if (is_long(board)) most = 1;
    std::optional<Answer> found;
    if (lessons.was_hurried() && !budget.is_past_deadline()) found = answer_from_quick_lessons(board, most, budget);
    if (!found && (without_move || lessons.has_unproved_solution()) && is_near(board)) {
      found = search(stage::long_search, board, most, budget);
    }
    while (!found && !without_move && lessons.learn_at_length(budget)) found = answer_from_facts(board, most, budget);
    if (found) return *found;
    if (without_move) return *without_move;

    StageRun run(stage::last_search, engines.options(), budget);
    FactOracle oracle(engines, run.budget);
    return answer(board, most, run.budget, lessons.latest() && is_classical() && board.size() == 1 ? &oracle : nullptr);
  }

  Engines& engines;
  GameId game;
  ValueKind kind;
  Lessons lessons;
  std::optional<Answer> without_move;  // For the board in hand, should nothing better be found.
};

}  // namespace

struct Player::State {
  State(Module& module, GameId chosen, const CheckOptions& options, Timing timed)
      : engines(module, options), game(chosen), timing(timed) {}

  Budget budget(double share = 1) const {
    const CheckOptions& options = engines.options();
    const double left = std::max(0.0, timeout - (timing == Timing::InAll ? seconds_since(start) : 0));
    return Budget(unlimited_work, share * left, options.memory, options.run);
  }
  Solver& solver(ValueKind kind) { return kind == ValueKind::Score ? scores : outcomes; }

  Engines engines;
  GameId game;
  Timing timing;
  double timeout = engines.options().timeout;
  Budget::Clock::time_point start = Budget::Clock::now();
  std::vector<CheckedClaim> supporting;
  Scheduler scheduler{engines, supporting};
  Solver outcomes{engines, scheduler, game, ValueKind::Outcome};
  Solver scores{engines, scheduler, game, ValueKind::Score};
  Pacer pacer{engines, scheduler, game};
};

Player::Player(Module& module, GameId game, const CheckOptions& options, Timing timing)
    : state_(std::make_unique<State>(module, game, options, timing)) {
  Budget budget = state_->budget(timing == Timing::InAll ? 0.5 : 1);  // A search can do without this proof.
  state_->engines.well_formedness({Declaration::Kind::Game, game}, budget);
}

Player::~Player() = default;

evaluator::Evaluator& Player::evaluator() { return state_->engines.evaluator(); }

Engines& Player::engines() { return state_->engines; }

Lessons& Player::lessons(ValueKind kind) { return state_->solver(kind).lessons; }

void Player::restart_clock(double seconds) {
  state_->timeout = seconds;
  state_->start = Budget::Clock::now();
}

Budget Player::budget(double share) const { return state_->budget(share); }

const Game& Player::game() const { return state_->outcomes.rules(); }

void Player::require_position(const Board& board) {
  const Game& rules = game();
  Budget budget = state_->budget();
  for (const Values& position : board) {
    if (evaluator().is_position(state_->game, position, budget)) continue;
    const WrittenGame written = declared_game(state_->engines.module(), state_->game);
    std::string rule = language::print(written.module, *written.game.where);
    for (std::size_t i = 0; i < position.size(); ++i) {
      const Variable& coordinate = rules.variables[i];
      if (position[i].sign() >= 0 || coordinate.is_signed) continue;
      rule = coordinate.is_list ? "no member of " + coordinate.name + " is negative" : coordinate.name + " >= 0";
    }
    std::string text = to_string(without_mover(rules, {position})[0]);
    if (has_list(rules.variables) && text.size() > longest_quoted_position) text = "that";
    throw UsageError(fmt::format("{} is not a position of `{}`; give one where {}", text, rules.name, rule));
  }
}

bool Player::has_score(const Board& board) const {
  return has_scores(game()) && !game().allows_endless_play && !splits_heaps(game()) && board.size() == 1;
}

std::optional<End> Player::end_at(const Board& board) {
  if (!first_plays(board, 1).empty()) return std::nullopt;
  Budget budget = state_->budget();
  const auto ending = board.size() == 1 ? evaluator().ending(state_->game, board[0], budget) : std::nullopt;
  return End{ending ? outcome_at(game(), game().endings[*ending]) : outcome_without_move(game()), ending};
}

std::vector<Play> Player::first_plays(const Board& board, std::size_t most) {
  Budget budget = state_->budget();
  return checker::first_plays(state_->engines, state_->game, board, most, budget);
}

Values Player::hinted_measure(const Values& position) {
  Budget budget = state_->budget();
  Values measure;
  for (const ExprPtr& term : game().decreases) {
    std::optional<Integer> value = evaluator().evaluate(term, position, budget);
    if (!value) break;
    measure.push_back(std::move(*value));
  }
  return measure;
}

Answer Player::solve(const Board& board, std::size_t most_moves) {
  Budget budget = state_->budget();
  const TraceStep step(budget, step_name(ValueKind::Outcome));
  return state_->outcomes.solve(board, most_moves, budget);
}

Answer Player::score(const Board& board, std::size_t most_moves) {
  GAMEPROOF_REQUIRE(has_score(board));
  Budget budget = state_->budget();
  const TraceStep step(budget, step_name(ValueKind::Score));
  return state_->scores.solve(board, most_moves, budget);
}

std::optional<Answer> Player::answer_quickly(ValueKind kind, const Board& board, std::size_t most_moves, double share) {
  Budget budget = state_->budget(share);
  const TraceStep step(budget, step_name(kind));
  const auto solve = [&] { return state_->solver(kind).solve_quickly(board, most_moves, budget); };
  return within_limits(solve).value.value_or(std::nullopt);
}

Answer Player::answer_at_length(ValueKind kind, const Board& board, std::size_t most_moves, double share) {
  Budget budget = state_->budget(share);
  const TraceStep step(budget, step_name(kind));
  return state_->solver(kind).solve_at_length(board, most_moves, budget);
}

std::optional<std::string> Player::unproved_solution(ValueKind kind) const {
  const std::optional<ClaimId> claim = state_->solver(kind).lessons.unproved_solution(0);
  return claim ? std::optional(state_->engines.module().claims[*claim].name) : std::nullopt;
}

std::optional<Pace> Player::pace(const Board& board, Outcome outcome, Patience patience) {
  Budget budget = state_->budget();
  const TraceStep step(budget, "remoteness");
  return state_->pacer.find(board, outcome, patience, budget);
}

}  // namespace gameproof::checker
