#include "evaluator/plain/moves.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/list.hpp"
#include "evaluator/position_text.hpp"

namespace gameproof::evaluator {
namespace {

/// The value of a part of the rules, which has to be defined. `move` is null outside a move.
Integer rule_value(Interpreter& interpreter, GameId game, const Move* move, const ExprPtr& expr, Arguments values) {
  Walker& walker = interpreter.walker;
  const std::size_t assumptions = walker.assumptions();
  std::optional<Integer> value = walker.run(expr, values);
  if (walker.assumptions() != assumptions) interpreter.rulebook.rules(game).is_provisional = true;
  if (value) return std::move(*value);

  const Game& source = interpreter.module.games[game];
  std::vector<Variable> variables = source.variables;
  if (move != nullptr) variables.insert(variables.end(), move->variables.begin(), move->variables.end());
  const std::string rule =
      move != nullptr ? fmt::format("the move `{}`", move->name) : fmt::format("a rule of `{}`", source.name);
  const Span span = move != nullptr ? move->span : expr->span.line != 0 ? expr->span : source.span;
  std::string mend = walker.mend_gap();
  throw RuleFault({.span = span,
                   .cause = fmt::format("{} is undefined at {}, where {}", rule,
                                        describe_values(source, variables, to_values(values)), walker.describe_gap()),
                   .mend = std::move(mend)});
}

}  // namespace

Integer size_of(Arguments values) {
  Integer sum;
  for (const Integer& value : values) {
    if (!value.is_list()) {
      sum += abs(value);
      continue;
    }
    const List list = List::unboxed(value);
    sum += size_of(list.members()) + list.length();
  }
  return sum;
}

bool is_position(Interpreter& interpreter, GameId game, Arguments values) {
  const Game& source = interpreter.module.games[game];
  return has_declared_signs(source, values) && rule_value(interpreter, game, nullptr, source.where, values).sign() != 0;
}

bool are_positions(Interpreter& interpreter, GameId game, Arguments coordinates) {
  const std::size_t width = interpreter.module.games[game].variables.size();
  for (std::size_t first = 0; first < coordinates.size(); first += width) {
    if (!is_position(interpreter, game, coordinates.subspan(first, width))) return false;
  }
  return true;
}

std::optional<std::size_t> ending_at(Interpreter& interpreter, GameId game, Arguments position) {
  const std::vector<Ending>& endings = interpreter.module.games[game].endings;
  for (std::size_t i = 0; i < endings.size(); ++i) {
    if (rule_value(interpreter, game, nullptr, endings[i].condition, position).sign() != 0) return i;
  }
  return std::nullopt;
}

Outcome final_outcome(Interpreter& interpreter, GameId game, Arguments position) {
  const Game& source = interpreter.module.games[game];
  const std::optional<std::size_t> ending =
      has_named_endings(source) ? ending_at(interpreter, game, position) : std::nullopt;
  return ending ? outcome_at(source, source.endings[*ending]) : outcome_without_move(source);
}

Values side_by_side(Arguments givens_and_list) {
  Values coordinates;
  for (const Integer& heap : List::unboxed(givens_and_list.back())) {
    coordinates.insert(coordinates.end(), givens_and_list.begin(), givens_and_list.end() - 1);
    coordinates.push_back(heap);
  }
  return coordinates;
}

std::vector<Values> split_into_parts(Arguments coordinates, std::size_t width) {
  std::vector<Values> parts;
  for (std::size_t first = 0; first < coordinates.size(); first += width) {
    parts.push_back(to_values(coordinates.subspan(first, width)));
  }
  return parts;
}

std::vector<Values> sorted_parts(Arguments coordinates, std::size_t width) {
  std::vector<Values> parts = split_into_parts(coordinates, width);
  std::ranges::sort(parts);
  return parts;
}

std::size_t bytes_of(Arguments values) {
  std::size_t bytes = 48 + sizeof(Integer) * values.size();
  for (const Integer& value : values) {
    if (value.is_small()) continue;
    bytes += 64 + (value.is_list() ? bytes_of(List::unboxed(value).members()) : 8 * words(value));
  }
  return bytes;
}

bool is_smaller(Arguments a, Arguments b) {
  const auto is_one_natural = [](Arguments values) {
    return values.size() == 1 && values[0].sign() >= 0 && !values[0].is_list();
  };
  if (is_one_natural(a) && is_one_natural(b)) return a[0] < b[0];
  const auto order = size_of(a) <=> size_of(b);
  return order != 0 ? order < 0 : std::ranges::lexicographical_compare(a, b);
}

Option Play::to_option() const {
  return {.move = route->move,
          .parameters = parameters,
          .parts = split_into_parts(target, route->conditions.first_slot),
          .score = score};
}

OptionStream::OptionStream(Interpreter& interpreter, GameId game, Arguments position, Order order)
    : interpreter_(interpreter),
      game_(game),
      rules_(interpreter.rulebook.rules(game)),
      position_(to_values(position)),
      order_(order) {
  interpreter.spend(100 + 20 * rules_.routes.size());
  if (ending_at(interpreter, game, position_)) return;
  sources_.reserve(rules_.routes.size());
  for (const Route& route : rules_.routes) sources_.push_back({&route});
}

std::optional<Play> OptionStream::try_route(const Route& route, Arguments values) {
  const Move* move = &interpreter_.module.games[game_].moves[route.move];
  for (const ExprPtr& guard : route.guards) {
    if (rule_value(interpreter_, game_, move, guard, values).sign() == 0) return std::nullopt;
  }
  interpreter_.spend(60);
  Play play = {&route, to_values(values.subspan(position_.size()))};
  play.target.reserve(route.target->args.size());
  for (const ExprPtr& coordinate : route.target->args) {
    play.target.push_back(rule_value(interpreter_, game_, move, coordinate, values));
  }
  if (route.target->op == Op::HeapList) play.target = side_by_side(play.target);
  if (!are_positions(interpreter_, game_, play.target)) return std::nullopt;
  if (move->score) play.score = rule_value(interpreter_, game_, move, move->score, values);
  return play;
}

void OptionStream::refuse_range(const Source& source, bool is_endless) const {
  const Game& game = interpreter_.module.games[game_];
  const Move& move = game.moves[source.route->move];
  const std::string& parameter = source.parameters->open_variable().name;
  const std::string term = source.parameters->open_term();
  const std::string place = describe_values(game, game.variables, position_);
  if (!is_endless) {
    throw LimitReached(Limit::Size,
                       fmt::format("no end is known for the parameter `{}` of the move `{}` at {} (bound {} in "
                                   "the move's `where`)",
                                   parameter, move.name, place, term == parameter ? "it" : "`" + term + "`"));
  }
  throw RuleFault({.span = move.span,
                   .cause = fmt::format("the move `{}` gives infinitely many {} at {}, as `{}` has no bound", move.name,
                                        move.score ? "options or scores" : "options", place, term),
                   .mend = fmt::format("bound `{}` in the move's `where`", term)});
}

void OptionStream::fill(Source& source) {
  const Route& route = *source.route;
  if (route.conditions.variables.empty()) {
    source.is_spent = true;
    source.head = try_route(route, position_);
    return;
  }
  if (!source.parameters) {
    Tuples::Settings settings = {
        .trust = interpreter_.rulebook.is_well_formed(game_) ? Trust::Definedness : Trust::None, .may_trust = true};
    if (order_ == Order::SmallestFirst) settings.descending = route.descending;
    source.parameters =
        std::make_unique<Tuples>(interpreter_.analysis, route.conditions, position_, std::move(settings));
  }
  while (!source.head && !source.is_spent) {
    const Tuples::Step step = source.parameters->next();
    if (source.parameters->has_trusted()) rules_.is_provisional = true;
    if (step == Tuples::Step::Found) {
      source.head = try_route(route, source.parameters->values());
    } else if (step == Tuples::Step::Done) {
      source.is_spent = true;
    } else {
      refuse_range(source, step == Tuples::Step::Endless);
    }
  }
}

void OptionStream::try_parameters_up_to(const Integer& size) {
  for (const Source& source : sources_) {
    if (source.route->conditions.variables.empty()) continue;
    Tuples parameters(interpreter_.analysis, source.route->conditions, position_, {.shell = Shell{-1, size}});
    while (parameters.next() == Tuples::Step::Found) try_route(*source.route, parameters.values());
  }
}

std::optional<Play> OptionStream::next() {
  Source* best = nullptr;
  interpreter_.spend((10 + surcharge(position_)) * sources_.size());
  for (Source& source : sources_) {
    if (!source.head && !source.is_spent) fill(source);
    if (!source.head) continue;
    if (best == nullptr || is_smaller(source.head->target, best->head->target)) best = &source;
    if (order_ == Order::OfRules) break;
  }
  return best == nullptr ? std::nullopt : std::exchange(best->head, std::nullopt);
}

}  // namespace gameproof::evaluator
