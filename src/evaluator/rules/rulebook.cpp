#include "evaluator/rules/rulebook.hpp"

#include <algorithm>

#include "core/vectors.hpp"
#include "evaluator/ranges/linear.hpp"
#include "evaluator/rules/order.hpp"
#include "evaluator/rules/respelling.hpp"
#include "evaluator/rules/symmetry.hpp"

namespace gameproof::evaluator {
namespace {

/// Positive if the expression seems to rise with the slot, negative if it seems to fall. This only orders a search.
int trend(const Expr& expr, std::size_t slot) {
  if (expr.op == Op::Variable) return expr.index == slot ? 1 : 0;
  int total = 0;
  bool is_reversed = expr.op == Op::Negate;
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    const bool is_divisor = i == 1 && (expr.op == Op::FloorDivide || expr.op == Op::CeilDivide);
    const bool is_subtracted = i == 1 && expr.op == Op::SubtractLists;
    total += (is_divisor || is_subtracted ? -1 : 1) * trend(*expr.args[i], slot);
    if (expr.op == Op::Multiply && expr.args[i]->value.sign() < 0) is_reversed = !is_reversed;
  }
  return is_reversed ? -total : total;
}

Exprs slots(std::size_t first, std::size_t count) {
  Exprs variables;
  for (std::size_t slot = first; slot < first + count; ++slot) variables.push_back(make_variable(slot, "_"));
  return variables;
}

/// The conditions that each `width` coordinates in a row are a position.
Exprs all_positions(const ExprPtr& position, const Exprs& coordinates, std::size_t width, std::size_t scope) {
  Exprs conditions;
  for (auto part = coordinates.begin(); part != coordinates.end(); part += static_cast<std::ptrdiff_t>(width)) {
    conditions.push_back(substitute(position, Exprs(part, part + static_cast<std::ptrdiff_t>(width)), scope));
  }
  return conditions;
}

/// The condition that each member of the last output is a position, with the givens before it.
ExprPtr each_heap_is(const ExprPtr& position, const Exprs& outputs, std::size_t scope) {
  Exprs coordinates = mapped(outputs, [&](const ExprPtr& output) { return deepen(output, scope, 1); });
  coordinates.back() = make_variable(scope, "_");
  return make_fold(Op::ForallIn, scope, "_", outputs.back(), make_truth(true),
                   substitute(position, coordinates, scope + 1));
}

/// The last of each `width` coordinates. The others are givens, which no move changes.
Exprs heaps_of(const Exprs& coordinates, std::size_t width) {
  Exprs heaps;
  for (std::size_t end = width; end <= coordinates.size(); end += width) heaps.push_back(coordinates[end - 1]);
  return heaps;
}

bool has_lists(const Game& game) {
  const auto leaves_list = [](const Branch& branch) { return branch.target->op == Op::HeapList; };
  return has_list(game.variables) || std::ranges::any_of(game.moves, [&](const Move& move) {
           return has_list(move.variables) || std::ranges::any_of(branches(move), leaves_list);
         });
}

ExprPtr equal_in_any_order(const Exprs& a, const Exprs& b) {
  if (a.size() == 2) return make(Op::Or, {pairwise_equal(a, b), pairwise_equal(a, {b[1], b[0]})});
  const auto occurrences = [](const ExprPtr& heap, const Exprs& heaps) {
    Exprs terms;
    for (const ExprPtr& other : heaps) {
      terms.push_back(make(Op::If, {make(Op::Equal, {other, heap}), make_number(1), make_number(0)}));
    }
    return make(Op::Add, std::move(terms));
  };
  Exprs conditions;
  for (const ExprPtr& heap : a) {
    Exprs set = b;
    set.insert(set.begin(), heap);
    conditions.push_back(make(Op::InSet, std::move(set)));  // Implied by the rest, but it narrows the parameters.
  }
  for (const ExprPtr& heap : b) conditions.push_back(make(Op::Equal, {occurrences(heap, a), occurrences(heap, b)}));
  return make(Op::And, std::move(conditions));
}

}  // namespace

Route Rulebook::prepare(const Game& game, std::size_t number, const Move& move, const Branch& branch,
                        const ExprPtr& position) {
  Route route = {.move = number, .guards = branch.guards, .target = branch.target};
  route.guards.insert(route.guards.begin(), move.where);
  Conditions& conditions = route.conditions;
  conditions.first_slot = game.variables.size();
  conditions.variables = move.variables;
  for (const ExprPtr& guard : route.guards) conditions.require(guard, simplifier_);
  route.guard_parts = conditions.parts.size();
  for (const ExprPtr& coordinate : branch.target->args) {
    const ExprPtr output = simplifier_.simplify(coordinate);
    conditions.outputs.push_back(output);
    // The whole target must be defined, even where its first coordinate shows that it is no position.
    conditions.require_defined(output);
  }
  const std::size_t scope = conditions.end_slot();
  const ExprPtr& score = move.score;
  if (branch.target->op == Op::HeapList) {
    conditions.require(each_heap_is(position, conditions.outputs, scope), simplifier_);
    if (!score) conditions.ignore_order_in(conditions.outputs.back());
  } else {
    for (const ExprPtr& part : all_positions(position, conditions.outputs, game.variables.size(), scope)) {
      conditions.require(part, simplifier_);
    }
  }
  if (score) {
    conditions.gain = simplifier_.simplify(score);
    conditions.require_defined(conditions.gain);
  }
  for (std::size_t slot = conditions.first_slot; slot < conditions.end_slot(); ++slot) {
    const auto leads =
        std::ranges::find_if(conditions.outputs, [&](const ExprPtr& output) { return trend(*output, slot) != 0; });
    route.descending.push_back(leads != conditions.outputs.end() && trend(**leads, slot) < 0);
  }
  return route;
}

Rules& Rulebook::rules(GameId game) {
  if (const auto known = rules_.find(game); known != rules_.end()) return known->second;
  const Game& source = module_.games[game];
  Rules fresh = {
      .position = simplifier_.simplify(make(Op::And, conjuncts(make(Op::And, {declared_signs(source), source.where})))),
      .goes_on = simplifier_.simplify(make(Op::Not, {make(Op::Or, ending_conditions(source))})),
      .endings = mapped(source.endings, [&](const Ending& ending) { return simplifier_.simplify(ending.condition); }),
      .splits_heaps = splits_heaps(source),
      .has_lists = has_lists(source),
      .order_free = order_free_coordinates(analysis_.context(), source)};
  for (std::size_t move = 0; move < source.moves.size(); ++move) {
    for (const Branch& branch : branches(source.moves[move])) {
      fresh.routes.push_back(prepare(source, move, source.moves[move], branch, fresh.position));
      fresh.routes.back().written = fresh.routes.size() - 1;
    }
  }
  return rules_.emplace(game, std::move(fresh)).first->second;
}

const std::vector<Route>& Rulebook::plain_routes(GameId game) {
  const Rules& written = rules(game);
  if (written.has_lists) return written.routes;
  if (const auto known = plain_routes_.find(game); known != plain_routes_.end()) return known->second;
  const Game& source = module_.games[game];
  const Conditions goes_on = {.variables = source.variables,
                              .parts = conjuncts(make(Op::And, {written.position, written.goes_on}))};
  Box playing = extend({}, 0, source.variables);
  if (Ranges(analysis_, goes_on).narrow(playing).is_empty) return written.routes;
  std::vector<Route> plain;
  for (const Route& route : written.routes) {
    const std::optional<std::vector<Move>> moves = respell(analysis_, route, playing);
    if (!moves) plain.push_back(route);
    for (const Move& move : moves.value_or(std::vector<Move>())) {
      plain.push_back(prepare(source, route.move, move, {.target = move.target}, written.position));
      plain.back().written = route.written;
    }
  }
  return plain_routes_.emplace(game, std::move(plain)).first->second;
}

CoordinateGroups Rulebook::exchangeable(GameId game) {
  const Rules& written = rules(game);
  if (written.has_lists) return {};
  CoordinateGroups groups = exchangeable_coordinates(simplifier_, module_.games[game], written, written.routes);
  if (flattened(groups).size() == module_.games[game].variables.size() && groups.size() == 1) return groups;
  // Either spelling may hide a symmetry that the other shows.
  const CoordinateGroups others =
      exchangeable_coordinates(simplifier_, module_.games[game], written, plain_routes(game));
  const auto exchanges = [](const CoordinateGroups& some) { return flattened(some).size() - some.size(); };
  return exchanges(others) > exchanges(groups) ? others : groups;
}

/// Some parameters meet a route's conditions and give the target. Narrowing then solves for them.
ExprPtr Rulebook::legal_formula(GameId game, std::size_t parts) {
  const Rules& known = rules(game);
  const std::size_t width = module_.games[game].variables.size();
  const std::size_t scope = width * (parts + 1);
  const Exprs source = slots(0, width);
  const Exprs target = slots(width, width * parts);
  Exprs ways;
  for (const Route& route : known.routes) {
    const Conditions& conditions = route.conditions;
    if (conditions.outputs.size() != target.size()) continue;
    Exprs renamed = source;
    for (const ExprPtr& parameter : slots(scope, conditions.variables.size())) renamed.push_back(parameter);
    const auto moved = [&](Exprs exprs) {
      for (ExprPtr& expr : exprs) expr = substitute(expr, renamed, scope + conditions.variables.size());
      return exprs;
    };
    const ExprPtr allowed = make(Op::And, moved(route.guards));
    const Exprs outputs = moved(conditions.outputs);
    const ExprPtr arrives = parts == 1 ? pairwise_equal(outputs, target)
                                       : equal_in_any_order(heaps_of(outputs, width), heaps_of(target, width));
    ways.push_back(conditions.variables.empty()
                       ? make(Op::And, {allowed, arrives})
                       : make_quantifier(Op::Exists, scope, conditions.variables, allowed, arrives));
  }
  Exprs conditions = all_positions(known.position, slots(0, scope), width, scope);
  conditions.push_back(substitute(known.goes_on, source, scope));
  conditions.push_back(make(Op::Or, std::move(ways)));
  return simplifier_.simplify(make(Op::And, std::move(conditions)));
}

const ExprPtr& Rulebook::formula(const Expr& query) {
  if (query.op == Op::Position) return rules(query.index).position;
  if (query.args[1]->op == Op::HeapList || rules(query.index).has_lists) return no_formula_;
  const std::pair key(query.index, query.args[1]->args.size() / query.args[0]->args.size());
  if (const auto known = legal_.find(key); known != legal_.end()) return known->second;
  ExprPtr fresh = legal_formula(key.first, key.second);
  return legal_.emplace(key, std::move(fresh)).first->second;
}

void Rulebook::assume_well_formed(Declaration declaration) {
  if (declaration.kind == Declaration::Kind::Game) well_formed_[declaration.index] = true;
  if (declaration.kind != Declaration::Kind::Definition) return;
  analysis_.assume_ends(declaration.index);
  if (module_.definitions[declaration.index].is_recursive) plain_routes_.clear();
  std::erase_if(well_formed_, [](const auto& entry) { return !entry.second; });
}

bool Rulebook::is_well_formed(GameId game) {
  if (const auto known = well_formed_.find(game); known != well_formed_.end()) return known->second;
  const auto argument = rules(game).has_lists ? is_evidently_well_formed_with_lists : is_evidently_well_formed;
  bool is_evident = argument(analysis_, module_.games[game], rules(game));
  if (!is_evident && !rules(game).has_lists) {
    Rules plain = rules(game);
    plain.routes = plain_routes(game);
    is_evident = argument(analysis_, module_.games[game], plain);
  }
  return well_formed_[game] = is_evident;
}

bool Rulebook::is_provisional(GameId game) {
  const auto known = rules_.find(game);
  const auto verdict = well_formed_.find(game);
  return known != rules_.end() && known->second.is_provisional && (verdict == well_formed_.end() || !verdict->second);
}

}  // namespace gameproof::evaluator
