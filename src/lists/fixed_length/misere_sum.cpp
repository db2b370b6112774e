#include "lists/fixed_length/misere_sum.hpp"

#include <fmt/core.h>

#include "core/vectors.hpp"
#include "lists/fixed_length/folder.hpp"

namespace gameproof::lists::fixed {
namespace {

constexpr std::size_t most_heaps = 16;

/// The target of a move in one heap, with the other heaps as they were.
ExprPtr among_heaps(const ExprPtr& target, Exprs position, std::size_t slot) {
  if (target->op == Op::If) {
    return make(Op::If, {target->args[0], among_heaps(target->args[1], position, slot),
                         among_heaps(target->args[2], position, slot)});
  }
  position[slot] = target->args.back();
  return make(Op::Tuple, std::move(position));
}

}  // namespace

Game misere_sum(const Game& single, std::size_t heaps) {
  if (heaps > most_heaps) decline("it puts too many heaps side by side");
  const Variable& heap = single.variables.back();
  const std::size_t givens = single.variables.size() - 1;
  Game sum = {{.name = single.name, .variables = first_few(single.variables, givens), .span = single.span}};
  sum.givens = single.givens;
  sum.is_misere = true;
  for (std::size_t i = 0; i < heaps; ++i)
    sum.variables.push_back({fmt::format("{}[{}]", heap.name, i), heap.is_signed});

  const Exprs position = make_variables(sum.variables);
  Exprs conditions;
  for (std::size_t slot = givens; slot < position.size(); ++slot) {
    const Exprs own = concatenated(first_few(position, givens), {position[slot]});
    conditions = concatenated(std::move(conditions), conjuncts(substitute(single.where, own, position.size())));
    for (const Move& move : single.moves) {
      Exprs values = own;
      const std::size_t scope = position.size() + move.variables.size();
      for (std::size_t i = 0; i < move.variables.size(); ++i) {
        values.push_back(make_reference(position.size() + i, move.variables[i]));
      }
      // An ending stops the play in its own heap only.
      Exprs guards;
      for (const ExprPtr& ending : ending_conditions(single))
        guards.push_back(make(Op::Not, {substitute(ending, own, scope)}));
      guards = concatenated(std::move(guards), conjuncts(substitute(move.where, values, scope)));
      sum.moves.push_back({{move.name, move.variables, make(Op::And, std::move(guards)), "", move.span},
                           among_heaps(substitute(move.target, values, scope), position, slot)});
    }
  }
  sum.where = make(Op::And, std::move(conditions));
  return sum;
}

}  // namespace gameproof::lists::fixed
