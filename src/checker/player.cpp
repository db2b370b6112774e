#include "checker/player.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checker/solutions.hpp"
#include "language/printer.hpp"

namespace gameproof::checker {
namespace {

/// The work for each stage, in milliseconds.
namespace stage {
constexpr double first_search = 60;
constexpr double proof = 3000;
constexpr double discovery = 4000;
constexpr double further_moves = 100;
}  // namespace stage

/// Where every move has to be tried in turn, a few winning ones are worth no more tries than this.
constexpr std::size_t most_tried_options = 1'000'000;

}  // namespace

Board after(Board board, const Play& play) {
  const auto place = board.erase(board.begin() + static_cast<std::ptrdiff_t>(play.heap));
  board.insert(place, play.option.parts.begin(), play.option.parts.end());
  return board;
}

struct Player::State {
  State(Module& module, GameId chosen, const CheckOptions& options)
      : engines(module, options),
        discoveries(engines, discovered),
        game(chosen),
        declared_claims(module.claims.size()) {}

  Work work(double milliseconds) const { return engines.options().work(milliseconds); }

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
      found.is_discovered = basis >= declared_claims;
    }
    return found;
  }

  Answer answer_one(const Values& position, std::size_t most, Budget& budget, Oracle* oracle) {
    const std::optional<bool> known = oracle != nullptr ? oracle->wins(game, position) : std::nullopt;
    Answer found = {.wins = known ? *known : engines.evaluator().wins(game, position, budget)};
    if (!found.wins) return found;

    const auto list = [&](std::size_t count, Budget& share) {
      std::optional<MoveList> moves;
      if (oracle != nullptr) moves = engines.decider().winning_moves(game, position, count, share);
      return moves ? *moves : engines.evaluator().winning_moves(game, position, count, share, oracle);
    };
    // The first move gets all the time there is. The others may lead far beyond the search's reach.
    const MoveList first = list(1, budget);
    Budget share = budget.share(work(stage::further_moves));
    const MoveList all = within_limits([&] { return list(most, share); }).value.value_or(first);
    found.has_more_moves = !all.is_complete;
    for (const Option& option : all.moves) found.winning_moves.push_back({.option = option});
    return found;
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
    for (std::size_t tried = 1000; found.wins && found.winning_moves.empty(); tried *= 10) {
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

  std::optional<Answer> answer_from_facts(const Board& board, std::size_t most, Work allowed, Budget& budget) {
    Budget share = budget.share(allowed);
    FactOracle oracle(engines, share);
    const bool is_known = std::ranges::all_of(board, [&](const Values& heap) {
      return board.size() == 1 ? oracle.wins(game, heap).has_value() : oracle.grundy(game, heap).has_value();
    });
    if (!is_known) return std::nullopt;
    return within_limits([&] { return answer(board, most, share, &oracle); }).value;
  }

  /// The automata go first, because they can also find the moves.
  bool prove(ClaimId claim, Budget& budget) {
    for (const Engine prover : {Engine::Automata, Engine::Smt}) {
      Budget share = budget.share(work(stage::proof));
      if (engines.ask(prover, claim, share).verdict != Verdict::Proved) continue;
      Budget check = budget.share(work(stage::first_search / 4));
      if (has_counterexample(engines.evaluator().sweep(claim, std::nullopt, check).finding.verdict)) {
        throw InternalFault(fmt::format("the engines disagree on `{}`", engines.module().claims[claim].name));
      }
      engines.add_fact(claim, budget);
      return true;
    }
    return false;
  }

  /// Proves the next solution of this game that the file states, and those of other games on the way to it.
  bool prove_next_solution(Budget& budget) {
    const auto solved_game = [&](ClaimId id) -> std::optional<GameId> {
      const Claim& claim = engines.module().claims[id];
      const std::optional<StatedSolution> solution = stated_solution(claim);
      if (!solution || claim.kind == ClaimKind::Fallacy) return std::nullopt;
      return solution->query->index;
    };
    for (ClaimId claim = untried_claim; claim < declared_claims; ++claim) {
      if (solved_game(claim) != game) continue;
      for (; untried_claim < claim; ++untried_claim) {
        if (solved_game(untried_claim)) prove(untried_claim, budget);
      }
      if (!prove(untried_claim++, budget)) continue;
      basis = claim;
      return true;
    }
    return false;
  }

  bool discover_solution(Budget& budget) {
    const std::optional<ClaimId> found = discoveries.solve(game, ValueKind::Outcome, work(stage::discovery), budget);
    if (found) basis = found;
    return found.has_value();
  }

  Engines engines;
  std::vector<CheckedClaim> discovered;
  Discoveries discoveries;
  GameId game;
  std::size_t declared_claims;
  ClaimId untried_claim = 0;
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
  std::string names;
  for (const Variable& variable : game.variables) names += (names.empty() ? "" : " ") + variable.name;
  if (position.size() != game.variables.size()) {
    throw UsageError(fmt::format("a position of `{}` has {} value{}, not {}; give {}", game.name, game.variables.size(),
                                 game.variables.size() == 1 ? "" : "s", position.size(), names));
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
  State& state = *state_;
  Budget budget = state.engines.options().budget();
  if (!state.basis) {
    Budget share = budget.share(state.work(stage::first_search));
    if (auto found = within_limits([&] { return state.answer(board, most_moves, share, nullptr); }).value)
      return *found;
  }
  do {
    if (!state.basis) continue;
    if (auto found = state.answer_from_facts(board, most_moves, state.work(stage::proof), budget)) return *found;
  } while (state.prove_next_solution(budget) || state.discover_solution(budget));

  if (!state.basis) return state.answer(board, most_moves, budget, nullptr);
  FactOracle oracle(state.engines, budget);
  return state.answer(board, most_moves, budget, &oracle);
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
