#include "discovery/reduced_games.hpp"

#include <algorithm>

#include "core/vectors.hpp"
#include "discovery/syntax.hpp"

namespace gameproof::discovery {
namespace {

bool is_number(const ExprPtr& term, int value) { return term->op == Op::Number && term->value == value; }

bool is_evidently_natural(const ExprPtr& term) {
  if (term->op == Op::Number) return term->value >= 0;
  const bool keeps_sign = term->op == Op::Add || term->op == Op::Multiply || term->op == Op::FloorDivide;
  return term->op == Op::Variable || (keeps_sign && std::ranges::all_of(term->args, is_evidently_natural));
}

/// A sum or product, with those within it flattened and its numbers made one.
ExprPtr folded(Op op, const Exprs& args) {
  const int neutral = op == Op::Add ? 0 : 1;
  Integer constant = neutral;
  Exprs others;
  for (const ExprPtr& outer : args) {
    for (const ExprPtr& part : outer->op == op ? outer->args : Exprs{outer}) {
      const bool is_negated = part->op == Op::Negate && part->args[0]->op == Op::Number;
      if (part->op != Op::Number && !is_negated) {
        others.push_back(part);
        continue;
      }
      const Integer value = is_negated ? -part->args[0]->value : part->value;
      constant = op == Op::Add ? constant + value : constant * value;
    }
  }
  if (others.empty()) return make_number(constant);
  if (constant == neutral) return make(op, std::move(others));
  if (op == Op::Multiply) return make(op, concatenated({make_number(constant)}, others));
  others.push_back(constant < 0 ? make(Op::Negate, {make_number(-constant)}) : make_number(constant));
  return make(op, std::move(others));
}

/// `target` is in a scope of this size, and has been moved to the section.
ExprPtr reduced_target(const ExprPtr& target, const DecidingTerm& deciding, std::size_t scope) {
  if (target->op == Op::If) {
    return make(Op::If, {target->args[0], reduced_target(target->args[1], deciding, scope),
                         reduced_target(target->args[2], deciding, scope)});
  }
  Exprs position = mapped(deciding.kept, [&](std::size_t axis) { return target->args[axis]; });
  position.push_back(simplified(substitute(deciding.term, target->args, scope)));
  return make(Op::Tuple, std::move(position));
}

}  // namespace

ExprPtr simplified(const ExprPtr& expr) {
  if (expr->args.empty()) return expr;
  Exprs args = mapped(expr->args, simplified);
  const Op op = expr->op;
  if (op == Op::Add || op == Op::Multiply) return folded(op, args);
  if ((op == Op::FloorDivide || op == Op::CeilDivide) && is_number(args[1], 1)) return args[0];
  if (op == Op::Max && args.size() == 2 && is_number(args[1], 0) && is_evidently_natural(args[0])) return args[0];
  if (op == Op::And) return all_of(args);
  if (args.size() == 2 && args[0]->op == Op::Number && args[1]->op == Op::Number) {
    const Integer difference = args[1]->value - args[0]->value;
    if (op == Op::Less || op == Op::GreaterEqual) return make_truth((difference > 0) == (op == Op::Less));
    if (op == Op::Greater || op == Op::LessEqual) return make_truth((difference < 0) == (op == Op::Greater));
  }
  return with_arguments(*expr, std::move(args));
}

Exprs reduced_position(const DecidingTerm& deciding, const Exprs& variables) {
  return concatenated(mapped(deciding.kept, [&](std::size_t axis) { return variables[axis]; }), {deciding.term});
}

Game reduced_game(const Game& game, const DecidingTerm& deciding) {
  const std::size_t width = deciding.kept.size() + 1;
  const auto on_section = [&](const ExprPtr& rule, const std::vector<Variable>& parameters) {
    Exprs values = deciding.section;
    for (std::size_t i = 0; i < parameters.size(); ++i) values.push_back(make_reference(width + i, parameters[i]));
    return simplified(substitute(rule, values, width + parameters.size()));
  };
  Game reduced = game;
  reduced.documentation.clear();
  reduced.extends.reset();
  reduced.decreases.clear();
  reduced.givens.clear();
  reduced.variables.clear();
  for (const std::size_t axis : deciding.kept) {
    reduced.variables.push_back(game.variables[axis]);
    if (axis < game.givens.size()) reduced.givens.push_back(game.givens[axis]);
  }
  Exprs conditions;
  for (const ExprPtr& coordinate : deciding.section) {
    if (!mentions_slot(*coordinate, width - 1)) continue;
    const Expr& variable = coordinate->op == Op::Variable ? *coordinate : *coordinate->args[0];
    reduced.variables.push_back({.name = variable.name});
    if (!is_evidently_natural(coordinate)) conditions.push_back(make(Op::GreaterEqual, {coordinate, make_number(0)}));
  }
  reduced.where = all_of(concatenated(std::move(conditions), {on_section(game.where, {})}));
  for (Ending& ending : reduced.endings) ending.condition = on_section(ending.condition, {});
  for (Move& move : reduced.moves) {
    move.where = on_section(move.where, move.variables);
    if (move.score) move.score = on_section(move.score, move.variables);
    move.target = reduced_target(on_section(move.target, move.variables), deciding, width + move.variables.size());
  }
  return reduced;
}

}  // namespace gameproof::discovery
