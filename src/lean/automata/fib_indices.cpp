#include "lean/automata/fib_indices.hpp"

#include <fmt/core.h>

#include <utility>

#include "lean/automata/digit_counts.hpp"
#include "lean/automata/place_graphs.hpp"

namespace gameproof::lean::machines {
namespace {

/// The constant in an index becomes two Fibonacci numbers as factors.
constexpr int farthest_index = 10;
/// The least place is `fib(2)`.
constexpr int first_place = 2;

ExprPtr place_at(const ExprPtr& count) { return make(Op::Fib, {make(Op::Add, {count, make_number(first_place)})}); }

/// `fib(count + 2 + distance)` in terms of the place at the count, and the next one.
ExprPtr from_neighbours(const ExprPtr& count, std::int64_t distance) {
  std::int64_t own = 1;
  std::int64_t next = 0;
  for (std::int64_t i = 0; i < distance; ++i) own = std::exchange(next, own + next);
  for (std::int64_t i = 0; i > distance; --i) next = std::exchange(own, next - own);
  const ExprPtr place = place_at(count);
  const ExprPtr raised = make(Op::FloorPhi, {make(Op::Add, {place, make_number(1)})});
  const ExprPtr next_place = make(Op::Add, {raised, make(Op::Negate, {make_number(1)})});
  return make(Op::Add,
              {make(Op::Multiply, {make_number(own), place}), make(Op::Multiply, {make_number(next), next_place})});
}

bool is_place(const Expr& term) {
  const Expr& index = *term.args[0];
  return index.op == Op::Add && is_fib_zeros(*index.args[0]) && same(term, *place_at(index.args[0]));
}

}  // namespace

Meaning meaning_of_fib(Steps& steps, const Expr& expr) {
  if (expr.op == Op::Equal && expr.args[0]->op == Op::Fib && is_place(*expr.args[0])) {
    const Expr& count = *expr.args[0]->args[0]->args[0];
    const PlaceGraph graph = {.function = place_at(with_arguments(count, {slot(0)})),
                              .restarts = [](bool is_zero, bool ends_in_zero) { return is_zero || !ends_in_zero; },
                              .theorem = "Numerations.fib_graph",
                              .module = "Gameproof.Numerations.Indices"};
    return match_of(steps, graph, count.args[0], expr.args[1]);
  }
  if (expr.op != Op::Fib || is_place(expr)) return {};
  const std::optional<ShiftedCount> index = shifted_count(expr.args[0]);
  if (!index || !is_fib_zeros(*index->count) || abs(index->constant) > farthest_index) return {};
  const std::int64_t distance = index->constant.small() - first_place;
  const ExprPtr original = make(Op::Fib, {index->shape});
  if (distance == 0)
    return by_counts(steps, {index->count}, original, place_at(slot(0)), "exact congrArg fib (by omega)");
  const ExprPtr guard = index->constant < 0 ? make(Op::LessEqual, {make_number(0), index->shape}) : nullptr;
  return by_counts(
      steps, {index->count}, original, from_neighbours(slot(0), distance),
      fmt::format("exact Numerations.fib_{} n0 {} (by omega)", distance > 0 ? "later" : "earlier", std::abs(distance)),
      guard);
}

}  // namespace gameproof::lean::machines
