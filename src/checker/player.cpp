#include "checker/player.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "checker/player_facts.hpp"
#include "checker/player_lessons.hpp"
#include "checker/solutions.hpp"
#include "core/vectors.hpp"
#include "language/printer.hpp"

namespace gameproof::checker {
namespace {

/// A search that has failed at first is unlikely to reach a position with longer coordinates.
constexpr std::size_t searchable_bits = 34;
/// Each move of a longer board costs a pass over it, and is as long to print, so one is listed.
constexpr std::size_t longest_board_with_more_moves = 1000;
constexpr std::size_t longest_quoted_position = 200;

bool is_near(const Values& heap) { return magnitude(heap).bit_length() <= searchable_bits; }

}  // namespace

struct Player::State {
  State(Module& module, GameId chosen, const CheckOptions& options) : engines(module, options), game(chosen) {}

  /// By search alone if there is no oracle. Throws LimitReached if not even the outcome is found.
  Answer answer(const Board& board, std::size_t most, Budget& budget, Oracle* oracle) {
    Answer found =
        board.size() == 1 ? answer_one(board[0], most + 1, budget, oracle) : search_heaps(board, most + 1, budget);
    return finished(std::move(found), most, oracle != nullptr);
  }

  Answer finished(Answer found, std::size_t most, bool uses_facts) const {
    if (found.winning_moves.size() > most) {
      found.winning_moves.resize(most);
      found.has_more_moves = true;
    }
    if (uses_facts) name_basis(found, lessons.latest());
    return found;
  }

  Answer answer_one(const Values& position, std::size_t most, Budget& budget, Oracle* oracle) {
    const std::optional<bool> known = oracle != nullptr ? oracle->wins(game, position) : std::nullopt;
    Answer found = {.wins = known ? *known : engines.evaluator().wins(game, position, budget)};
    if (!found.wins) return found;

    const MoveList list = winning_moves(position, most, budget, oracle);
    found.has_more_moves = !list.is_complete;
    for (const Option& option : list.moves) found.winning_moves.push_back({.option = option});
    return found;
  }

  /// A solution's automaton finds moves among any number of options, and the evaluator tries a few options quicker.
  MoveList winning_moves(const Values& position, std::size_t most, Budget& budget, Oracle* oracle) {
    const auto by_automata = [&](std::size_t count, Budget& share) -> std::optional<MoveList> {
      if (oracle == nullptr || needs_lists()) return std::nullopt;
      return engines.decider().winning_moves(game, position, count, share);
    };
    const auto by_evaluator = [&](std::size_t count, Budget& share) -> std::optional<MoveList> {
      FactOracle facts(engines, share);  // Its own, so that the options' values count as this step's work.
      return engines.evaluator().winning_moves(game, position, count, share, oracle != nullptr ? &facts : nullptr);
    };
    const auto all = [&](const auto& method) {
      const auto list = [&](Budget& share) { return method(most, share); };
      return run_stage(stage::list_of_moves, engines.options(), budget, list).value_or(std::nullopt);
    };
    if (oracle != nullptr) {
      if (std::optional<MoveList> list = all(by_automata)) return *list;
      if (std::optional<MoveList> list = all(by_evaluator)) return *list;
    }
    // The first move gets all the work there is. The others may lead far beyond the search's reach.
    if (std::optional<MoveList> first = by_automata(1, budget)) {
      Budget half = budget.share(budget.remaining() / 2);  // Each further move costs about as much as the first.
      return within_limits([&] { return by_automata(most, half).value(); }).value.value_or(*first);
    }
    if (auto play = oracle != nullptr ? move_by_formula(engines, game, {position}, budget) : std::nullopt) {
      return {.moves = {play->option}};
    }
    const MoveList first = *by_evaluator(1, budget);
    return oracle != nullptr ? first : all(by_evaluator).value_or(first);
  }

  Answer search_heaps(const Board& board, std::size_t most, Budget& budget) {
    Answer found = {.wins = engines.evaluator().wins(game, flattened(board), budget)};
    if (!found.wins) return found;
    const auto list = [&](std::size_t count, Budget& share) {
      return engines.evaluator().winning_heap_moves(game, board, count, share);
    };
    const auto first = list(1, budget);
    const auto all = run_stage(stage::list_of_moves, engines.options(), budget, std::bind_front(list, most));
    for (const auto& move : all.value_or(first)) found.winning_moves.push_back({move.heap, move.option});
    found.has_more_moves = !all;
    return found;
  }

  bool needs_lists() { return engines.needs_lists({Declaration::Kind::Game, game}); }
  const Game& rules() { return engines.module().games[game]; }

  /// For several heaps or a list, whose options the automata cannot search. The answer may lack a move.
  std::optional<Answer> answer_by_guesses(const Board& board, std::size_t most, Budget& budget) {
    FactOracle oracle(engines, budget);
    std::optional<Integer> value = oracle.value_by_formula(game, ValueKind::Outcome, flattened(board));
    std::optional<Values> values;
    const auto has_values = [&] {
      if (!values && is_one_heap_game(rules()) && !rules().is_misere)
        values = values_of_heaps(engines, game, board, budget);
      return values.has_value();
    };
    if (!value && has_values()) value = std::accumulate(values->begin(), values->end(), Integer(0), bit_xor);
    if (!value) return std::nullopt;
    if (*value == 0) return Answer();

    const auto find_moves = [&]() -> std::vector<Play> {
      // The values show which heap has a move. Without a formula for them, they cost more than a good guess.
      const bool guesses_first = !values && !oracle.has_formula(game, ValueKind::Grundy);
      if (auto play = guesses_first ? move_by_formula(engines, game, board, budget) : std::nullopt) return {*play};
      if (has_values()) return moves_by_values(engines, game, board, *values, most, budget);
      if (auto play = guesses_first ? std::nullopt : move_by_formula(engines, game, board, budget)) return {*play};
      return moves_among_first(board, oracle, budget);
    };
    Answer found = {.wins = true, .has_more_moves = true};
    within_limits([&] {
      found.has_more_moves = !rules().is_misere || !first_plays(board, 1, budget).empty();
      if (found.has_more_moves) found.winning_moves = find_moves();
    });
    return found;
  }

  std::vector<Play> moves_among_first(const Board& board, Oracle& oracle, Budget& budget) {
    constexpr std::size_t most_numbers = 1'000'000;
    for (Play& play : first_plays(board, most_numbers / (length_of(board) + 1), budget)) {
      if (oracle.wins(game, flattened(after(board, play))) == false) return {std::move(play)};
    }
    return {};
  }

  std::vector<Play> first_plays(const Board& board, std::size_t most, Budget& budget) {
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

  std::optional<Answer> search(const Stage& stage, const Board& board, std::size_t most, Budget& budget) {
    return run_stage(stage, engines.options(), budget,
                     [&](Budget& share) { return answer(board, most, share, nullptr); });
  }

  std::optional<Answer> answer_from_facts(const Board& board, std::size_t most, Budget& budget) {
    const auto look_up = [&](Budget& share) -> std::optional<Answer> {
      if (board.size() != 1 || needs_lists()) {
        const std::optional<Answer> found = answer_by_guesses(board, most, share);
        if (found && found->lacks_move()) without_move = finished(*found, most, true);
        return found && !found->lacks_move() ? std::optional(finished(*found, most, true)) : std::nullopt;
      }
      FactOracle oracle(engines, share);
      if (!oracle.wins(game, board[0]).has_value()) return std::nullopt;
      return answer(board, most, share, &oracle);
    };
    return run_stage(stage::answer_from_facts, engines.options(), budget, look_up).value_or(std::nullopt);
  }

  /// One-sided claims are learnt together, so the one that speaks of this board has to be sought.
  std::optional<Answer> answer_from_one_sided_claims(const Board& board, std::size_t most, Budget& budget) {
    if (!lessons.learn_one_sided_claims(budget)) return std::nullopt;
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
    const bool is_long = length_of(board) > longest_board_with_more_moves;
    const bool is_searchable = std::ranges::all_of(board, is_near);
    if (is_long) most = 1;
    without_move.reset();
    std::optional<Answer> found = lessons.latest() ? answer_from_facts(board, most, budget) : std::nullopt;
    const bool facts_fall_short = !lessons.latest() || without_move;
    const bool is_worth_searching = is_searchable || !is_long;
    if (!found && facts_fall_short && is_worth_searching) found = search(stage::first_search, board, most, budget);
    const Scope scope = board.size() == 1 ? Scope::Position : Scope::Heaps;
    while (!found && lessons.learn_quickly(scope, budget)) found = answer_from_facts(board, most, budget);
    if (!found && !without_move) found = answer_from_one_sided_claims(board, most, budget);
    if (!found && (without_move || lessons.has_unproved_solution()) && is_searchable) {
      found = search(stage::long_search, board, most, budget);
    }
    while (!found && !without_move && lessons.learn_at_length(budget)) found = answer_from_facts(board, most, budget);
    if (found) return *found;
    if (without_move) return *without_move;

    StageRun run(stage::last_search, engines.options(), budget);
    FactOracle oracle(engines, run.budget);
    return answer(board, most, run.budget, lessons.latest() && board.size() == 1 ? &oracle : nullptr);
  }

  Engines engines;
  GameId game;
  Lessons lessons{engines, game};
  std::optional<Answer> without_move;  // For the board in hand, should nothing better be found.
};

Player::Player(Module& module, GameId game, const CheckOptions& options)
    : state_(std::make_unique<State>(module, game, options)) {
  Budget budget = options.budget();
  state_->engines.well_formedness({Declaration::Kind::Game, game}, budget);
}

Player::~Player() = default;

evaluator::Evaluator& Player::evaluator() { return state_->engines.evaluator(); }

void Player::require_position(const Board& board) {
  const Game& game = state_->rules();
  Budget budget = state_->engines.options().budget();
  for (const Values& position : board) {
    if (evaluator().is_position(state_->game, position, budget)) continue;
    std::string rule = language::print(state_->engines.module(), *game.where);
    for (std::size_t i = 0; i < position.size(); ++i) {
      const Variable& coordinate = game.variables[i];
      if (position[i].sign() >= 0 || coordinate.is_signed) continue;
      rule = coordinate.is_list ? "no member of " + coordinate.name + " is negative" : coordinate.name + " >= 0";
    }
    std::string text = to_string(position);
    if (has_list(game.variables) && text.size() > longest_quoted_position) text = "that";
    throw UsageError(fmt::format("{} is not a position of `{}`; give one where {}", text, game.name, rule));
  }
}

std::vector<Play> Player::first_plays(const Board& board, std::size_t most) {
  Budget budget = state_->engines.options().budget();
  return state_->first_plays(board, most, budget);
}

Answer Player::solve(const Board& board, std::size_t most_moves) {
  Budget budget = state_->engines.options().budget();
  const TraceStep step(budget, "position");
  return state_->solve(board, most_moves, budget);
}

std::optional<Play> Player::best_play(const Board& board) {
  const Answer answer = solve(board, 1);
  if (!answer.winning_moves.empty()) return answer.winning_moves[0];
  if (answer.lacks_move()) throw LimitReached(Limit::Size, "the position wins, but no winning move was found");
  std::vector<Play> plays = first_plays(board, 1);
  if (plays.empty()) return std::nullopt;
  return std::move(plays[0]);
}

}  // namespace gameproof::checker
