#include "evaluator/plain/listings.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "core/vectors.hpp"
#include "evaluator/plain/moves.hpp"

namespace gameproof::evaluator {
namespace {

/// The positions of just this magnitude.
std::vector<Values> positions_of_size(Interpreter& interpreter, GameId game, const Conditions& conditions,
                                      const Integer& size) {
  std::vector<Values> found;
  std::size_t bytes = 0;
  Tuples tuples(interpreter.analysis, conditions, {}, {.shell = Shell{size - 1, size}});
  while (tuples.next() == Tuples::Step::Found) {
    if (!is_position(interpreter, game, tuples.values())) continue;
    bytes += bytes_of(tuples.values());
    interpreter.budget->require_memory(bytes, "the table");
    found.push_back(tuples.values());
  }
  interpreter.spend(20 * found.size() * std::bit_width(found.size()));
  std::ranges::sort(found);
  return found;
}

/// Keeps the first of the options that are alike.
class OptionList {
 public:
  OptionList(Interpreter& interpreter, Pick pick) : interpreter_(interpreter), pick_(pick) {}

  void add(const Play& play) {
    interpreter_.budget->require_memory(options.size() * (250 + bytes_of(play.target)), "the list of moves");
    const std::size_t move = pick_ == Pick::Moves ? play.route->move : 0;
    const std::size_t width = play.route->conditions.first_slot;
    if (seen_.emplace(move, play.score, sorted_parts(play.target, width)).second) options.push_back(play.to_option());
  }

  std::vector<Option> options;

 private:
  Interpreter& interpreter_;
  Pick pick_;
  std::set<std::tuple<std::size_t, Integer, std::vector<Values>>> seen_;
};

/// What a position has, and so what its best moves must lead to.
class Goal {
 public:
  Goal(Interpreter& interpreter, GameId game, ValueKind kind, const Values& coordinates)
      : interpreter_(interpreter), game_(game), kind_(kind) {
    if (!is_optimum(kind) || kind == ValueKind::Remoteness) outcome_ = interpreter.outcome(game, coordinates);
    if (is_optimum(kind) && outcome_ != Outcome::Draw) optimum_ = interpreter.value(game, kind, coordinates);
  }

  bool is_lost() const { return !optimum_ && outcome_ == Outcome::Loss; }

  bool is_met_by(const Values& target, const Integer& score) const {
    if (outcome_ && interpreter_.outcome(game_, target) != opposite(*outcome_)) return false;
    if (!optimum_) return true;
    const Integer after = interpreter_.value(game_, kind_, target);
    return *optimum_ == (kind_ == ValueKind::Score ? score - after : after + 1);
  }

 private:
  Interpreter& interpreter_;
  GameId game_;
  ValueKind kind_;
  std::optional<Outcome> outcome_;
  std::optional<Integer> optimum_;
};

}  // namespace

void visit_positions(Interpreter& interpreter, GameId game, const Integer& size,
                     const std::function<void(const Values&)>& visit) {
  const Game& source = interpreter.module.games[game];
  Conditions conditions = {.variables = source.variables};
  conditions.require(source.where, interpreter.simplifier);
  for (Integer radius = 0; radius <= size; radius += 1) {
    interpreter.spend(100);
    for (const Values& position : positions_of_size(interpreter, game, conditions, radius)) visit(position);
  }
}

std::vector<Option> list_options(Interpreter& interpreter, GameId game, const Values& position, std::size_t most,
                                 Pick pick) {
  if (most == 0) return {};
  OptionList found(interpreter, pick);
  OptionStream stream(interpreter, game, position, OptionStream::Order::OfRules);
  while (found.options.size() < most) {
    const std::optional<Play> play = stream.next();
    if (!play) break;
    found.add(*play);
  }
  return std::move(found.options);
}

MoveList list_best_moves(Interpreter& interpreter, GameId game, ValueKind kind, const Values& position,
                         std::size_t most, const Values& beside) {
  if (most == 0) return {};
  const Goal goal(interpreter, game, kind, concatenated(position, beside));
  if (goal.is_lost()) return {.is_complete = true};
  const bool is_endless = interpreter.module.games[game].allows_endless_play;
  const Override own_allowance(interpreter.walker.scan_allowance, interpreter.walker.scan_allowance);
  OptionList found(interpreter, Pick::Targets);
  OptionStream stream(interpreter, game, position, OptionStream::Order::SmallestFirst);
  bool has_undecided = false;
  while (found.options.size() < most) {
    const std::optional<Play> play = stream.next();
    if (!play) break;
    interpreter.spend(5 * beside.size());
    const auto is_best = [&] { return goal.is_met_by(concatenated(play->target, beside), play->score); };
    const std::optional<bool> answer = is_endless ? within_limit(Limit::Size, is_best) : is_best();
    if (answer == true) found.add(*play);
    if (answer) continue;
    has_undecided = true;
    interpreter.walker.scan_allowance = interpreter.walker.allowance() / 2;  // So that all such take no more than two.
  }
  std::ranges::sort(found.options, {}, [](const Option& option) { return std::tie(option.move, option.parameters); });
  const bool is_complete = found.options.size() < most && !has_undecided;
  return {std::move(found.options), is_complete};
}

void visit_best_moves(Interpreter& interpreter, GameId game, ValueKind kind, const std::vector<Values>& heaps,
                      std::size_t most, const std::function<void(std::size_t, const Option&)>& visit) {
  const auto all_but = [&](std::size_t left_out) {
    interpreter.spend(10 * heaps.size());
    Values coordinates;
    for (std::size_t place = 0; place < heaps.size(); ++place) {
      if (place != left_out) coordinates.insert(coordinates.end(), heaps[place].begin(), heaps[place].end());
    }
    return coordinates;
  };
  if (Goal(interpreter, game, kind, all_but(heaps.size())).is_lost()) return;
  for (std::size_t place = 0; place < heaps.size() && most > 0; ++place) {
    for (const Option& option : list_best_moves(interpreter, game, kind, heaps[place], most, all_but(place)).moves) {
      visit(place, option);
      --most;
    }
  }
}

}  // namespace gameproof::evaluator
