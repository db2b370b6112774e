#include "checker/player.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checker/scheduler.hpp"
#include "checker/solutions.hpp"
#include "core/lists.hpp"
#include "core/text.hpp"
#include "language/printer.hpp"

namespace gameproof::checker {
namespace {

/// Where every move has to be tried in turn, a few winning ones are worth no more tries than this.
constexpr std::size_t most_tried_options = 1'000'000;
constexpr std::size_t first_tried_options = 1000;
/// A search that has failed at first is unlikely to reach a position with longer coordinates.
constexpr std::size_t searchable_bits = 34;

}  // namespace

Board after(Board board, const Play& play) {
  const auto place = board.erase(board.begin() + static_cast<std::ptrdiff_t>(play.heap));
  board.insert(place, play.option.parts.begin(), play.option.parts.end());
  return board;
}

struct Player::State {
  State(Module& module, GameId chosen, const CheckOptions& options) : engines(module, options), game(chosen) {}

  /// By search alone if there is no oracle. Throws LimitReached if not even the outcome is found.
  Answer answer(const Board& board, std::size_t most, Budget& budget, Oracle* oracle) {
    Answer found = board.size() == 1 ? answer_one(board[0], most + 1, budget, oracle)
                                     : answer_heaps(board, most + 1, budget, oracle);
    if (found.winning_moves.size() > most) {
      found.winning_moves.resize(most);
      found.has_more_moves = true;
    }
    if (oracle != nullptr) {
      found.basis = basis;
      found.is_discovered = basis >= engines.declared_claims();
    }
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
      if (oracle == nullptr) return std::nullopt;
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
    const MoveList first = *by_evaluator(1, budget);
    return oracle != nullptr ? first : all(by_evaluator).value_or(first);
  }

  Answer answer_heaps(const Board& board, std::size_t most, Budget& budget, Oracle* oracle) {
    const auto value = [&](const Board& heaps) {
      Integer total;
      for (const Values& heap : heaps) {
        const std::optional<Integer> known = oracle != nullptr ? oracle->grundy(game, heap) : std::nullopt;
        total = bit_xor(total, known ? *known : engines.evaluator().grundy(game, heap, budget));
      }
      return total;
    };
    const Integer total = value(board);
    Answer found = {.wins = total != 0};
    // Small parameters first in every heap: a huge heap's options cannot all be listed.
    for (std::size_t tried = first_tried_options; found.wins && found.winning_moves.empty(); tried *= 10) {
      if (tried > most_tried_options) throw LimitReached(Limit::Size, "there are too many moves to try");
      for (std::size_t heap = 0; heap < board.size(); ++heap) {
        const Integer wanted = bit_xor(total, value({board[heap]}));
        const std::vector<Option> options = engines.evaluator().options(game, board[heap], tried, budget);
        found.has_more_moves = found.has_more_moves || options.size() == tried;
        for (const Option& option : options) {
          if (found.winning_moves.size() == most) return found;
          if (value(option.parts) == wanted) found.winning_moves.push_back({heap, option});
        }
      }
    }
    return found;
  }

  std::optional<Answer> search(const Stage& stage, const Board& board, std::size_t most, Budget& budget) {
    return run_stage(stage, engines.options(), budget,
                     [&](Budget& share) { return answer(board, most, share, nullptr); });
  }

  std::optional<Answer> answer_from_facts(const Board& board, std::size_t most, Budget& budget) {
    const auto look_up = [&](Budget& share) -> std::optional<Answer> {
      FactOracle oracle(engines, share);
      const ValueKind kind = board.size() == 1 ? ValueKind::Outcome : ValueKind::Grundy;
      const auto is_known = [&](const Values& heap) { return oracle.value(game, kind, heap).has_value(); };
      if (!std::ranges::all_of(board, is_known)) return std::nullopt;
      return answer(board, most, share, &oracle);
    };
    return run_stage(stage::answer_from_facts, engines.options(), budget, look_up).value_or(std::nullopt);
  }

  std::optional<GameId> game_solved_by(ClaimId id) {
    const Claim& claim = engines.module().claims[id];
    const std::optional<StatedSolution> solution = stated_solution(claim);
    if (!solution || claim.kind == ClaimKind::Fallacy) return std::nullopt;
    return solution->query->index;
  }

  /// The automata go first, because they can also find the moves.
  bool prove_quickly(ClaimId claim, Budget& budget) {
    return scheduler.establish(claim, {stage::solution_cross_check, stage::solution_automata, stage::quick_smt},
                               budget);
  }

  /// A solution may rest on an earlier one of another game.
  bool prove_with_other_games(ClaimId claim, Budget& budget) {
    if (prove_quickly(claim, budget)) return true;
    bool has_news = false;
    for (; next_other_game < claim; ++next_other_game) {
      const std::optional<GameId> solved = game_solved_by(next_other_game);
      if (solved && solved != game && prove_quickly(next_other_game, budget)) has_news = true;
    }
    return has_news && prove_quickly(claim, budget);
  }

  /// Goes on from `next` through the solutions that the file states, until `prove` succeeds.
  template <typename Prove>
  bool prove_next_solution(ClaimId& next, const Prove& prove) {
    while (next < engines.declared_claims()) {
      const ClaimId claim = next++;
      if (game_solved_by(claim) != game || engines.is_fact(claim) || !prove(claim)) continue;
      basis = claim;
      return true;
    }
    return false;
  }

  bool learn_quickly(Budget& budget) {
    if (prove_next_solution(next_quick, [&](ClaimId claim) { return prove_with_other_games(claim, budget); }))
      return true;
    StageRun run(stage::discovery_for_play, engines.options(), budget);
    const std::optional<ClaimId> found = scheduler.solve_game(game, ValueKind::Outcome, run.budget);
    if (found) basis = found;
    return found.has_value();
  }

  bool learn_at_length(Budget& budget) {
    return prove_next_solution(next_long, [&](ClaimId claim) { return scheduler.establish_fully(claim, budget); });
  }

  /// From cheap to dear, so that a claim which resists proof holds up nothing that can do without it.
  Answer solve(const Board& board, std::size_t most, Budget& budget) {
    std::optional<Answer> found =
        basis ? answer_from_facts(board, most, budget) : search(stage::first_search, board, most, budget);
    while (!found && learn_quickly(budget)) found = answer_from_facts(board, most, budget);
    const auto is_near = [](const Values& heap) { return magnitude(heap).bit_length() <= searchable_bits; };
    if (!found && has_unproved_solution() && std::ranges::all_of(board, is_near)) {
      found = search(stage::long_search, board, most, budget);
    }
    while (!found && learn_at_length(budget)) found = answer_from_facts(board, most, budget);
    if (found) return *found;

    StageRun run(stage::last_search, engines.options(), budget);
    FactOracle oracle(engines, run.budget);
    return answer(board, most, run.budget, basis ? &oracle : nullptr);
  }

  bool has_unproved_solution() {
    for (ClaimId claim = next_long; claim < engines.declared_claims(); ++claim) {
      if (game_solved_by(claim) == game && !engines.is_fact(claim)) return true;
    }
    return false;
  }

  Engines engines;
  std::vector<CheckedClaim> supporting;
  Scheduler scheduler{engines, supporting};
  GameId game;
  ClaimId next_quick = 0;
  ClaimId next_long = 0;
  ClaimId next_other_game = 0;
  std::optional<ClaimId> basis;
};

Player::Player(Module& module, GameId game, const CheckOptions& options)
    : state_(std::make_unique<State>(module, game, options)) {
  Budget budget = options.budget();
  state_->engines.well_formedness({Declaration::Kind::Game, game}, budget);
}

Player::~Player() = default;

evaluator::Evaluator& Player::evaluator() { return state_->engines.evaluator(); }

void Player::require_position(const Values& position) {
  const Module& module = state_->engines.module();
  const Game& game = module.games[state_->game];
  if (position.size() != game.variables.size()) {
    const std::vector<std::string> names = mapped(game.variables, &Variable::name);
    throw UsageError(fmt::format("a position of `{}` has {}, not {}; give {}", game.name,
                                 counted(names.size(), "value"), position.size(), joined(names, " ")));
  }
  Budget budget = state_->engines.options().budget();
  if (evaluator().is_position(state_->game, position, budget)) return;
  std::string rule = language::print(module, *game.where);
  for (std::size_t i = 0; i < position.size(); ++i) {
    if (position[i] < 0 && !game.variables[i].is_signed) rule = game.variables[i].name + " >= 0";
  }
  throw UsageError(
      fmt::format("{} is not a position of `{}`; give one where {}", to_string(position), game.name, rule));
}

Answer Player::solve(const Board& board, std::size_t most_moves) {
  Budget budget = state_->engines.options().budget();
  const TraceStep step(budget, "position");
  return state_->solve(board, most_moves, budget);
}

std::optional<Play> Player::best_play(const Board& board) {
  const Answer answer = solve(board, 1);
  if (!answer.winning_moves.empty()) return answer.winning_moves[0];
  Budget budget = state_->engines.options().budget();
  for (std::size_t heap = 0; heap < board.size(); ++heap) {
    const std::vector<Option> options = evaluator().options(state_->game, board[heap], 1, budget);
    if (!options.empty()) return Play{heap, options[0]};
  }
  return std::nullopt;
}

}  // namespace gameproof::checker
